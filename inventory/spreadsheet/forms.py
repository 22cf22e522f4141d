"""The choices of an import. Its fields depend on the file, which comes with every request."""

from collections import Counter

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from sns_site.rules.wording.event_kinds import Field
from sns_site.tables.forms import UNREADABLE, BaseForm
from sns_site.tables.wording import word
from sns_site.text import CODE_PAGES, USUAL_CODE_PAGE

from ..comparison import fingerprint
from .document import Document, open_document, shown
from .meanings import Meanings, likely_fields
from .sheets import MAX_COLUMNS, BadFile
from .synonyms import SORTS, Sort, kind_names, likely_sort
from .vocabulary import FIELDS, field_named, fold

# Rarer values of the column of kinds are guessed.
MOST_VALUES = 100
_UNWANTED = "unwanted"
_EXAMPLES = 3


class FileForm(BaseForm):
    code_page = forms.ChoiceField(
        label=gettext_lazy("Encoding, if a CSV file is not Unicode"),
        choices=CODE_PAGES.items(),
        required=False,
    )
    names_row = forms.ChoiceField(
        label=gettext_lazy("Row of column names"),
        choices=[
            ("", gettext_lazy("Find it")),
            ("first", gettext_lazy("The first row")),
            ("none", gettext_lazy("There is none")),
        ],
        required=False,
    )

    def open(self, content: bytes) -> Document:
        if not self.is_valid():
            raise BadFile(str(UNREADABLE))
        data = self.cleaned_data
        return open_document(content, data["code_page"] or USUAL_CODE_PAGE, data["names_row"])


def _key(sort: Sort | None) -> str:
    return "/".join(filter(None, (sort.kind, sort.speed))) if sort else ""


_SORTS = {_key(sort): sort for sort in SORTS}


def _sort_choices() -> list[tuple[str, str]]:
    return [
        (key, f"{word(sort.speed)} ({word(sort.kind)})" if sort.speed else word(sort.kind))
        for key, sort in _SORTS.items()
    ]


class MeaningsForm(BaseForm):
    """What was not sent is guessed, and so is all of a file with other columns than the last."""

    others_into_note = forms.BooleanField(
        label=gettext_lazy("Keep unused columns in the note"), required=False
    )
    unreadable_into_note = forms.BooleanField(
        label=gettext_lazy("Keep values that cannot be read, such as 1d8, in the note"),
        required=False,
    )

    def __init__(self, data: QueryDict, document: Document) -> None:
        guesses = likely_fields(document)
        if len(guesses) > MAX_COLUMNS:
            raise BadFile(_("The file has more than {limit} columns.").format(limit=MAX_COLUMNS))
        self.layout = fingerprint(list(guesses))[:16]
        self._chosen = data.copy() if data.get("layout") == self.layout else QueryDict(mutable=True)
        super().__init__(self._chosen)
        self.fields["usual_sort"] = forms.ChoiceField(
            label=_("Kind, where a row has none"),
            choices=[("", "–"), *_sort_choices()],
            required=False,
        )
        # The names of the fields, by the keys of the columns and by the values that they are for.
        self._columns: dict[str, str] = {}
        self._values: dict[str, str] = {}
        # Whether the file leaves anything to be guessed.
        self.has_guesses = False
        self._add_values(self._add_columns(document, guesses))

    def columns(self) -> list[forms.BoundField]:
        return [self[name] for name in self._columns.values()]

    def values(self) -> list[forms.BoundField]:
        return [self[name] for name in self._values.values()]

    def meanings(self) -> Meanings:
        if not self.is_valid():
            raise BadFile(str(UNREADABLE))
        data = self.cleaned_data
        return Meanings(
            fields={
                k: Field(data[name]) if data[name] else None for k, name in self._columns.items()
            },
            sorts={value: _SORTS.get(data[name]) for value, name in self._values.items()},
            unwanted=frozenset(v for v, name in self._values.items() if data[name] == _UNWANTED),
            usual_sort=_SORTS.get(data["usual_sort"]),
            others_into_note=data["others_into_note"],
            unreadable_into_note=data["unreadable_into_note"],
        )

    def _add_columns(self, document: Document, guesses: dict[str, Field | None]) -> list[str]:
        """Returns the cells of the columns that hold kinds."""
        choices = [("", _("Not used")), *((field.value, word(field)) for field in FIELDS)]
        kinds = []
        for grid in document.grids:
            for column in grid.columns:
                texts = grid.texts(column)
                if column.key not in self._columns:
                    examples = ", ".join(map(shown, list(dict.fromkeys(texts))[:_EXAMPLES]))
                    field = forms.ChoiceField(
                        label=column.label, help_text=examples, choices=choices
                    )
                    guess = guesses[column.key] or ""
                    self._columns[column.key] = self._add(f"column {column.key}", field, guess)
                    self.has_guesses |= not field_named(column.header)
                if self._chosen[self._columns[column.key]] == Field.KIND:
                    kinds += texts
        return kinds

    def _add_values(self, texts: list[str]) -> None:
        choices = [("", "–"), *_sort_choices(), (_UNWANTED, _("Leave these rows out"))]
        for text, _count in Counter(texts).most_common(MOST_VALUES):
            if (value := fold(text)) and value not in self._values:
                field = forms.ChoiceField(label=shown(text), choices=choices)
                self._values[value] = self._add(f"value {value}", field, _key(likely_sort(text)))
                self.has_guesses |= value not in kind_names()

    def _add(self, about: str, field: forms.Field, guess: str) -> str:
        name = f"meaning-{fingerprint(about)[:16]}"
        field.required = False
        self.fields[name] = field
        self._chosen.setdefault(name, str(guess))
        return name
