"""What is stored is named apart from Python's names, so that a rename cannot break old tables."""

from sns_site.tables.journal.storage import FORMAT

from .names import FOLDER, stored_names


def test_no_stored_name_goes_without_a_new_format():
    frozen = (FOLDER / f"format-{FORMAT}-names.txt").read_text().splitlines()
    assert set(frozen) - set(stored_names()) == set()
