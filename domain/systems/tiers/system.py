"""Tiers' values and checks."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property

from domain.arithmetic import Part, round_half_up, total
from domain.dice.source import D00, Dice
from domain.errors import Refused
from domain.fields import Field, Values
from domain.names import same_name
from domain.skills import earned_part
from domain.systems.protocol import System
from domain.systems.tiers.catalog import (
    SKILL_KIND,
    STAT_KIND,
    Basis,
    Definition,
    about,
    read_definitions,
    read_stats,
)
from domain.systems.tiers.levels import level_parts
from domain.systems.tiers.prerequisites import learning_order, levels_needed
from domain.systems.tiers.sheet import POINT_LIMIT, Hero, Sheet, Skill, with_points
from domain.systems.values import (
    Check,
    Column,
    Edited,
    Explanation,
    Listing,
    Offer,
    Outcome,
    Procedure,
    Result,
    SheetRow,
    Stat,
)
from domain.text import counted, listed

#: The lowest face that fails whatever the Rating.
UNLUCKY_FROM = 95

UNLUCKY_BREAK = Outcome("unlucky break", "✖", "awful", False)
FAILURE = Outcome("failure", "✗", "bad", False)
SUCCESS = Outcome("success", "✓", "good", True)

_UNBOUGHT = Skill()


class Tiers(System[Sheet]):
    title = "Tiers"
    blurb = "Skill points buy levels, each tier dearer than the last. Roll 0–99 under the Rating."
    sheet_type = Sheet
    outcomes = (UNLUCKY_BREAK, FAILURE, SUCCESS)
    columns = (
        Column("Attribute", numeric=False, spare=2),
        Column("Cost", numeric=False, spare=3),
        Column("Paid", spare=3),
        Column("Level", spare=1),
        Column("Rating"),
    )
    value_name = "Rating"
    option_fields = (Field("starting-points", "A new character's skill points", "number", "30", 0),)
    catalog_kinds = (SKILL_KIND, STAT_KIND)
    house_values = True
    modifier_pattern = "half|1/2|½"
    modifier_example = halving = "half"
    usual_award = 5

    # The catalog

    @cached_property
    def attributes(self) -> tuple[Stat, ...]:
        return read_stats(self.catalog["stat"])

    @cached_property
    def definitions(self) -> dict[str, Definition]:
        return read_definitions(self.catalog["skill"], self.attributes)

    @cached_property
    def order(self) -> dict[str, int]:
        return learning_order(self.definitions)

    def definition(self, skill: str) -> Definition:
        if skill not in self.definitions:
            raise Refused(f"{skill} is not in the catalog.")
        return self.definitions[skill]

    def validate_catalog(self) -> None:
        _ = self.order  # reads every entry, and refuses a cycle
        for stat in self.attributes:
            if clash := same_name(stat.key, self.definitions):
                raise Refused(f"{clash} cannot be both a skill and an attribute.")
            if stat.dice != self.shipped["stat"].get(stat.key, {}).get("dice"):
                from domain.dice import notation  # a skill check needs none of it

                with about(stat.key):
                    notation.parse(stat.dice)

    def listings(self) -> Sequence[Listing]:
        return self._listings

    @cached_property
    def _listings(self) -> list[Listing]:
        listings = []
        for name, each in self.definitions.items():
            needs = f", needs {listed(each.prerequisites, 'and')}" if each.prerequisites else ""
            listings.append(Listing(name, each.group, f"{each.cost}, {listed(each.bases)}{needs}"))
        return listings

    # Characters

    def stats(self) -> Sequence[Stat]:
        return self.attributes

    def rollable_stats(self) -> Sequence[Stat]:
        return self.attributes

    def sheet_fields(self, character: Hero | None) -> tuple[Field, ...]:
        points = str(character.sheet.points) if character else self.options["starting-points"]
        field = Field("points", "Skill points to spend", "number", points, 0, POINT_LIMIT)
        return (field._replace(group="Skill points", gm_only=True),)

    def create(self, character: Hero, values: Values) -> Edited:
        character = self.edit(character, values)
        return Edited(character, f"{self.unspent(character) or 'No skill points'} to spend.")

    def edit(self, character: Hero, values: Values) -> Hero:
        return with_points(character, values.number("points"))

    def validate(self, character: Hero) -> None:
        if not 0 <= character.sheet.points <= POINT_LIMIT:
            raise Refused(f"{character.name} must have from 0 to {POINT_LIMIT:,} skill points.")
        for name, skill in character.sheet.skills.items():
            if fault := self._fault(character, name, skill):
                raise Refused(f"{character.name} has {name} at level {skill.level}, {fault}.")

    def _fault(self, character: Hero, name: str, skill: Skill) -> str:
        definition = self.definitions.get(name)
        if definition is None:
            return "so the catalog must have it"
        if not 0 <= skill.level <= definition.cost.top:
            return f"but at {definition.cost} it goes only to level {definition.cost.top}"
        if skill.paid < 0:
            return "but paid less than nothing for it"
        if skill.attribute not in ("", *(basis.key for basis in definition.bases)):
            return f"by choice on {skill.attribute}, so that must be one of its attributes"
        for each in definition.prerequisites:
            level = min(skill.level, self.definitions[each].cost.top)
            held = character.sheet.skills.get(each)
            if held is None or held.level < level:
                return f"which needs {each} at level {level}"
        return ""

    # The sheet

    def _start(self, character: Hero, basis: Basis) -> int:
        value = self.stat(character, basis.key)
        return _half(value) if basis.halved else value

    def _basis(self, character: Hero, name: str) -> Basis:
        """The attribute chosen, or else the better one."""
        chosen = character.sheet.skills.get(name, _UNBOUGHT).attribute
        return max(
            self.definition(name).bases,
            key=lambda basis: (basis.key == chosen, self._start(character, basis)),
        )

    def rating_parts(self, character: Hero, name: str) -> tuple[Part, ...]:
        basis = self._basis(character, name)
        label = f"half of {basis.key} {self.stat(character, basis.key)}"
        return (
            Part(label if basis.halved else basis.key, self._start(character, basis)),
            *level_parts(character.sheet.skills.get(name, _UNBOUGHT).level),
            *earned_part(character, name),
        )

    def rating(self, character: Hero, skill: str) -> int:
        return total(self.rating_parts(character, skill))

    def rows(self, character: Hero) -> Sequence[SheetRow]:
        rows = []
        for name, skill in character.sheet.skills.items():
            definition, rating = self.definition(name), self.rating(character, name)
            cells = (self._basis(character, name), definition.cost, skill.paid, skill.level, rating)
            rows.append(SheetRow(name, definition.group, rating, tuple(map(str, cells))))
        return sorted(rows, key=lambda row: (row.group, row.name.casefold()))

    def explain(self, character: Hero, skill: str) -> Explanation:
        if skill in self.catalog["stat"]:
            value = self.stat(character, skill)
            return Explanation(f"Attribute {value}", (Part(skill, value),))
        definition, held = self.definition(skill), character.sheet.skills.get(skill)
        remarks = []
        if len(definition.bases) > 1:
            how = "Chosen from" if held and held.attribute else "The better of"
            remarks.append(f"{how} {listed(definition.bases, 'and')}.")
        if definition.prerequisites:
            remarks.append(f"Needs {listed(definition.prerequisites, 'and')}.")
        paid = f"; {counted(held.paid, 'point')} paid" if held else ""
        remarks.append(f"Costs {definition.cost}{paid}.")
        if definition.notes:
            remarks.append(f"{definition.notes.rstrip('.')}.")
        level = f"level {held.level}" if held else "once bought"
        parts = self.rating_parts(character, skill)
        return Explanation(f"Rating {total(parts)}, {level}", parts, tuple(remarks))

    # Checks

    def check(
        self, character: Hero, skill: str, flat: Sequence[Part], words: Sequence[str]
    ) -> Check:
        held = skill in character.sheet.skills
        if not held and skill not in self.catalog["stat"]:
            raise Refused(
                f"{character.name} has not bought {skill};"
                f" roll {listed(self._stand_ins(character, skill))} instead, or learn it."
            )
        value = left = self.rating(character, skill) if held else self.stat(character, skill)
        halvings = []
        for _ in words:
            halvings.append(Part("half", _half(left) - left))
            left = _half(left)
        return Check(skill, skill, value, (*halvings, *flat), grows=held)

    def _stand_ins(self, character: Hero, skill: str) -> list[str]:
        """The nearest prerequisite held, if any, and the attribute."""
        basis = self._basis(character, skill)
        chain = levels_needed(self.definitions, skill, 0)
        nearest = [name for name in chain if name in character.sheet.skills][:1]
        return [
            *(f"{name} ({self.rating(character, name)})" for name in nearest),
            f"{basis.key}{' half' * basis.halved} ({self._start(character, basis)})",
        ]

    def roll(self, target: int, dice: Dice) -> Result:
        return _judge(target, dice.roll(D00))

    def results(self, target: int) -> Mapping[Result, Fraction]:
        return dict.fromkeys((_judge(target, face) for face in D00.faces), Fraction(1, 100))

    # Development

    def procedures(self) -> Sequence[Procedure]:
        from domain.systems.tiers.procedures import Procedures  # a roll needs none of them

        return Procedures(self).all()

    def unspent(self, character: Hero) -> str:
        return counted(character.sheet.points, "skill point") if character.sheet.points else ""

    def offers(self, character: Hero, skill: str) -> Sequence[Offer]:
        from domain.systems.tiers.purchases import offers  # a roll needs none of them

        return offers(self, character, skill) if skill in self.definitions else ()

    def advice(self, character: Hero) -> Sequence[str]:
        paid = sum(skill.paid for skill in character.sheet.skills.values())
        left = character.sheet.points
        return [f"Ledger: {counted(paid + left, 'point')} in all, {paid:,} paid, {left:,} left."]


def _half(value: int) -> int:
    return round_half_up(Fraction(value, 2))


def _judge(target: int, face: int) -> Result:
    margin = min(target, UNLUCKY_FROM) - face
    if face >= UNLUCKY_FROM:
        return Result(face, UNLUCKY_BREAK, margin)
    return Result(face, SUCCESS if face < target else FAILURE, margin)
