"""A bot is a function from what its seat can see to a move."""

from random import Random

from games.sdk import Bot, Situation
from market_day.rules import HOME_BONUS, View, Visit


def easy(now: Situation[View, Visit], chance: Random) -> Visit:
    """Goes anywhere."""
    return chance.choice(now.legal)


def normal(now: Situation[View, Visit], chance: Random) -> Visit:
    """Goes where it expects the most, if the others tend to follow the crowds."""
    crowds, rivals = now.view.crowds, len(now.view.homes) - 1

    def worth(move: Visit) -> float:
        crowd = crowds[move.square]
        stalls = 1 + rivals * crowd / sum(crowds.values())
        bonus = HOME_BONUS * (move.square == now.view.homes[now.seat])
        # A little chance, or people could always tell where it will go.
        return crowd / stalls + bonus + chance.random()

    return max(now.legal, key=worth)


BOTS: dict[str, Bot] = {"easy": easy, "normal": normal}
