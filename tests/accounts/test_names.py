import string

import pytest
from django.core.management import CommandError
from django.db import IntegrityError

from accounts import likeness
from accounts.adapters import Accounts
from accounts.management.commands.add_player import Command
from accounts.models import Player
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
]


def add_player(name):
    Command().handle(name=name, staff=False, bot=False)


@pytest.mark.parametrize(("taken", "twin"), TWINS)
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


def test_ordinary_names_stay_apart():
    names = [f"{stem}{n}" for stem in ("p", "player", "p1_", "bot", "guest") for n in range(300)]
    names += [f"seat-{letter}" for letter in string.ascii_lowercase]
    names += ["Ali", "All", "Zoe", "Zoë", "ann.a", "anna", "Жанна", "Жана", "민준", "민주"]
    for key in (likeness.spelling, likeness.look):
        assert len(set(map(key, names))) == len(names)


def test_a_name_is_found_and_signs_in_whatever_its_case(db, client):
    player = Player.objects.create_user("Ünï", password=PASSWORD)
    assert list(Player.named("üNÏ")) == [player]
    sign_in(client, "üNÏ")
    assert signed_in(client)


def test_the_loser_of_a_race_for_a_name_is_told(ada, client, monkeypatch):
    monkeypatch.setattr(Accounts, "clean_username", lambda self, name: name)  # Checked too early.
    assert sign_up(client, "ADA").context["form"].errors["username"] == ["That name is taken."]
    assert not signed_in(client)
