import ast
import subprocess
from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.conf import settings as configured
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from accounts.models import Notice, Player, StaffAct
from accounts.notifications import inbox, mailer, wording
from accounts.social import presence
from games.consumers import alerts
from leaderboards.clubs.models import Club
from leaderboards.competitions.models import Announcement
from leaderboards.rulings.models import Ruling
from tests.support.entrance import download
from tests.support.needs import need
from tests.support.organising import found
from tests.support.social import give_address, inbox_of, relate

CUP = {"competition": 1}

# Rows as released versions store them, which must always read. Add to these, and change no facts.
STORED = [
    ("friend", {"player": 900}, "bo would like to be friends."),
    ("befriended", {"player": 900}, "You and bo are friends now."),
    ("sanction", {"act": 1}, "Staff have muted you for good. The reason: 100% rude"),
    ("sanction_lifted", {"act": 1}, "The reason: 100% rude"),
    ("sanction_ended", {"act": 1}, "Your mute has ended"),
    ("backup_failed", {}, "A backup of the site has failed."),
    ("new_report", {}, "A new report is waiting"),
    ("table_invitation", {"player": 900, "game": "cities"}, "bo invites you to play Cities."),
    ("turn", {"game": "cities", "seconds": 9000}, "your turn in Cities, with about 2 h left."),
    ("clock", {"game": "cities", "seconds": 150}, "running low in Cities: 2 min left."),
    ("turn", CUP | {"game": "cities", "seconds": 9000}, "in Cities (Cup), with about 2 h left."),
    ("clock", CUP | {"game": "cities", "seconds": 150}, "low in Cities (Cup): 2 min left."),
    ("clock_added", {"game": "cities", "seconds": 604800}, "with 7 days for each turn."),
    ("restored_unrated", {"game": "cities"}, "of Cities goes on from there, and is unrated now"),
    ("seated", {"game": "cities"}, "your match of Cities has begun."),
    ("seek_expired", {"game": "cities"}, "Cities has ended with too few players."),
    ("clock_shortened", CUP, "Cup has a shorter clock now."),
    ("now_rated", CUP, "Cup is rated now."),
    ("channel_passed_on", CUP, "look after a Discord channel of Cup."),
    ("webhooks_revoked", {}, "has removed your webhooks."),
    ("table_reported", CUP | {"number": 2, "table": 5}, "scores of table 5 in round 2 of Cup."),
    ("table_disputed", CUP | {"number": 2, "table": 5}, "in round 2 of Cup are disputed."),
    ("table_corrected", CUP | {"number": 2, "table": 5}, "round 2 of Cup was settled again."),
    ("substitute_wanted", CUP | {"player": 900}, "bo asks for a substitute in Cup."),
    ("report", {"acted": True}, "and acted on it"),
    ("report", {"acted": False}, "took no action"),
    ("webhook", {"host": "a.test"}, "Your webhook to a.test was switched off"),
    ("invitation", CUP, "You are invited to Cup."),
    ("admitted", CUP, "you are entered in Cup."),
    ("entry_requested", CUP, "Players ask to enter Cup."),
    ("approved", CUP, "let you join Cup."),
    ("entry_declined", CUP, "declined your request for Cup."),
    ("withdrawn", CUP, "withdrawn you from Cup."),
    ("appointed", CUP | {"player": 900}, "bo made you an organiser of Cup."),
    ("club_invitation", {"club": 1}, "You are invited to join Owls."),
    ("club_request", {"club": 1, "player": 900}, "bo asks to join Owls."),
    ("club_admitted", {"club": 1}, "a member of Owls."),
    ("club_refused", {"club": 1}, "to join Owls was turned down."),
    ("club_removed", {"club": 1}, "of Owls have removed you"),
    ("club_leader", {"club": 1, "leads": True}, "now a leader of Owls"),
    ("club_leader", {"club": 1, "leads": False}, "no longer a leader of Owls"),
    ("club_orphaned", {"club": 1}, "Owls has no leader who can act."),
    ("paused", CUP, "Cup is paused"),
    ("resumed", CUP, "Cup has resumed"),
    ("cancelled", CUP, "Cup has been cancelled."),
    ("ended_early", CUP, "Cup has ended early"),
    ("series_stopped", CUP, "Cup no longer repeats"),
    ("reopened", CUP, "Cup is open again"),
    ("orphaned", CUP, "Cup has no organiser now."),
    ("orphaned", CUP | {"resumed": True}, "its clocks run again."),
    ("claim", CUP | {"player": 900}, "bo claims the results of someone in Cup."),
    ("claim_agreed", CUP, "Your results in Cup belong to your account now."),
    ("claim_refused", CUP, "have refused your claim."),
    ("moved", CUP, "Cup has a new address."),
    ("soon", CUP | {"number": 2, "at": "2027-07-01T12:00:00+00:00"}, "Cup starts at 21:00 JST."),
    ("stage", CUP | {"number": 2}, "Round 2 of Cup has begun."),
    ("put_off", CUP | {"code": "too_few_entrants"}, "too few were ready to play."),
    ("put_off", CUP | {"code": "being_played"}, "Cup could not go on as scheduled."),
    ("announcement", CUP | {"announcement": 1}, "Cup: %(tea)s at five"),
    ("ruling", {"ruling": 1}, "bo ruled on your match: The match was voided. Reason: Talk"),
]

FRENCH = """
msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\\n"

msgid "%(player)s would like to be friends."
msgstr "%(player)s voudrait être votre ami."

msgid "This account is closed."
msgstr "Ce compte est fermé."
"""


@pytest.fixture
def store(ada):
    """Puts one of each of STORED in ada's inbox, beside the rows that they refer to."""
    Player.objects.filter(pk=ada.player.pk).update(time_zone="Asia/Tokyo")
    ada.player.refresh_from_db()
    bo, cup = Player.objects.create(pk=900, username="bo"), found(ada, pk=1)
    Club.objects.create(pk=1, slug="owls", name="Owls")
    StaffAct.objects.create(pk=1, player=ada.player, by=bo, action="mute", reason="100% rude")
    Announcement.objects.create(pk=1, competition=cup, by=bo, text="%(tea)s at five")
    void = {"match_id": ada.open_table(seats=3), "action": "void", "reason": "Talk"}
    Ruling.objects.create(pk=1, by=bo, by_staff=True, **void)
    return lambda: Notice.objects.bulk_create(
        Notice(player=ada.player, kind=kind, facts=facts, url="/") for kind, facts, _ in STORED
    )


@pytest.fixture
def _french(settings, tmp_path):
    need("gettext", "msgfmt")
    (folder := tmp_path / "fr" / "LC_MESSAGES").mkdir(parents=True)
    subprocess.run(["msgfmt", "-o", folder / "django.mo", "-"], input=FRENCH.encode(), check=True)
    settings.LOCALE_PATHS = [tmp_path]
    settings.LANGUAGES = [*settings.LANGUAGES, ("fr", "French")]
    with translation.override(settings.LANGUAGE_CODE):  # A request leaves its language active.
        yield


def test_every_kind_that_was_ever_stored_reads(ada, store):
    store()
    assert {kind for kind, _, _ in STORED} == set(wording.SENTENCES)
    for (_, _, words), text in zip(STORED, inbox_of(ada), strict=True):
        assert words in text


def told_in_the_source():
    for app in ("accounts", "config", "games", "leaderboards"):
        for path in (configured.ROOT / app).rglob("*.py"):
            source = path.read_text()
            if "inbox.notify(" not in source and "notify_entrants(" not in source:
                continue
            for call in ast.walk(ast.parse(source)):
                name = ast.unparse(call.func) if isinstance(call, ast.Call) else ""
                if name.endswith(("inbox.notify", "notify_entrants")):
                    facts = {each.arg for each in call.keywords} - {"accept", "decline", "sender"}
                    if None not in facts:  # Or else it passes on what its own caller gave.
                        implied = CUP if name.endswith("notify_entrants") else ()
                        yield ast.literal_eval(call.args[1]), frozenset({*facts, *implied})


def test_the_source_tells_only_kinds_and_facts_that_read():
    timed = frozenset({"game", "seconds"})
    told_elsewhere = {("clock_added", timed)}  # A migration writes it.
    for kind in ("turn", "clock"):  # Their facts come from `reminders._facts`.
        told_elsewhere |= {(kind, timed), (kind, timed | {*CUP})}
    told_elsewhere.add(("orphaned", frozenset(CUP)))  # As the first release stored it.
    at_table = frozenset({*CUP, "number", "table"})  # These go through `reporting.notify`.
    told_elsewhere |= {
        (f"table_{news}", at_table) for news in ("reported", "disputed", "corrected")
    }
    readable = {(kind, frozenset(facts)) for kind, facts, _ in STORED}
    assert set(told_in_the_source()) | told_elsewhere == readable


def test_a_kind_with_no_words_is_not_stored(ada):
    with pytest.raises(LookupError, match="riddle"):
        inbox.notify([ada.player.pk], "riddle", "/")


def test_more_notices_take_no_more_queries(ada, store):
    def queries():
        store()
        with CaptureQueriesContext(connection) as made:
            wording.worded(list(ada.player.notices.all()))
        return len(made)

    assert queries() == queries() <= 7


def test_a_name_reads_as_it_is_now_and_a_lost_row_spoils_no_inbox(ada, store):
    store()
    Player.objects.filter(username="bo").update(username="robin")
    Announcement.objects.all().delete()
    page = ada.browser().get("/accounts/inbox/").text
    assert "robin made you an organiser" in page
    assert "has since been removed" in page


@pytest.mark.usefixtures("_french")
def test_it_is_in_the_readers_language_and_not_its_causers(ada, bo, later, mailoutbox):
    english, french = "bo would like to be friends.", "bo voudrait être votre ami."
    give_address(ada)
    with translation.override("fr"):
        presence.mark(ada.player.pk)
    later(timedelta(minutes=1))
    relate(bo, ada, "ask")
    later(timedelta(minutes=6))
    mailer.send(ada.player.pk)
    assert [mail.subject for mail in mailoutbox] == [french]
    for language, words in (("fr", french), ("en", english)):
        browser = ada.browser(headers={"Accept-Language": language})
        assert words in browser.get("/accounts/inbox/").text
        assert download(browser)["notices"][0]["text"] == words


async def here(work, *args):
    return await sync_to_async(work)(*args)


async def poll_inboxes(sockets):
    for update in await alerts._changed(sockets):
        await update


@pytest.mark.usefixtures("_french")
def test_a_socket_keeps_its_language_in_a_poll_that_another_began(ada, bo, monkeypatch):
    async def say(message):
        said.append(message["notice"]["text"])

    relate(bo, ada, "ask")
    monkeypatch.setattr(alerts, "in_thread", here)
    with translation.override("fr"):
        socket, said = alerts.AlertSocket(), []
    english = alerts.AlertSocket()
    for each in (socket, english):
        each.player, each.send_json = ada.player.pk, say
    async_to_sync(poll_inboxes)({socket, english})
    assert sorted(said) == ["bo voudrait être votre ami.", "bo would like to be friends."]


def test_news_for_many_open_pages_takes_no_more_queries(ada, monkeypatch):
    async def say(message):
        said.append(message["notice"]["text"])

    monkeypatch.setattr(alerts, "in_thread", here)
    players = Player.objects.bulk_create(Player(username=f"p{n}") for n in range(40))
    inbox.notify([each.pk for each in players], "friend", "/", player=ada.player.pk)
    sockets, said = [alerts.AlertSocket() for _ in players], []
    for socket, player in zip(sockets, players, strict=True):
        socket.player, socket.send_json = player.pk, say
    with CaptureQueriesContext(connection) as made:
        async_to_sync(poll_inboxes)(set(sockets))
    assert said == ["ada would like to be friends."] * 40
    assert len(made) == 3


@pytest.mark.usefixtures("_french")
def test_a_socket_is_shut_in_its_own_language(ada, monkeypatch):
    async def close_with(refusal):
        said.append(refusal.detail)

    Player.objects.update(is_active=False)
    monkeypatch.setattr("games.consumers.base.in_thread", here)
    with translation.override("fr"):
        socket, said = alerts.AlertSocket(), []
    socket.player, socket.close_with = ada.player.pk, close_with
    async_to_sync(socket.standing_changed)()
    assert said == ["Ce compte est fermé."]
