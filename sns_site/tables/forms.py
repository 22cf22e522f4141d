"""The forms that become commands."""

import re
from collections.abc import Container, Mapping
from typing import Any, cast

import msgspec
from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from sns_site.rules.actions.base import Command
from sns_site.rules.actions.changes import Setting
from sns_site.rules.presets import read_command

from .fields import Change, CounterField

# Neither PostgreSQL nor an import takes a null character, and Django's own fields refuse it too.
_NULL_IN_JSON = re.compile(r"(?<!\\)(?:\\\\)*\\u0000")
_settings = msgspec.json.Decoder(dict[str, Setting])

UNREADABLE = _("The page sent something unreadable. Reload it and try again.")
COUNTER_HINT = _("A number sets it; +5 or −3 changes it.")


class BaseForm(forms.Form):
    use_required_attribute = False
    # These fields are folded away until they are needed.
    advanced: Container[str] = ()
    # Why it cannot be saved now, or only in part.
    obstacle = ""

    def __init__(self, data: QueryDict | None = None, **options: Any) -> None:
        super().__init__(data, label_suffix="", **options)

    def bar(self, obstacle: str) -> None:
        """If there is an obstacle, show it in place of the fields."""
        if obstacle:
            self.obstacle, self.fields = obstacle, {}

    def main_fields(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name not in self.advanced]

    def advanced_fields(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name in self.advanced]

    def complaint(self) -> str:
        """All errors as one text, for forms that have no room beside their fields."""
        return " ".join(
            f"{label}: {message}" if (label := self._label(name)) else str(message)
            for name, messages in self.errors.items()
            for message in messages
        )

    def _label(self, name: str) -> object:
        return self.fields[name].label if name in self.fields else None


class CommandForm(BaseForm):
    def command(self) -> Command:
        raise NotImplementedError

    def refuse(self, message: str) -> None:
        self.add_error(None, message)


class ButtonForm(CommandForm):
    """A button carries its whole command, as the server wrote it."""

    def clean(self) -> None:
        written = self.data.get("command", "")
        if _NULL_IN_JSON.search(written):
            raise forms.ValidationError(UNREADABLE)
        try:
            self._command: Command = read_command(written)
        except (msgspec.DecodeError, RecursionError):
            raise forms.ValidationError(UNREADABLE) from None

    def command(self) -> Command:
        return self._command


class EditForm(CommandForm):
    """Sends only what was edited, with the values that it showed (`was`).

    Everything else may change while it is open, and is not overwritten.
    """

    was = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, present: Mapping[str, Setting]) -> None:
        # A form that was opened with fewer fields says nothing of the rest.
        shown = _shown_values(data) or present
        self.present = present = {name: value for name, value in present.items() if name in shown}
        super().__init__(data, initial={**present, "was": msgspec.json.encode(present).decode()})

    def add_fields(self, fields: Mapping[str, forms.Field]) -> None:
        self.fields |= {name: field for name, field in fields.items() if name in self.present}
        if len(fields) == 1 and isinstance(only := next(iter(fields.values())), CounterField):
            only.help_text = COUNTER_HINT

    def clean_was(self) -> dict[str, Setting]:
        if (shown := _shown_values(self.data)) is None:
            raise forms.ValidationError(UNREADABLE)
        return shown

    def clean(self) -> None:
        """A change counts from the present value, and stops at both ends of its range."""
        data = self.cleaned_data
        self._changes = {name: by for name, by in data.items() if isinstance(by, Change)}
        # Maxima first, since they bound the others.
        for name in sorted(self._changes, key=lambda name: not name.startswith("max_")):
            field, now = self.fields[name], self.present[name]
            assert isinstance(field, CounterField)
            assert isinstance(now, int)
            least, most = cast(int, field.min_value), cast(int, field.max_value)
            data[name] = max(least, min(now + data[name], self.maxima().get(name, most)))

    def maxima(self) -> dict[str, int]:
        """Where counters stop, with the edits so far."""
        return {}

    @property
    def edits(self) -> dict[str, Setting]:
        was = self._was
        values = {name: self.cleaned_data[name] for name in self.present}
        settings = {name: tuple(v) if isinstance(v, list) else v for name, v in values.items()}
        return {name: value for name, value in settings.items() if value != was.get(name)}

    @property
    def old_values(self) -> dict[str, Setting]:
        return {name: self._was.get(name) for name in self.edits}

    @property
    def _was(self) -> dict[str, Setting]:
        shown: dict[str, Setting] = self.cleaned_data["was"]
        return shown | {name: self.present[name] for name in self._changes}

    def refuse(self, message: str) -> None:
        """Keep the edits, on top of the present values, so that saving again overrides them."""
        self.data = {**self.initial, **self.edits, **{n: self.data[n] for n in self._changes}}
        super().refuse(message)


def _shown_values(data: Mapping[str, Any] | None) -> dict[str, Setting] | None:
    try:
        return _settings.decode(data.get("was", "")) if data else None
    except (msgspec.DecodeError, RecursionError):
        return None
