import os
import subprocess
import sys

import pytest

from tests.support.server import ROOT

_CAPPED = """
import resource, sys, pytest
resource.setrlimit(resource.RLIMIT_DATA, (512 << 20, 512 << 20))
resource.setrlimit(resource.RLIMIT_CPU, (120, 120))
sys.exit(pytest.main(["-q", "--tb=short", "--durations=8", "tests/faults/stated_limits.py"]))
"""


@pytest.mark.slow
def test_each_stated_limit_holds_from_both_sides_under_a_cap_on_memory_and_time():
    env = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    env["OPENBLAS_NUM_THREADS"] = "1"  # Each thread reserves memory that it never uses.
    command = [sys.executable, "-c", _CAPPED]
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
