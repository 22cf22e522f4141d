from datetime import datetime
from typing import Any

from django import forms
from django.core.validators import RegexValidator
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from combat.recap.transcripts import MARKUPS
from sns_site.rules.protocols import Feature
from sns_site.rules.visibility.view import View
from sns_site.tables.fields import MultilineField, WholeNumberField
from sns_site.tables.forms import UNREADABLE, BaseForm

from .models import MAX_HOURS, MAX_MARK, MAX_PROSE, PostalTable


class ProseField(MultilineField):
    widget = forms.Textarea(attrs={"rows": 8})

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=MAX_PROSE, label=_("Text"), **options)


class PostForm(BaseForm):
    prose = ProseField()


class CorrectionForm(PostForm):
    def __init__(self, data: QueryDict | None, text: str, *, secret: bool) -> None:
        super().__init__(data, initial={"prose": text})
        if secret:
            self.fields["publish"] = forms.BooleanField(
                label=_("Show it to the players"), required=False
            )


def _mark_field(label: Any, **options: Any) -> forms.CharField:
    one_line = RegexValidator(r"[\x00-\x1f\x7f]", _("Use one line of plain text."), None, True)
    return forms.CharField(label=label, max_length=MAX_MARK, validators=[one_line], **options)


class SettingsForm(BaseForm):
    advanced = ("markup", "round_mark", "end_mark")

    by_post = forms.BooleanField(
        label=_("Play by post"),
        help_text=_("Adds posts, dates, a list of who is awaited, and copies for a forum."),
        required=False,
    )
    auto_rounds = forms.BooleanField(
        label=_("Begin the next round when all are done"), required=False
    )
    hours = WholeNumberField(
        label=_("Deadline in hours"),
        help_text=_(
            "Then open actions lapse, and open answers take their usual choice. 0 is none."
        ),
        min_value=0,
        max_value=MAX_HOURS,
        required=False,
    )
    markup = forms.ChoiceField(
        label=_("The forum reads"), choices=[(key, each.label) for key, each in MARKUPS.items()]
    )
    round_mark = _mark_field(_("Mark for a change of round"))
    end_mark = _mark_field(
        _("Mark for the end"),
        help_text=_("Both are copied as they are, so your forum's own smileys or images work."),
    )

    def __init__(self, data: QueryDict | None, postal: PostalTable, view: View) -> None:
        super().__init__(data, initial={name: getattr(postal, name) for name in self.base_fields})
        del self.fields["hours"].widget.attrs["class"]  # Its help needs the dialog's whole width.
        if Feature.ROUNDS not in view.preset.offers:
            del self.fields["auto_rounds"], self.fields["round_mark"]

    def clean_hours(self) -> int:
        return self.cleaned_data["hours"] or 0


class MomentField(forms.DateTimeField):
    """A time that this server gave a page."""

    def to_python(self, value: Any) -> datetime | None:
        time = super().to_python(value)
        if time and not 2000 <= time.year < 3000:
            raise forms.ValidationError(UNREADABLE)
        return time


class ReportForm(BaseForm):
    looked = forms.IntegerField(min_value=0, required=False)
    read = MomentField(required=False)
    copied = MomentField(required=False)


class CopyForm(BaseForm):
    what = forms.ChoiceField(
        choices=[(each, each) for each in ("new", "round", "step", "post")], required=False
    )
    number = forms.IntegerField(min_value=0, max_value=2**31 - 1, required=False)
    after = MomentField(required=False)
    markup = forms.ChoiceField(choices=[(key, key) for key in MARKUPS], required=False)
