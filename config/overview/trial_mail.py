"""Sending a test mail, and putting the mail server's refusal into words."""

import smtplib
from base64 import b64encode
from urllib.parse import quote

from django import forms
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import EmailMessage
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.branding import brand
from accounts.lib.rate_limits import Limit

TEST_MAILS = Limit("test_mails", 10, 600)
LONGEST_ERROR = 500


class TestMailForm(forms.Form):
    to = forms.EmailField(label=gettext_lazy("Send a test mail to"), max_length=254)


def send(to: str, site: str) -> str:
    """Why it failed, or nothing. It goes as all mail does, and so under the same timeouts."""
    body = _("Staff of %(site)s sent this to try its mail, which works.") % {"site": site}
    try:
        EmailMessage(_("A test mail"), body, brand.current().sender, [to]).send()
    except (OSError, ValueError, ImproperlyConfigured) as error:
        return _without_password(_in_words(error))[:LONGEST_ERROR]
    return ""


def _in_words(error: Exception) -> str:
    if isinstance(error, UnicodeEncodeError):  # Its own words would quote the character.
        return _("EMAIL_URL or an address has a character that is not ASCII.")
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        error = smtplib.SMTPResponseException(*next(iter(error.recipients.values())))
    if isinstance(error, smtplib.SMTPResponseException):
        said = error.smtp_error
        text = said.decode(errors="replace") if isinstance(said, bytes) else said
        return f"{error.smtp_code} {text}"
    return str(error) or type(error).__name__


def _without_password(text: str) -> str:
    """A server may quote what it was sent, which for a sign-in is in base64."""
    if password := settings.EMAIL_HOST_PASSWORD:
        sent = (f"\0{settings.EMAIL_HOST_USER}\0{password}", password)
        encoded = [b64encode(each.encode()).decode().rstrip("=") for each in sent]
        for secret in (*encoded, quote(password, safe=""), password):
            text = text.replace(secret, "[hidden]")
    return text
