"""What a competition's news says in a Discord channel.

Pairings and standings are read as they are sent, so that no transaction waits for them.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from django.urls import reverse
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models.webhooks import Topic
from games.webhooks import discord_text
from games.webhooks.discord_text import Post, label, plain
from leaderboards.competitions import fixtures, stages
from leaderboards.competitions.models import Competition, Entry, Fixture, Kind, Stage
from leaderboards.rulings.models import Ruling

MOST_LINES = 500
"""Of one post. The rest are left to its page."""

Data = dict[str, Any]


def _started(data: Data) -> Post:
    stage = _stage(data)
    lines = list(_divisions(stage) if "league" in data else _tables(stage))
    if stage.deadline:  # Discord shows it in each reader's time zone.
        lines.insert(0, _("It ends on %s.") % f"<t:{int(stage.deadline.timestamp())}:f>")
    return _post(_("%s: pairings") % _title(stage), stage, lines)


def _tables(stage: Stage) -> Iterator[str]:
    entries = stage.competition.entries.select_related("player").in_bulk()
    byes = []
    for table in fixtures.read(stage.fixtures.all()):
        names = _names(entries[entry] for entry in table.lineup)
        if table.bye:
            byes.append(f"{label(_('Bye'))}: {names}")
        else:
            path = reverse("match", args=[table.match]) if table.match else ""
            yield f"{label(_('Table %d') % table.number, path)}: {names}"
    yield from byes


def _divisions(season: Stage) -> Iterator[str]:
    """Who meets whom. Each plays several matches, which the page lists."""
    members = defaultdict(list)
    for placed in season.placements.select_related("entry__player").order_by("division", "id"):
        members[placed.name].append(placed.entry)
    for name, entries in members.items():
        for first in range(0, len(entries), 10):
            yield f"{label(_('Division %s') % name)}: {_names(entries[first : first + 10])}"


def _finished(data: Data) -> Post:
    stage, lines = _stage(data), []
    competition = stage.competition
    for section in stages.running(competition).standings(competition, stage):
        if competition.kind == Kind.LEAGUE:
            lines.append(f"__{label(section.title)}__")
        for row, entry in section.rows:
            team = f" · {plain(entry.team)}" if competition.in_teams else ""
            points = number_format(f"{float(row.points):.2f}".rstrip("0").rstrip("."))
            lines.append(f"**{row.rank}** {plain(entry.name)}{team} ({points})")
    final = data["last"] and competition.status == Competition.Status.FINISHED
    post = _post(
        _("Final standings") if final else _("%s: standings") % _title(stage), stage, lines
    )
    return (
        post
        if competition.kind == Kind.LEAGUE
        else post._replace(path=competition.get_absolute_url())
    )


def _match_finished(data: Data) -> Post:
    fixture = Fixture.objects.filter(match=data["id"]).select_related("stage__competition").first()
    if not fixture:
        return discord_text.match_finished(data)
    line = discord_text.match_line(str(fixture), data)
    return _post(_("%s: results") % _title(fixture.stage), fixture.stage, [line])


def _table_confirmed(data: Data) -> Post:
    stage = _stage({"event": data["event"], "number": data["round"]})
    table = (_("Table %d, corrected") if data["corrected"] else _("Table %d")) % data["table"]
    line = f"{label(table)}: {discord_text.result(data['seats'], 'name')}"
    return _post(_("%s: results") % _title(stage), stage, [line])


def _announced(data: Data) -> Post:
    competition = _competition(data)
    lines = [*plain(data["text"]).splitlines(), f"— {plain(data['by'])}"]
    return Post(_("Announcement"), competition.get_absolute_url(), competition.name, lines)


def _ruled(data: Data) -> Post:
    ruling = Ruling.objects.get(pk=data["id"])
    what = plain(data["summary"])
    if fixture := ruling.fixture:
        match = reverse("match", args=[ruling.match_id]) if ruling.match_id else ""
        what = f"{label(f'{_title(fixture.stage)} · {fixture}', match)}: {what}"
    why = _("Reason: %(why)s — %(by)s") % {"why": plain(data["reason"]), "by": plain(data["by"])}
    if competition := ruling.competition:
        record = reverse("competition-rulings", args=[competition.kind, competition.slug])
        return Post(_("Ruling"), record, competition.name, [what, why])
    return Post(_("Ruling"), reverse("match", args=[ruling.match_id]), _("Match"), [what, why])


def _competition(data: Data) -> Competition:
    kind = "league" if data.get("league") else "event"
    return Competition.objects.get(kind=kind, slug=data[kind])


def _stage(data: Data) -> Stage:
    return _competition(data).stages.get(number=data["number"])


def _title(stage: Stage) -> str:
    league = stage.competition.kind == Kind.LEAGUE
    return (_("Season %d") if league else _("Round %d")) % stage.number


def _names(entries: Iterable[Entry]) -> str:
    return " · ".join(plain(entry.name) for entry in entries)


def _post(title: str, stage: Stage, lines: list[str]) -> Post:
    competition = stage.competition
    if (more := len(lines) - MOST_LINES) > 0:
        words = ngettext("And %d more line, on the page.", "And %d more lines, on the page.", more)
        lines = [*lines[:MOST_LINES], words % more]
    page = "league" if competition.kind == Kind.LEAGUE else "event-round"
    return Post(
        title, reverse(page, args=[competition.slug, stage.number]), competition.name, lines
    )


discord_text.WRITERS |= {
    Topic.MATCH_FINISHED.value: _match_finished,
    Topic.TABLE_CONFIRMED.value: _table_confirmed,
    Topic.ROUND_STARTED.value: _started,
    Topic.SEASON_STARTED.value: _started,
    Topic.ROUND_FINISHED.value: _finished,
    Topic.SEASON_FINISHED.value: _finished,
    Topic.ANNOUNCEMENT.value: _announced,
    Topic.RULING.value: _ruled,
}
