import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.models import Match
from games.rules.link_city.places import LOCATIONS
from tests.support.cast import play_out, refusal

WORDS = ["Crêperie", "Airport", "<b>Inn</b>", "=1+1", *(f"Place {n}" for n in range(52))]
LINES = "\n".join(WORDS)


def table(host, words, **more):
    return host.post("matches/", game="link-city", seats=2, options={"words": words}, **more)


def upload(host, data, **more):
    form = {"seats": 2, "bots": 0, "level": "easy", "words_file": SimpleUploadedFile("w.csv", data)}
    return host.browser().post("/games/link-city/new/", form | more)


@pytest.mark.parametrize(
    "data",
    [
        LINES.encode(),
        LINES.replace("\n", " \r\n\r\n").encode("utf-8-sig"),
        LINES.replace("\n", "\r").encode("cp1252"),
        LINES.encode("utf-16"),
        LINES.encode("utf-16-be"),
        LINES.replace("ê", "e\u0302").encode(),
        ", ".join(WORDS).encode(),
        f"```text\n\x1b[32m{LINES}\x1b[0m\n```".encode(),
        f"# My pack\n{LINES}".encode(),
        f"My pack\n\nWORD\n{LINES}".encode(),
        ("sep=;\nTheme;Name\n" + "\n".join(f'town;"{word}"' for word in WORDS)).encode(),
        (
            "front\tback\n" + "\n".join(map("\t".join, zip(WORDS[::2], WORDS[1::2], strict=True)))
        ).encode(),
    ],
    ids=range(12),
)
def test_a_file_reads_the_same_however_it_was_saved(ada, data):
    assert upload(ada, data).status_code == 302
    assert Match.objects.get().options == {"words": WORDS}


def test_a_comma_in_one_name_of_a_list_does_not_split_it(ada):
    assert table(ada, f"Bed, bath\n{LINES}").json()["options"]["words"] == ["Bed, bath", *WORDS]


def test_a_pack_is_played_to_the_end_and_again(ada, bo):
    match = play_out(ada.open_table(bo, game="link-city", options={"words": WORDS}))
    city = ada.view(match)["view"]["city"]
    assert {place["name"] for place in city if place["kind"] not in ("hall", "bonus")} <= {*WORDS}
    assert ada.post(f"matches/{match}/rematch/").json()["options"] == {"words": WORDS}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (WORDS[1:], "56 to 500 different words, and this has 55"),
        ([str(n) for n in range(501)], "this has 501"),
        ("", "this has 0"),
        ([*WORDS, " AIRPORT"], "repeated: “AIRPORT”"),
        ([*WORDS, "x" * 31], f"over 30 characters long: “{'x' * 31}”"),
        ([*WORDS, 7], "options.words"),
    ],
)
def test_a_bad_pack_is_told_which_words_are_wrong(ada, words, cause):
    response = table(ada, words)
    assert refusal(response) == (400, "invalid")
    assert cause in response.json()["detail"]


def test_the_form_keeps_pasted_words_and_refuses_what_is_not_text(ada):
    response = upload(ada, b"Inn", words="Cheese cellar")
    assert (response.status_code, "Cheese cellar</textarea>" in response.text) == (400, True)
    assert "not text" in upload(ada, b"PK\x03\x04\x14\x00").text


def test_bots_play_only_with_words_that_they_know(ada):
    assert "Bots know only" in table(ada, WORDS, bots=["easy"]).json()["detail"]
    match = table(ada, WORDS).json()["id"]
    assert refusal(ada.post(f"matches/{match}/bots/", level="easy")) == (400, "invalid")
    assert table(ada, LOCATIONS[:60], bots=["easy"]).status_code == 201
