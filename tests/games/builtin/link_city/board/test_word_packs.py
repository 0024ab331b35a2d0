from itertools import count

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.builtin.link_city.rules.places import LOCATIONS
from games.models import Match
from tests.support.cast import play_out, refusal
from tests.support.workbooks import strict, xlsx

WORDS = ["Crêperie", "Airport", "<b>Inn</b>", "=1+1", *(f"Place {n}" for n in range(52))]
LINES = "\n".join(WORDS)


def table(host, words, **more):
    return host.post("matches/", game="link-city", seats=2, options={"words": words}, **more)


def numbered(header, line):
    return (header + "\n".join(line.format(*each) for each in enumerate(WORDS, 1))).encode()


def preview(host, data):
    file = SimpleUploadedFile("w", data)
    return host.browser().post("/games/link-city/new/preview/", {"words_file": file})


def upload(host, data, **more):
    form = {"seats": 2, "bots": 0, "level": "easy", "words_file": SimpleUploadedFile("w.csv", data)}
    return host.browser().post("/games/link-city/new/", form | more)


@pytest.mark.parametrize(
    "data",
    [
        LINES.encode(),
        LINES.replace("\n", " \r\n\r\n").encode("utf-8-sig"),
        LINES.replace("\n", "\r").encode(),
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
        numbered("#,Place name\n", "{},{}"),
        numbered("Nr;Ort\n", "{};{}"),
        numbered("", "{}\t{}"),
        numbered("", "{}. {}"),
        numbered("My pack\n", "{}) {}"),
        numbered("", "{} {}"),
        numbered("", "- {1}"),
        numbered("No.,Word,Name\n", "{},{},Ada"),
    ],
    ids=count(),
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
    assert "not text" in upload(ada, b"\x89PNG\r\n\x1a\n\x00\x00").text


def test_bots_play_only_with_words_that_they_know(ada):
    assert "Bots know only" in table(ada, WORDS, bots=["easy"]).json()["detail"]
    match = table(ada, WORDS).json()["id"]
    assert refusal(ada.post(f"matches/{match}/bots/", level="easy")) == (400, "invalid")
    assert table(ada, LOCATIONS[:60], bots=["easy"]).status_code == 201


@pytest.mark.parametrize("word", ["Back", "Front", "Place", "Name", "10 Downing Street", "1. FC"])
@pytest.mark.parametrize("between", ["\n", "\n\n", ", "])
def test_no_word_of_a_list_is_taken_for_a_heading_or_a_number(ada, word, between):
    words = [*WORDS[:3], word, *WORDS[3:]]
    assert table(ada, between.join(words)).json()["options"]["words"] == words


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        (["Łódź", "Kraków"], "cp1250"),
        ([f"{word} {n}" for word in ("Пекарня", "Гавань") for n in range(28)], "cp1251"),
        (["Crêperie", "Château", "Bibliothèque", "Marché"], "cp1252"),
    ],
)
def test_windows_encodings(ada, words, encoding):
    words = [*words, *WORDS[1:]][:56]
    upload(ada, "\r\n".join(words).encode(encoding))
    assert Match.objects.get().options == {"words": words}


def test_a_pack_may_be_a_workbook(ada):
    words = [*WORDS[:3], "Mill", *WORDS[4:]]
    rows = [["Word", "Theme"], [words[0], "=Z9"], [None, "town"], *([w] for w in words[1:])]
    upload(ada, strict(xlsx(rows, merged=["A2:A3"])))
    assert Match.objects.get().options == {"words": words}
    assert "Cell A59 has a formula" in upload(ada, xlsx([*rows, ["=Z9"]])).text


def test_an_unclosed_quote_loses_no_words(ada):
    assert "line 57 is not closed" in table(ada, f'{LINES}\n"Mill\nDock').json()["detail"]


def test_the_host_sees_a_count_and_the_words_before_the_table_is_made(ada):
    page = preview(ada, numbered("#,Place name\n", "{},{}")).text
    for shown in ("56 words", "<li>&lt;b&gt;Inn&lt;/b&gt;</li>", "headings: “#”, “Place name”"):
        assert shown in page
    page = preview(ada, b"Inn\nMill").text
    assert ("<li>Mill</li>" in page, "this has 2" in page) == (True, True)
    assert "not closed" in preview(ada, b'"Inn\nMill').text
    assert not Match.objects.exists()
