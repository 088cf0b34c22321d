"""The full price of reaching a level, and what stands in its way."""

from typing import NamedTuple

from attrs import evolve

from domain.systems.tiers.levels import MAX_LEVEL, USUAL_TOP
from domain.systems.tiers.prerequisites import levels_needed
from domain.systems.tiers.sheet import Hero, Skill, with_points, with_skills
from domain.systems.tiers.system import Tiers
from domain.systems.values import Offer
from domain.text import counted, listed

#: The key that buys missing prerequisites together with a skill.
TOGETHER = "prerequisites"


class Step(NamedTuple):
    """One skill brought up to a level."""

    skill: str
    level: int
    price: int

    def __str__(self) -> str:
        return f"{self.skill} {self.level} ({counted(self.price, 'point')})"


def next_level(character: Hero, skill: str) -> int:
    held = character.sheet.skills.get(skill)
    return held.level + 1 if held else 0


def steps_to(rules: Tiers, character: Hero, skill: str, level: int) -> list[Step]:
    """All that the character lacks for this level, prerequisites first."""
    needed = levels_needed(rules.definitions, skill, level)
    steps = []
    for name in sorted(needed, key=rules.order.__getitem__):
        if levels := range(next_level(character, name), needed[name] + 1):
            price = sum(map(rules.definitions[name].cost.of_level, levels))
            steps.append(Step(name, needed[name], price))
    return steps


def full_price(steps: list[Step]) -> int:
    return sum(step.price for step in steps)


def bought(character: Hero, steps: list[Step]) -> Hero:
    skills = {}
    for step in steps:
        held = character.sheet.skills.get(step.skill, Skill())
        skills[step.skill] = evolve(held, level=step.level, paid=held.paid + step.price)
    return with_points(with_skills(character, skills), character.sheet.points - full_price(steps))


def level_obstacle(rules: Tiers, skill: str, level: int) -> str:
    cost = rules.definitions[skill].cost
    if level <= cost.top:
        return ""
    if cost.top:
        return f"{skill} cannot pass level {MAX_LEVEL}, the highest there is."
    return f"{skill} costs {cost}: it is a basic skill, held at level 0 only."


def price_obstacle(rules: Tiers, character: Hero, steps: list[Step]) -> str:
    """Why the character cannot pay, and the best level that they can."""
    *missing, (skill, level, _) = steps
    price, points = full_price(steps), character.sheet.points
    if price <= points:
        return ""
    allowed = "the GM awards more"
    for lower in range(next_level(character, skill), level):
        if (cheaper := full_price(steps_to(rules, character, skill, lower))) <= points:
            allowed = f"level {lower} can be had for {cheaper:,}"
    included = f" with {listed(missing, 'and')}" if missing else ""
    return (
        f"{skill} {level} costs {counted(price, 'point')}{included},"
        f" and {character.name} has {points:,}; {allowed}."
    )


def offers(rules: Tiers, character: Hero, skill: str) -> list[Offer]:
    """Every level up to the usual top, and always the next two."""
    first = next_level(character, skill)
    last = min(max(USUAL_TOP, first + 1), rules.definitions[skill].cost.top)
    return [_offer(rules, character, skill, level) for level in range(first, last + 1)]


def _offer(rules: Tiers, character: Hero, skill: str, level: int) -> Offer:
    steps = steps_to(rules, character, skill, level)
    after, missing = bought(character, steps), steps[:-1]
    held = skill in character.sheet.skills
    before = f"{rules.rating(character, skill)} → " if held else ""
    effects = [f"Rating {before}{rules.rating(after, skill)}"]
    if missing:
        effects.append(f"Includes {listed(missing, 'and')}")
    obstacle = price_obstacle(rules, character, steps)
    return Offer(
        skill,
        label=f"Level {level}",
        cost=counted(full_price(steps), "point"),
        values={"level": str(level)} | ({TOGETHER: "yes"} if missing else {}),
        effects=tuple(effects),
        warning=obstacle,
        allowed=not obstacle,
        verb="train" if held else "learn",
    )
