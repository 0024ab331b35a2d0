"""The forms of a club and of a circuit."""

from typing import Any

from django import forms
from django.utils.formats import date_format
from django.utils.text import slugify
from django.utils.timezone import localtime
from django.utils.translation import gettext_lazy as _

from leaderboards.clubs import circuits
from leaderboards.clubs.models import Circuit, Club, Joining
from leaderboards.competitions.founding import LONGEST_DESCRIPTION, LONGEST_NAME
from leaderboards.forms import Fold, PointsField


class NamedForm(forms.Form):
    """Makes a thing, whose address is folded away, or with `instance` changes it."""

    name = forms.CharField(label=_("Name"), max_length=LONGEST_NAME)
    slug = forms.SlugField(
        label=_("Address"),
        max_length=50,
        required=False,
        help_text=_("Optional. It ends the page’s address, and is otherwise made from the name."),
    )

    def __init__(self, data: Any, instance: Club | Circuit | None = None) -> None:
        super().__init__(data)
        if instance:
            del self.fields["slug"]
            self.initial = {name: getattr(instance, name) for name in self.fields}

    def visible_fields(self) -> list[forms.BoundField]:
        return [field for field in super().visible_fields() if field.name not in ("slug", "points")]

    def folds(self) -> list[Fold]:
        titles = {"points": _("Points by rank"), "slug": _("Address")}
        return [Fold(title, [self[name]]) for name, title in titles.items() if name in self.fields]

    def clean(self) -> None:
        chosen = self.cleaned_data
        if "name" in chosen and "slug" in chosen:
            chosen["slug"] = chosen["slug"].lower() or slugify(chosen["name"])[:50]
            if not chosen["slug"]:
                self.add_error("slug", _("Give an address in Latin letters or digits."))


class ClubForm(NamedForm):
    description = forms.CharField(
        label=_("Description"),
        max_length=LONGEST_DESCRIPTION,
        required=False,
        widget=forms.Textarea({"rows": 4}),
        help_text=_("Where and when you meet, say. It takes Markdown."),
    )
    joining = forms.ChoiceField(label=_("Joining"), choices=Joining.choices)


class CircuitForm(NamedForm):
    best_of = forms.IntegerField(
        label=_("Events that count"),
        min_value=1,
        max_value=circuits.MOST_EVENTS,
        required=False,
        help_text=_("With 3, each player’s best three are added up. If empty, all are."),
    )
    events = forms.MultipleChoiceField(
        label=_("Events"), required=False, widget=forms.CheckboxSelectMultiple
    )
    points = PointsField(
        label=_("Points, from first in an event down"),
        required=False,
        help_text=_(
            "Such as 25, 18, 15, 12. A lower rank earns none. If empty, players bring the points"
            " that they have in each event’s standings."
        ),
    )

    def __init__(self, data: Any, club: Club, circuit: Circuit | None = None) -> None:
        super().__init__(data, circuit)
        chosen = list(circuit.events.all()) if circuit else []
        latest = circuits.eligible(club).order_by("-id")[: circuits.MOST_EVENTS]
        self.initial["events"] = [event.slug for event in chosen]
        field: Any = self.fields["events"]
        field.choices = [
            (event.slug, f"{event} · {date_format(localtime(event.starts_at or event.created_at))}")
            for event in sorted({*chosen, *latest}, key=lambda event: -event.pk)
        ]
        if not field.choices:
            field.help_text = _("The club has no events yet. You can add them later.")
