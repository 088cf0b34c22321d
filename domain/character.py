"""A character: what every game shares, around a sheet that is the game's own."""

from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from attrs import Factory, field

from domain.frozen import frozen

if TYPE_CHECKING:
    from typing_extensions import TypeVar

    SheetT = TypeVar("SheetT", default=Any)
else:  # only the type checker needs the default, and typing_extensions is slow to load
    from typing import TypeVar

    SheetT = TypeVar("SheetT")

#: Marks a number, or a table of numbers, that actions add to, so that undo can subtract one change
#: from among later ones. Zero must be its default, and a table leaves its zeros out.
COUNTER = {"counter": True}


@frozen
class Progress:
    """What use has brought, by skill. It stays apart from bought training, and outlasts a rule."""

    earned: dict[str, int] = field(factory=dict, metadata=COUNTER)
    pips: dict[str, int] = field(factory=dict, metadata=COUNTER)
    #: How many checks of each skill the open `trends` window holds.
    window: dict[str, int] = field(factory=dict, metadata=COUNTER)
    #: The latest influences, and the part of a point not yet earned, in billionths of a point.
    influences: dict[str, tuple[int, ...]] = Factory(dict)
    carried: dict[str, int] = Factory(dict)


@frozen
class Tracker:
    """A named counter, such as hit points or arrows."""

    value: int = field(default=0, metadata=COUNTER)
    maximum: int | None = None


class Condition(NamedTuple):
    """A standing modifier, on the named skills or, with none named, on all."""

    amount: int
    skills: tuple[str, ...] = ()


@frozen
class Character(Generic[SheetT]):
    #: The number of the log entry that made the character, so it is never used twice.
    id: int
    name: str
    sheet: SheetT
    stats: dict[str, int] = Factory(dict)
    progress: Progress = Progress()
    npc: bool = False
    #: Whether the players know this NPC's name.
    shown: bool = False
    retired: bool = False
    deleted: bool = False
    player: str = ""
    notes: str = ""
    gm_notes: str = ""
    trackers: dict[str, Tracker] = Factory(dict)
    conditions: dict[str, Condition] = Factory(dict)
    macros: dict[str, str] = Factory(dict)

    @property
    def active(self) -> bool:
        return not (self.retired or self.deleted)

    @property
    def is_hidden(self) -> bool:
        """Whether the players have yet to learn of them."""
        return self.npc and not self.shown
