from django import forms
from django.utils.translation import gettext_lazy as _

from sns_site.tables.forms import UNREADABLE, BaseForm

from ..models import MAX_ADDRESS
from .addresses import is_push_service, webhook_target


class SubscriptionForm(BaseForm):
    address = forms.CharField(max_length=MAX_ADDRESS)
    public_key = forms.RegexField(r"\A[A-Za-z0-9_-]{87}=?\Z")
    auth = forms.RegexField(r"\A[A-Za-z0-9_-]{22}(==)?\Z")

    def clean(self) -> None:
        from .encryption import read_public_key  # Its cryptography would slow every start.

        if self.errors:
            self.errors.clear()
            raise forms.ValidationError(UNREADABLE)
        if not is_push_service(self.cleaned_data["address"]):
            raise forms.ValidationError(
                _("This browser's push service is not that of Google, Mozilla, Apple or Microsoft.")
            )
        try:
            read_public_key(self.cleaned_data["public_key"])
        except ValueError:
            raise forms.ValidationError(UNREADABLE) from None


class WebhookForm(BaseForm):
    address = forms.CharField(label=_("Webhook URL"), max_length=MAX_ADDRESS)

    def clean_address(self) -> str:
        address: str = self.cleaned_data["address"]
        if not webhook_target(address):
            raise forms.ValidationError(_("It must begin with https://discord.com/api/webhooks/."))
        return address


class MentionForm(BaseForm):
    user = forms.RegexField(
        r"\A[0-9]{15,20}\Z",
        strip=True,
        label=_("Your Discord user ID"),
        error_messages={"invalid": _("That is a number of about 18 digits, not your name.")},
        required=False,
    )
