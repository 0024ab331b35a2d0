"""What a backup leaves out, and what a restore must not undo, on either database."""

import gzip
import json
import shutil
import zipfile
from contextlib import contextmanager
from datetime import timedelta
from io import StringIO
from types import SimpleNamespace

import httpx
import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.contrib.sessions.models import Session
from django.core.handlers.wsgi import WSGIHandler
from django.core.management import call_command
from django.db.models import F
from django.test import Client
from django.utils import timezone

from accounts.authentication import sign_up, tokens
from accounts.branding import brand
from accounts.lib.errors import RequestError
from accounts.models import Player, Preferences, PushSubscription, SignUpInvitation, StaffAct
from accounts.moderation import bans, restrictions
from accounts.notifications import push_keys, unsubscribing
from accounts.privacy import deletion
from config import environment
from config.backup import databases
from config.settings import PASSWORD_HASHERS
from games.models import Hook, Match, Uptime
from games.play import deals, writer
from leaderboards.agenda.models import PrivateCalendar
from leaderboards.clubs import founding as clubs
from leaderboards.clubs import members
from leaderboards.competitions import stages
from leaderboards.daily.models import DailyResult
from leaderboards.ratings.models import RatingChange
from tests.support import in_person, stored_facts
from tests.support.cast import Person, play_out, refusal
from tests.support.server import ROOT
from tests.support.services import Postgres, scratch_database

OLD_BACKUP = ROOT / "tests/fixtures/backup-0.1.0.zip"
"""The stored site with `bo` signed in, as 0.1.0 backed it up. These are from that site:"""
OLD_KEY = "the-key-of-the-first-release-which-opens-only-this-fixture"
OLD_UNSUBSCRIBE = "2.t_dP3zoQzci7SowPd4HG4kM9waDrYaLkaAb0N8bOLvk"
OLD_CURSOR = "h7"

LATER_BACKUPS = sorted(set(OLD_BACKUP.parent.glob("backup-*.zip")) - {OLD_BACKUP})


@pytest.fixture(scope="module")
def migrated(tmp_path_factory, django_db_blocker):
    file = tmp_path_factory.mktemp("migrated") / "plaza.sqlite3"
    file.write_bytes(gzip.decompress((ROOT / "tests/fixtures/site-0.1.0.sqlite3.gz").read_bytes()))
    with django_db_blocker.unblock(), databases.sqlite(file) as old, databases.as_default(old):
        call_command("migrate", verbosity=0)
    return file


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture
def site(request, migrated, tmp_path, settings, monkeypatch, django_db_blocker):
    """A stopped site. Inside `opened` it is the default database."""
    on_postgresql = getattr(request, "param", "") == "postgresql"

    def use(url):
        monkeypatch.setenv("DATABASE_URL", url)
        config = settings.DATABASES["default"] | environment.database(tmp_path)
        monkeypatch.setitem(settings.DATABASES, "default", config)

    @contextmanager
    def opened():
        file = databases.embedded_file()
        database = databases.postgresql() if on_postgresql else databases.sqlite(file)
        with database as default, databases.as_default(default):
            yield

    def run(command, name="site.zip", **options):
        call_command(command, tmp_path / name, stdout=(said := StringIO()), **options)
        return said.getvalue()

    def new_machine():
        settings.DATA_DIR, settings.SECRET_KEY = tmp_path / "new", "another key"
        settings.DATA_DIR.mkdir()

    monkeypatch.delenv("PLAZA_SECRET_KEY", raising=False)
    settings.DATA_DIR = tmp_path
    shutil.copy(migrated, tmp_path)
    found = SimpleNamespace(opened=opened, run=run, new_machine=new_machine)
    with django_db_blocker.unblock():
        if on_postgresql:
            with scratch_database(request.getfixturevalue("postgres").url) as url:
                use(url)
                call_command("move_to_postgres")
                yield found
        else:
            use("")
            yield found


def fresh(person):
    return Player.objects.get(pk=person.player.pk)


def set_password(person, password):
    person.player.set_password(password)
    person.player.save(update_fields=["password"])


def signed_in(browser):
    return browser.get("/accounts/inbox/").status_code == 200


def rated(*matches):
    return [Match.objects.get(pk=match).rated for match in matches]


@pytest.mark.slow
def test_no_byte_of_a_backup_is_a_session_or_the_key(site, tmp_path, settings):
    with site.opened():
        di = Person("di")
        cookies = [di.browser().cookies["sessionid"].value for _ in range(60)]
    site.run("backup")
    with zipfile.ZipFile(tmp_path / "site.zip") as backup:
        held = b"".join(map(backup.read, backup.namelist()))
        assert not any(member.external_attr >> 16 & 0o077 for member in backup.infolist())
    assert di.player.password.encode() in held
    assert not any(secret.encode() in held for secret in (*cookies, settings.SECRET_KEY))


@pytest.mark.slow
def test_on_a_new_machine_people_sign_in_again_and_the_rest_lasts(site, settings):
    with site.opened():
        di, ed = Person("di"), Person("ed")
        browser, link = di.browser(), unsubscribing.key_for(di.player.pk)
        cursor = di.get("matches/").json()["cursor"]
        running, waiting = di.open_table(ed), di.open_table(seats=2)
        played = play_out(di.open_table(ed), score=False)
    site.run("backup")
    site.new_machine()
    assert "go on unrated" in site.run("restore")
    assert databases.embedded_file().stat().st_mode & 0o077 == 0
    with site.opened():
        assert not signed_in(browser)
        assert unsubscribing.owner_of(link) == di.player
        assert di.get("matches/", cursor=cursor).status_code == 200
        assert Client().get("/leagues/old/fixtures.ics").status_code == 200
        assert rated(running, waiting, played) == [False, False, True]


@pytest.mark.slow
def test_the_first_releases_backup_restores_without_its_session_or_key(site, settings):
    site.new_machine()
    site.run("restore", OLD_BACKUP)
    assert not (settings.DATA_DIR / "secret-key").exists()
    with site.opened():
        assert not Session.objects.exists()
        assert unsubscribing.owner_of(OLD_UNSUBSCRIBE).username == "bo"
        bo = Client(headers={"Authorization": "Bearer fixture-bo"})
        assert bo.get("/api/v1/me/matches/").json()["results"]
        assert bo.get("/api/v1/matches/", {"cursor": OLD_CURSOR}).status_code == 200


@pytest.mark.slow
@pytest.mark.parametrize("backup", LATER_BACKUPS, ids=lambda path: path.name)
def test_a_later_releases_backup_restores_with_all_that_it_held(site, settings, backup):
    facts = json.loads(
        backup.with_name(f"{backup.stem.replace('backup', 'site')}.json").read_text()
    )
    settings.SIGN_UP, settings.PASSWORD_HASHERS = "invitation", PASSWORD_HASHERS
    site.new_machine()
    site.run("restore", backup)
    with site.opened():
        brand.refresh()
        statuses = {match: held["status"] for match, held in facts["matches"].items()}
        assert dict(Match.objects.values_list("id", "status")) == statuses
        stored_facts.check(facts, "http://testserver", transport=httpx.WSGITransport(WSGIHandler()))


@pytest.mark.slow
def test_a_first_release_site_is_read_as_it_is_and_loses_the_key_that_its_backup_holds(
    site, tmp_path, settings
):
    with zipfile.ZipFile(OLD_BACKUP) as backup:
        backup.extract("plaza.sqlite3", tmp_path)
    settings.SECRET_KEY = OLD_KEY
    (tmp_path / "secret-key").write_text(OLD_KEY)
    with databases.sqlite(databases.embedded_file()) as old:
        databases.run_sql(old, "DELETE FROM accounts_token WHERE player_id = 2")
    assert "has a new one" in site.run("restore", OLD_BACKUP, replace=True)
    assert environment.secret_key(tmp_path) != OLD_KEY
    with site.opened():
        assert not Session.objects.exists()
        assert [p.username for p in Player.objects.filter(tokens=None)] == ["bo"]


@pytest.mark.parametrize("site", ["sqlite", "postgresql"], indirect=True)
def test_replacing_lets_nobody_back_in(site):
    with site.opened():
        names = ["gone", "careful", "rude", "pardoned", "closed"]
        gone, careful, rude, pardoned, closed = map(Person, names)
        staff = Person("staff", is_staff=True)
        bans.apply(staff.player, pardoned.player, "suspend", "A mistake")
        set_password(careful, "old")
        Hook.objects.create(owner=careful.player, url="https://old.example/", topics=[])
        Authenticator.objects.create(user=careful.player, type="totp", data={"secret": "old"})
        EmailAddress.objects.create(user=careful.player, email="old@x.example", verified=True)
        ended, untouched = staff.open_table(careful), staff.open_table(careful)
        forsaken, unfilled = gone.open_table(Person("friend")), closed.open_table(seats=2)
        stayed, left = staff.browser(), staff.browser()
        stolen = Client()
        stolen.cookies["sessionid"] = left.cookies["sessionid"].value
    site.run("backup")
    with site.opened():
        left.logout()
        play_out(ended)
        deletion.delete(gone.player)
        set_password(careful, "new")
        careful.player.tokens.all().delete()
        careful.player.hooks.all().delete()
        Authenticator.objects.update(data={"secret": "new"})
        EmailAddress.objects.update(email="new@x.example")
        newcomer = Person("newcomer", is_staff=True)
        act = bans.apply(newcomer.player, rude.player, "suspend", "Insults", timedelta(days=30))
        bans.apply(staff.player, pardoned.player, "reinstate", "Sorry")
        Player.objects.filter(pk=closed.player.pk).update(is_active=False)
        Player.objects.filter(pk=staff.player.pk).update(is_staff=False)

    for _again in range(2):
        assert "passwords, second factors and sanctions were" in site.run("restore", replace=True)
        with site.opened():
            assert fresh(gone).username == gone.player.former_name
            people = gone, careful, rude, pardoned, closed
            assert [p.get("me/matches/").status_code for p in people] == [401, 401, 403, 200, 401]
            assert fresh(careful).check_password("new")
            assert not Hook.objects.exists()
            assert Authenticator.objects.get(user=careful.player).data == {"secret": "new"}
            assert EmailAddress.objects.get(user=careful.player).email == "new@x.example"
            kept = restrictions.in_force("suspend").get()
            assert (kept.player, kept.at, kept.until) == (rude.player, act.at, act.until)
            assert kept.by.deleted_at
            assert not fresh(staff).is_staff
            assert gone.player.seats.get(match=forsaken).forfeit == "resigned"
            assert Match.objects.get(pk=unfilled).status == "aborted"
            assert rated(ended, untouched) == [False, True]
            assert (signed_in(stayed), signed_in(stolen)) == (True, False)
            assert not Player.objects.filter(pk=newcomer.player.pk).exists()
            assert Person("next").player.pk > newcomer.player.pk


def test_renewed_links_stopped_messages_and_a_guests_signing_up_stand(site):
    with site.opened():
        di, guest = Person("di"), Player.objects.create_user("Guest 9", is_guest=True)
        table = di.open_table(seats=2, private=True)
        Hook.objects.create(owner=di.player, url="https://di.example/", topics=[])
        PushSubscription.objects.create(player=di.player, endpoint="https://push.test/")
        push_key = push_keys.public_key()
    site.run("backup")
    with site.opened():
        PushSubscription.objects.all().delete()
        Preferences.choose(di.player.pk, unwanted_push=["round"])
        writer.renew_invitation(table, di.player)
        renewed = Match.objects.get(pk=table).invitation
        Hook.objects.update(active=False)
        unsubscribing.stop_all(di.player)
        guest.username, guest.is_guest = "Flo", False
        guest.save()
    site.run("restore", replace=True)
    with site.opened():
        assert Match.objects.get(pk=table).invitation == renewed
        assert not Hook.objects.get().active
        assert "turn" in Preferences.of(di.player.pk).unwanted_mail
        assert Preferences.of(di.player.pk).unwanted_push == ["round"]
        assert (push_keys.public_key(), PushSubscription.objects.count()) == (push_key, 0)
        assert Player.named("flo").get() == guest


def test_connections_and_invitations_are_as_the_replaced_site_had_them(site):
    with site.opened():
        di, ed = Person("di", is_staff=True).player, Person("ed").player
        SocialAccount.objects.create(user=di, provider="discord", uid="1")
        for note in ("revoked", "used"):
            sign_up.invite(di, note, 2, timedelta(days=1))
    site.run("backup")
    with site.opened():
        SocialAccount.objects.all().delete()
        SocialAccount.objects.create(user=ed, provider="discord", uid="1")
        SignUpInvitation.objects.filter(note="revoked").delete()
        SignUpInvitation.objects.update(used=2)
    site.run("restore", replace=True)
    with site.opened():
        assert SocialAccount.objects.get().user == ed
        assert SignUpInvitation.objects.values_list("note", "used").get() == ("used", 2)


def test_a_calendar_address_that_was_stopped_stays_stopped(site):
    with site.opened():
        people = kept, reset, revoked = [Person(name) for name in ("di", "ed", "flo")]
        paths = [PrivateCalendar.objects.create(player=each.player).path for each in people]
    site.run("backup")
    with site.opened():
        reset.browser().post("/accounts/calendar/")
        paths.append(PrivateCalendar.objects.get(player=reset.player).path)
        tokens.revoke_all(revoked.player)
    site.run("restore", replace=True)
    with site.opened():
        assert [kept.http.get(path).status_code for path in paths] == [200, 404, 404, 200]


def test_whoever_was_put_out_of_a_club_stays_out(site):
    with site.opened():
        di, ed = (Person(name).player for name in ("di", "ed"))
        club = clubs.found(di, "owls", "Owls")
        members.join(club, ed)
    site.run("backup")
    with site.opened():
        members.set_leader(club, di, "ed", True)
        members.remove(club, ed, "di")
    site.run("restore", replace=True)
    with site.opened():
        assert list(club.members) == list(club.leaders) == [ed]
        with pytest.raises(RequestError):
            members.join(club, di)


def test_a_room_in_mid_round_goes_on_with_its_slips_its_channel_and_its_chat(site):
    tables = "events/evening/rounds/1/tables/"
    with site.opened():
        di, ed, flo, gil = map(Person, ("di", "ed", "flo", "gil"))
        club = clubs.found(di.player, "owls", "Owls")
        club.memberships.create(player=ed.player, leader=True)
        event = in_person.found(di, slug="evening", club="owls", seats=2)
        for person in (flo, gil):
            person.post("events/evening/join/")
        Hook.objects.create(owner=di.player, event="evening", shared=True, topics=[])
        stages.start_next(event)
        flo.post(f"{tables}1/result/", scores=[50, 40])
        gil.post(f"{tables}1/result/", scores=[40, 50])
        flo.post("events/evening/chat/", text="Kept")
    site.run("backup")
    with site.opened():
        slip = ed.get("events/evening/rounds/1/slips/").json()["results"][0]["url"]
        ed.post(f"{tables}1/result/", scores=[50, 40])
        lost = flo.post("events/evening/chat/", text="Lost").json()["number"]
        link = clubs.replace_link(club, ed.player).invitation
        deletion.delete(di.player)
    site.run("restore", replace=True)
    with site.opened():
        assert ed.get(tables).json()["results"][0]["status"] == "disputed"
        assert Client().get(slip).context["sender"]
        assert Hook.objects.get(shared=True).owner == ed.player
        club.refresh_from_db()
        assert (club.invitation, club.leader_names) == (link, ["ed"])
        gil.post("events/evening/chat/", text="New")
        since = flo.get("events/evening/chat/", after=lost).json()["results"]
        assert [line["text"] for line in since] == ["New"]
        gil.post(f"{tables}1/result/", scores=[50, 40])
        assert ed.post("events/evening/rounds/").status_code == 201


def test_a_channel_that_changed_hands_and_was_stopped_stays_stopped(site):
    with site.opened():
        di = Person("di")
        in_person.found(di, slug="evening", seats=2)
        Hook.objects.create(owner=di.player, event="evening", shared=True, topics=[])
    site.run("backup")
    with site.opened():
        Hook.objects.filter(shared=True).update(owner=Person("ed").player, active=False)
    site.run("restore", replace=True)
    with site.opened():
        assert not Hook.objects.get(shared=True).active


def test_an_id_that_is_somebody_elses_carries_nothing(site):
    with site.opened():
        di = Person("di")
    site.run("backup")
    with site.opened():
        Player.objects.update(date_joined=F("date_joined") + timedelta(seconds=1))
        deletion.delete(di.player)
    assert "none of the backup's accounts" in site.run("restore", replace=True)
    with site.opened():
        assert fresh(di).username == "di"
        assert di.get("me/matches/").status_code == 200


@pytest.mark.parametrize("standby", ["restored", "copied"])
def test_a_site_that_is_behind_the_backup_undoes_nothing_in_it(site, tmp_path, settings, standby):
    with site.opened():
        di, ed = Person("di"), Person("ed")
        set_password(di, "old")
    site.run("backup", "monday.zip")
    shutil.copy(databases.embedded_file(), tmp_path / "monday.sqlite3")
    with site.opened():
        Uptime.objects.update(seen=timezone.now().timestamp())
        set_password(di, "new")
        Hook.objects.create(owner=di.player, url="https://new.example/", topics=[])
        bans.apply(Player.objects.get(username="ada"), di.player, "mute", "Spam")
    site.run("backup", "friday.zip")
    site.new_machine()
    if standby == "copied":
        shutil.copy(tmp_path / "monday.sqlite3", databases.embedded_file())
    else:
        site.run("restore", "monday.zip")
    with site.opened():
        if standby == "restored":
            Uptime.objects.update(seen=timezone.now().timestamp())
        deletion.delete(ed.player)
    assert "backup is newer" in site.run("restore", "friday.zip", replace=True)
    with site.opened():
        assert fresh(di).check_password("new")
        assert Hook.objects.filter(owner=di.player).exists()
        assert StaffAct.objects.get(player=di.player).in_force
        assert fresh(ed).deleted_at


@pytest.mark.slow
def test_only_a_match_that_nobody_has_seen_more_of_stays_rated(site):
    with site.opened():
        di, ed = Person("di"), Person("ed")
        ended, moved, untouched = (di.open_table(ed) for _ in range(3))
        filled = di.open_table(seats=2)
    site.run("backup")
    with site.opened():
        play_out(ended)
        play_out(moved, moves=2, score=False)
        writer.join(filled, ed.player)
    site.run("restore", replace=True)
    with site.opened():
        assert rated(ended, moved, filled, untouched) == [False, False, False, True]
        told = di.player.notices.filter(kind="restored_unrated").values_list("url", flat=True)
        assert sorted(told) == sorted(f"/matches/{match}/" for match in (ended, moved, filled))
        play_out(ended)
        play_out(untouched)
        changes = RatingChange.objects.filter(rating__player=di.player)
        assert [change.match_id for change in changes] == [untouched]


@pytest.mark.parametrize("tried_since", [True, False])
def test_nobody_gets_a_second_try_at_the_daily_deal(site, tried_since):
    daily = {"game": "link-city", "daily": True, "bots": ["easy"]}
    with site.opened():
        di, ed, flo = Person("di"), Person("ed"), Person("flo")
        play_out(di.open_table(**daily))
        unfinished = ed.open_table(**daily)
    site.run("backup")
    if tried_since:
        with site.opened():
            flo.open_table(**daily)
    site.run("restore", replace=True)
    with site.opened():
        answer = flo.post("matches/", seats=2, **daily)
        if tried_since:
            assert refusal(answer) == (409, "table_closed")
            writer.unseal(*deals.closed())
            assert [result.player for result in DailyResult.objects.all()] == [di.player]
            assert ed.detail(play_out(unfinished))["voided"]
            assert ed.browser().get(Match(pk=unfinished).get_absolute_url()).status_code == 200
        else:
            assert answer.status_code == 201
            assert not Match.objects.filter(deal__isnull=False, voided=True).exists()
