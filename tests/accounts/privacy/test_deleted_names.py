"""Where a deleted name is replaced, and where it must not be."""

from datetime import timedelta

import pytest

from accounts import tasks
from accounts.models import Player
from accounts.moderation import bans
from accounts.privacy import mentions
from games.models import Hook, Quote, Report
from games.models.webhooks import Topic
from games.moderation import reports
from leaderboards.competitions import entries, stages
from leaderboards.console import announcements
from tests.support import events
from tests.support.cast import Person, refusal
from tests.support.entrance import delete, holding, sign_up
from tests.support.history import exported, ids
from tests.support.organising import found
from tests.support.rulings import ruled
from tests.support.social import give_address, inbox_of


def test_it_goes_from_all_of_a_competition_and_its_address(ada, bo, cy, stranger):
    leaver, steward = Person("Zephyr"), Person("steward", is_staff=True)
    old = "zephyrs-cup"
    event = events.found(ada, slug=old, name="Zephyr's Cup", description="For Zephyr", rounds=2)
    give_address(bo)
    for person in (leaver, ada, bo, cy):
        entries.join(event, person.player)
    entries.invite(event, [entries.Invitation(steward.player)])
    topics = [Topic.MATCH_FINISHED, Topic.ROUND_FINISHED]
    hook = Hook.objects.create(owner=bo.player, url="https://a.test/", topics=topics, event=old)
    announcements.announce(event, ada.player, "Well played, zephyr!")
    matches = events.start(ada, old)
    (other,) = (match for match in matches if "Zephyr" not in events.seated(match))
    speaker = next(person for person in (bo, cy) if person.name in events.seated(other))
    speaker.post(f"matches/{other}/chat/", text="Is Zephyr winning?")
    events.play_all(matches)
    stages.sweep()
    ruled(steward, other, "void", reason="Zephyr gave advice")
    bans.apply(steward.player, cy.player, "mute", "Rude to Zephyr")
    cursor = exported(stranger)[-1]["cursor"]

    delete(leaver)
    assert holding("zephyr") == set()
    new = f"former-player-{leaver.player.pk}-cup"
    again = exported(stranger, cursor=cursor)
    assert (sorted(ids(again)), {match["event"] for match in again}) == (sorted(matches), {new})
    assert Hook.objects.get(pk=hook.pk).event == new
    assert "has a new address" in inbox_of(bo)[-1]
    invitation = steward.player.notices.get(kind="invitation")
    assert steward.browser().post(invitation.accept_url).status_code == 302
    assert stranger.get(f"events/{old}/").status_code == 404
    terms = {"name": "X", "game": "cities", "seats": 2, "format": "swiss"}
    assert refusal(bo.post("events/", slug=old, **terms)) == (409, "slug_taken")


def test_a_new_address_is_free_and_fits(ada, bo):
    tag = f"former-player-{ada.player.pk}"
    found(bo, slug=f"{tag}-cup")
    own = [found(ada, slug=slug) for slug in ("ada-cup", "ada-" + "x" * 46, "canada")]
    delete(ada)
    for each in own:
        each.refresh_from_db()
    assert [each.slug for each in own] == [f"{tag}-1", f"{tag}-2", "canada"]


def test_nobody_rewords_what_is_older_than_their_account(ada, later):
    event = found(ada, slug="harbour-open", name="Harbour Open")
    announcements.announce(event, ada.player, "Meet at the harbour.")
    later(timedelta(minutes=1))
    entries.join(event, (vandal := Person("harbour")).player)
    delete(vandal)
    event.refresh_from_db()
    said = event.announcements.get().text
    assert (event.slug, event.name, said) == (
        "harbour-open",
        "Harbour Open",
        "Meet at the harbour.",
    )


@pytest.mark.parametrize("name", ["the", "Cup", "2", "a"])
def test_an_everyday_word_is_a_name_only_after_an_at(name):
    player, text = Player(pk=7, username=name), "A bye in round 2 of the cup, "
    assert mentions.without(player, f"{text}@{name}") == f"{text}@Former player 7"
    assert mentions.slug_without(player, "the-cup-2-a") == "the-cup-2-a"


def test_the_name_is_held_for_a_year_whatever_the_secret_key(db, client, later, settings):
    delete(Person("Zephyr"))
    settings.SECRET_KEY = "another" * 8
    for wait, status in ((364, 200), (2, 302)):
        later(timedelta(days=wait))
        tasks.prune()
        assert sign_up(client, "zephyr").status_code == status


def test_an_open_report_keeps_its_evidence_until_it_is_closed(db):
    rude, hurt, steward = Person("Zephyr"), Person("Quill"), Person("steward", is_staff=True)
    match = rude.open_table(hurt, witness := Person("witness"))
    witness.post(f"matches/{match}/chat/", text="Zephyr, leave Quill alone")
    rude.post(f"matches/{match}/chat/", text="Quill is hopeless")
    sent = {"reason": "abuse", "note": "Zephyr again"}
    hurt.browser().post(f"/matches/{match}/report/2/", sent)
    delete(rude), delete(hurt)
    page = steward.browser().get((report := Report.objects.get()).get_absolute_url()).text
    assert all(words in page for words in ("Quill is hopeless", "Zephyr again", "Zephyr, leave"))
    assert 'value="suspend"' not in page

    reports.close(report, steward.player, "handled", "Gone.")
    assert holding("zephyr") == holding("quill") == holding("hopeless") == set()
    assert Quote.objects.get().text == f"{rude.player}, leave {hurt.player} alone"


def test_the_only_admin_cannot_delete_their_account(db):
    chief = Person("chief", is_staff=True, is_superuser=True)
    page = chief.browser().post("/accounts/data/delete/", {"name": "chief", "for_good": 1})
    assert (page.status_code, "only admin" in page.text) == (400, True)
    Person("deputy", is_staff=True, is_superuser=True)
    delete(chief)
