"""Loads one game's results into pandas, and plots what each place has scored.

pip install pandas matplotlib
python examples/plot_scores.py http://127.0.0.1:8000 two-cities scores.png
"""

import io
import sys
from urllib.request import urlopen

import pandas as pd
from matplotlib.figure import Figure


def results(site: str, game: str) -> pd.DataFrame:
    """A row for each seat."""
    with urlopen(f"{site}/api/v1/matches/export/?format=csv&game={game}", timeout=60) as stream:
        seats = pd.read_csv(io.BytesIO(stream.read()))
        if len(seats) and seats["cursor"].iloc[-1] != stream.headers["Plaza-Last-Cursor"]:
            sys.exit("The export was cut short. Try again.")
    return seats


def plot(site: str, game: str, path: str) -> None:
    seats = results(site, game).query("voided == False and bot_finished == False")
    if seats.empty:
        sys.exit(f"No match of {game} has been finished.")
    print(seats.groupby("place")["score"].agg(["count", "mean"]).round(1).to_csv(), end="")
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = seats.boxplot(column="score", by="place", ax=figure.subplots(), grid=False)
    axes.set(title="", xlabel="Place", ylabel="Score")
    figure.suptitle(f"{game}: {seats['id'].nunique()} matches")
    figure.savefig(path, dpi=150)


if __name__ == "__main__":
    plot(*sys.argv[1:]) if len(sys.argv) == 4 else sys.exit(__doc__)
