"""Thousands of keys in one query. One by one, the ORM takes longer to write them than it runs."""

import json
from collections.abc import Collection
from typing import Any

from django.db import connection
from django.db.models.expressions import RawSQL


def among(keys: Collection[int] | Collection[str]) -> Any:
    """For an `__in` filter. They go as one parameter, so there is no limit to their number."""
    if not keys:
        return []
    listed = list(keys)
    if connection.vendor == "sqlite":
        return RawSQL("SELECT value FROM json_each(%s)", [json.dumps(listed)])
    kind = "text" if isinstance(listed[0], str) else "bigint"
    return RawSQL(f"SELECT json_array_elements_text(%s::json)::{kind}", [json.dumps(listed)])
