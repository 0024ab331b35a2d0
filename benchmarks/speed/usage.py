"""What a process uses, from Linux's /proc."""

import os
import re
from contextlib import suppress
from pathlib import Path

_JUST_ENDED = (FileNotFoundError, ProcessLookupError)


def cpu_seconds(pid: int) -> float:
    """With all of its descendants, living or ended."""
    own = Path(f"/proc/{pid}")
    ticks = (own / "stat").read_text().rpartition(")")[2].split()[11:15]
    seconds = sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")
    for children in own.glob("task/*/children"):
        with suppress(*_JUST_ENDED):
            for child in children.read_text().split():
                with suppress(*_JUST_ENDED):
                    seconds += cpu_seconds(int(child))
    return seconds


def resident_kb(pid: int) -> int:
    return int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0])


def peak_kb(pid: int) -> int:
    """The most that it has held, added to the most that each living descendant has."""
    own, peak = Path(f"/proc/{pid}"), 0
    with suppress(*_JUST_ENDED):
        peak += sum(map(int, re.findall(r"VmHWM:\s*(\d+)", (own / "status").read_text())))
        for children in own.glob("task/*/children"):
            with suppress(*_JUST_ENDED):
                peak += sum(peak_kb(int(child)) for child in children.read_text().split())
    return peak
