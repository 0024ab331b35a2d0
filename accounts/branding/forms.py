import re
from typing import Any

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import EmailValidator, URLValidator
from django.utils.translation import gettext_lazy as _

from accounts.branding import colours, logos
from accounts.lib.errors import too_large
from accounts.lib.parsing import one_line
from accounts.models import Branding

LONGEST_TEXT = 20_000


class _Line(forms.CharField):
    """With no line break, which would begin another header of a mail."""

    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")


class BrandingForm(forms.ModelForm[Branding]):
    USUAL_ACCENT = colours.USUAL_ACCENT

    upload = forms.FileField(
        label=_("Logo"),
        required=False,
        widget=forms.FileInput({"accept": ",".join(f"image/{f.lower()}" for f in logos.FORMATS)}),
        help_text=_("PNG, JPEG, WebP or GIF, of up to 1 MB. A square one makes the best icon."),
    )
    remove_logo = forms.BooleanField(label=_("Remove the logo"), required=False)
    field_order = ["name", "upload", "remove_logo"]

    class Meta:
        model = Branding
        fields = ["name", "accent", "operator", "contact", "banner"]
        field_classes = dict.fromkeys(fields, _Line)
        widgets = {
            "accent": forms.ColorInput({"list": "usual-accent"}),
            "banner": forms.Textarea({"rows": 3}),
        }
        labels = {
            "name": _("Name of the site"),
            "accent": _("Accent colour"),
            "operator": _("Who runs the site"),
            "contact": _("Contact"),
            "banner": _("Banner"),
        }
        help_texts = {
            "accent": _(
                "It is made darker or lighter where text needs that. The usual one is #ad3d1a."
            ),
            "operator": _("A person or a group, named at the foot of every page."),
            "contact": _("A mail address, or a link that begins with https://. Anyone can see it."),
            "banner": _("One line of Markdown, shown at the top of pages until you empty it."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["accent"] = self.instance.accent or colours.USUAL_ACCENT
        self.fields["upload"].widget.attrs |= {
            "data-largest": str(settings.LARGEST_LOGO),
            "data-too-large": too_large(settings.LARGEST_LOGO).detail,
        }
        if not self.instance.logo:
            del self.fields["remove_logo"]

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if not any(letter.isalnum() for letter in name):
            raise ValidationError(_("A name needs a letter or a digit."))
        if "=?" in name:
            raise ValidationError(_("A name cannot hold “=?”, which mail would read as a code."))
        return name

    def clean_accent(self) -> str:
        accent: str = self.cleaned_data["accent"].lower()
        if accent and not re.fullmatch("#[0-9a-f]{6}", accent):
            raise ValidationError(_("A colour is # and six hexadecimal digits, like #1c656a."))
        return "" if accent == colours.USUAL_ACCENT else accent

    def clean_contact(self) -> str:
        contact: str = self.cleaned_data["contact"].removeprefix("mailto:")
        words = _("Give a mail address, or a link that begins with https://.")
        if "://" in contact:
            URLValidator(["https", "http"], message=words)(contact)
        elif contact:
            EmailValidator(words)(contact)
        return contact

    def clean_upload(self) -> bytes:
        file = self.cleaned_data["upload"]
        return logos.clean(file.read(settings.LARGEST_LOGO + 1)) if file else b""

    def save(self, commit: bool = True) -> Branding:
        if self.cleaned_data["upload"] or self.cleaned_data.get("remove_logo"):
            self.instance.logo = self.cleaned_data["upload"]
        return super().save(commit)


class PageTextForm(forms.Form):
    # With no `max_length`, since a browser would silently cut off a longer text that is pasted.
    text = forms.CharField(
        label=_("Text"),
        widget=forms.Textarea({"rows": 20, "dir": "auto"}),
        help_text=_("Markdown: ## for a heading, - for a list, and [words](address) for a link."),
    )

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"].replace("\r\n", "\n")
        if len(text) > LONGEST_TEXT:
            words = _("A text may hold at most %(most)d characters, and this has %(length)d.")
            raise ValidationError(words % {"most": LONGEST_TEXT, "length": len(text)})
        return text
