import locale

import pytest
from django.utils import translation

from sns_site.cli.setup import start_translations


@pytest.mark.parametrize(
    ("name", "language"),
    [
        ("de_AT", "de"),
        ("German_Austria", "de"),
        ("fr_FR", "fr"),
        ("French_Canada", "fr"),
        ("es_ES", "en"),
        ("C", "en"),
        (None, "en"),
    ],
)
def test_commands_speak_any_language_that_the_site_has(settings, monkeypatch, name, language):
    settings.LANGUAGES = [*settings.LANGUAGES, ("fr", "Français")]
    monkeypatch.setattr(locale, "getlocale", lambda: (name, "UTF-8"))
    with translation.override(None):
        start_translations()
        assert translation.get_language() == language
