"""Writing an announcement."""

from django import forms
from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from leaderboards.console import announcements
from leaderboards.views.console.base import Desk


class AnnouncementForm(forms.Form):
    text = forms.CharField(
        label=_("Announcement"),
        help_text=_("It goes to every entrant’s inbox, and onto the public page."),
        widget=forms.Textarea({"rows": 4, "maxlength": announcements.LONGEST}),
    )


def page(desk: Desk) -> HttpResponse:
    form = AnnouncementForm(desk.data("announce"))
    if form.is_valid():
        with desk.telling(form):
            announcements.announce(desk.competition, desk.organiser, form.cleaned_data["text"])
            return desk.go(said=str(_("The announcement has gone out.")))
    made = desk.competition.announcements.select_related("by")[:50]
    return desk.page("announcements", form=form, announcements=made)
