"""Notes on sheets and on the table: who reads them, and that none is lost."""

import pytest

from combat.sheet import notes
from sns_site.rules import commands as c
from sns_site.tables.models import MAX_NOTE_TEXT, Checkpoint, Note, Role
from sns_site.tables.sheets.notes import text_of
from sns_site.transfer.reading import import_table
from tests.support.forms import filled
from tests.support.table import Table, enemy, hero

TEXT = "Owes <b>Jo</b> 5 ☙\n\n  and a favour"


@pytest.fixture
def sitting(sit):
    return sit(Table("mixed", hero("Anna"), hero("Boris"), enemy("Guard", sheet_open=True)))


def write(browser, name, *who, text):
    return browser.send(name, *who, **filled(browser.read(name, *who), text=text))


def test_a_player_writes_notes_at_any_time_and_undo_brings_the_old_ones_back(sitting):
    anna, who = sitting.player("Anna"), sitting["Anna"].id
    sitting.gm.press(c.Start())
    sitting.gm.press(c.Pause())
    assert write(anna, "edit-note", who, text=TEXT.replace("\n", "\r\n") + "\x07").text == ""
    escaped = TEXT.replace("<", "&lt;").replace(">", "&gt;")
    assert sitting.player("Boris").read("note", who) == escaped
    write(anna, "edit-note", who, text="")
    assert anna.read("note", who) == ""
    sitting.gm.press(c.Undo())
    assert anna.read("note", who) == escaped
    assert escaped in anna.read("printable", who)


def test_the_gms_notes_reach_no_player(sitting):
    ids = [sitting[name].id for name in ("Anna", "Guard")]
    for who in ([], ids[:1], ids[1:]):
        write(sitting.gm, "edit-gm-note", *who, text="Traitor")
        assert sitting.gm.read("gm-note", *who) == "Traitor"
    keys = list(Note.objects.values_list("key", flat=True))
    for browser in (sitting.player("Anna"), sitting.browser(Role.SCREEN)):
        pages = [browser.read(name, who) for name in ("sheet", "printable", "note") for who in ids]
        pages += [browser.read("whole-log"), browser.read("recap")]
        assert not any(secret in "".join(pages) for secret in ("Traitor", "GM&#39;s notes", *keys))
    anna = sitting.player("Anna")
    assert anna.press(c.SetNote(key="", who=ids[0], secret=True)).status_code == 422
    assert anna.press(c.SetNote(key="")).status_code == 422


def test_a_text_that_cannot_be_saved_stays_in_the_form(sitting):
    anna, who = sitting.player("Anna"), sitting["Anna"].id
    assert "maxlength" not in anna.read("edit-note", who)
    long = write(anna, "edit-note", who, text="x" * (MAX_NOTE_TEXT + 1))
    assert "x" * (MAX_NOTE_TEXT + 1) in long.text
    assert f"at most {MAX_NOTE_TEXT} characters" in long.text

    opened = anna.read("edit-note", who)
    write(sitting.gm, "edit-note", who, text="Theirs")
    clash = anna.send("edit-note", who, **filled(opened, text="Mine"))
    assert "changed in the meantime" in clash.text
    assert Note.objects.count() == 1
    anna.send("edit-note", who, **filled(clash.text))
    assert anna.read("note", who) == "Mine"


def test_a_step_does_not_save_the_texts_again(sitting):
    def saved_by_a_tap():
        sitting.gm.press(c.RollDice())
        return len(Checkpoint.objects.get(table=sitting.pk, version=sitting.version).state)

    before = saved_by_a_tap()
    write(sitting.gm, "edit-gm-note", text="".join(map(chr, range(0x4E00, 0x4E00 + MAX_NOTE_TEXT))))
    assert saved_by_a_tap() < before + 50


def test_a_full_table_drops_only_texts_that_undo_cannot_reach(sitting, monkeypatch):
    monkeypatch.setattr(notes, "MAX_NOTES", 3)
    Note.objects.create(table=sitting.table, key="orphan", text="Forgotten")
    for text in "ABC":
        write(sitting.gm, "edit-gm-note", text=text)
    assert sorted(Note.objects.values_list("text", flat=True)) == list("ABC")
    assert "at most 3" in write(sitting.gm, "edit-gm-note", text="D").text


def test_an_export_holds_the_present_notes(sitting):
    who = sitting["Anna"].id
    for text in ("Outdated", TEXT):
        write(sitting.gm, "edit-gm-note", who, text=text)
    exported = sitting.gm.read("export")
    assert "Outdated" not in exported
    assert text_of(import_table(exported.encode()).pk, sitting["Anna"].gm_note) == TEXT
