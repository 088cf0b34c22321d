"""How large a roll may be, and how far its total can range."""

from collections.abc import Callable

from domain.dice.tree import OPERATIONS, Chain, Node, Pool, Wrapped

MAX_LENGTH = 1_000
MAX_DEPTH = 32
MAX_DICE = 1_000
MAX_DRAWS = 10_000
MAX_REPEATS = 100
MAX_SIDES = 1_000_000
MAX_NUMBER = 1_000_000_000
MAX_TOTAL = 10**18

Bounds = tuple[int, int]


def _loosely(pool: Pool) -> Bounds:
    counts = len(pool.kept(pool.size)), len(pool.kept(MAX_DRAWS))
    scores = (pool.die.low, pool.die.high) if pool.successes is None else (0, 1)
    return combined(counts if pool.explodes else (counts[0], counts[0]), "*", scores)


def bounds(node: Node, of_pool: Callable[[Pool], Bounds] = _loosely) -> Bounds:
    """A least and a greatest value that the node's total cannot pass."""
    match node:
        case int():
            return node, node
        case Pool():
            return of_pool(node)
        case Wrapped(inner=inner, sign=sign):
            return combined(bounds(inner, of_pool), "*", (sign, sign))
        case Chain(first, steps):
            reach = bounds(first, of_pool)
            for symbol, part in steps:
                reach = combined(reach, symbol, bounds(part, of_pool))
            return reach


def combined(left: Bounds, symbol: str, right: Bounds) -> Bounds:
    """The bounds of an operation's result. A divisor's own bounds must exclude zero."""
    ends = [OPERATIONS[symbol](a, b) for a in left for b in right]
    return min(ends), max(ends)
