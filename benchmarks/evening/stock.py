"""What each part needs on the site before it begins. Each function prints it as JSON."""

import json
import random
from typing import Any

from django.contrib.auth.hashers import make_password
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from accounts.authentication import tokens
from accounts.models import Player
from benchmarks.big_site import run_sql
from benchmarks.evening.trial import GAME, PASSWORD, SEATS
from benchmarks.speed.stock import multiply, new_players
from games.models import Match, Seat
from games.play import writer
from games.play.match_spec import Table
from games.rules.registry import GAMES
from leaderboards.competitions import founding
from leaderboards.models import Competition, Entry
from leaderboards.ratings.rebuild import rebuild
from tests.support.cast import play_out

MATCHES_A_PLAYER = 50


def event(players: int, rounds: int, spare_tables: int) -> None:
    """Its entrants have one password, hashed once, and each a session to fall back on."""
    (organiser,), people = new_players(1), new_players(players)
    password = make_password(PASSWORD)
    for person in people:
        person.password = password
    Player.objects.bulk_update(people, ["password"])
    terms = _terms("evening", format="swiss", rounds=rounds, check_in=True)
    _enter(founding.found_event(organiser, **terms), people)
    _print(
        organiser=tokens.issue(organiser),
        players={person.username: _session(person) for person in people},
        bystanders=_bystanders(spare_tables),
    )


def league(slug: str, players: int, spare_tables: int) -> None:
    (organiser,) = new_players(1)
    _enter(founding.found_league(organiser, **_terms(slug)), new_players(players))
    _print(organiser=tokens.issue(organiser), bystanders=_bystanders(spare_tables))


def history(matches: int, spare_tables: int) -> None:
    """Rated copies of one match among players drawn at random, with their ratings worked out."""
    original = play_out(writer.start_table(Table(GAME, SEATS), new_players(SEATS)).id)
    later = {name: f"old.{name} + n" for name in ("finish_order", "history_position")}
    multiply(original, 1 + matches, **later)
    run_sql(f"UPDATE games_historyhead SET position = position + {matches}")
    copies = Match.objects.filter(finish_order__gt=Match.objects.get(pk=original).finish_order or 0)
    ids = list(copies.order_by("finish_order").values_list("id", flat=True))
    people = [person.pk for person in new_players(SEATS + SEATS * matches // MATCHES_A_PLAYER)]
    chance, seats = random.Random(0), Seat._meta.db_table
    seating = [
        (player, match, number)
        for match in ids
        for number, player in enumerate(chance.sample(people, SEATS))
    ]
    with transaction.atomic(), connection.cursor() as cursor:
        reseat = f"UPDATE {seats} SET player_id = %s WHERE match_id = %s AND number = %s"
        cursor.executemany(reseat, seating)
    for _difference in rebuild(write=True, pause=False):
        pass
    if connection.vendor == "postgresql":
        run_sql("VACUUM ANALYZE")
    _print(
        staff=tokens.issue(Player.objects.create_user("steward", is_staff=True)),
        oldest=ids[0],
        its_players=[player for player, _match, _number in seating[:SEATS]],
        bystanders=_bystanders(spare_tables),
    )


def accounts(count: int) -> None:
    _print(tokens=[tokens.issue(person) for person in new_players(count)])


def table(game: str, seats: int) -> None:
    people = new_players(seats)
    match = writer.start_table(Table(game, seats), people)
    _print(match=match.id, tokens=[tokens.issue(person) for person in people])


def pages() -> None:
    """The home page, an event's, and a match of each game."""
    people = new_players(SEATS)
    shown = founding.found_event(people[0], **_terms("shown", format="swiss"))
    matches = [writer.start_table(Table(game, SEATS), people).id for game in GAMES]
    paths = ["/", shown.get_absolute_url(), *(f"/matches/{match}/" for match in matches)]
    _print(paths=paths, session=_session(people[0]))


@transaction.atomic
def _bystanders(tables: int) -> dict[str, list[str]]:
    people, unclocked = new_players(SEATS), Table(GAME, SEATS, rated=False)
    return {
        "tokens": [tokens.issue(person) for person in people],
        "matches": [writer.start_table(unclocked, people).id for _ in range(tables)],
    }


def _terms(slug: str, **more: object) -> dict[str, Any]:
    return {"slug": slug, "name": slug.title(), "game": GAME, "seats": SEATS, **more}


def _enter(competition: Competition, people: list[Player]) -> None:
    Entry.objects.bulk_create(
        Entry(competition=competition, player=person, state="entered", joined_at=timezone.now())
        for person in people
    )


def _session(player: Player) -> dict[str, str]:
    (browser := Client()).force_login(player)
    return {name: cookie.value for name, cookie in browser.cookies.items()}


def _print(**stocked: object) -> None:
    print(json.dumps(stocked))
