"""When backups are taken, and which are kept. test_checking.py has what is in them."""

import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError
from django.utils import timezone

from accounts.models import Backup, Notice, Player, Restore
from accounts.notifications import mailer
from config import environment
from config.backup import nightly, schedule
from config.monitoring import metrics
from tests.support.social import give_address

MONDAY = datetime(2030, 1, 7, 3, tzinfo=UTC)


@pytest.fixture
def site(db, settings, tmp_path, monkeypatch):
    """Made on Sunday. A file is written in place of the child process, unless there is a fault."""

    def write(draft):
        draft.write_text("backup")
        if found.fault:
            raise CommandError(found.fault)

    def at(**span):
        monkeypatch.setattr(timezone, "now", lambda: MONDAY + timedelta(**span))
        return nightly.run()

    def files():
        return sorted(path.name[6:21] for path in settings.BACKUP_DIR.iterdir())

    found = SimpleNamespace(fault="", at=at, files=files)
    settings.BACKUP_DIR = tmp_path / "backups"
    monkeypatch.setattr(nightly, "_back_up_and_check", write)
    monkeypatch.setattr(nightly, "close_old_connections", lambda: None)  # The test's transaction.
    Player.objects.create_user("steward", is_staff=True, date_joined=MONDAY - timedelta(hours=9))
    return found


def test_a_new_site_waits_for_its_first_night_and_then_has_one_a_day(site, settings):
    assert site.at(minutes=-1) is None
    assert not settings.BACKUP_DIR.exists()
    assert site.at(minutes=0).status == "good"
    assert site.at(minutes=1) is site.at(hours=23) is None
    assert site.at(days=3, hours=9).size == 6  # It was off for three nights.
    assert site.files() == ["2030-01-07-0300", "2030-01-10-1200"]
    assert settings.BACKUP_DIR.stat().st_mode & 0o077 == 0


def test_the_settings_choose_when(site, settings):
    settings.BACKUP_HOUR = 14
    assert site.at(hours=10) is None
    assert site.at(hours=11)
    settings.BACKUPS = False
    assert site.at(days=2) is None
    Backup.objects.create(status="wanted")
    assert site.at(days=2).status == "good"


def test_seven_days_and_four_weeks_are_kept_and_no_other_file_is_touched(site, settings):
    settings.BACKUP_DIR.mkdir()
    (settings.BACKUP_DIR / "plaza-2020-01-01-030000-abcd.zip").touch()
    for day in range(38):
        site.at(days=day)
    for hour in range(1, 10):
        Backup.objects.create(status="wanted")
        site.at(days=37, hours=hour)
    mondays = ["2030-01-21-0300", "2030-01-28-0300", "2030-02-04-0300"]
    nights = [f"2030-02-{day:02}-0300" for day in range(7, 14)]
    by_hand = [f"2030-02-13-{hour}00" for hour in (10, 11, 12)]
    assert site.files() == ["2020-01-01-0300", *mondays, *nights, *by_hand]
    assert Backup.objects.count() == 13


def test_a_failure_prunes_nothing_leaves_nothing_and_is_told_once_a_day(site, settings, caplog):
    site.at(days=1), site.at(days=2), site.at(days=3)
    settings.BACKUP_KEEP, site.fault, before = 1, "It does not restore.", site.files()
    assert site.at(days=4).cause == "It does not restore."
    assert "The backup failed: It does not restore." in caplog.text
    assert site.at(days=4, minutes=59) is None
    assert site.at(days=4, minutes=61).status == "failed"
    assert Notice.objects.filter(kind="backup_failed").count() == 1
    site.at(days=5)
    assert (site.files(), Notice.objects.count(), Backup.objects.count()) == (before, 2, 4)
    site.fault = ""
    site.at(days=6)
    assert site.files() == ["2030-01-08-0300", "2030-01-13-0300"]


def test_staff_get_a_failure_by_mail_and_only_they_are_offered_that(site, ada, mailoutbox):
    give_address(ada)
    page, row = "/accounts/notifications/", "A backup of the site has failed"
    assert row not in ada.browser().get(page).text
    ada.browser().post(page, {"mail": "turn"})  # Which must not switch off what she cannot see.
    Player.objects.update(is_staff=True)
    assert row in ada.browser().get(page).text
    site.fault = "It does not restore."
    site.at(days=0), site.at(minutes=6)
    mailer.send(ada.player.pk)
    assert [(mail.subject, "/staff/" in mail.body) for mail in mailoutbox] == [(f"{row}.", True)]


def test_it_does_not_begin_without_room_or_a_folder(site, settings, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=nightly.SPARE))
    assert "has 500 MB free, and a backup needs" in site.at(days=0).cause
    assert site.files() == []
    settings.BACKUP_DIR.rmdir()
    settings.BACKUP_DIR.touch()
    assert "File exists" in site.at(days=1).cause


def test_only_one_runs_at_a_time(site):
    with nightly._only_one() as ours:
        assert (ours, site.at(days=0)) == (True, None)
    assert site.at(days=0)


def test_one_that_was_checked_just_before_a_crash_counts(site):
    path = Path(site.at(days=0).path)
    Backup.objects.update(status="running", size=0)
    assert site.at(minutes=1) is None
    assert list(Backup.objects.values_list("status", "size")) == [("good", path.stat().st_size)]


def test_a_restored_site_is_backed_up_at_once(site):
    site.at(days=0)
    Restore.objects.create(at=MONDAY + timedelta(hours=5), known_until=MONDAY)
    assert site.at(hours=6)
    assert not schedule.is_due()
    assert site.files() == ["2030-01-07-0300", "2030-01-07-0900"]


def test_the_metric_is_how_much_would_be_lost(site, monkeypatch):
    def hours():
        (family,) = (m for m in metrics.Site().collect() if m.name == "plaza_backup_age_seconds")
        return family.samples[0].value / 3600

    monkeypatch.setattr(metrics, "connection", SimpleNamespace(close=lambda: None))
    site.at(hours=-1)
    assert hours() == 8
    site.at(hours=0)
    site.fault = "No."
    site.at(hours=30)
    assert hours() == 30


@pytest.mark.parametrize("value", ["24", "-1", "3:00"])
def test_a_bad_hour_is_named(monkeypatch, value):
    monkeypatch.setenv("PLAZA_BACKUP_HOUR", value)
    with pytest.raises(ImproperlyConfigured, match="HOUR must be a whole number from 0 to 23"):
        environment.count("PLAZA_BACKUP_HOUR", 3, range(24))
