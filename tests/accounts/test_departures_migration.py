from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

from django.apps import apps
from django.db import connection

from accounts import migrations
from accounts.models import Player, Preferences
from games import tasks
from leaderboards.competitions import entries
from tests.support.organising import found

(FILE,) = Path(migrations.__file__).parent.glob("*_departures.py")
migration = import_module(f"accounts.migrations.{FILE.stem}")
EDITOR = SimpleNamespace(connection=connection)


def test_an_account_that_was_closed_before_leaves_its_competitions(ada, bo):
    entries.join(found(bo), ada.player)
    Player.objects.filter(pk=ada.player.pk).update(is_active=False)
    migration.settle_those_shut_out(apps, EDITOR)
    tasks.settle_sanctions()
    assert ada.player.entries.get().state == "withdrawn"


def test_whoever_wanted_no_mail_still_gets_none(ada, bo):
    Preferences.choose(ada.player.pk, unwanted_mail=["turn", "clock", "invitation", "round"])
    Preferences.choose(bo.player.pk, unwanted_mail=["turn"])
    migration.keep_unsubscribed(apps, EDITOR)
    unwanted = [Preferences.of(person.player.pk).unwanted_mail for person in (ada, bo)]
    assert unwanted == [["turn", "clock", "invitation", "round", "standing"], ["turn"]]
