"""Writing an announcement."""

from django import forms
from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from leaderboards.console import announcements
from leaderboards.views.console.base import Console


class AnnouncementForm(forms.Form):
    text = forms.CharField(
        label=_("Announcement"),
        help_text=_("It goes to every entrant’s inbox, and onto the public page."),
        widget=forms.Textarea({"rows": 4, "maxlength": announcements.LONGEST}),
    )


def announcements_page(console: Console) -> HttpResponse:
    form = AnnouncementForm(console.data("announce"))
    if form.is_valid():
        with console.showing_errors(form):
            announcements.announce(
                console.competition, console.organiser, form.cleaned_data["text"]
            )
            return console.redirect(message=str(_("The announcement has gone out.")))
    made = console.competition.announcements.select_related("by")[:50]
    return console.page("announcements", form=form, announcements=made)
