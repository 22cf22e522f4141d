"""The forms that become commands."""

from collections.abc import Container, Mapping
from typing import Any

import msgspec
from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from sns_site.rules.commands import AnyCommand, Command, Deed, Setting

_commands = msgspec.json.Decoder(AnyCommand)
_settings = msgspec.json.Decoder(dict[str, Setting])

UNREADABLE = _("The page sent something unreadable. Reload it and try again.")


class BaseForm(forms.Form):
    use_required_attribute = False
    # These fields are folded away until they are needed.
    advanced: Container[str] = ()

    def __init__(self, data: QueryDict | None = None, **options: Any) -> None:
        super().__init__(data, label_suffix="", **options)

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
        try:
            self._command: Command = _commands.decode(self.data.get("command", ""))
        except (msgspec.DecodeError, RecursionError):
            raise forms.ValidationError(UNREADABLE) from None

    def command(self) -> Command:
        # A long list of buttons shares one `turn` field, and so outlasts the turn unchanged.
        if isinstance(self._command, Deed) and (turn := self.data.get(f"turn-{self._command.who}")):
            return msgspec.structs.replace(self._command, turn=turn)
        return self._command


class EditForm(CommandForm):
    """Sends only what was edited, with the values that it showed (`was`).

    Everything else may change while it is open, and is not overwritten.
    """

    was = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, present: Mapping[str, Setting]) -> None:
        self.present = dict(present)
        super().__init__(data, initial={**present, "was": msgspec.json.encode(present).decode()})

    def clean_was(self) -> dict[str, Setting]:
        try:
            return _settings.decode(self.cleaned_data["was"])
        except (msgspec.DecodeError, RecursionError):
            raise forms.ValidationError(UNREADABLE) from None

    @property
    def edits(self) -> dict[str, Setting]:
        was = self.cleaned_data["was"]
        values = {name: self.cleaned_data[name] for name in self.present}
        settings = {name: tuple(v) if isinstance(v, list) else v for name, v in values.items()}
        return {name: value for name, value in settings.items() if value != was.get(name)}

    @property
    def old_values(self) -> dict[str, Setting]:
        return {name: self.cleaned_data["was"].get(name) for name in self.edits}

    def refuse(self, message: str) -> None:
        """Keep the edits, on top of the present values, so that saving again overrides them."""
        self.data = {**self.initial, **self.edits}
        super().refuse(message)
