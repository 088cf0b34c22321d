"""Roll an expression and show the working."""

from typing import NamedTuple

from domain.dice.limits import MAX_DRAWS
from domain.dice.source import Dice, Die
from domain.dice.tree import OPERATIONS, Chain, Expression, Node, Pool, Wrapped
from domain.errors import Refused

# The terms of a roll share a line's worth of faces, but each may show a handful.
_FACES_IN_A_LINE = 60
_FACES_IN_A_TERM = 6


class Rolled(NamedTuple):
    totals: tuple[int, ...]
    working: str

    @property
    def total(self) -> int:
        return sum(self.totals)


def roll(expression: Expression, dice: Dice) -> Rolled:
    """Roll every repeat. The working is one line of plain text that shows how each came about."""
    terms = max(1, len(expression.pools) * expression.repeats)
    roller = _Roller(dice, shown=max(_FACES_IN_A_TERM, _FACES_IN_A_LINE // terms))
    results = [roller.evaluate(expression.root) for _ in range(expression.repeats)]
    totals = tuple(total for total, _ in results)
    if expression.repeats == 1:
        return Rolled(totals, results[0][1])
    return Rolled(totals, ", ".join(f"{total} ({working})" for total, working in results))


class _Roller:
    def __init__(self, dice: Dice, shown: int) -> None:
        self._dice = dice
        self._shown = shown
        self._draws = 0

    def evaluate(self, node: Node) -> tuple[int, str]:
        """The node's total and its working."""
        match node:
            case int():
                return node, str(node)
            case Pool():
                return self._pool(node)
            case Wrapped(before, inner, after):
                total, working = self.evaluate(inner)
                gap = "" if before else " "
                return node.sign * total, before + working + gap + after
            case Chain(first, steps):
                total, working = self.evaluate(first)
                for symbol, part in steps:
                    value, shown = self.evaluate(part)
                    total = OPERATIONS[symbol](total, value)
                    working += f" {symbol} {shown}"
                return total, working

    def _pool(self, pool: Pool) -> tuple[int, str]:
        faces, fates = self._throw(pool)
        standing = [index for index, fate in enumerate(fates) if "rerolled" not in fate]
        standing.sort(key=faces.__getitem__)
        kept = pool.kept(len(standing))
        total = 0
        for rank, index in enumerate(standing):
            if rank in kept:
                total += pool.score(faces[index])
            else:
                fates[index].append("dropped")

        remarks = list(pool.remarks)
        if pool.successes is not None:
            remarks.append(f"{total} {'success' if total == 1 else 'successes'}")
        elif len(faces) > self._shown:
            remarks.append(f"sum {total}")
        return total, f"{pool.text} [{'; '.join([self._listed(faces, fates), *remarks])}]"

    def _throw(self, pool: Pool) -> tuple[list[int], list[list[str]]]:
        """Every face in the order drawn, and what became of each."""
        faces = [self._draw(pool.die) for _ in range(pool.size)]
        fates: list[list[str]] = []
        final: set[int] = set()
        while (index := len(fates)) < len(faces):
            if index not in final and pool.is_rerolled(faces[index]):
                fates.append(["rerolled"])
                if pool.reroll_once:
                    final.add(len(faces))
            else:
                fates.append(["exploded"] if faces[index] in pool.explodes else [])
            if fates[index]:
                faces.append(self._draw(pool.die))
        return faces, fates

    def _draw(self, die: Die) -> int:
        self._draws += 1
        if self._draws > MAX_DRAWS:
            raise Refused(f"Rerolls and explosions passed the limit of {MAX_DRAWS:,} draws.")
        return self._dice.roll(die)

    def _listed(self, faces: list[int], fates: list[list[str]]) -> str:
        listed = ", ".join(
            f"{face} {' and '.join(fate)}".rstrip()
            for face, fate in zip(faces[: self._shown], fates, strict=False)
        )
        if not (hidden := fates[self._shown :]):
            return listed
        tallies = ", ".join(
            f"{count} {word}"
            for word in ("rerolled", "exploded", "dropped")
            if (count := sum(word in fate for fate in hidden))
        )
        return f"{listed} and {len(hidden)} more" + (f" ({tallies})" if tallies else "")
