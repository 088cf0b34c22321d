"""What parsed dice notation is made of."""

import operator
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from domain.dice.source import Die

OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


class Pool(NamedTuple):
    """Like dice, thrown together: rerolled, exploded, kept, then added up or counted."""

    text: str
    size: int
    die: Die
    rerolls: tuple[range, ...] = ()
    reroll_once: bool = False
    explodes: range = range(0)
    # Keeping and dropping, as a slice of the faces from lowest to highest.
    keeps: tuple[int | None, int | None] = (None, None)
    successes: range | None = None
    # The comparisons in words, such as "exploding on 8 or more".
    remarks: tuple[str, ...] = ()

    def is_rerolled(self, face: int) -> bool:
        return any(face in faces for faces in self.rerolls)

    def kept(self, thrown: int) -> range:
        """The ranks that count among so many dice, the lowest die being rank 0."""
        return range(thrown)[slice(*self.keeps)]

    def score(self, face: int) -> int:
        """What a kept face adds to the total."""
        return face if self.successes is None else int(face in self.successes)


class Wrapped(NamedTuple):
    """A part with a sign or bracket before it, or a bracket or label after it."""

    before: str
    inner: "Node"
    after: str

    @property
    def sign(self) -> int:
        return -1 if self.before == "-" else 1


class Chain(NamedTuple):
    """Operations of one precedence, left to right. Flat, so that long sums need no recursion."""

    first: "Node"
    steps: tuple[tuple[str, "Node"], ...]


Node: TypeAlias = int | Pool | Wrapped | Chain


class Expression(NamedTuple):
    text: str
    note: str
    repeats: int
    root: Node
    pools: tuple[Pool, ...]


def written(node: Node) -> str:
    """The node in normal notation."""
    match node:
        case int():
            return str(node)
        case Pool():
            return node.text
        case Wrapped(before, inner, after):
            return before + written(inner) + after
        case Chain(first, steps):
            return written(first) + "".join(symbol + written(part) for symbol, part in steps)
