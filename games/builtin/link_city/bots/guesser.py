"""Voting and settling, with the conventions that leave the debate to people."""

from collections import Counter
from random import Random

from games.builtin.link_city.bots.choosing import best
from games.builtin.link_city.bots.pairings import fits
from games.builtin.link_city.bots.sense import Sense
from games.builtin.link_city.rules.moves import Move, Settle, Vote
from games.builtin.link_city.rules.state import Guess
from games.builtin.link_city.rules.view import View
from games.sdk import Situation


def vote(sense: Sense, now: Situation[View, Move], chance: Random) -> Vote | None:
    """Waits until a person has shown a whole pairing, so that people think for themselves first."""
    view, people = now.view, _of_people(now)
    if people and not now.advising and not any(all(guess.pairing) for guess in people):
        return None
    fit, shown = fits(sense, view, view.locations), Counter(g.pairing for g in view.guesses)
    return Vote(view.round, best(fit, lambda pairing: (fit[pairing], shown[pairing]), chance))


def settle(sense: Sense, now: Situation[View, Move], chance: Random) -> Settle:
    """The people's majority. Bots' votes count only between pairings that people back equally."""
    view = now.view
    people = Counter(guess.pairing for guess in _of_people(now))
    everyone = Counter(guess.pairing for guess in view.guesses)
    fit = fits(sense, view, view.locations)
    return Settle(view.round, best(fit, lambda p: (people[p], everyone[p], fit[p]), chance))


def _of_people(now: Situation[View, Move]) -> list[Guess]:
    others = now.bots | {now.view.mayor}
    return [guess for seat, guess in enumerate(now.view.guesses) if seat not in others]
