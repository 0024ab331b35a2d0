"""Programs that a machine may lack. A test skips by the name of what is missing, except in CI."""

import os
import shutil
from pathlib import Path

import pytest


def find(*names):
    debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    path = os.pathsep.join([*debian, os.environ.get("PATH", ""), "/usr/sbin"])
    return next(filter(None, (shutil.which(name, path=path) for name in names)), None)


def missing(what):
    if os.environ.get("CI"):
        pytest.fail(f"{what} is missing, and CI may not skip", pytrace=False)
    pytest.skip(f"{what} is not installed")


def need(what, *names):
    """The path of a program, such as `need("Chromium", "chromium", "chromium-browser")`."""
    return find(*(names or [what.lower()])) or missing(what)
