"""Prism's catalog, sheet and checks."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from math import inf

from attrs import evolve

from domain.arithmetic import Part, total
from domain.dice.source import Dice
from domain.errors import Refused
from domain.fields import Field, Values
from domain.skills import split_subject
from domain.systems.prism.catalog import (
    KINDS,
    Definition,
    read_aptitude,
    read_definition,
    read_stat,
)
from domain.systems.prism.maneuver import REACH, at_least, between, roll_open_ended, show_faces
from domain.systems.prism.periods import OPENING, period_fields, validate_periods, with_periods
from domain.systems.prism.reckoning import Reckoning
from domain.systems.prism.sheet import Adventurer, Sheet
from domain.systems.protocol import System
from domain.systems.values import (
    Check,
    Column,
    Edited,
    Explanation,
    Listing,
    Offer,
    Outcome,
    Plan,
    Procedure,
    Result,
    SheetRow,
    Stat,
)
from domain.text import listed, name_key

MAX_TRAINING = 999
MAX_IMPORTANCE = 10
TARGET_LIMIT = 9999
OUT_OF_GENRE = "Outside the genre"

FAILURE = Outcome("failure", "✗", "bad", False)
SUCCESS = Outcome("success", "✓", "good", True)


class Prism(System[Sheet]):
    title = "Prism"
    blurb = "Buy Training with development points; similar skills help. Roll open-ended d100 + SV."
    sheet_type = Sheet
    outcomes = (FAILURE, SUCCESS)
    columns = (
        Column("Cat", numeric=False, spare=3),
        Column("Stat", numeric=False, spare=4),
        Column("Diff", spare=1),
        Column("Base", spare=2),
        Column("Train", spare=1),
        Column("Stats", spare=2),
        Column("A/W", spare=3),
        Column("Misc", spare=3),
        Column("SV"),
    )
    value_name = "SV"
    target_name = "Added to the roll"
    option_fields = (
        Field(
            "genre", "Genres in play", help="Such as historical, modern or future; empty for all"
        ),
        Field("variant-ratio", "Similarity of a skill's variants", "fraction", "3/4", 0, 1),
        Field("childhood", "The first period prices every aptitude as 4", "flag", "no"),
        Field("success-at", "Total that succeeds", "number", "101", 1, 500),
    )
    catalog_kinds = KINDS
    house_values = True
    defining_keys = frozenset({"stats", "s"})
    has_subjects = True
    usual_award = 50

    # The catalog

    @cached_property
    def stat_letters(self) -> dict[str, Stat]:
        return {name.upper(): read_stat(name, each) for name, each in self.catalog["stat"].items()}

    @cached_property
    def aptitudes(self) -> dict[str, Stat]:
        entries = self.catalog["category"].items()
        return {name.upper(): read_aptitude(name, each) for name, each in entries}

    @cached_property
    def definitions(self) -> dict[str, Definition]:
        return {name: self.define(name, entry) for name, entry in self.catalog["skill"].items()}

    @cached_property
    def _read_entries(self) -> dict[tuple[tuple[str, str], ...], Definition]:
        return {}

    def define(self, name: str, entry: Mapping[str, str]) -> Definition:
        key = tuple(entry.items())
        if key not in self._read_entries:
            try:
                self._read_entries[key] = read_definition(entry, self.stat_letters, self.aptitudes)
            except Refused as refusal:
                raise Refused(f"{name}: {refusal}") from refusal
        return self._read_entries[key]

    @cached_property
    def variant_ratio(self) -> Fraction:
        return self.options.fraction("variant-ratio")

    @cached_property
    def purchase_chart(self) -> dict[str, dict[int, int]]:
        """Difficulty → DP → points of Training."""
        rows = self.data("purchase")
        return {
            column: {int(row[column]): int(row["gain"]) for row in rows if row[column]}
            for column in rows[0].keys() - {"gain"}
        }

    @cached_property
    def npc_chart(self) -> dict[int, dict[str, str]]:
        """Importance → Difficulty → SV for each 100 DP."""
        return {int(row.pop("importance")): row for row in self.data("npc")}

    def in_genre(self, definition: Definition) -> bool:
        in_play = set(map(name_key, self.options.items("genre")))
        limited = bool(in_play and definition.genres)
        return not limited or not in_play.isdisjoint(map(name_key, definition.genres))

    def validate_catalog(self) -> None:
        self.stats()  # refuses a stat or category that is named wrongly
        known = set(map(name_key, self.definitions))
        for name, definition in self.definitions.items():
            for donor in definition.similar:
                if name_key(donor) == name_key(name):
                    raise Refused(f"{name} cannot be similar to itself.")
                if known.isdisjoint(map(name_key, (donor, split_subject(donor)[0]))):
                    raise Refused(f"{name} is similar to {donor}, which is not in the catalog.")

    def listings(self) -> Sequence[Listing]:
        return self._listings

    @cached_property
    def _listings(self) -> list[Listing]:
        """Skills of other genres come last. They can be rolled, but not trained."""
        listings = []
        for name, each in self.definitions.items():
            group = (
                self.aptitudes[each.categories[0]].label if self.in_genre(each) else OUT_OF_GENRE
            )
            spelling = zip(("C", "S", "D", "U", "SIM"), each.entry().values(), strict=True)
            summary = " ".join(f"{key}={text}" for key, text in spelling if text)
            listings.append(Listing(name, group, summary, needs_subject=each.needs_subject))
        return sorted(
            listings, key=lambda each: (each.group == OUT_OF_GENRE, each.group, each.name)
        )

    # Characters

    def stats(self) -> Sequence[Stat]:
        return (*self.stat_letters.values(), *self.aptitudes.values())

    def sheet_fields(self, character: Adventurer | None) -> tuple[Field, ...]:
        return period_fields(character.sheet if character else OPENING)

    def create(self, character: Adventurer, values: Values) -> Edited:
        sheet = with_periods(character.sheet, values)
        if character.npc and "dp" in values and "periods" not in values:
            sheet = evolve(sheet, left={})  # a quick NPC's points are all spent
        elif "dp" not in values and "periods" in values and sheet.left and sheet.period == 1:
            sheet = evolve(sheet, acquired=sum(sheet.left.values()))
        character = evolve(character, sheet=sheet)
        unspent = self.unspent(character)
        return Edited(character, f"To spend: {unspent}." if unspent else "")

    def edit(self, character: Adventurer, values: Values) -> Adventurer:
        return evolve(character, sheet=with_periods(character.sheet, values))

    def validate(self, character: Adventurer) -> None:
        validate_periods(character)
        reckoning = Reckoning(self, character)
        for name, skill in character.sheet.skills.items():
            reckoning.definition(name)
            open_purchase = skill.purchases.get(character.sheet.period)
            least = open_purchase.gain if open_purchase else 0
            if not least <= skill.training <= MAX_TRAINING:
                raise Refused(
                    f"{character.name}'s Training in {name} must be from {least} to {MAX_TRAINING}."
                )
            if not 0 <= skill.importance <= MAX_IMPORTANCE:
                raise Refused(f"The importance of {name} must be from 0 to {MAX_IMPORTANCE}.")

    # The sheet

    def rows(self, character: Adventurer) -> Sequence[SheetRow]:
        reckoning = Reckoning(self, character)
        rows = (self._row(reckoning, name) for name in character.sheet.skills)
        return sorted(rows, key=lambda row: (row.group, row.name.casefold()))

    def _row(self, reckoning: Reckoning, name: str) -> SheetRow:
        category, columns = reckoning.category(name), reckoning.columns(name)
        sv = total(columns.parts)
        cells = (
            category,
            reckoning.definition(name).stats,
            str(reckoning.difficulty(name)),
            *(str(total(column)) if column else "" for column in columns),
            str(sv),
        )
        subject = split_subject(name)[1]
        aliases = (subject,) if subject else ()
        return SheetRow(name, self.aptitudes[category].label, sv, cells, aliases)

    def explain(self, character: Adventurer, skill: str) -> Explanation:
        from domain.systems.prism.remarks import remarks  # a roll needs none of them

        reckoning = Reckoning(self, character)
        parts = reckoning.columns(skill).parts
        headline = f"SV {total(parts)}, Difficulty {reckoning.difficulty(skill)}"
        return Explanation(headline, parts, tuple(remarks(reckoning, skill)))

    # Checks

    def check(
        self, character: Adventurer, skill: str, flat: Sequence[Part], words: Sequence[str]
    ) -> Check:
        reckoning = Reckoning(self, character)
        held = reckoning.skill(skill)
        check = Check(
            label=skill,
            skill=skill,
            value=reckoning.sv(skill),
            modifiers=tuple(flat),
            untrained=not (held.training or held.quick),
            grows=skill in character.sheet.skills,
        )
        if abs(check.target) > TARGET_LIMIT:
            raise Refused(f"SV and modifiers come to at most {TARGET_LIMIT:,} either way.")
        return check

    @cached_property
    def _success_at(self) -> int:
        return self.options.number("success-at")

    def _judge(self, total: int) -> Result:
        margin = total - self._success_at + 1
        return Result(total, SUCCESS if margin > 0 else FAILURE, margin)

    def roll(self, target: int, dice: Dice) -> Result:
        return self._judge(roll_open_ended(dice) + target)

    def working(self, target: int, faces: Sequence[int], result: Result) -> str:
        added = f"{'−' if target < 0 else '+'} {abs(target)}"
        return f"{show_faces(faces)} {added} = {result.total} vs {self._success_at}".replace(
            "-", "−"
        )

    def results(self, target: int) -> Mapping[Result, Fraction]:
        """The dice have no end, so a stretch beyond their `REACH` counts as its likeliest end.

        The two narrowest successes always stand apart. That keeps each outcome's chance exact, and
        leaves any two targets some way to tie.
        """
        needed = self._success_at - target
        edges = sorted({*range(-REACH, REACH + 1), *range(needed, needed + 3)})
        return {
            self._judge(target + int(min(max(low, 0), beyond - 1))): chance
            for low, beyond in pairwise((-inf, *edges, inf))
            if (chance := between(low, beyond))
        }

    def margin_chance(self, target: int, low: float, high: float) -> float:
        level = self._success_at - target - 1  # the roll with a margin of 0
        return float(between(level + low, level + high + 1))

    def odds(self, target: int) -> dict[Outcome, Fraction]:
        """Every roll asks for these, so they are not summed from thousands of results."""
        chance = at_least(self._success_at - target)
        return {FAILURE: 1 - chance, SUCCESS: chance}

    # Development. A roll needs none of it, so its modules are loaded late.

    def procedures(self) -> Sequence[Procedure]:
        from domain.systems.prism.procedures import Procedures

        return Procedures(self).all()

    def unspent(self, character: Adventurer) -> str:
        sheet = character.sheet
        if not sheet.left:
            return ""
        waiting = [dp for _, dp in sorted(sheet.left.items())][1:]
        then = f", then {listed(waiting, 'and', most=3)}" if waiting else ""
        return f"{sheet.dp} DP in period {sheet.period}{then}"

    def offers(self, character: Adventurer, skill: str) -> Sequence[Offer]:
        from domain.systems.prism.training import Training

        return Training(Reckoning(self, character), skill).offers()

    def plans(self, character: Adventurer) -> Sequence[Plan]:
        from domain.systems.prism.plans import exact_plans

        return exact_plans(Reckoning(self, character))

    def advice(self, character: Adventurer) -> Sequence[str]:
        from domain.systems.prism.plans import everyday_gaps

        lacking = everyday_gaps(Reckoning(self, character))
        if not lacking or (character.npc and not character.sheet.left):
            return ()
        return (f"Most people have a few points in {listed(lacking, 'and', most=20)}.",)
