"""What this app holds about a player, and what becomes of it when they leave."""

from typing import Any

import msgspec
from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.urls import reverse

from accounts import signals
from accounts.models import Player, StaffAct
from accounts.notifications import inbox
from accounts.privacy import mentions
from accounts.privacy.registry import PersonalData, Rows
from games.history import feed
from games.history.summary import summaries
from games.models import (
    Appearance,
    ChatLine,
    Delivery,
    FormerSeat,
    Holiday,
    Hook,
    Match,
    Note,
    Quote,
    ReadMarker,
    Report,
    Retelling,
    Room,
    Seat,
    Seek,
    Status,
    TableInvitation,
    Transcript,
)
from games.play import writer

RETOLD_AT_ONCE = 100


@receiver(signals.personal_data_wanted)
def personal_data(**_: Any) -> list[PersonalData]:
    results = "Others' results rest on it."
    record, telling = "Staff are accountable for it.", "It would tell who reported them."
    made = ["player__username", "reason", "note", "created_at"]
    room = ["room__match", "room__league", "room__event"]
    seek = ["game", "seats", "bank", "increment", "since", "expires_at"]
    return [
        PersonalData(Seat, "player", "matches", _matches, kept=results),
        PersonalData(FormerSeat, "player", "seats_given_up", ["match", "number"], kept=results),
        PersonalData(Appearance, "player", withheld="A copy of a seat.", kept=results),
        PersonalData(Retelling, "player", withheld="Made by deleting."),
        PersonalData(ChatLine, "player", "chat", _chat),
        PersonalData(ReadMarker, "player", "chat_read", [*room, "number"]),
        PersonalData(Note, "player", "notes", ["match", "text"]),
        PersonalData(Holiday, "player", "holidays", ["starts_at", "ends_at"]),
        PersonalData(Hook, "owner", "webhooks", _hooks),
        PersonalData(Seek, "player", "quick_play", seek),
        PersonalData(TableInvitation, "player", "table_invitations", ("match", "declined")),
        PersonalData(Report, "reporter", "reports_made", made, kept=record),
        PersonalData(Report, "player", withheld=telling, kept=record),
        PersonalData(
            Quote, "player", withheld=telling, kept="Evidence, until its report is closed."
        ),
        PersonalData(StaffAct, "player", "sanctions", _sanctions, kept=record),
        PersonalData(StaffAct, "by", withheld="It is about others.", kept=record),
    ]


def _matches(seats: Rows) -> list[object]:
    """As the API shows them, so no seed or move of a match that is being played or is sealed."""
    own = list(seats.select_related("match").defer("match__state"))
    matches = [seat.match for seat in own]
    shown = [match for match in matches if match.status == Status.FINISHED and not match.sealed]
    moves = dict(zip(shown, Transcript.of(shown), strict=True))
    return [
        {**described, "my_seat": seat.number, "moves": moves.get(seat.match)}
        for seat, described in zip(own, summaries(matches, seated=True), strict=True)
    ]


def _hooks(hooks: Rows) -> list[object]:
    shown = ["format", "topics", "league", "event", "active", "created_at"]
    return [{"url": hook.shown_url} | {n: getattr(hook, n) for n in shown} for hook in hooks]


def _chat(lines: Rows) -> list[object]:
    return [
        {
            "match": line.room.match_id,
            "league": line.room.league or None,
            "event": line.room.event or None,
            "room": line.audience,
            "text": line.text,
            "at": line.at,
            "removed": line.removed,
        }
        for line in lines.select_related("room")
    ]


def matches_of(player: Player) -> QuerySet[Match]:
    """Where they have sat or spoken."""
    return Match.objects.filter(
        Q(pk__in=player.seats.values("match"))
        | Q(pk__in=player.former_seats.values("match"))
        | Q(pk__in=ChatLine.objects.filter(player=player).values("room"))
    )


def reword_deliveries(key: str, old: str, new: str) -> None:
    """By key and whole value, so that a name such as `type` cannot spoil the JSON."""
    was, now = (msgspec.json.encode({key: each}).decode()[1:-1] for each in (old, new))
    for delivery in Delivery.objects.filter(body__contains=was):
        # A receiver's response may repeat the message.
        reworded = {"body": delivery.body.replace(was, now), "answer": ""}
        Delivery.objects.filter(pk=delivery.pk).update(**reworded)


def erase_from_chat(player: Player, rooms: QuerySet[Room]) -> None:
    lines = ChatLine.objects.filter(room__in=rooms, at__gte=player.date_joined)
    mentions.erase(player, lines.filter(player__isnull=False), "text")


@receiver(signals.forgetting)
def forget(player: Player, **_: Any) -> None:
    spoken = ChatLine.objects.filter(player=player).values("room")
    erase_from_chat(player, Room.objects.filter(Q(match__in=matches_of(player)) | Q(pk__in=spoken)))


@receiver(signals.renaming)
def start_retelling(player: Player, **_: Any) -> None:
    # A match that ends from here on waits for the commit, and so is published with the new name.
    feed.hold()
    Retelling.objects.create(player=player, up_to=feed.head())
    reword_deliveries("player", player.username, player.former_name)


@receiver(signals.leaving)
def retell_own_matches(player: Player, **_: Any) -> bool:
    return retell(
        player, Match.objects.filter(history_position__in=player.appearances.values("position"))
    )


def retell(player: Player, matches: QuerySet[Match]) -> bool:
    """Moves some that bore a deleted name to the end of the history, and says if more are left."""
    if not (retelling := Retelling.objects.filter(player=player).first()):
        return False
    stale = matches.filter(history_position__lte=retelling.up_to).order_by("history_position")
    for match_id in list(stale.values_list("pk", flat=True)[:RETOLD_AT_ONCE]):
        writer.republish(match_id, retelling.up_to)
    return stale.exists()


@receiver(signals.guest_gone)
def discard_matches(player: Player, **_: Any) -> None:
    """They were private and against bots, so they are in no mirror or rating."""
    Match.objects.filter(seats__player=player, private=True).delete()


@receiver(signals.guest_signed_in)
def keep_guests_matches(guest: Player, player: Player, **_: Any) -> None:
    for match_id in list(guest.seats.values_list("match", flat=True)):
        writer.hand_over(match_id, guest, player)
    noted = Note.objects.filter(player=player).values("match")
    Note.objects.filter(player=guest).exclude(match__in=noted).update(player=player)


@receiver(signals.access_revoked)
def remove_webhooks(player: Player, **_: Any) -> None:
    """A competition's channel stays: it gets only public news, and every organiser sees it."""
    if player.hooks.filter(shared=False).delete()[0]:
        inbox.notify([player.pk], "webhooks_revoked", reverse("webhooks"))


def _sanctions(acts: Rows) -> list[object]:
    shown = acts.exclude(action__in=StaffAct.REPORT_ONLY)
    return list(shown.values("action", "reason", "at", "until"))


@receiver(signals.forgetting)
def forget_in_reports(player: Player, **_: Any) -> None:
    # A suspension that ran out later would make the account active again.
    player.record.update(in_force=False)
    since = player.date_joined
    mentions.erase(player, StaffAct.objects.filter(at__gte=since), "reason")
    reports = Report.objects.filter(created_at__gte=since)
    # Locked, so that none is closed between the two ways of treating them.
    waiting = reports.filter(outcome=None).select_for_update(no_key=True).order_by("pk")
    still_open = list(waiting.values_list("pk", flat=True))
    quotes = Quote.objects.filter(at__gte=since)
    _erase_once_closed(player, reports.filter(pk__in=still_open), "note")
    _erase_once_closed(player, quotes.filter(report__in=still_open), "text")
    Quote.objects.filter(player=player).exclude(report__in=still_open).delete()
    mentions.erase(player, reports.exclude(pk__in=still_open), "note")
    mentions.erase(player, quotes.exclude(report__in=still_open), "text")


def _erase_once_closed(player: Player, rows: QuerySet[Any], field: str) -> None:
    """The wording is made now, since by then nothing else will know the name."""
    later = f"{field}_once_closed"
    for pk, text, reworded in list(rows.values_list("pk", field, later)):
        if (erased := mentions.without(player, reworded or text)) != text:
            rows.filter(pk=pk).update(**{later: erased})
