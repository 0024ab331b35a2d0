"""The desk of an in-person event: one entrant's details, and what is printed for the room."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.lib.qr import qr_svg
from accounts.models import Player
from leaderboards.competitions.models import Competition, Entry, Fixture
from leaderboards.console import people
from leaderboards.in_person import desk, room, slips
from leaderboards.views.console.base import Console
from leaderboards.views.room import poster


class EntrantForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=80)
    table = forms.TypedChoiceField(
        label=gettext_lazy("Table in this round"),
        coerce=int,
        empty_value=None,
        required=False,
        help_text=gettext_lazy(
            "Seat a latecomer at a table that is short, or take off someone who has not come."
        ),
    )
    fixed_table = forms.IntegerField(
        label=gettext_lazy("Fixed table"),
        min_value=1,
        max_value=desk.HIGHEST_TABLE,
        required=False,
        help_text=gettext_lazy("From the next pairing on, they always play at this table."),
    )

    def __init__(self, event: Competition, by: Player, entry: Entry, data: Any) -> None:
        super().__init__(data, initial={"name": entry.name, "fixed_table": entry.fixed_table})
        fields: dict[str, Any] = self.fields
        stays = True
        if stage := desk.open_round(event):
            seat = desk.seat_of(entry, stage)
            # A form that was sent keeps the field, to say why it has become too late.
            stays = bool(seat and not self.is_bound and desk.obstacle_to_leaving(seat.fixture, by))
            own = self.initial["table"] = seat.fixture.number if seat else None
            free = desk.with_free_seat(stage, but=entry)
            fields["table"].choices = [
                ("", _("Bye") if seat and not own else _("No table")),
                *((n, _table_label(n, free.get(n))) for n in sorted({own or 0, *free} - {0})),
            ]
        for name, unused in {
            "name": entry.player,
            "table": stays,
            "fixed_table": event.over,
        }.items():
            fields[name].show_hidden_initial = True  # Another organiser may change the rest.
            if unused:
                del fields[name]


def _table_label(number: int, table: Fixture | None) -> str:
    if table and table.status == Fixture.Status.BYE:
        words = _("Table %(number)d, against %(name)s, who has a bye")
        return words % {"number": number, "name": table.seats.get().entry}
    return _("Table %d") % number


def entrant_page(console: Console, entrant: int) -> HttpResponse:
    desk.require_in_person(event := console.competition)
    entry = people.find(event, entrant)
    form = EntrantForm(event, console.organiser, entry, console.data("save"))
    if form.is_valid():
        with console.showing_errors(form):
            changes = {name: form.cleaned_data[name] for name in form.changed_data}
            desk.change(event, console.organiser, entry, **changes)
            return console.redirect("console-entrants", _("The changes to %s are saved.") % entry)
        entry.refresh_from_db()
    return console.page("entrant", entry=entry, form=form)


def print_page(console: Console) -> HttpResponse:
    """One sheet at a time, for the latest round."""
    desk.require_in_person(event := console.competition)
    request, stage = console.request, event.stages.last()
    sheet = request.GET.get("sheet") if stage else "poster"
    sheet = sheet if sheet in ("names", "tables", "poster") else "slips"
    context: dict[str, Any] = poster(request, event) | {"stage": stage, "sheet": sheet}
    if stage and sheet != "poster":
        context["places"] = room.by_name(event, stage.number)
        context["tables"] = room.by_table(context["places"])
    if stage and sheet == "slips":
        seated, label = dict(context["tables"]), _("QR code for reporting the result")
        tables = stage.fixtures.filter(number__in=[n for n in seated if n]).order_by("number")
        context["slips"] = [
            (
                table,
                [*seated[table.number], *[None] * event.seats][: event.seats],  # For latecomers.
                qr_svg(request.build_absolute_uri(url), label),
            )
            for table, url in slips.report_urls(tables).items()
        ]
    return console.page("print", **context)
