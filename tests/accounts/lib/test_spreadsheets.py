import pytest

from accounts.lib import spreadsheets
from games.builtin.link_city.rules.places import TILES

NAMES = ["Ada Lovelace", "Bo Smith", "Cy Young", "Dee Jones", "Ed Brown", "Flo Miller"]
WORDS = {
    "cp1252": ["Crêperie", "Café", "Zoë", "Iñaki", "Søren", "Müller", "Città", "Ada’s"],
    "cp1250": ["Łódź", "Wrocław", "Małgorzata", "Dvořák"],
    "cp1251": ["Москва", "Совы", "Дмитрий"],
    "cp932": ["東京の図書館"],
    "utf-8": ["Łódź", "Café"],
    "utf-8-sig": ["Łódź"],
    "utf-16": ["Łódź", "上海"],
}


@pytest.mark.parametrize(
    ("word", "encoding"), [(word, encoding) for encoding in WORDS for word in WORDS[encoding]]
)
def test_one_word_among_plain_ones_is_enough_to_tell_the_encoding(word, encoding):
    pack = [*[place for tile in TILES for place in tile if place.isascii()][:59], word]
    roster = ["Name,Team", *(f"{name},Owls" for name in [word, *NAMES])]
    for text in map("\r\n".join, (pack, roster)):
        assert spreadsheets.decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("García\nMuñoz\nLópez\nRomero\nPérez\nIbáñez\nTorres\nPeña", "cp1252"),
        ("Kowalski\nWiśniewski\nWójcik\nKamiński\nNowak\nZieliński\nDąbrowski", "cp1250"),
    ],
)
def test_spanish_and_polish_names_are_told_apart(text, encoding):
    assert spreadsheets.decode(text.encode(encoding)) == text
