"""Each server marks every second that it could take a move. `Uptime` makes site time of that."""

import logging
import threading
import time

from django.db import DatabaseError, InterfaceError, close_old_connections, connection
from django.utils import timezone

from games import rows
from games.change import writing
from games.models import Uptime

logger = logging.getLogger(__name__)

SECONDS = 1.0

# On a full disk PostgreSQL refuses new rows, but can still rewrite ours. This spills to a new file.
_NEEDS_FREE_DISK = "SET LOCAL work_mem = '64kB'; SELECT count(*) FROM generate_series(1, 3000)"


def start() -> None:
    threading.Thread(target=_keep_beating, name="heartbeat", daemon=True).start()


def beat() -> None:
    with writing():
        if connection.vendor == "postgresql":
            rows.run((_NEEDS_FREE_DISK, []))
        now = timezone.now().timestamp()
        uptime = Uptime.objects.select_for_update().get_or_create(pk=1, defaults={"seen": now})[0]
        if now - uptime.seen > Uptime.LONGEST_GAP:
            uptime.lost += now - uptime.seen
        uptime.seen = max(now, uptime.seen)
        uptime.save()


def _keep_beating() -> None:
    while True:
        try:
            beat()
        except (DatabaseError, InterfaceError) as error:
            logger.warning("Clocks stand still while the database is away or full: %s", error)
            # The pool finds its dead connections one at a time, and sleeps longer after each.
            if pool := getattr(connection, "pool", None):
                pool.drain()
        finally:
            close_old_connections()
        time.sleep(SECONDS)
