import pytest

from accounts.lib.rate_limits import Limit
from games import limits
from games.chat import match_chat
from tests.support.cast import EVERY_GAME, SEED, play_out, refusal


def say(person, match, text):
    return person.post(f"matches/{match}/chat/", text=text)


def heard(person, match, **query):
    return [
        line["text"] for line in person.get(f"matches/{match}/chat/", **query).json()["results"]
    ]


@EVERY_GAME
def test_seats_read_the_spectators_room_only_after_the_end(ada, bo, cy, stranger, game):
    match = ada.open_table(bo, game=game, seed=SEED)
    assert say(bo, match, "hello").json()["seat"] == 1
    assert say(cy, match, "psst").json()["room"] == "spectators"
    assert heard(ada, match) == heard(stranger, match) == ["hello"]
    assert heard(cy, match) == ["hello", "psst"]
    play_out(match)
    assert heard(ada, match) == ["hello", "psst"]


def test_a_line_is_kept_as_one_line_of_plain_text(ada, bo):
    match = ada.open_table(bo)
    say(ada, match, " <b>Cafe\u0301</b>\r\n\u202e&amp;  👩‍👩‍👧 ")
    assert heard(bo, match) == ["<b>Café</b> &amp; 👩‍👩‍👧"]


@pytest.mark.parametrize("text", ["", " \u200b\n", "x" * 501, "a\0b", 5, None])
def test_a_bad_line_is_refused(ada, bo, text):
    match = ada.open_table(bo)
    assert refusal(say(ada, match, text)) == (400, "invalid")
    assert say(ada, match, "x" * 500).json()["number"] == 1


def test_lines_are_limited_in_rate_and_read_by_pages(ada, bo, monkeypatch):
    monkeypatch.setattr(limits, "CHAT_LINES", Limit("chat", 3, 10**9))
    match = ada.open_table(bo)
    answers = [say(ada, match, str(n)) for n in range(4)]
    assert refusal(answers[3]) == (429, "throttled")
    first = bo.get(f"matches/{match}/chat/", limit=2).json()
    rest = bo.http.get(first["next"]).json()
    assert [line["text"] for line in first["results"] + rest["results"]] == ["0", "1", "2"]
    assert rest["next"] is None


def test_only_those_who_may_see_a_match_read_or_write(ada, bo, cy, stranger):
    match = ada.open_table(bo, private=True)
    assert refusal(say(cy, match, "hi")) == (404, "not_found")
    assert refusal(cy.get(f"matches/{match}/chat/")) == (404, "not_found")
    assert refusal(say(stranger, ada.open_table(bo), "hi")) == (401, "not_authenticated")


def test_the_silences_hold_for_people_bots_and_a_mayor_who_resigned(ada, bo, cy):
    match = ada.open_table(bo, game="link-city", bots=["easy"], seed=SEED)
    assert (ada.view(match)["silence"], bo.view(match)["silence"]) == ("mayor_is_silent", None)
    for _ in range(3):
        bo.move(match)
    assert refusal(say(bo, match, "blue!")) == (403, "silenced")
    match_chat.say_for_bot(match, 2, "too early")
    ada.move(match)
    ada.post(f"matches/{match}/resign/")
    assert refusal(say(ada, match, "blue!")) == (403, "silenced")
    match_chat.say_for_bot(match, 2, "in time")
    assert heard(cy, match) == ["in time"]


def unread(person, **query):
    return [match["unread"] for match in person.get("me/matches/", **query).json()["results"]]


def test_unread_lines_show_in_the_lists_of_matches_until_they_are_read(ada, bo, cy):
    match = ada.open_table(bo, bots=["easy"], seed=SEED, clock={"bank": 86400})
    say(bo, match, "one"), say(bo, match, "two"), say(ada, match, "own"), say(cy, match, "psst")
    match_chat.say_for_bot(match, 2, "a remark")
    assert (unread(ada), unread(bo)) == ([2], [1])
    for page in ("/", "/turn/"):
        assert "2 unread lines" in ada.browser().get(page).text
    assert '"chat-unread">2<' in ada.browser().get(f"/matches/{match}/").text
    heard(ada, match, limit=2)
    assert (unread(ada), unread(bo)) == ([0], [1])
    play_out(match)
    assert unread(ada, status="finished") == [1]
