"""What a seat can do. A pairing lists one location for each cone, in the order of the cones."""

from typing import Annotated, Literal

from msgspec import Meta

from games.builtin.link_city.rules.city import Facing
from games.sdk import BaseMove, Name, Number

ConeName = Literal["blue", "orange", "yellow", "white"]
CONES: tuple[ConeName, ...] = ("blue", "orange", "yellow", "white")

Pairing = Annotated[tuple[Name, ...], Meta(max_length=20)]


class Cone(BaseMove, frozen=True, tag="cone"):
    """The deputy puts down the first cone that is not on the map."""

    cone: ConeName
    x: Number
    y: Number


class Lift(BaseMove, frozen=True, tag="lift"):
    """The deputy takes a cone back, while another is still to be put down."""

    cone: ConeName


class Flip(BaseMove, frozen=True, tag="flip"):
    """The mayor turns a location over, unseen."""

    round: Number
    location: Name


class Plan(BaseMove, frozen=True, tag="plan"):
    pairing: Pairing


class Pencil(BaseMove, frozen=True, tag="pencil"):
    """A guesser who has not voted shows a location on a cone, or with null clears the cone."""

    round: Number
    cone: ConeName
    location: Name | None


class Vote(BaseMove, frozen=True, tag="vote"):
    round: Number
    pairing: Pairing


class Settle(BaseMove, frozen=True, tag="settle"):
    """The deputy decides, when all votes are in and they differ."""

    round: Number
    pairing: Pairing


class Miss(BaseMove, frozen=True, tag="miss"):
    location: Name
    x: Number
    y: Number


class Bonus(BaseMove, frozen=True, tag="bonus"):
    x: Number
    y: Number
    facing: Facing


Move = Cone | Lift | Flip | Plan | Pencil | Vote | Settle | Miss | Bonus
