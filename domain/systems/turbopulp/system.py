"""TurboPulp's values and checks."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING

from attrs import evolve

from domain.arithmetic import Part, held_to, total
from domain.dice.source import D10, Dice, numbered
from domain.errors import Refused
from domain.fields import Field, Values
from domain.names import resolve
from domain.systems.protocol import System
from domain.systems.turbopulp.ranks import (
    ABYSMAL,
    ADVANCE_LIMIT,
    FAIR,
    LADDER,
    MYTHICAL,
    POOR,
    RANKS,
    SPECTACULAR,
    in_words,
    rank_name,
    rank_number,
    ranks_between,
)
from domain.systems.turbopulp.sheet import Hero, Sheet, with_ranks
from domain.systems.values import (
    CatalogKind,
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
from domain.text import counted, listed, name_key, signed

if TYPE_CHECKING:
    from domain.systems.turbopulp.procedures import Procedures

MISS = Outcome("miss", "✗", "bad", False)
INDECISIVE = Outcome("indecisive", "✓", "mixed", True)
VICTORY = Outcome("victory", "★", "great", True)

_GROUP = "Skills"
_NONE = "none"
_STARTING_RANKS = ranks_between(FAIR, SPECTACULAR)


class TurboPulp(System[Sheet]):
    title = "TurboPulp"
    blurb = "Six skills, ranked Poor to Spectacular. Roll 2d10 and count the dice at or under."
    sheet_type = Sheet
    #: By the number of dice that succeed.
    outcomes = (MISS, INDECISIVE, VICTORY)
    columns = (Column("Rank", numeric=False), Column("Rating", spare=1))
    value_name = "Rank"
    option_fields = (
        Field("peak", "Peak skill", "choice", "Great", choices=_STARTING_RANKS),
        Field("skill-modifier", "Skill modifier", "number", "0", -2, 2, aliases=("modifier",)),
    )
    catalog_kinds = (CatalogKind("skill", "skills", (Field("notes", "Notes"),)),)
    modifier_step = 1
    scale = None

    # The catalog

    @cached_property
    def skills(self) -> tuple[str, ...]:
        return tuple(self.catalog["skill"])

    def listings(self) -> Sequence[Listing]:
        entries = self.catalog["skill"]
        return [Listing(name, _GROUP, entry.get("notes", "")) for name, entry in entries.items()]

    def validate_catalog(self) -> None:
        if len(self.skills) not in (6, 7):
            raise Refused(
                f"TurboPulp has six skills or seven, not {len(self.skills)};"
                " to replace one, add and remove in turn."
            )

    # Characters

    def stats(self) -> Sequence[Stat]:
        return ()

    @property
    def spread(self) -> tuple[int, ...]:
        """The ranks above Poor that a new player character has, highest first."""
        return tuple(range(rank_number(self.options["peak"]), POOR, -1))

    def rank_field(self, character: Hero | None, skill: str) -> Field:
        rank = character.sheet.rank(skill) if character else POOR
        return Field(skill, skill, "choice", rank_name(rank), choices=RANKS, group=_GROUP)

    def sheet_fields(self, character: Hero | None) -> tuple[Field, ...]:
        ranks = tuple(self.rank_field(character, skill) for skill in self.skills)
        if character is None:
            return ranks
        sheet = character.sheet
        unplaced = ", ".join(map(rank_name, sheet.unplaced)) or _NONE
        counts = (
            Field("unplaced", "Starting ranks to place", default=unplaced),
            Field("advances", "Advances to take", "number", str(sheet.advances), 0, ADVANCE_LIMIT),
            Field("taken", "Advances taken", "number", str(sheet.taken), 0, ADVANCE_LIMIT),
        )
        fields = (*ranks, *(field._replace(group="Advances") for field in counts))
        return tuple(field._replace(gm_only=True) for field in fields)

    def narrowed(self, fields: Sequence[Field], so_far: Mapping[str, str]) -> Sequence[Field]:
        if so_far.get("npc") == "yes":
            return fields

        def still_open(skill: str) -> tuple[str, ...]:
            used = {name_key(so_far.get(other, "")) for other in self.skills if other != skill}
            free = (name for name in map(rank_name, self.spread) if name_key(name) not in used)
            return (*free, rank_name(POOR))

        return [
            field._replace(choices=still_open(field.key)) if field.key in self.skills else field
            for field in fields
        ]

    def rolled_fields(self, dice: Dice) -> dict[str, str]:
        rolled, left = dict.fromkeys(self.skills, rank_name(POOR)), list(self.skills)
        for rank in self.spread:
            rolled[left.pop(dice.roll(numbered(len(left))) - 1)] = rank_name(rank)
        return rolled

    def create(self, character: Hero, values: Values) -> Edited:
        ranks = self._ranks_in(values)
        raised = {skill: rank for skill, rank in ranks.items() if rank != POOR}
        if not character.npc:
            self._require_spread(raised)
            character = evolve(character, sheet=Sheet(unplaced=self.spread))
        character = with_ranks(character, ranks)
        best_first = sorted(raised, key=lambda skill: -raised[skill])
        held = ", ".join(f"{skill} {values[skill]}" for skill in best_first)
        text = f"{held}; any other skill is Poor." if held else "Every skill is Poor."
        if character.sheet.unplaced:
            text += f" Still to place, with train: {in_words(character.sheet.unplaced)}."
        return Edited(character, text)

    def _ranks_in(self, values: Values) -> dict[str, int]:
        return {skill: rank_number(values[skill]) for skill in self.skills}

    def _require_spread(self, ranks: Mapping[str, int]) -> None:
        for rank in ranks.values():
            holders = [skill for skill in ranks if ranks[skill] == rank]
            if len(holders) > self.spread.count(rank):
                spread = listed((f"one {rank_name(each)}" for each in self.spread), "and")
                raise Refused(
                    f"{listed(holders, 'and')} cannot {'each ' * (len(holders) > 1)}start at"
                    f" {rank_name(rank)}: a new player character has {spread}, and the rest Poor."
                )

    def edit(self, character: Hero, values: Values) -> Hero:
        sheet = with_ranks(character, self._ranks_in(values)).sheet
        if "unplaced" in values:
            names = (name for name in values.items("unplaced") if name.lower() != _NONE)
            ranks = {rank_number(resolve(name, _STARTING_RANKS, "starting rank")) for name in names}
            sheet = evolve(sheet, unplaced=tuple(sorted(ranks, reverse=True)))
        sheet = evolve(sheet, advances=values.number("advances"), taken=values.number("taken"))
        return evolve(character, sheet=sheet)

    def validate(self, character: Hero) -> None:
        name, sheet = character.name, character.sheet
        if not all(0 <= count <= ADVANCE_LIMIT for count in (sheet.advances, sheet.taken)):
            raise Refused(f"{name}'s advances, to take and taken, are from 0 to {ADVANCE_LIMIT}.")
        if not all(FAIR <= rank <= SPECTACULAR for rank in sheet.unplaced):
            raise Refused(f"{name}'s starting ranks are from Fair to Spectacular.")
        lowest, highest = (ABYSMAL, MYTHICAL) if character.npc else (POOR, SPECTACULAR)
        for skill, rank in sheet.ranks.items():
            if skill not in self.skills:
                raise Refused(f"{name} has a rank in {skill}; set it to Poor before removing it.")
            if not lowest <= rank <= highest:
                raise Refused(
                    f"{name}'s {skill} must be from {rank_name(lowest)} to {rank_name(highest)};"
                    " a player character passes Poor or Spectacular only through modifiers."
                )

    # The sheet

    def show_value(self, value: int) -> str:
        return rank_name(value) if ABYSMAL <= value <= MYTHICAL else str(value)

    def _modifiers(self, rank: int, flat: Sequence[Part] = ()) -> tuple[Part, ...]:
        shift = self.options.number("skill-modifier")
        parts = (*([Part("skill modifier", shift)] if shift else ()), *flat)
        return parts + held_to(rank + total(parts), ABYSMAL, MYTHICAL)

    def rating(self, rank: int) -> int:
        """What a rank rolls against in this campaign, with no other modifier."""
        return rank + total(self._modifiers(rank))

    def rows(self, character: Hero) -> Sequence[SheetRow]:
        ranks = ((skill, character.sheet.rank(skill)) for skill in self.skills)
        return [
            SheetRow(skill, _GROUP, rank, (rank_name(rank), str(self.rating(rank))))
            for skill, rank in ranks
        ]

    def explain(self, character: Hero, skill: str) -> Explanation:
        rank = character.sheet.rank(skill)
        name = rank_name(rank)
        remarks = [LADDER[name]]
        if shift := self.options.number("skill-modifier"):
            remarks.append(f"The skill modifier, {signed(shift)}, makes it {self.rating(rank)}.")
        if notes := self.catalog["skill"].get(skill, {}).get("notes"):
            remarks.append(f"{notes.rstrip('.')}.")
        return Explanation(f"{name}, rank {rank}", (Part(name, rank),), tuple(remarks))

    # Checks

    def check(
        self, character: Hero, skill: str, flat: Sequence[Part], words: Sequence[str]
    ) -> Check:
        if skill not in self.skills:
            raise Refused(f"{skill} is not in the catalog.")
        rank = character.sheet.rank(skill)
        return Check(skill, skill, rank, self._modifiers(rank, flat))

    def roll(self, target: int, dice: Dice) -> Result:
        return self._judge(target, (dice.roll(D10), dice.roll(D10)))

    def results(self, target: int) -> Mapping[Result, Fraction]:
        ways = Counter(self._judge(target, faces) for faces in product(D10.faces, repeat=2))
        return {result: Fraction(count, ways.total()) for result, count in ways.items()}

    def _judge(self, target: int, faces: Sequence[int]) -> Result:
        hits = sum(face <= target for face in faces)
        # The lower die decides between a miss and a success, so the margin is measured from it.
        return Result(hits, self.outcomes[hits], target - min(faces) + 1)

    # Development

    @cached_property
    def _procedures(self) -> "Procedures":
        from domain.systems.turbopulp.procedures import Procedures  # a roll needs none of them

        return Procedures(self)

    def procedures(self) -> Sequence[Procedure]:
        return self._procedures.all()

    def lowest_rank(self, character: Hero) -> int:
        return min(map(character.sheet.rank, self.skills))

    def to_place(self, character: Hero) -> tuple[int, ...]:
        """The starting ranks that are left and would still raise a skill."""
        lowest = self.lowest_rank(character)
        return tuple(rank for rank in character.sheet.unplaced if rank > lowest)

    def unspent(self, character: Hero) -> str:
        ranks, advances = in_words(self.to_place(character)), character.sheet.advances
        parts = (ranks and f"{ranks} to place", counted(advances, "advance") if advances else "")
        return ", ".join(filter(None, parts))

    def offers(self, character: Hero, skill: str) -> Sequence[Offer]:
        return self._procedures.offers(character, skill) if skill in self.skills else ()

    def advice(self, character: Hero) -> Sequence[str]:
        return self._procedures.advice(character)
