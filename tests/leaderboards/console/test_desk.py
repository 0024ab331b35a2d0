from datetime import UTC, datetime

import pytest
from django.utils import timezone

from leaderboards.competitions import entries, stages
from tests.support.organising import Console, found
from tests.support.social import inbox_of


def save(console, shown=None, **edits):
    """Sends the settings as a browser would: all that was shown, with these edits."""
    form = shown or console.get("settings/").context["form"]
    values = {field.name: "" if field.value() is None else field.value() for field in form}
    initial = {f"initial-{name}": value for name, value in values.items()}
    return console.press("settings/", "save", **initial, **values | edits)


def test_a_start_is_typed_in_the_chosen_zone(ada):
    cup, year = found(ada), timezone.now().year + 1
    console = Console(ada, cup)
    page = save(console, starts_at=f"{year}-07-01T19:00", time_zone="Asia/Tokyo")
    assert f'value="{year}-07-01T19:00"' in page.text
    save(console, clock="3 min + 15 s", stage_minutes=30)
    cup.refresh_from_db()
    assert cup.starts_at == datetime(year, 7, 1, 10, tzinfo=UTC)
    assert (cup.bank, cup.increment, cup.stage_minutes) == (180, 15, 30)


@pytest.mark.parametrize("typed", ["2026-03-29T02:30", "2025-01-01T12:00", "0001-01-01", "soon"])
def test_a_start_that_cannot_come_is_refused(ada, monkeypatch, typed):
    monkeypatch.setattr(timezone, "now", lambda: datetime(2026, 1, 1, tzinfo=UTC))
    page = save(Console(ada, found(ada)), starts_at=typed, time_zone="Europe/Berlin")
    assert list(page.context["form"].errors) == ["starts_at"]


def test_a_form_left_open_does_not_put_the_schedule_back(ada):
    cup = found(ada, entrants=3, stage_minutes=60)
    console = Console(ada, cup)
    shown, stage = console.get("settings/").context["form"], stages.start_next(cup)
    save(console, shown, name="Vase")
    cup.refresh_from_db()
    assert (cup.name, cup.starts_at) == ("Vase", stage.deadline)


def test_a_higher_cap_admits_those_who_wait_and_a_lower_puts_nobody_out(ada):
    cup = found(ada, entrants=5, cap=2)
    for cap in (4, 2):
        save(Console(ada, cup), cap=cap)
        assert [entry.state for entry in cup.entries.all()] == ["entered"] * 4 + ["waiting"]


def test_inviting_checking_in_and_withdrawing(ada, bo, cy):
    cup = found(ada, check_in=True)
    console = Console(ada, cup)
    assert "“nobody”" in console.press("entrants/", "invite", names="bo nobody").text
    assert not cup.entries.exists()
    assert "2 players were invited" in console.press("entrants/", "invite", names="BO, @cy").text
    console.press_on("bo", "check-in")
    assert entries.ready(cup) == []
    bo.browser().post(bo.player.notices.get().accept_url)
    console.press_on("bo", "check-in")
    assert [str(entry) for entry in entries.ready(cup)] == ["bo"]
    for name in ("bo", "cy"):
        console.press_on(name, "withdraw")
    assert [each.post("events/cup/join/").status_code for each in (bo, cy)] == [403, 200]


def test_one_player_cannot_be_pestered_with_invitations(ada, bo):
    console = Console(ada, found(ada))
    for _ in range(6):
        page = console.press("entrants/", "invite", names="bo")
        bo.post("events/cup/leave/")
    assert (bo.player.notices.count(), "5 times today" in page.text) == (5, True)


def test_a_co_organiser_can_step_down_but_not_remove_the_founder(ada, bo):
    cup = found(ada)
    Console(ada, cup).press("settings/", "appoint", player="bo")
    own = Console(bo, cup)
    assert "cannot be removed" in own.press("settings/", "dismiss", player="ada").text
    left = own.http.post(f"{own.root}settings/", {"action": "dismiss", "player": "bo"})
    assert (left.url, list(cup.organisers.all())) == ("/events/cup/", [ada.player])


def test_an_announcement_reaches_entrants_and_the_page_as_text(ada, bo, cy, stranger):
    cup = found(ada, "league")
    console = Console(ada, cup)
    entries.join(cup, bo.player)
    console.press("entrants/", "invite", names="cy")
    console.press("announcements/", "announce", text="<b>Lunch</b> at one")
    assert inbox_of(bo) == ["Cup: <b>Lunch</b> at one"]
    assert not cy.player.notices.filter(kind="announcement").exists()
    assert "&lt;b&gt;Lunch" in stranger.browser().get(cup.get_absolute_url()).text


def test_announcements_are_limited_in_length_and_rate(ada):
    cup = found(ada)
    console = Console(ada, cup)
    assert "1 to 1000" in console.press("announcements/", "announce", text="x" * 1001).text
    for _ in range(21):
        page = console.press("announcements/", "announce", text="Again")
    assert (cup.announcements.count(), "Too fast" in page.text) == (20, True)
