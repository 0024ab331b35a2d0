"""Guarantees broken on purpose, in the run's own database, to show that each check can fail."""


def _always(table, column, value):
    return [
        f"CREATE FUNCTION spoil_{column}() RETURNS trigger LANGUAGE plpgsql"
        f" AS 'BEGIN NEW.{column} := {value}; RETURN NEW; END'",
        f"CREATE TRIGGER spoil BEFORE UPDATE ON {table}"
        f" FOR EACH ROW EXECUTE FUNCTION spoil_{column}()",
    ]


SABOTAGE = {
    # PostgreSQL answers before it has written.
    "commits": [
        "ALTER SYSTEM SET synchronous_commit = off",
        "ALTER SYSTEM SET wal_writer_delay = '10s'",
        "SELECT pg_reload_conf()",
    ],
    # Outages are not taken out of site time.
    "clocks": _always("games_uptime", "lost", "0"),
    # A player's match counts twice.
    "ratings": _always("leaderboards_rating", "matches", "NEW.matches + 1"),
    # Positions in the history are given out backwards, so matches land behind a cursor.
    "history": _always("games_match", "history_position", "1000 - NEW.finish_order"),
}
