"""Suggestions for the open period: everyday skills, and ways to spend the last DP exactly."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from domain.skills import split_subject
from domain.systems.prism.reckoning import Reckoning
from domain.systems.prism.sheet import Purchase, with_dp
from domain.systems.prism.training import Training
from domain.systems.values import Plan
from domain.text import signed

#: With more DP left than this, they are not yet the last.
LAST_POINTS = 60
#: How many DP a plan may free by redoing purchases, and how few must be left for it to try.
LEEWAY = 15
NEW_SKILL_LIMIT = 60


class Step(NamedTuple):
    skill: str
    purchase: Purchase
    #: Over and above any purchase that it replaces.
    dp: int
    gain: int


Worth = Callable[[Step], int]

# In each, the second term only settles ties.
_AIMS: dict[str, Worth] = {
    "Most Training": lambda step: 1000 * step.gain - 1,
    "Fewest purchases": lambda step: step.gain - 1000,
    "Most skills": lambda step: 1000 + step.gain,
}


def everyday_gaps(reckoning: Reckoning) -> list[str]:
    rules, skills = reckoning.rules, reckoning.character.sheet.skills
    known = {split_subject(name)[0] for name, each in skills.items() if each.training or each.quick}
    return [
        name
        for name, definition in rules.definitions.items()
        if definition.everyday and name not in known and rules.in_genre(definition)
    ]


def exact_plans(reckoning: Reckoning) -> list[Plan]:
    """From the sheet's own skills; failing that, with cheaper redos and new skills too."""
    sheet = reckoning.character.sheet
    if not 0 < sheet.dp <= LAST_POINTS:
        return []
    dearer = [[step for step in _steps(reckoning, name) if step.dp > 0] for name in sheet.skills]
    ways = {aim: _best(dearer, sheet.dp, worth) for aim, worth in _AIMS.items()}
    if not any(ways.values()) and sheet.dp <= LEEWAY:
        catalog = dict.fromkeys((*everyday_gaps(reckoning), *reckoning.rules.definitions))
        new = [name for name in catalog if name not in sheet.skills][:NEW_SKILL_LIMIT]
        widened = [*dearer, *(_steps(reckoning, name) for name in new)]
        freed = Reckoning(reckoning.rules, with_dp(reckoning.character, sheet.dp + LEEWAY))
        redone = [_steps(freed, name) for name in sheet.skills]
        fewest = _AIMS["Fewest purchases"]
        ways = {
            "Rearrange": _best(redone, sheet.dp, fewest, LEEWAY),
            "Something new": _best(widened, sheet.dp, fewest),
        }
    distinct: dict[tuple[Step, ...], str] = {}
    for aim, steps in ways.items():
        distinct.setdefault(steps, aim)
    return [_plan(reckoning, aim, steps) for steps, aim in distinct.items() if steps]


def _steps(reckoning: Reckoning, name: str) -> list[Step]:
    training = Training(reckoning, name)
    made = training.made
    steps = (
        Step(name, each, each.dp - made.dp, each.gain - made.gain) for each in training.choices()
    )
    return [step for step in steps if step.dp]


def _best(
    skills: Sequence[Sequence[Step]], dp: int, worth: Worth, leeway: int = 0
) -> tuple[Step, ...]:
    """At most one step for each skill, costing exactly `dp` in all: a knapsack."""
    best: dict[int, tuple[int, tuple[Step, ...]]] = {0: (0, ())}
    for steps in skills:
        without = list(best.items())
        for step in steps:
            value = worth(step)
            for spent, (so_far, taken) in without:
                cost = spent + step.dp
                if -leeway <= cost <= dp + leeway and (
                    cost not in best or so_far + value > best[cost][0]
                ):
                    best[cost] = so_far + value, (*taken, step)
    return best[dp][1] if dp in best else ()


def _plan(reckoning: Reckoning, aim: str, steps: Sequence[Step]) -> Plan:
    """Each offer tells its effect after those before it, and its share of the gain and the DP."""
    label = f"{aim}: {sum(step.gain for step in steps):+} for {reckoning.character.sheet.dp} DP"
    offers = []
    # Refunds go first, so that the period closes only on the last purchase.
    for step in sorted(steps, key=lambda step: step.dp > 0):
        training = Training(reckoning, step.skill)
        cost = f"{abs(step.dp)} DP{' back' * (step.dp < 0)}"
        offers.append(training.offer(step.purchase)._replace(label=signed(step.gain), cost=cost))
        reckoning = Reckoning(reckoning.rules, training.after(step.purchase))
    return Plan(label, tuple(offers))
