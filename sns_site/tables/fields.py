"""Form fields made from the rules' own types, so that every limit is written once."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any

from django import forms
from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy
from msgspec import Struct, inspect

from sns_site.rules.field import point_text
from sns_site.rules.model.points import Point
from sns_site.rules.wording.event_kinds import Field
from sns_site.rules.wording.labels import Labelled

CONTROL_CHARACTERS = r"\x00-\x08\x0b-\x1f\x7f"
_MINUS_SIGNS = str.maketrans(dict.fromkeys("−–\N{EM DASH}", "-"))


class Change(int):
    """A number typed with a sign, where that means adding or taking away."""


class WholeNumberField(forms.IntegerField):
    """A text input, because Firefox drops `+2` from one of `type=number`."""

    widget = forms.TextInput

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        attributes = {"autocomplete": "off", "class": "number"}
        # A phone's number pad has no signs.
        return attributes if self.takes_signs else attributes | {"inputmode": "numeric"}

    @property
    def takes_signs(self) -> bool:
        return not isinstance(self.min_value, int) or self.min_value < 0

    def to_python(self, value: Any) -> int | None:
        if isinstance(value, str):
            value = re.sub(r"^([+-])\s+", r"\1", value.translate(_MINUS_SIGNS).strip())
        return super().to_python(value)


class CounterField(WholeNumberField):
    """A bare number sets a counter, while `+5` and `−3` are a `Change` to it."""

    @property
    def takes_signs(self) -> bool:
        return True

    def to_python(self, value: Any) -> int | None:
        number = super().to_python(value)
        is_signed = isinstance(value, str) and not value.strip()[:1].isdigit()
        return Change(number) if number is not None and is_signed else number

    def run_validators(self, value: Any) -> None:
        super().run_validators(abs(value) or 1 if isinstance(value, Change) else value)


class PointField(forms.Field):
    """A place on the field, as `x,y` in whole metres."""

    default_error_messages = {"invalid": gettext_lazy("Give two whole numbers, such as 12, −3.")}

    def prepare_value(self, value: Any) -> Any:
        return point_text(value) if isinstance(value, tuple) else value

    def to_python(self, value: Any) -> Point | None:
        if not (text := (value or "").translate(_MINUS_SIGNS).strip()):
            return None
        if not (match := re.fullmatch(r"([+-]?[0-9]{1,9})\s*[,;/ ]\s*([+-]?[0-9]{1,9})", text)):
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid")
        return int(match[1]), int(match[2])


class MultilineField(forms.CharField):
    """Its input has no `maxlength`, which would cut a pasted text short without a word."""

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {}

    def to_python(self, value: Any) -> str | None:
        """A line break counts as one character, although browsers send two."""
        text = "\n".join((value or "").splitlines())
        return super().to_python(re.sub(f"[{CONTROL_CHARACTERS}]", "", text))


@cache
def _types(struct: type[Struct]) -> dict[str, inspect.Type]:
    info = inspect.type_info(struct)
    assert isinstance(info, inspect.StructType)
    # A type with a title is wrapped.
    return {field.name: getattr(field.type, "type", field.type) for field in info.fields}


def choices_of(members: Iterable[Labelled]) -> list[tuple[str, Any]]:
    return [(member.value, gettext_lazy(member.label)) for member in members]


def field_for(
    struct: type[Struct], name: str, *, counter: bool = False, **options: Any
) -> forms.Field:
    """The form field whose cleaned value fits this field of a struct."""
    kind = _types(struct)[name]
    nullable = isinstance(kind, inspect.UnionType)
    if isinstance(kind, inspect.UnionType):
        kind = kind.types[0]
    if nullable:
        options.setdefault("required", False)
    match kind:
        case inspect.BoolType():
            return forms.BooleanField(**{"required": False, **options})
        case inspect.IntType(ge=least, le=most):
            number = CounterField if counter else WholeNumberField
            return number(min_value=least, max_value=most, **options)
        case inspect.TupleType():
            return PointField(**options)
        case inspect.StrType():
            return _text_field(kind, nullable=nullable, **options)
        case inspect.EnumType(cls=members) if issubclass(members, Labelled):
            choices = [("", "–")] * nullable + choices_of(members)
            return forms.TypedChoiceField(
                choices=choices, coerce=members, empty_value=None, **options
            )
        case inspect.FrozenSetType(item_type=inspect.EnumType(cls=members)):
            assert issubclass(members, Labelled)
            return forms.TypedMultipleChoiceField(
                choices=choices_of(members),
                coerce=members,
                widget=forms.CheckboxSelectMultiple,
                **{"required": False, **options},
            )
    raise TypeError(f"no form field for {struct.__name__}.{name}")


def setting_field(struct: type[Struct], setting: Labelled, **options: Any) -> forms.Field:
    """The form field for one of the rules' named values."""
    if setting in (Field.DIE, Field.WITS):
        options.setdefault("help_text", gettext_lazy("Sides: 8 is a d8"))
    return field_for(struct, setting.value, **{"label": gettext_lazy(setting.label), **options})


def _text_field(kind: inspect.StrType, *, nullable: bool, **options: Any) -> forms.Field:
    one_line = RegexValidator(kind.pattern or "", gettext_lazy("Use one line of plain text."))
    return forms.CharField(
        max_length=kind.max_length,
        validators=[one_line],
        empty_value=None if nullable else "",
        **{"required": bool(kind.min_length), **options},
    )
