"""Runs a command with `DATABASE_URL` set to a PostgreSQL of its own."""

import os
import subprocess
import sys

import pytest

from tests.support.services import Postgres

if __name__ == "__main__":
    try:
        # Tests that stop or kill a PostgreSQL start their own.
        with Postgres("fsync=off", "full_page_writes=off", "jit=off") as postgres:
            sys.exit(
                subprocess.call(sys.argv[1:], env={**os.environ, "DATABASE_URL": postgres.url})
            )
    except pytest.skip.Exception as skipped:
        print(f"SKIPPED the run on PostgreSQL: {skipped.msg}")
