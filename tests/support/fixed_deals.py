"""`manage.py`, dealing by the words in a file named `deals`, so that a test's deals never vary."""

import hashlib
from collections import Counter
from pathlib import Path

from config.cli import main
from games.rules import deal

_dealt = Counter()


def seed_for(words, number=1):
    return hashlib.sha256(f"{words} {number}".encode()).digest()


def next_seed():
    words = Path("deals").read_text()
    _dealt[words] += 1
    return seed_for(words, _dealt[words])


if __name__ == "__main__":
    deal.new_seed = next_seed
    main()
