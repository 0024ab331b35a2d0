import subprocess
import sys

import pytest

from config.celery import app
from config.environment import ROOT
from config.server import workers

# One round of the real beat, in a process that has imported no task for any other reason.
_BEAT_ONCE = """
import celery.beat, django
from config.celery import app
django.setup()
from config.server import workers

def once(service):
    for entry in service.scheduler.schedule.values():
        service.scheduler.apply_async(entry)

celery.beat.Service.start = once
celery.signals.before_task_publish.connect(
    lambda sender, routing_key, **_: print(sender, routing_key), weak=False
)
workers.beat()
"""


def queues():
    app.loader.import_default_modules()
    own = [task for name, task in app.tasks.items() if not name.startswith("celery.")]
    return {task.name: task.queue_name for task in own}


def test_every_task_names_a_queue_and_every_queue_has_workers():
    assert set(queues().values()) == set(workers.staffing())


def test_slow_work_stays_out_of_the_queue_that_scores():
    named = {(name.rpartition(".")[2], queue) for name, queue in queues().items()}
    assert {each for each in named if each[1] != "matches"} == {
        ("move_bots", "bots"),
        ("think_hint", "bots"),
        ("analyse", "analysis"),
        ("run_bot", "analysis"),
        ("count_statistics", "analysis"),
        ("catch_up_ratings", "analysis"),
        ("finish_deletions", "analysis"),
        ("prune", "analysis"),
        ("back_up", "analysis"),
        ("deliver", "webhooks"),
        ("sweep", "webhooks"),
        ("prune", "webhooks"),
        ("send_mail", "mail"),
        ("send_pushes", "push"),
    }


@pytest.mark.slow
def test_beat_alone_sends_each_task_to_its_own_queue(tmp_path):
    env = {"PLAZA_DATA_DIR": str(tmp_path)}
    ran = subprocess.check_output([sys.executable, "-c", _BEAT_ONCE], cwd=ROOT, env=env, text=True)
    scheduled = [entry["task"] for entry in app.conf.beat_schedule.values()]
    sent = dict(map(str.split, ran.splitlines()))
    assert [sent[name] for name in scheduled] == [queues()[name] for name in scheduled]
