"""The exact odds of a dice expression."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial, reduce
from itertools import pairwise
from math import comb

from attrs import frozen

from domain.dice.counting import Run, ends_of, ways_of
from domain.dice.limits import Bounds, bounds
from domain.dice.planning import Plan, Planned
from domain.dice.tree import Chain, Expression, Node, Pool, Wrapped

# Explosions are followed until less than one chance in this many is left out.
_TAIL = 10**12
# An end of the range that still moves between so many explosions and so many has no limit.
_HORIZONS = (10**30, 10**60)


@frozen
class Distribution:
    """Each total, in ascending order, with its ways to come up out of `denominator`."""

    weights: dict[int, int]
    denominator: int
    #: The ends of all that can come up, in a cut tail too; None where there is no limit.
    lowest: int | None
    highest: int | None

    @property
    def exact(self) -> bool:
        """False where an explosion's endless tail was cut, so the chances fall just short of 1."""
        return sum(self.weights.values()) == self.denominator

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(total * ways for total, ways in self.weights.items()), self.denominator)


def distribution(expression: Expression) -> Distribution:
    """The odds of one repeat. Odds too large to compute are refused before the work starts."""
    plan = Plan()
    tail = _TAIL * sum(1 for pool in expression.pools if pool.explodes)
    goal = _planned(plan, expression.root, tail)
    near, far = (bounds(expression.root, partial(_reach, horizon)) for horizon in _HORIZONS)
    lowest, highest = (end if end == other else None for end, other in zip(near, far, strict=True))
    return Distribution(dict(sorted(plan.run(goal).items())), goal.denominator, lowest, highest)


def _reach(horizon: int, pool: Pool) -> Bounds:
    """The least and the most that a pool can come to, with up to `horizon` explosions."""
    below, exploding, above = _standing_faces(pool)
    reaches = []
    for lower in _counts_below(pool, below, above):
        upper = pool.size - lower
        # Each explosion does what the last did, but where it moves dice past an edge of the kept.
        edges = (abs(edge or 0) - dice for edge in pool.keeps for dice in (lower, upper, pool.size))
        for extra in {0, horizon, *(max(each, 0) for each in edges)} if exploding else {0}:
            groups = (below, lower), (exploding, extra), (above, upper)
            low = high = 0
            for die, _, ranks in _kept_of_each(groups, pool.kept(pool.size + extra)):
                kept, (least, most) = max(ranks.stop - ranks.start, 0), ends_of(die)
                low, high = low + kept * least, high + kept * most
            reaches += [low, high]
    return min(reaches), max(reaches)


def _counts_below(pool: Pool, below: list[Run], above: list[Run]) -> range:
    """How many of the dice that do not explode can lie below those that do."""
    return range(0 if above else pool.size, (pool.size if below else 0) + 1)


def _planned(plan: Plan, node: Node, tail: int) -> Planned:
    match node:
        case int():
            return plan.constant(node)
        case Pool():
            return _pool(plan, node, tail)
        case Wrapped(inner=inner, sign=sign):
            planned = _planned(plan, inner, tail)
            return planned if sign > 0 else plan.operation(plan.constant(0), "-", planned)
        case Chain(first, steps):
            planned = _planned(plan, first, tail)
            for symbol, part in steps:
                planned = plan.operation(planned, symbol, _planned(plan, part, tail))
            return planned


def _pool(plan: Plan, pool: Pool, tail: int) -> Planned:
    """However it falls, a pool ends as `size` dice that did not explode and some that did."""
    below, exploding, above = _standing_faces(pool)
    clear = [*below, *above]
    if not exploding:
        return plan.dice(clear, pool.size, pool.kept(pool.size))

    arrangements = _explosions(plan, pool.size, ways_of(clear), ways_of(exploding), tail)
    ways = ways_of([*clear, *exploding])
    most = len(arrangements) - 1
    factors = [orders * ways ** (most - extra) for extra, orders in enumerate(arrangements)]
    denominator = ways ** (pool.size + most)

    if pool.keeps == (None, None):
        extras = [plan.dice(exploding, extra, range(extra)) for extra in range(most + 1)]
        bonus = plan.mixture(list(zip(factors, extras, strict=True)), ways**most)
        total = plan.operation(plan.dice(clear, pool.size, range(pool.size)), "+", bonus)
        return total._replace(denominator=denominator)

    # Ranks matter here, so the clear dice are parted into those below and above the exploded.
    cases = []
    for extra, factor in enumerate(factors):
        for lower in _counts_below(pool, below, above):
            groups = (below, lower), (exploding, extra), (above, pool.size - lower)
            total = _stacked(plan, groups, pool.kept(pool.size + extra))
            cases.append((factor * comb(pool.size, lower), total))
    return plan.mixture(cases, denominator)


def _stacked(plan: Plan, groups: Sequence[tuple[list[Run], int]], kept: range) -> Planned:
    """The sum of the kept ranks."""
    parts = [plan.dice(*each) for each in _kept_of_each(groups, kept)]
    return reduce(lambda left, right: plan.operation(left, "+", right), parts)


def _kept_of_each(
    groups: Sequence[tuple[list[Run], int]], kept: range
) -> Iterator[tuple[list[Run], int, range]]:
    """Groups of dice that each rank above the one before, with the ranks kept within each."""
    passed = 0
    for die, count in groups:
        if count:
            yield die, count, range(max(0, kept.start - passed), min(count, kept.stop - passed))
        passed += count


def _explosions(plan: Plan, size: int, clear: int, exploding: int, tail: int) -> list[int]:
    """The orders in which 0, 1, 2… explosions can fall, until under 1 chance in `tail` is left."""
    arrangements = [1]
    covered = ways_each = clear**size
    denominator = (clear + exploding) ** size
    while (denominator - covered) * tail >= denominator:
        plan.charge(0, denominator)
        extra = len(arrangements)
        arrangements.append(arrangements[-1] * (size + extra - 1) // extra)
        ways_each *= exploding
        covered = covered * (clear + exploding) + arrangements[-1] * ways_each
        denominator *= clear + exploding
    return arrangements


def _standing_faces(pool: Pool) -> tuple[list[Run], list[Run], list[Run]]:
    """One die's scores after rerolls: the faces below, among and above those that explode."""
    spans = list(_spans(pool))
    rerolled = sum(len(span) for span in spans if pool.is_rerolled(span.start))
    second_chances = rerolled if pool.reroll_once else 0
    first_chances = len(pool.die.faces) if second_chances else 1
    parts: tuple[list[Run], list[Run], list[Run]] = [], [], []
    for span in spans:
        face = span.start
        weight = second_chances + (0 if pool.is_rerolled(face) else first_chances)
        if not weight:
            continue
        part = parts[(face >= pool.explodes.start) + (face >= pool.explodes.stop)]
        if pool.successes is None:
            part.append(Run(span, weight))
        else:
            part.append(Run(range(pool.score(face), pool.score(face) + 1), weight * len(span)))
    return parts


def _spans(pool: Pool) -> Iterator[range]:
    """The die's faces, cut into stretches that every modifier treats alike."""
    marked = [pool.die.faces, pool.explodes, pool.successes, *pool.rerolls]
    cuts = {end for faces in marked if faces for end in (faces.start, faces.stop)}
    return (range(start, stop) for start, stop in pairwise(sorted(cuts)))
