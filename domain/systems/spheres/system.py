"""Spheres' values and checks."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property

from attrs import evolve

from domain.arithmetic import Part, held_to, percent, rounded_mean, total
from domain.dice.source import D100, Dice
from domain.errors import Refused
from domain.fields import Field, Values
from domain.skills import earned_part, split_subject, with_subject
from domain.systems.protocol import System
from domain.systems.spheres.catalog import CHARACTERISTICS, SKILL_KIND, Definition, read_definition
from domain.systems.spheres.sheet import Adventurer, Sheet, Skill, with_skill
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
from domain.text import counted

MAX_ML = 120
MAX_EML = 95
SLOT_LEVELS = (50, 70, 90, 110)
SPECIALIZATION_BONUS = 10
#: By Skill Index.
ADVERBS = (
    *("not at all", "barely at all", "poorly", "marginally", "competently", "well", "quite well"),
    *("proficiently", "expertly", "adeptly", "masterfully", "quite masterfully"),
)

CRITICAL_FAILURE = Outcome("critical failure", "✖", "awful", False)
MARGINAL_FAILURE = Outcome("marginal failure", "✗", "bad", False)
MARGINAL_SUCCESS = Outcome("marginal success", "✓", "good", True)
CRITICAL_SUCCESS = Outcome("critical success", "★", "great", True)

#: The automatic skills that need a subject, and the field of a new character that gives it.
_OWN_SUBJECTS = {
    "Language": Field("language", "Native language", default="Native", group="Background"),
    "Area Knowledge": Field("area", "Home area", default="Home", group="Background"),
}


class Spheres(System[Sheet]):
    title = "Spheres"
    blurb = (
        "131 skills, each from three characteristics. Roll d100 at or under; fives are critical."
    )
    sheet_type = Sheet
    outcomes = (CRITICAL_FAILURE, MARGINAL_FAILURE, MARGINAL_SUCCESS, CRITICAL_SUCCESS)
    columns = (
        Column("From", numeric=False, spare=3),
        Column("SB", spare=1),
        Column("OML", spare=2),
        Column("ML"),
        Column("SI", spare=2),
    )
    value_name = "ML"
    catalog_kinds = (SKILL_KIND,)
    defining_keys = frozenset({"stats"})
    has_subjects = True
    modifier_pattern = r"[x*]\d{1,2}"
    modifier_example = "x5"
    stat_modifiers = ("x1", "x2", "x3", "x4", "x5", "x6", "x7")
    scale = ceiling = MAX_ML
    highest_target = MAX_EML
    own_advancement = "development"

    # The catalog

    @cached_property
    def definitions(self) -> dict[str, Definition]:
        return {name: self._listed(name) for name in self.catalog["skill"]}

    @cached_property
    def _read(self) -> dict[str, Definition]:
        return {}

    def _listed(self, name: str) -> Definition:
        """Read when first wanted, as a roll needs only those on one sheet."""
        if name not in self._read:
            try:
                if ":" in name:
                    raise Refused("a colon is for subjects; leave it out of the name.")
                self._read[name] = read_definition(self.catalog["skill"][name])
            except Refused as refusal:
                raise Refused(f"{name}: {refusal}") from refusal
        return self._read[name]

    def validate_catalog(self) -> None:
        stats = {stat.key for stat in CHARACTERISTICS}
        if clash := next((name for name in self.definitions if name.upper() in stats), None):
            raise Refused(f"{clash} is a characteristic; a skill needs another name.")

    def listings(self) -> Sequence[Listing]:
        return self._listings

    @cached_property
    def _listings(self) -> list[Listing]:
        return [
            Listing(
                name,
                each.group,
                f"{' '.join(each.stats)} × {'/'.join(map(str, each.omls))}",
                (each.abbreviation,) if each.abbreviation else (),
                each.needs_subject,
            )
            for name, each in self.definitions.items()
        ]

    def definition(self, character: Adventurer, skill: str) -> Definition:
        held = character.sheet.skills.get(skill)
        general = split_subject(skill)[0]
        listed = self._listed(general) if general in self.catalog["skill"] else None
        if held and held.stats:
            return (listed or Definition((), (held.oml,), varies=True))._replace(stats=held.stats)
        if listed is None:
            raise Refused(f"{character.name} needs {skill}, which is not in the catalog.")
        return listed

    # Characters

    def stats(self) -> Sequence[Stat]:
        return CHARACTERISTICS

    def rollable_stats(self) -> Sequence[Stat]:
        return CHARACTERISTICS

    def sheet_fields(self, character: Adventurer | None) -> tuple[Field, ...]:
        rolls = str(character.sheet.development_rolls if character else 0)
        return (
            *(() if character else _OWN_SUBJECTS.values()),
            Field(
                "rolls", "Development rolls", "number", rolls, 0, group="Background", gm_only=True
            ),
        )

    def create(self, character: Adventurer, values: Values) -> Edited:
        skills = {}
        for name, definition in self.definitions.items():
            if definition.automatic:
                if definition.needs_subject:
                    subject = values[_OWN_SUBJECTS[name].key] if name in _OWN_SUBJECTS else "Own"
                    name = with_subject(name, subject)
                skills[name] = Skill(max(definition.omls))
        sheet = Sheet(skills, values.number("rolls"))
        return Edited(evolve(character, sheet=sheet), f"{counted(len(skills), 'automatic skill')}.")

    def edit(self, character: Adventurer, values: Values) -> Adventurer:
        sheet = evolve(character.sheet, development_rolls=values.number("rolls"))
        return evolve(character, sheet=sheet)

    def validate(self, character: Adventurer) -> None:
        if character.sheet.development_rolls < 0:
            raise Refused(f"{character.name} has spent more development rolls than were awarded.")
        stats = {stat.key for stat in CHARACTERISTICS}
        for name, skill in character.sheet.skills.items():
            if name.upper() in stats or not stats.issuperset(skill.stats):
                raise Refused(f"{name} does not fit the characteristics of Spheres.")
            self.definition(character, name)
            if len(skill.specializations) > len(SLOT_LEVELS):
                raise Refused(f"{name} can have at most {len(SLOT_LEVELS)} specializations.")
            placed = {""}
            for _ in SLOT_LEVELS:
                placed |= {each for each, outer in skill.specializations.items() if outer in placed}
            if stray := skill.specializations.keys() - placed:
                raise Refused(f"{min(stray)} deepens a field that {character.name} lacks.")

    # The sheet

    def skill_base(self, character: Adventurer, skill: str) -> int:
        stats = self.definition(character, skill).stats
        return rounded_mean([self.stat(character, key) for key in stats])

    def opening(self, character: Adventurer, skill: str) -> int:
        return min(character.sheet.skills[skill].oml * self.skill_base(character, skill), MAX_ML)

    def ml_parts(self, character: Adventurer, name: str) -> tuple[Part, ...]:
        base = self.skill_base(character, name)
        skill = character.sheet.skills.get(name)
        if skill is None:
            return (Part("never opened: SB", base),)
        opening = skill.oml * base
        parts: tuple[Part, ...] = (Part(f"opening {skill.oml} × SB {base}", opening),)
        if skill.ml is not None and skill.ml != opening:
            label = "training" if skill.ml > opening else "set lower"
            parts += (Part(label, skill.ml - opening),)
        parts += earned_part(character, name)
        return parts + held_to(total(parts), 0, MAX_ML)

    def ml(self, character: Adventurer, skill: str) -> int:
        return total(self.ml_parts(character, skill))

    def rows(self, character: Adventurer) -> Sequence[SheetRow]:
        skills = [(self.definition(character, name), name) for name in character.sheet.skills]
        skills.sort(key=lambda each: (each[0].group, each[1].casefold()))
        return [row for each in skills for row in self._skill_rows(character, *each)]

    def _skill_rows(
        self, character: Adventurer, definition: Definition, name: str
    ) -> Iterator[SheetRow]:
        skill, ml = character.sheet.skills[name], self.ml(character, name)
        numbers = (self.skill_base(character, name), skill.oml, ml, ml // 10)
        cells = (" ".join(definition.stats), *map(str, numbers))
        general, subject = split_subject(name)
        aliases = (definition.abbreviation, *((general, subject) if subject else ()))
        yield SheetRow(name, definition.group, ml, cells, tuple(filter(None, aliases)))
        for path in sorted(map(skill.path, skill.specializations)):
            bonus = SPECIALIZATION_BONUS * len(path)
            yield SheetRow(
                name=f"{name}: {path[-1]}",
                group=definition.group,
                value=ml + bonus,
                cells=("", "", "", f"+{bonus}", ""),
                aliases=(path[-1],),
                within=name,
                depth=len(path),
                label=path[-1],
            )

    def _specialized(self, character: Adventurer, name: str) -> tuple[str, tuple[Part, ...]]:
        """The skill behind a row's name, and the bonuses of its specializations."""
        general, _, field = name.rpartition(": ")
        skill = character.sheet.skills.get(general)
        if name in character.sheet.skills or not (skill and field in skill.specializations):
            return name, ()
        return general, tuple(Part(each, SPECIALIZATION_BONUS) for each in skill.path(field))

    def explain(self, character: Adventurer, skill: str) -> Explanation:
        name, bonuses = self._specialized(character, skill)
        definition, ml = self.definition(character, name), self.ml(character, name)
        stats = ", ".join(f"{key}\u00a0{self.stat(character, key)}" for key in definition.stats)
        remarks = [f"SB {self.skill_base(character, name)} is the mean of {stats}."]
        if held := character.sheet.skills.get(name):
            if free := self.free_slots(character, name):
                remarks.append(f"{counted(free, 'specialization')} to choose.")
            elif len(held.specializations) < len(SLOT_LEVELS):
                level = SLOT_LEVELS[len(held.specializations)]
                remarks.append(f"A specialization opens at ML {level}.")
        remarks += filter(None, (definition.notes and f"{definition.notes}.",))
        headline = f"ML {ml}, SI {ml // 10}: {ADVERBS[min(ml // 10, len(ADVERBS) - 1)]}"
        return Explanation(headline, self.ml_parts(character, name) + bonuses, tuple(remarks))

    def is_commonplace(self, character: Adventurer, skill: str) -> bool:
        """One's own language and home, which open at the highest multiple."""
        if split_subject(skill)[0] not in _OWN_SUBJECTS:
            return False
        return character.sheet.skills[skill].oml == max(self.definition(character, skill).omls)

    def free_slots(self, character: Adventurer, skill: str) -> int:
        opened = sum(self.ml(character, skill) >= level for level in SLOT_LEVELS)
        return max(opened - len(character.sheet.skills[skill].specializations), 0)

    # Checks

    def check(
        self, character: Adventurer, skill: str, flat: Sequence[Part], words: Sequence[str]
    ) -> Check:
        if any(stat.key == skill for stat in CHARACTERISTICS):
            check = self._characteristic_check(character, skill, words)
        elif words:
            raise Refused(f"{words[0]} multiplies a characteristic, and {skill} is a skill.")
        else:
            name, bonuses = self._specialized(character, skill)
            held = name in character.sheet.skills
            general = split_subject(name)[0]
            if not held and general in character.sheet.skills and general != name:
                raise Refused(f"{character.name} has {general}, but no specialization {name}.")
            check = Check(skill, name, self.ml(character, name), bonuses, not held, grows=held)
        modifiers = (*check.modifiers, *flat)
        return check._replace(
            modifiers=modifiers + held_to(check.value + total(modifiers), 0, MAX_EML)
        )

    def _characteristic_check(self, character: Adventurer, key: str, words: Sequence[str]) -> Check:
        if len(words) != 1 or not int(words[0][1:]):
            raise Refused(f"A {key} roll takes one multiple, from x1 (hardest) to about x7.")
        value, multiple = self.stat(character, key), int(words[0][1:])
        return Check(key, key, value, (Part(f"×{multiple}", value * (multiple - 1)),), grows=False)

    def roll(self, target: int, dice: Dice) -> Result:
        return _judge(target, dice.roll(D100))

    def results(self, target: int) -> Mapping[Result, Fraction]:
        return dict.fromkeys((_judge(target, face) for face in D100.faces), Fraction(1, 100))

    # Development

    def procedures(self) -> Sequence[Procedure]:
        from domain.systems.spheres.procedures import Procedures  # a roll needs none of them

        return Procedures(self).all()

    def unspent(self, character: Adventurer) -> str:
        rolls = character.sheet.development_rolls
        return counted(rolls, "development roll") if rolls else ""

    def offers(self, character: Adventurer, skill: str) -> Sequence[Offer]:
        if skill not in character.sheet.skills:
            return ()
        ml, base = self.ml(character, skill), self.skill_base(character, skill)
        chance = Fraction(sum(face + base > ml for face in D100.faces), 100)
        obstacle = self.development_obstacle(character, skill)
        effects = (f"{percent(chance)} chance: d100 + SB {base} must be over {ml}",)
        label = f"Roll for ML {ml + 1}"
        return [Offer(skill, label, "1 roll", {}, effects, obstacle, allowed=not obstacle)]

    def development_obstacle(self, character: Adventurer, skill: str) -> str:
        ml, base = self.ml(character, skill), self.skill_base(character, skill)
        if ml >= MAX_ML:
            return f"{skill} is at ML {MAX_ML}, the most there is."
        if D100.high + base <= ml:
            return f"d100 + SB {base} can never be over ML {ml}, so the roll would be wasted."
        if not character.sheet.development_rolls:
            return f"{character.name} has no development rolls; the GM awards them."
        return ""

    def advice(self, character: Adventurer) -> Sequence[str]:
        return [
            f"{skill} has {counted(free, 'specialization')} to choose."
            for skill in character.sheet.skills
            if (free := self.free_slots(character, skill))
        ]

    def before_gain(self, character: Adventurer, skill: str) -> Adventurer:
        """Once improved, an ML no longer follows the characteristics."""
        held = character.sheet.skills[skill]
        if held.ml is not None:
            return character
        return with_skill(character, skill, evolve(held, ml=self.opening(character, skill)))


def _judge(target: int, face: int) -> Result:
    critical = face % 5 == 0
    if face <= target:
        outcome = CRITICAL_SUCCESS if critical else MARGINAL_SUCCESS
    else:
        outcome = CRITICAL_FAILURE if critical else MARGINAL_FAILURE
    return Result(face, outcome, target - face + 1)
