"""What a database holds, by the migrations that it has had, which may be an older version's."""

from django.apps import apps
from django.core.management import CommandError
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from config.backup.databases import as_default, run_sql

# A site that was only ever started has rows in these, and nothing to lose.
_BOOKKEEPING = (
    "contenttypes.ContentType",
    "auth.Permission",
    "games.KnownGame",
    "leaderboards.BotRating",
    "games.Uptime",
    "accounts.SigningKey",
    "accounts.Backup",
)
_MIGRATIONS = MigrationRecorder.Migration._meta.db_table


class NoSite(CommandError):
    pass


class Schema:
    def __init__(self, database: Database, allow_newer: bool = False) -> None:
        self.loader = loader = MigrationLoader(database)
        applied = set(loader.applied_migrations)
        if not any(app == "games" for app, _name in applied):
            raise NoSite("That database holds no Plaza site.")
        squashed = {old for each in loader.disk_migrations.values() for old in each.replaces}
        if (unknown := applied - set(loader.disk_migrations) - squashed) and not allow_newer:
            name = ".".join(min(unknown))
            raise CommandError(
                f"That site is from a newer Plaza: it has had {name}. Upgrade first."
            )
        self.migrations = sorted(applied & set(loader.graph.nodes))
        known = loader.project_state(self.migrations).apps.get_models(include_auto_created=True)
        self.models: list[type[Model]] = [m for m in known if m._meta.managed and not m._meta.proxy]
        ours = {_MIGRATIONS, *(model._meta.db_table for model in self.models)}
        self.foreign_tables = sorted(set(database.introspection.table_names()) - ours)

    def build(self, empty: Database) -> None:
        """The same tables, with no rows."""
        graph = self.loader.graph
        order = dict.fromkeys(step for end in self.migrations for step in graph.forwards_plan(end))
        executor = MigrationExecutor(empty)
        with as_default(empty):
            plan = [(executor.loader.graph.nodes[step], False) for step in order]
            executor.migrate(self.migrations, plan)
        empty.check_constraints()  # PostgreSQL will not empty a table with checks pending.
        for model in self.models:
            run_sql(empty, f"DELETE FROM {empty.ops.quote_name(model._meta.db_table)}")


def occupied(database: Database) -> list[str]:
    """The tables that it would be a loss to replace: any with rows, and any that is not ours."""
    ours = {model._meta.db_table for model in apps.get_models(include_auto_created=True)}
    spare = {_MIGRATIONS, *(apps.get_model(label)._meta.db_table for label in _BOOKKEEPING)}
    return [
        table
        for table in sorted(set(database.introspection.table_names()) - spare)
        if table not in ours
        or run_sql(database, f"SELECT 1 FROM {database.ops.quote_name(table)} LIMIT 1")
    ]
