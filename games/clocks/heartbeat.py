"""Each server marks every second that it could take a move. `Uptime` makes site time of that."""

import logging
import threading
import time

from django.db import (
    DEFAULT_DB_ALIAS,
    DatabaseError,
    InterfaceError,
    close_old_connections,
    connection,
    connections,
)
from django.utils import timezone

from games.models import Uptime
from games.play.store import sql
from games.play.store.transaction import writing

logger = logging.getLogger(__name__)

SECONDS = 1.0

# Plain SQL, since the ORM would be a good part of all that an idle site does.
_MARK = """
    INSERT INTO games_uptime AS up (id, seen, lost) VALUES (1, %s, 0) ON CONFLICT (id) DO UPDATE
    SET seen = excluded.seen,
        lost = up.lost
            + CASE WHEN excluded.seen - up.seen > %s THEN excluded.seen - up.seen ELSE 0 END
    WHERE excluded.seen > up.seen
"""

# On a full disk PostgreSQL refuses new rows, but can still rewrite ours. This spills to a new file.
_NEEDS_FREE_DISK = "SET LOCAL work_mem = '64kB'; SELECT count(*) FROM generate_series(1, 3000)"


def start() -> None:
    threading.Thread(target=_keep_beating, name="heartbeat", daemon=True).start()


def beat() -> None:
    with writing():
        now = timezone.now().timestamp()
        statements: list[sql.Statement] = [(_MARK, [now, Uptime.LONGEST_GAP])]
        if connection.vendor == "postgresql":
            statements.insert(0, (_NEEDS_FREE_DISK, []))
        sql.run(*statements)


def _use_own_connection() -> None:
    """Gives this thread a pool of one, so that a busy site is not taken for one that is down."""
    own = connections[DEFAULT_DB_ALIAS].copy("heartbeat")  # Django keeps a pool for each alias.
    own.settings_dict["OPTIONS"]["pool"] |= {"min_size": 1, "max_size": 1, "num_workers": 1}
    # A check would replace a dead connection in silence, and so hide a quick restart.
    own.settings_dict["CONN_HEALTH_CHECKS"] = False
    connections[DEFAULT_DB_ALIAS] = own


def _keep_beating() -> None:
    if shared_pool := getattr(connection, "pool", None):
        _use_own_connection()
    while True:
        try:
            beat()
        except (DatabaseError, InterfaceError) as error:
            logger.warning("Clocks stand still while the database is away or full: %s", error)
            # The pool finds its dead connections one at a time, and sleeps longer after each.
            if shared_pool:
                shared_pool.drain()
        finally:
            close_old_connections()
        time.sleep(SECONDS)
