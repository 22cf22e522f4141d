"""Form fields made from the rules' own types, so that every limit is written once."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from django import forms
from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy
from msgspec import Struct, inspect

from sns_site.rules.labels import Labelled
from sns_site.rules.sayings import Field


@cache
def _types(struct: type[Struct]) -> dict[str, inspect.Type]:
    info = inspect.type_info(struct)
    assert isinstance(info, inspect.StructType)
    return {field.name: field.type for field in info.fields}


def choices_of(members: Iterable[Labelled]) -> list[tuple[str, Any]]:
    return [(member.value, gettext_lazy(member.label)) for member in members]


def field_for(struct: type[Struct], name: str, **options: Any) -> forms.Field:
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
            return forms.IntegerField(min_value=least, max_value=most, **options)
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
