"""The forms of the token's dialog, and of the picture under the field."""

from datetime import timedelta

from django import forms
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from sns_site.rules.actions.looks import SetBackdrop
from sns_site.rules.model.icons import Icon
from sns_site.rules.model.pictures import Backdrop
from sns_site.rules.model.points import MAX_METRES
from sns_site.tables.access.rate_limits import AddressLimit
from sns_site.tables.fields import WholeNumberField, field_for
from sns_site.tables.forms import BaseForm, CommandForm

from .models import PictureUse
from .scaling import BadPicture, Scaled, scaled

UPLOADS = AddressLimit("picture", limit=100, period=timedelta(minutes=10))


class PictureForm(BaseForm):
    file = forms.FileField(required=False, allow_empty_file=True)

    def __init__(self, request: HttpRequest, use: PictureUse) -> None:
        super().__init__(request.POST, files=request.FILES)
        self._request, self._use = request, use

    def clean_file(self) -> Scaled | None:
        if (file := self.cleaned_data["file"]) is None:
            return None
        if not UPLOADS.allows(self._request):
            raise forms.ValidationError(_("That was a lot of pictures. Wait ten minutes."))
        try:
            return scaled(file, self._use)
        except BadPicture as error:
            raise forms.ValidationError(str(error)) from None


class TokenForm(PictureForm):
    """An icon or a portrait."""

    icon = forms.TypedChoiceField(
        choices=[(icon, icon) for icon in Icon], coerce=Icon, empty_value=None, required=False
    )
    namesakes = forms.BooleanField(required=False)

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request, PictureUse.PORTRAIT)

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["icon"] or self.cleaned_data["file"]):
            raise forms.ValidationError(_("Choose an icon or a picture."))


class PlacementForm(CommandForm):
    width = field_for(Backdrop, "width", label=gettext_lazy("Width in metres"))
    right = WholeNumberField(
        label=gettext_lazy("Metres to the right"), min_value=-MAX_METRES, max_value=MAX_METRES
    )
    down = WholeNumberField(
        label=gettext_lazy("Metres down"), min_value=-MAX_METRES, max_value=MAX_METRES
    )

    def __init__(self, data: QueryDict | None, backdrop: Backdrop) -> None:
        right, down = backdrop.middle
        super().__init__(data, initial={"width": backdrop.width, "right": right, "down": down})
        self._backdrop = backdrop

    def placed(self) -> Backdrop:
        """As it was, unless the form is valid."""
        if not self.is_valid():
            return self._backdrop
        data = self.cleaned_data
        return replace(self._backdrop, width=data["width"], middle=(data["right"], data["down"]))

    def command(self) -> SetBackdrop:
        return SetBackdrop(self.placed())
