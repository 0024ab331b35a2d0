"""How many divisions a ladder has, how large they are, and how many change tier."""

from dataclasses import dataclass
from string import ascii_uppercase


@dataclass(frozen=True)
class Shape:
    group: int
    """The size of division to aim for."""
    least: int
    """No division is smaller, unless the whole league is."""

    @property
    def up(self) -> int:
        """One in seven, or as near as can be."""
        return max(1, (self.group + 3) // 7)

    @property
    def down(self) -> int:
        return min(2 * self.up, self.group - self.up)

    def sizes(self, sides: int) -> list[int]:
        """The sizes of the divisions for so many. They differ by one at most, best fit first."""
        nearest = (2 * sides + self.group) // (2 * self.group)
        count = max(1, min(nearest, sides // self.least))
        size, larger = divmod(sides, count)
        sizes = [size + 1] * larger + [size] * (count - larger)
        return sorted(sizes, key=lambda each: abs(each - self.group))

    def room(self, above: int, sides: int) -> int:
        """How many of those not yet placed belong in the tier under one of `above` divisions.

        It is as wide as can send all its winners up, and leaves enough for no narrower a tier.
        """
        sizes = self.sizes(sides)
        widest = max(1, above * self.down // self.up)
        return sides if len(sizes) <= widest else sum(sizes[: min(widest, len(sizes) // 2)])


def letters(number: int) -> str:
    """A to Z, then AA: what tells the divisions of a tier apart. It counts from 0."""
    before, last = divmod(number, len(ascii_uppercase))
    return (letters(before - 1) if before else "") + ascii_uppercase[last]
