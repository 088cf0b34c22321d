"""What can be done to a Tiers sheet."""

from attrs import evolve

from domain.dice.source import Dice
from domain.errors import Refused
from domain.fields import Field, Values
from domain.skills import move_progress
from domain.systems.tiers.catalog import BETTER
from domain.systems.tiers.levels import MAX_LEVEL
from domain.systems.tiers.purchases import (
    TOGETHER,
    bought,
    full_price,
    level_obstacle,
    next_level,
    price_obstacle,
    steps_to,
)
from domain.systems.tiers.sheet import POINT_LIMIT, Hero, Skill, with_points, with_skills
from domain.systems.tiers.system import Tiers
from domain.systems.values import Edited, Procedure
from domain.text import counted, listed


class Procedures:
    def __init__(self, rules: Tiers) -> None:
        self.rules = rules

    def all(self) -> list[Procedure]:
        return [
            Procedure(
                "learn",
                "Buy a skill",
                "any",
                self.buy_form,
                self.learn,
                example=f"learn Bran Sword [level=N] [{TOGETHER}=yes]",
            ),
            Procedure(
                "train",
                "Buy levels",
                "any",
                self.buy_form,
                self.buy,
                example=f"train Bran Sword [level=N] [{TOGETHER}=yes]",
            ),
            Procedure("set", "Edit a skill", "any", self.set_form, self.set, gm_only=True),
            Procedure(
                "forget", "Remove a skill", "held", self.forget_form, self.forget, gm_only=True
            ),
            Procedure(
                "award", "Award skill points", "none", self.award_form, self.award, gm_only=True
            ),
        ]

    def buy_form(self, character: Hero, name: str) -> tuple[Field, ...]:
        definition = self.rules.definition(name)
        level = str(next_level(character, name))
        fields = [Field("level", "Level", "number", level, 0, MAX_LEVEL, help="The level to reach")]
        if name not in character.sheet.skills:
            fields += self._attribute_field(name, Skill())
        # Harmless on a skill without prerequisites, so that one command suits any skill.
        hint = f"It needs {listed(definition.prerequisites, 'and') or 'none'}"
        return (*fields, Field(TOGETHER, "Buy missing prerequisites too", "flag", "no", help=hint))

    def _attribute_field(self, name: str, skill: Skill) -> list[Field]:
        bases = self.rules.definition(name).bases
        if len(bases) == 1:
            return []
        chosen, choices = skill.attribute or BETTER, (BETTER, *(basis.key for basis in bases))
        hint = listed(bases)
        return [Field("attribute", "Attribute", "choice", chosen, choices=choices, help=hint)]

    def learn(self, character: Hero, name: str, values: Values, dice: Dice) -> Edited:
        if held := character.sheet.skills.get(name):
            advice = "; train it to go higher" if self.rules.definitions[name].cost.top else ""
            raise Refused(f"{character.name} already has {name} at level {held.level}{advice}.")
        return self.buy(character, name, values, dice)

    def buy(self, character: Hero, name: str, values: Values, dice: Dice) -> Edited:
        level, held = values.number("level"), character.sheet.skills.get(name)
        if obstacle := level_obstacle(self.rules, name, level):
            raise Refused(obstacle)
        if held and level <= held.level:
            raise Refused(
                f"{character.name} already has {name} at level {held.level};"
                " level= is the higher level to reach."
            )
        steps = steps_to(self.rules, character, name, level)
        missing, price = listed(steps[:-1], "and"), counted(full_price(steps), "point")
        is_blocked = bool(missing) and not values.flag(TOGETHER)
        if obstacle := price_obstacle(self.rules, character, steps):
            raise Refused(obstacle + f" Add {TOGETHER}=yes to buy them together." * is_blocked)
        if is_blocked:
            raise Refused(
                f"{name} {level} needs {missing} first."
                f" Add {TOGETHER}=yes to buy them together, for {price} in all."
            )
        changed = _with_attribute(bought(character, steps), name, values)
        deed = f"trains {name} to" if held else f"learns {name} at"
        before = f"{self.rules.rating(character, name)} → " if held else ""
        included = f", with {missing}," if missing else ""
        return Edited(
            changed,
            f"{deed} level {level}{included} for {price}:"
            f" Rating {before}{self.rules.rating(changed, name)}, {_left(changed)}.",
        )

    def set_form(self, character: Hero, name: str) -> tuple[Field, ...]:
        skill = character.sheet.skills.get(name, Skill())
        earned = character.progress.earned.get(name, 0)
        hint = "For the ledger; the points left do not change"
        fields = (
            Field("level", "Level", "number", str(skill.level), 0, MAX_LEVEL),
            *self._attribute_field(name, skill),
            Field("paid", "Points paid", "number", str(skill.paid), 0, POINT_LIMIT, help=hint),
            Field("earned", "Earned by use", "number", str(earned), 0),
        )
        return tuple(field._replace(gm_only=True) for field in fields)

    def set(self, character: Hero, name: str, values: Values, dice: Dice) -> Edited:
        """Prerequisites come along free, so a paper sheet can be copied in any order."""
        level, held = values.number("level"), character.sheet.skills.get(name)
        if held and not values.given:
            raise Refused(f"Give {listed(f'{key}=…' for key in values.fields)} to set.")
        if obstacle := level_obstacle(self.rules, name, level):
            raise Refused(obstacle)
        steps = steps_to(self.rules, character, name, level)
        gifts = [step._replace(price=0) for step in steps if step.skill != name]
        skill = evolve(held or Skill(), level=level, paid=values.number("paid"))
        changed = with_skills(bought(character, gifts), {name: skill})
        changed = _with_earned(_with_attribute(changed, name, values), name, values)
        rating = self.rules.rating(changed, name)
        if held:
            edits = (f"{key} {values.fields[key].default} → {values[key]}" for key in values.given)
            text = f"{name}: {', '.join(edits)}; Rating {rating}"
        else:
            text = f"is given {name} at level {level}: Rating {rating}"
        brought = listed((f"{step.skill} {step.level}" for step in gifts), "and")
        return Edited(changed, f"{text}, with {brought}." if gifts else f"{text}.")

    def forget_form(self, character: Hero, name: str) -> tuple[Field, ...]:
        return (Field("refund", "Give back the points paid", "flag", "yes"),)

    def forget(self, character: Hero, name: str, values: Values, dice: Dice) -> Edited:
        skills = dict(character.sheet.skills)
        lost = skills.pop(name)
        if resting := [
            each for each in skills if name in self.rules.definition(each).prerequisites
        ]:
            raise Refused(f"{name} is needed for {listed(resting, 'and')}; forget that first.")
        refund = lost.paid if values.flag("refund") else 0
        sheet = evolve(character.sheet, skills=skills, points=character.sheet.points + refund)
        changed = move_progress(evolve(character, sheet=sheet), name)
        return Edited(
            changed,
            f"loses {name} (level {lost.level}): {counted(refund, 'point')} back,"
            f" {_left(changed)}.",
        )

    def award_form(self, character: Hero, name: str) -> tuple[Field, ...]:
        return (Field("amount", "Skill points", "number", "", 1, required=True),)

    def award(self, character: Hero, name: str, values: Values, dice: Dice) -> Edited:
        amount = values.number("amount")
        points = character.sheet.points + amount
        text = f"is awarded {counted(amount, 'skill point')}, {points:,} unspent."
        return Edited(with_points(character, points), text)


def _left(character: Hero) -> str:
    return f"{counted(character.sheet.points, 'point')} left"


def _with_attribute(character: Hero, name: str, values: Values) -> Hero:
    if "attribute" not in values:
        return character
    attribute = "" if values["attribute"] == BETTER else values["attribute"]
    return with_skills(character, {name: evolve(character.sheet.skills[name], attribute=attribute)})


def _with_earned(character: Hero, name: str, values: Values) -> Hero:
    counts = character.progress.earned | {name: values.number("earned")}
    earned = {skill: count for skill, count in counts.items() if count}
    return evolve(character, progress=evolve(character.progress, earned=earned))
