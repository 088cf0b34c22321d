"""The rule under which skills follow how much they have lately been used."""

from attrs import evolve

from domain.advancement.protocol import Advance, Use
from domain.arithmetic import round_half_up
from domain.character import Progress
from domain.dice.source import Dice
from domain.fields import Values
from domain.text import listed

#: Influences, and what is carried toward the next point, are counted in billionths.
POINT = 10**9


class Trends:
    def __init__(self, options: Values) -> None:
        self.window = options.number("trend-window")
        self.rate = round_half_up(options.fraction("trend-rate") * POINT)
        self._memory = options.number("trend-memory")

    def settle(self, last_influence: int, uses: int) -> tuple[int, int]:
        """A skill's new influence as a window closes, and what that adds to the skill.

        They are the two halves of one sum, so an odd billionth is never lost or made up.
        """
        both = last_influence + uses * self.rate
        return both // 2, both - both // 2

    def after(self, progress: Progress, use: Use, dice: Dice) -> Advance:
        window = {**progress.window, use.skill: progress.window.get(use.skill, 0) + 1}
        if sum(window.values()) < self.window:
            return Advance(evolve(progress, window=window))
        earned, carried, influences = dict(progress.earned), dict(progress.carried), {}
        for skill in progress.influences | window:
            history = progress.influences.get(skill, ())
            influence, added = self.settle(history[-1] if history else 0, window.get(skill, 0))
            influences[skill] = (*history, influence)[-self._memory :]
            points, carried[skill] = divmod(carried.get(skill, 0) + added, POINT)
            earned[skill] = earned.get(skill, 0) + points
        moves = (f"{skill} +{influences[skill][-1] / POINT:.3g}" for skill in window)
        settled = evolve(
            progress,
            earned={skill: points for skill, points in earned.items() if points},
            window={},
            influences={skill: history for skill, history in influences.items() if any(history)},
            carried={skill: part for skill, part in carried.items() if part},
        )
        return Advance(settled, f"trend: {listed(moves, 'and', most=4)}")

    def meter(self, progress: Progress, skill: str, value: int) -> str:
        return f"+0.{progress.carried.get(skill, 0) * 100 // POINT:02}"
