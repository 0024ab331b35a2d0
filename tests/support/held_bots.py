"""`manage.py`, with every bot held at its question until a file named `go` is in the folder."""

import time
from pathlib import Path

from config.cli import main
from games.bots import thinker


def held(ask):
    def ask_later(*question):
        Path("held").touch()
        while not Path("go").exists():
            time.sleep(0.05)
        return ask(*question)

    return ask_later


if __name__ == "__main__":
    thinker.ask = held(thinker.ask)
    main()
