"""The pool's connections to PostgreSQL, which may go through a pooler such as PgBouncer."""

from typing import Any, Self

import psycopg

# Set once connected, since a pooler refuses `options`. An operator's own values stay.
# The planner's default is for spinning disks, and scans whole tables for a keen player.
# The keepalives free the locks of a machine that has vanished within a minute.
_SET_UP = """
    SELECT pg_backend_pid(), count(set_config(name, wanted, false))
    FROM pg_settings JOIN (VALUES
        ('random_page_cost', '1.1'),
        ('tcp_keepalives_idle', '30'),
        ('tcp_keepalives_interval', '10'),
        ('tcp_keepalives_count', '3')
    ) AS ours (name, wanted) USING (name)
    WHERE source = 'default'
"""


class Connection(psycopg.Connection[Any]):
    @classmethod
    def connect(cls, *args: Any, **options: Any) -> Self:
        connection = super().connect(*args, **options)
        ((process, _),) = connection.execute(_SET_UP, prepare=False)
        # A pooler makes up a process id, and may lose a prepared statement between transactions.
        if process != connection.info.backend_pid:
            connection.prepare_threshold = None
        return connection
