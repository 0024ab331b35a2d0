import string
import unicodedata

import pytest
from django.core.management import CommandError
from django.db import IntegrityError
from django.test import Client

from accounts.authentication.adapters import AccountAdapter
from accounts.lib import name_keys
from accounts.management.commands.add_player import Command
from accounts.models import Player
from accounts.privacy import mentions
from tests.support.entrance import PASSWORD, sign_in, sign_up, signed_in

# ruff: noqa: RUF001
TWINS = [
    ("Ünï", "üNÏ"),
    ("Жанна", "жАННА"),
    ("Straße", "STRASSE"),
    ("coco", "сосо"),
    ("pace", "РАСЕ"),
    ("Zoe", "ΖΟΕ"),
    ("Alice", "AIice"),
    ("bob", "B0B"),
    ("tom", "torn"),
    ("Zoë", "Zoe\u0308"),
    ("\u095bोया", "ज\u093cोया"),
    ("आम", "अ\u093eम"),
    ("น้ำ", "น\u0e4d\u0e49า"),
    ("แดง", "เเดง"),
    ("கொடி", "க\u0bc6\u0bbeடி"),
    ("ශ්\u200dරී", "ශ්රී"),
]


def add_player(name):
    Command().handle(name=name, staff=False, bot=False)


@pytest.mark.parametrize(("taken", "twin"), TWINS)
@pytest.mark.postgresql
def test_a_twin_is_refused_at_each_door_and_by_the_database(db, client, taken, twin):
    add_player(taken)
    assert "taken" in sign_up(client, twin).context["form"].errors["username"][0]
    with pytest.raises(CommandError, match="taken"):
        add_player(twin)
    with pytest.raises(IntegrityError):
        Player.objects.bulk_create([Player(username=twin)])


@pytest.mark.parametrize("name", ["BotBrick", "bot_gable", "B0T-SPIRE", "Bot.LinteI"])
def test_a_bot_cannot_be_imitated(db, client, name):
    assert "our bots" in sign_up(client, name).context["form"].errors["username"][0]
    with pytest.raises(CommandError, match="our bots"):
        add_player(name)


MARKED = [
    *("विजय", "लक्ष्मी", "สมศรี", "น้ำผึ้ง", "மீனா", "সৌরভ", "ਸਿੰਘ", "શ્રેયા", "శ్రీను", "ಕೃಷ್ಣ", "അഞ്ജു"),
    *("ශ්\u200dරියා", "ຄຳໝັ້ນ", "សុខា", "ကျော်", "བཀྲ་ཤིས", "مُحَمَّد", "علی\u200cرضا", "שָׂרָה", "ޢަލީ", "Ọláyẹ̀mí"),
]


@pytest.mark.parametrize("typed", MARKED)
def test_a_name_with_marks_is_a_name_everywhere(ada, client, typed):
    name = unicodedata.normalize("NFC", typed)
    assert sign_up(client, typed).status_code == 302
    player = Player.named(typed).get()
    player.full_clean()
    assert player.username == name
    assert name in client.get(player.get_absolute_url()).text
    assert name in ada.get(f"players/{name}/").json().values()
    assert mentions.without(player, f"@{name}, hi") == f"@{player.former_name}, hi"
    sign_in(again := Client(), unicodedata.normalize("NFD", name))
    assert signed_in(again)


@pytest.mark.parametrize(
    "name",
    [
        *("\u093fजय", "1\u0301", "a.\u0301", "ada\u093f", "ada\ufe0f", "ada\u034f", "a\u20dd"),
        *("सी\u0940ता", "é\u0301", "ali\u0307ce", "x\u0300\u0301\u0302", "សុខ\u17b4"),
        *("a\u200dda", "\u200cعلی", "ada\n", "\u095b" * 30),
    ],
)
def test_a_blank_stray_or_piled_up_mark_is_refused(db, client, name):
    if name == name.strip():  # A form trims it.
        assert "username" in sign_up(client, name).context["form"].errors
    with pytest.raises(CommandError):
        add_player(name)


def test_a_mention_ends_where_the_word_does(db):
    ram = Player.objects.create_user("राम")
    assert mentions.without(ram, "रामू सीताराम राम।") == f"रामू सीताराम {ram.former_name}।"


def test_ordinary_names_stay_apart():
    names = [f"{stem}{n}" for stem in ("p", "player", "p1_", "bot", "guest") for n in range(300)]
    names += [f"seat-{letter}" for letter in string.ascii_lowercase]
    names += ["Ali", "All", "Zoe", "Zoë", "ann.a", "anna", "Жанна", "Жана", "민준", "민주"]
    names += [*MARKED, "राम", "रमा", "रीमा", "रिमा", "มา", "ม้า", "மீன்", "மின்"]
    for key in (name_keys.spelling, name_keys.look):
        assert len(set(map(key, names))) == len(names)


def test_a_name_is_found_and_signs_in_whatever_its_case(db, client):
    player = Player.objects.create_user("Ünï", password=PASSWORD)
    assert list(Player.named("üNÏ")) == [player]
    sign_in(client, "üNÏ")
    assert signed_in(client)


def test_the_loser_of_a_race_for_a_name_is_told(ada, client, monkeypatch):
    monkeypatch.setattr(AccountAdapter, "clean_username", lambda self, name: name)  # Too early.
    assert sign_up(client, "ADA").context["form"].errors["username"] == ["That name is taken."]
    assert not signed_in(client)
