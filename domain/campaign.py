"""A campaign as it stands now. How it came to be so is in the log."""

from functools import cached_property
from typing import TYPE_CHECKING, Generic, NamedTuple

from attrs import Factory, evolve

from domain.character import Character, SheetT
from domain.errors import Refused
from domain.fields import Field, Values, stored_values
from domain.frozen import frozen
from domain.members import HOST, Member, Seat
from domain.scene import Scene
from domain.systems.protocol import System
from domain.systems.registry import system_type
from domain.systems.values import Catalog

if TYPE_CHECKING:
    from domain.advancement.protocol import Rule

TABLE_OPTIONS = (
    Field("typed-dice", "Remote players may type real dice", "flag", "yes", group="Table"),
    Field("own-characters", "Players may make characters", "flag", "no", group="Table"),
)


@frozen
class Ruleset:
    """The game as this table plays it."""

    system: str
    advancement: str
    options: dict[str, str] = Factory(dict)
    #: The GM's changes to the catalog that the system ships.
    catalog: Catalog = Factory(dict)

    @cached_property
    def rules(self) -> System:
        return system_type(self.system)(self.options, self.catalog)

    @cached_property
    def growth_rule(self) -> "Rule | None":
        """How skills grow with use, if they do."""
        if self.advancement in ("none", self.rules.own_advancement):
            return None
        from domain.advancement.registry import rule_for  # most rolls need none of it

        return rule_for(self.advancement, self.options, self.rules)

    @property
    def table(self) -> Values:
        return stored_values(TABLE_OPTIONS, self.options)


class Night(NamedTuple):
    """A game night: the log entries that began and ended it. `last` is 0 while it goes on."""

    title: str
    first: int
    last: int = 0


class Attempt(NamedTuple):
    """As much of a check as growth depends on."""

    character: int
    skill: str
    success: bool
    margin: int


@frozen
class Campaign(Generic[SheetT]):
    name: str
    ruleset: Ruleset
    characters: dict[int, Character[SheetT]] = Factory(dict)
    members: dict[str, Member] = Factory(dict)
    scene: Scene = Scene()
    macros: dict[str, str] = Factory(dict)
    #: Numbered from 1.
    nights: dict[int, Night] = Factory(dict)
    #: Hidden checks, by log entry, whose growth would give their result away.
    waiting: dict[int, Attempt] = Factory(dict)

    @property
    def rules(self) -> System:
        return self.ruleset.rules

    @property
    def night(self) -> int:
        """The number of the game night under way, or 0."""
        latest = max(self.nights, default=0)
        return latest if latest and not self.nights[latest].last else 0

    @property
    def party(self) -> list[Character[SheetT]]:
        return [each for each in self.characters.values() if each.active and not each.npc]

    def with_character(self, character: Character[SheetT]) -> "Campaign[SheetT]":
        return evolve(self, characters={**self.characters, character.id: character})

    def seat(self, member: str) -> Seat:
        """Looked up at each use, so that a new role or a revocation holds at once."""
        if not member:
            return HOST
        if member not in self.members:
            raise Refused("You are no longer a member of this campaign.")
        seated = self.members[member]
        return Seat(member, seated.role, seated.characters, seated.since)
