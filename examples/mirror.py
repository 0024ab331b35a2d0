"""Keeps a copy of the public history in SQLite. Run it again for what is new or corrected.

python examples/mirror.py http://127.0.0.1:8000 history.sqlite3
"""

import json
import sqlite3
import sys
import time
from contextlib import suppress
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import urlopen


def cursor_of(db: sqlite3.Connection) -> str:
    """Each row holds its own, so the copy and its cursor cannot part ways."""
    row = db.execute("SELECT detail FROM matches ORDER BY rowid DESC").fetchone()
    return str(json.loads(row[0])["cursor"]) if row else ""


def fetch(site: str, db: sqlite3.Connection) -> bool:
    """Whether the stream came to its end."""
    query = f"?cursor={cursor}" if (cursor := cursor_of(db)) else ""
    with urlopen(f"{site}/api/v1/matches/export/{query}", timeout=60) as stream, db:
        with suppress(HTTPException, OSError):  # What came before a cut is kept.
            for line in stream:
                if line.endswith(b"\n"):
                    # A corrected match comes again, and becomes the last row.
                    row = (json.loads(line)["id"], line.decode())
                    db.execute("REPLACE INTO matches VALUES (?, ?)", row)
        last: str = stream.headers["Plaza-Last-Cursor"]
        return last == (cursor_of(db) or "h0")  # An empty history ends at h0.


def mirror(site: str, path: str) -> None:
    db = sqlite3.connect(path)
    db.execute("CREATE TABLE IF NOT EXISTS matches (id TEXT PRIMARY KEY, detail TEXT)")
    while True:
        try:
            if fetch(site, db):
                break
            time.sleep(1)
        except HTTPError as error:
            if error.code not in (429, 503):
                raise
            time.sleep(int(error.headers.get("Retry-After", 5)))
    print(db.execute("SELECT count(*) FROM matches").fetchone()[0], "matches")


if __name__ == "__main__":
    mirror(*sys.argv[1:]) if len(sys.argv) == 3 else sys.exit(__doc__)
