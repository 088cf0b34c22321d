"""Working out one character's Difficulties and Skill Values."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from domain.arithmetic import Part, round_half_up, rounded_mean, total
from domain.errors import Refused
from domain.skills import earned_part, split_subject
from domain.systems.prism.catalog import Definition
from domain.systems.prism.sheet import Adventurer, Skill
from domain.text import name_key

if TYPE_CHECKING:
    from domain.systems.prism.system import Prism

CUSP = 25
_UNLEARNED = Skill()


def cusps_passed(training: int) -> int:
    return max(training - 1, 0) // CUSP


def chart_column(difficulty: int) -> str:
    return str(min(max(difficulty, -3), 14))


class Columns(NamedTuple):
    """The parts of an SV, column by column."""

    base: tuple[Part, ...]
    training: tuple[Part, ...]
    stats: tuple[Part, ...]
    traits: tuple[Part, ...]
    misc: tuple[Part, ...]

    @property
    def parts(self) -> tuple[Part, ...]:
        return tuple(part for column in self for part in column)


class Reckoning:
    """Every method takes any skill that can be rolled, on the sheet or not."""

    def __init__(self, rules: "Prism", character: Adventurer) -> None:
        self.rules = rules
        self.character = character
        self._trained: dict[str, str] = {}
        self._trained_variants: dict[str, list[str]] = defaultdict(list)
        for name, skill in character.sheet.skills.items():
            if skill.training:
                self._trained[name_key(name)] = name
                self._trained_variants[_family(name)].append(name)

    def skill(self, name: str) -> Skill:
        return self.character.sheet.skills.get(name, _UNLEARNED)

    def inherited(self, name: str) -> dict[str, str]:
        """The catalog entry behind a skill, which for a variant is the general skill's."""
        entries, general = self.rules.catalog["skill"], split_subject(name)[0]
        if name in entries or name == general:
            return entries.get(name, {})
        return entries.get(general, {}) | self.skill(general).own

    def definition(self, name: str) -> Definition:
        entry = self.inherited(name) | self.skill(name).own
        if "category" not in entry or "stats" not in entry:
            raise Refused(
                f"{self.character.name}'s {name} needs {split_subject(name)[0]} in the catalog,"
                " or a category and stats of its own."
            )
        return self.rules.define(name, entry)

    def aptitude(self, category: str) -> int:
        return self.rules.stat(self.character, category)

    def best_category(self, categories: Iterable[str]) -> str:
        return min(categories, key=self.aptitude)

    def category(self, name: str) -> str:
        """The one chosen, so long as the skill lists it; else the best that it does list."""
        chosen, categories = self.skill(name).category, self.definition(name).categories
        return chosen if chosen in categories else self.best_category(categories)

    def difficulty(self, name: str) -> int:
        cusps = cusps_passed(self.skill(name).training)
        return self.aptitude(self.category(name)) + self.definition(name).diff + cusps

    def donors(self, name: str) -> dict[str, Fraction]:
        """The skills listed as similar, trained or not, and this skill's trained variants."""
        donors = dict.fromkeys(
            self._trained_variants.get(_family(name), ()), self.rules.variant_ratio
        )
        for donor, ratio in self.definition(name).similar.items():
            donors[self._trained.get(name_key(donor), donor)] = ratio
        return {donor: ratio for donor, ratio in donors.items() if ratio and donor != name}

    def recipients(self, donor: str) -> dict[str, Fraction]:
        """The skills that take a share of this one's Training, those on the sheet first."""
        key, recipients = name_key(donor), {}
        for name in dict.fromkeys((*self.character.sheet.skills, *self.rules.definitions)):
            similar = self.definition(name).similar
            unlisted = self.rules.variant_ratio if _family(name) == _family(donor) else 0
            ratio = next((similar[each] for each in similar if name_key(each) == key), unlisted)
            if ratio and name != donor and not self.skill(name).quick:
                recipients[name] = Fraction(ratio)
        return recipients

    def base(self, name: str) -> Part:
        gifts = [
            (training * ratio, donor, training, ratio)
            for donor, ratio in self.donors(name).items()
            if (training := self.skill(donor).training)
        ]
        if gifts:
            gift, donor, training, ratio = max(gifts)
            return Part(f"Base: {ratio} of {donor} {training}", round_half_up(gift))
        if self.skill(name).training:
            return Part("Base", 0)
        return Part("Base: untrained", self.definition(name).untrained)

    def columns(self, name: str) -> Columns:
        skill, letters = self.skill(name), self.definition(name).stats
        mean = rounded_mean([self.rules.stat(self.character, letter) for letter in letters])
        with_stats = not skill.quick or (skill.importance and skill.with_stats)
        return Columns(
            base=(self._quick_value(name) if skill.quick else self.base(name),),
            training=() if skill.quick else (Part("Training", skill.training),),
            stats=(Part(f"Stats: {letters}", mean),) if with_stats else (),
            traits=tuple(Part(f"A/W: {cause}", each) for cause, each in skill.traits.items()),
            misc=(
                *(Part(f"Misc: {cause}", each) for cause, each in skill.misc.items()),
                *earned_part(self.character, name),
            ),
        )

    def _quick_value(self, name: str) -> Part:
        skill, dp = self.skill(name), self.character.sheet.acquired
        if skill.assigned is not None:
            return Part("assigned", skill.assigned)
        factor = self.rules.npc_chart[skill.importance][chart_column(self.difficulty(name))]
        label = f"importance {skill.importance}: {factor} × {dp} DP / 100"
        return Part(label, round_half_up(Fraction(factor) * dp / 100))

    def sv(self, name: str) -> int:
        return total(self.columns(name).parts)


def _family(name: str) -> str:
    """What a general skill and all its variants have in common."""
    return name_key(split_subject(name)[0])
