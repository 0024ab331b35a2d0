"""Each server tells its own figures on a port of its own, and Prometheus adds them up.

So nothing is shared on the path of a move, and a process that is killed leaves no stale count.
"""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.db import connection
from django.db.models import Min, Model, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone
from prometheus_client import REGISTRY, Counter, Gauge, start_http_server
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.metrics import disable_created_metrics
from prometheus_client.registry import Collector

from accounts.lib.client_address import Application, Scope
from accounts.lib.errors import OUTAGES
from accounts.models import Backup, PendingMail
from accounts.notifications import push_sender
from games.jobs.claims import FIRST_DUE
from games.models import Analysis, Match, Status
from games.webhooks import delivering

_SOCKETS = Gauge("plaza_open_sockets", "WebSockets that this process holds.")
SHED = Counter("plaza_requests_shed", "Requests that got 503 because this process was too busy.")


def publish(host: str, port: int) -> None:
    disable_created_metrics()  # type: ignore[no-untyped-call]
    start_http_server(port, host)
    REGISTRY.register(Site())


def counting_sockets(inner: Application) -> Application:
    async def application(scope: Scope, receive: Any, send: Any) -> None:
        with _SOCKETS.track_inprogress():
            await inner(scope, receive, send)

    return application


class Site(Collector):
    """What is the same from every server. It is read from the database, at each scrape."""

    def describe(self) -> list[Metric]:
        return []  # Or registering would collect, and close the connection of whoever did it.

    def collect(self) -> Iterator[Metric]:
        try:
            ages, backup_age = queue_ages(), Backup.age().total_seconds()
        except OUTAGES:
            ages, backup_age = {}, None
        finally:
            connection.close()  # Each scrape has a new thread.
        yield GaugeMetricFamily("plaza_database_up", "1 if the database answered.", int(bool(ages)))
        words = "How long the oldest work that is due has waited for a worker."
        family = GaugeMetricFamily("plaza_queue_age_seconds", words, labels=["queue"])
        for queue, age in ages.items():
            family.add_metric([queue], age)
        yield family
        words = "Since the last good scheduled backup, or with none since the first account."
        yield GaugeMetricFamily("plaza_backup_age_seconds", words, backup_age)


def queue_ages() -> dict[str, float]:
    """By what is due and not by what is queued, so a task that the broker lost counts too."""
    now = timezone.now()

    def age(pending: QuerySet[Model], since: Coalesce | str = "due_at") -> float:
        oldest: datetime | None = pending.filter(due_at__lte=now).aggregate(at=Min(since))["at"]
        return (now - (oldest or now)).total_seconds()

    deliveries = delivering.due().exclude(hook__busy_until__gt=now)
    return {
        "matches": age(Match.objects.exclude(status=Status.PLAYING), FIRST_DUE),
        "bots": age(Match.objects.filter(status=Status.PLAYING), FIRST_DUE),
        "analysis": age(Analysis.objects.all(), FIRST_DUE),
        "webhooks": age(deliveries),
        "mail": age(PendingMail.objects.all()),
        "push": age(push_sender.due()),
    }
