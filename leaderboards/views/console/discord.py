"""Connecting Discord channels."""

from typing import Any

from django import forms
from django.db.models import OuterRef, Subquery
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.models.webhooks import LONGEST_URL, Delivery
from leaderboards.competitions.models import Competition
from leaderboards.console import discord
from leaderboards.views.console.base import Console


class ChannelForm(forms.Form):
    url = forms.CharField(
        label=gettext_lazy("Webhook address"),
        max_length=LONGEST_URL,
        widget=forms.URLInput(
            {"autocomplete": "off", "placeholder": "https://discord.com/api/webhooks/…"}
        ),
        help_text=gettext_lazy(
            "In Discord, edit the channel, and under Integrations make a webhook. Press Copy "
            "Webhook URL, and paste it here. It is never shown again."
        ),
    )

    def __init__(self, competition: Competition, data: Any) -> None:
        super().__init__(data)
        choices = discord.choices(competition)
        self.fields["topics"] = forms.MultipleChoiceField(
            label=_("Post there"),
            choices=choices,
            initial=[topic for topic, _label in choices],
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": _("Choose at least one topic.")},
        )


def page(console: Console) -> HttpResponse:
    competition = console.competition
    form = ChannelForm(competition, console.data("connect"))
    if form.is_valid():
        with console.showing_errors(form):
            discord.connect(competition, console.organiser, **form.cleaned_data)
            return console.redirect(message=_("Connected. Look for a test in the channel."))
    if console.action in ("test", "remove"):
        with console.showing_errors():
            if console.action == "remove":
                discord.remove(competition, console.number("hook"))
                return console.redirect(message=_("Removed."))
            discord.test(competition, console.number("hook"))
            return console.redirect(message=_("A test is on its way. Reload to see how it went."))
        return console.redirect()
    latest = (
        Delivery.objects.filter(hook=OuterRef("pk")).exclude(tried_at=None).order_by("-tried_at")
    )
    hooks = discord.channels(competition).select_related("owner")
    hooks = hooks.annotate(
        tried_at=Subquery(latest.values("tried_at")[:1]),
        answer=Subquery(latest.values("answer")[:1]),
    )
    choices = discord.choices(competition)
    channels = [(hook, [name for topic, name in choices if topic in hook.topics]) for hook in hooks]
    return console.page("discord", form=form, channels=channels, full=len(channels) >= discord.MOST)
