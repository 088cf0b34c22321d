"""The one protocol behind which every game stands. Nothing outside asks which is in play."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from math import fsum
from pathlib import Path
from typing import ClassVar, Generic

from domain.arithmetic import Part
from domain.character import Character, SheetT
from domain.dice.source import Dice
from domain.fields import Field, Values, stored_values
from domain.systems.values import (
    Catalog,
    CatalogKind,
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

#: What stands in the GM's catalog changes for a shipped entry that was taken out.
REMOVED = {"removed": "yes"}


class System(ABC, Generic[SheetT]):
    """A game, bound to one campaign's options and catalog. It never changes once made."""

    title: ClassVar[str]
    blurb: ClassVar[str]
    #: A frozen attrs class whose fields all have defaults.
    sheet_type: type[SheetT]
    #: From worst to best.
    outcomes: ClassVar[tuple[Outcome, ...]]
    columns: ClassVar[tuple[Column, ...]]
    #: What the game calls a skill's value.
    value_name: ClassVar[str]
    #: What a check's value comes to with its modifiers.
    target_name: ClassVar[str] = "Target"
    option_fields: ClassVar[tuple[Field, ...]] = ()
    #: Each kind's shipped entries are in `PLURAL.csv` beside the system's module.
    catalog_kinds: ClassVar[tuple[CatalogKind, ...]]
    #: Whether the shipped catalog is ours rather than the game's.
    house_values: ClassVar[bool] = False
    #: Keys that make `learn` define a skill of the character's own, under a new name.
    defining_keys: ClassVar[frozenset[str]] = frozenset()
    #: Whether a skill can take a subject, as in `Biology: Botany`.
    has_subjects: ClassVar[bool] = False
    #: The modifiers that it understands besides `+N` and `-N`: a pattern, and an example.
    modifier_pattern: ClassVar[str] = ""
    modifier_example: ClassVar[str] = ""
    #: The one of them that halves a value, where the game has that penalty.
    halving: ClassVar[str] = ""
    #: Where a stat is rolled only with one of them, those in common use.
    stat_modifiers: ClassVar[tuple[str, ...]] = ()
    #: What the + and - keys add to a roll.
    modifier_step: ClassVar[int] = 5
    #: The value that advancement takes for the top of the scale; None where ranks are too coarse.
    scale: ClassVar[int | None] = 100
    #: The value past which a skill cannot grow.
    ceiling: ClassVar[int | None] = None
    #: What `check` holds a target to, where it does.
    highest_target: ClassVar[int | None] = None
    own_advancement: ClassVar[str] = "none"
    #: The amount that the form for an award opens with.
    usual_award: ClassVar[int] = 1

    def __init__(self, options: Mapping[str, str], catalog_changes: Catalog) -> None:
        self.options = stored_values(self.option_fields, options)
        self._catalog_changes = catalog_changes
        self._sheets: dict[int, tuple[object, Sequence[SheetRow]]] = {}
        self._odds: dict[int, dict[Outcome, Fraction]] = {}

    # The catalog

    def data(self, name: str) -> list[dict[str, str]]:
        """The rows of one of the system's own CSV files."""
        import csv  # plain dice need no catalog

        folder = Path(sys.modules[type(self).__module__].__file__ or "").parent
        with (folder / f"{name}.csv").open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    @cached_property
    def shipped(self) -> Catalog:
        return {
            kind.id: {
                row.pop("name"): {key: text for key, text in row.items() if text}
                for row in self.data(kind.plural)
            }
            for kind in self.catalog_kinds
        }

    @cached_property
    def catalog(self) -> Catalog:
        """The shipped catalog with the GM's changes."""
        return {
            kind: {
                name: entry
                for name, entry in (entries | self._catalog_changes.get(kind, {})).items()
                if entry != REMOVED
            }
            for kind, entries in self.shipped.items()
        }

    def source(self, kind: str, name: str) -> str:
        """Whose values a catalog entry holds: the game's, our house values, or the GM's."""
        if name in self._catalog_changes.get(kind, {}):
            return "GM"
        return "house" if self.house_values else "game"

    @abstractmethod
    def listings(self) -> Sequence[Listing]:
        """The skills that can be learned in this campaign."""

    @abstractmethod
    def validate_catalog(self) -> None:
        """Refuse, by name, an entry that is malformed or points at nothing."""

    # Characters

    @abstractmethod
    def stats(self) -> Sequence[Stat]: ...

    def stat(self, character: Character[SheetT], key: str) -> int:
        """A stat added to the catalog after the character was made stands at its average."""
        if key in character.stats:
            return character.stats[key]
        return next(each.average for each in self.stats() if each.key == key)

    def rollable_stats(self) -> Sequence[Stat]:
        """The stats that `check` takes in place of a skill, by key."""
        return ()

    def sheet_fields(self, character: Character[SheetT] | None) -> tuple[Field, ...]:
        """What `add` (given None) and `set` take besides the stats."""
        return ()

    def narrowed(self, fields: Sequence[Field], so_far: Mapping[str, str]) -> Sequence[Field]:
        """A new character's fields, with only the choices still open after those made so far."""
        return fields

    def rolled_fields(self, dice: Dice) -> dict[str, str]:
        """Values for `sheet_fields` when a character is rolled up rather than typed in."""
        return {}

    @abstractmethod
    def create(self, character: Character[SheetT], values: Values) -> Edited:
        """Fill the blank sheet of a character who has their stats. The text may be empty."""

    @abstractmethod
    def edit(self, character: Character[SheetT], values: Values) -> Character[SheetT]:
        """Apply whichever of `sheet_fields` are given."""

    @abstractmethod
    def validate(self, character: Character[SheetT]) -> None:
        """Refuse a sheet that breaks the rules, as one might after an undo or a catalog change."""

    # The sheet

    @abstractmethod
    def rows(self, character: Character[SheetT]) -> Sequence[SheetRow]:
        """In the order shown, each group together."""

    def sheet(self, character: Character[SheetT]) -> Sequence[SheetRow]:
        """`rows`, kept until the character changes: every screen asks again at every roll."""
        inputs = (character.sheet, character.stats, character.progress.earned, character.npc)
        known = self._sheets.get(character.id)
        if known is None or known[0] != inputs:
            known = self._sheets[character.id] = inputs, self.rows(character)
        return known[1]

    @abstractmethod
    def explain(self, character: Character[SheetT], skill: str) -> Explanation: ...

    def show_value(self, value: int) -> str:
        return str(value)

    def is_commonplace(self, character: Character[SheetT], skill: str) -> bool:
        """Whether everyone is good at this skill of the sheet, so that it sets no one apart."""
        return False

    # Checks

    @property
    def penalty_example(self) -> str:
        """A flat modifier of a size that suits the game's scale."""
        return f"-{2 * self.modifier_step}"

    @abstractmethod
    def check(
        self, character: Character[SheetT], skill: str, flat: Sequence[Part], words: Sequence[str]
    ) -> Check:
        """`words` are the typed modifiers that match `modifier_pattern`, in lower case."""

    @abstractmethod
    def roll(self, target: int, dice: Dice) -> Result: ...

    def working(self, target: int, faces: Sequence[int], result: Result) -> str:
        return f"{', '.join(map(str, faces))} vs {target}"

    @abstractmethod
    def results(self, target: int) -> Mapping[Result, Fraction]:
        """Every way that `roll` can go, with its chance."""

    def margin_chance(self, target: int, low: float, high: float) -> float:
        """The chance of a margin from `low` to `high`. Either may be infinite."""
        ways = self.results(target).items()
        return fsum(chance for result, chance in ways if low <= result.margin <= high)

    def odds(self, target: int) -> dict[Outcome, Fraction]:
        if target not in self._odds:
            odds = dict.fromkeys(self.outcomes, Fraction())
            for result, chance in self.results(target).items():
                odds[result.outcome] += chance
            self._odds[target] = odds
        return self._odds[target]

    def chance(self, target: int) -> Fraction:
        return sum((each for way, each in self.odds(target).items() if way.success), Fraction())

    def outcome(self, name: str) -> Outcome:
        return next(each for each in self.outcomes if each.name == name)

    # Development

    @abstractmethod
    def procedures(self) -> Sequence[Procedure]: ...

    @abstractmethod
    def unspent(self, character: Character[SheetT]) -> str:
        """What there is to spend, such as `15 skill points`; empty when nothing."""

    @abstractmethod
    def offers(self, character: Character[SheetT], skill: str) -> Sequence[Offer]:
        """What could be bought for a skill, whether or not it is on the sheet yet."""

    def plans(self, character: Character[SheetT]) -> Sequence[Plan]:
        return ()

    def advice(self, character: Character[SheetT]) -> Sequence[str]:
        return ()

    def before_gain(self, character: Character[SheetT], skill: str) -> Character[SheetT]:
        """Called as use is about to improve a skill."""
        return character
