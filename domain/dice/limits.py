"""How large a roll may be, and how far its total can range."""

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


def bounds(node: Node) -> Bounds:
    """A least and a greatest value that the node's total cannot pass."""
    match node:
        case int():
            return node, node
        case Pool(die=die):
            counts = len(node.kept(node.size)), len(node.kept(MAX_DRAWS))
            scores = (die.low, die.high) if node.successes is None else (0, 1)
            return combined(counts if node.explodes else (counts[0], counts[0]), "*", scores)
        case Wrapped(inner=inner, sign=sign):
            return combined(bounds(inner), "*", (sign, sign))
        case Chain(first, steps):
            reach = bounds(first)
            for symbol, part in steps:
                reach = combined(reach, symbol, bounds(part))
            return reach


def combined(left: Bounds, symbol: str, right: Bounds) -> Bounds:
    """The bounds of an operation's result. A divisor's own bounds must exclude zero."""
    ends = [OPERATIONS[symbol](a, b) for a in left for b in right]
    return min(ends), max(ends)
