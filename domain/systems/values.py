"""The typed values in which a system describes itself to screens and commands."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from domain.arithmetic import Part, total
from domain.character import Character
from domain.dice.source import Dice
from domain.fields import Field, Values

#: Kind of entry ("skill", "stat"…) → name → field → value, in the spelling that users type.
Catalog = dict[str, dict[str, dict[str, str]]]

Tone = Literal["great", "good", "mixed", "bad", "awful"]


class Outcome(NamedTuple):
    name: str
    sign: str
    tone: Tone
    success: bool


class Result(NamedTuple):
    """How a check went. The narrowest success has margin 1, the narrowest failure 0."""

    total: int
    outcome: Outcome
    margin: int


class Check(NamedTuple):
    """A roll about to be made."""

    #: As it is shown and logged, and as it can be typed again: `Sword: Sabre`.
    label: str
    #: The skill or stat behind it: `Sword`.
    skill: str
    value: int
    modifiers: tuple[Part, ...] = ()
    untrained: bool = False
    #: Whether use can improve it; not so for a stat or a skill that is not on the sheet.
    grows: bool = True

    @property
    def target(self) -> int:
        return self.value + total(self.modifiers)


class Stat(NamedTuple):
    key: str
    label: str
    low: int
    high: int
    average: int
    #: The expression that rolls it.
    dice: str
    group: str = "Stats"


class Column(NamedTuple):
    title: str
    numeric: bool = True
    #: Where the screen is narrow, the columns with the highest number are the first to go.
    spare: int = 0


class SheetRow(NamedTuple):
    #: What `check` and `explain` are given.
    name: str
    group: str
    value: int
    #: One for each of the system's columns.
    cells: tuple[str, ...]
    aliases: tuple[str, ...] = ()
    #: A row within another, such as a specialization: the skill it belongs to, how deep it lies,
    #: and its short name.
    within: str = ""
    depth: int = 0
    label: str = ""


class Explanation(NamedTuple):
    """How a value is made. The parts add up to it."""

    headline: str
    parts: tuple[Part, ...]
    remarks: tuple[str, ...] = ()


class Listing(NamedTuple):
    """A skill of the catalog."""

    name: str
    group: str
    summary: str
    aliases: tuple[str, ...] = ()
    needs_subject: bool = False


class CatalogKind(NamedTuple):
    """A kind of entry that the GM can add and edit. Every entry also has a name."""

    id: str
    plural: str
    fields: tuple[Field, ...]


class Edited(NamedTuple):
    """A changed character, and the change in words that follow their name: `learns Sword…`."""

    character: Character
    text: str


class Procedure(NamedTuple):
    """Something the game lets one do to a sheet. It becomes a command, a form and a key."""

    #: Every system has `award` and `train`, and `learn`, `set` and `forget` where they mean
    #: something. Any other verb is the system's own.
    verb: str
    title: str
    #: `held`: a skill on the sheet. `any`: one from the catalog too. `none`: no skill.
    takes: Literal["held", "any", "none"]
    #: Both are given the character and the skill's full name. Words typed without a key go to the
    #: form's first field.
    form: Callable[[Character, str], tuple[Field, ...]]
    apply: Callable[[Character, str, Values, Dice], Edited]
    gm_only: bool = False
    #: Words after `rollbook`, for the help.
    example: str = ""


class Offer(NamedTuple):
    """A purchase that can be weighed first: the procedure and values that would make it."""

    skill: str
    label: str
    cost: str
    values: dict[str, str]
    effects: tuple[str, ...] = ()
    warning: str = ""
    #: False for one shown only for its price; the warning then says why.
    allowed: bool = True
    verb: str = "train"


class Plan(NamedTuple):
    """Purchases that belong together, such as a way to spend the last points exactly."""

    label: str
    offers: tuple[Offer, ...]
