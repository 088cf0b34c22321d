"""How any action is carried out: checked, applied to a draft, and logged with what it changed."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

from domain.campaign import Campaign
from domain.changes import changes_between
from domain.character import Character
from domain.dice.source import Dice, RandomDice, Tray, TypedDice
from domain.entry import Audience, Entry, Growth, Kind, Roll
from domain.errors import Refused
from domain.fields import Values
from domain.log import Log
from domain.text import listed
from domain.view import View


class State(NamedTuple):
    campaign: Campaign
    log: Log


class Action(Protocol):
    def apply(self, draft: "Draft") -> None:
        """Change `draft.campaign` and log it, or raise `Refused`."""


def perform(
    state: State, action: Action, member: str, now: int, dice: Dice | None = None
) -> tuple[State, list[Entry]]:
    """The state after `member` takes `action`, and the entries that it adds to the log."""
    draft = Draft(state, member, now, dice or RandomDice())
    action.apply(draft)
    return State(draft.campaign, state.log.extended(draft.entries)), draft.entries


class Draft:
    """A campaign in the middle of one action. A refusal throws the draft away."""

    def __init__(self, state: State, member: str, now: int, dice: Dice) -> None:
        self.campaign = self._logged = state.campaign
        #: The log as it was before this action.
        self.history = state.log
        self.seat = state.campaign.seat(member)
        self.now = now
        self.dice = dice
        self.entries: list[Entry] = []

    @property
    def next_number(self) -> int:
        return self.history.last + len(self.entries) + 1

    @property
    def view(self) -> View:
        """What the acting member sees. A refusal may speak only of this."""
        return View(self.campaign, self.history, self.seat)

    def require_gm(self, deed: str) -> None:
        if not self.seat.is_gm:
            raise Refused(f"Only the GM can {deed}.")

    def require_player(self, deed: str) -> None:
        if self.seat.role == "spectator":
            raise Refused(f"A spectator cannot {deed}.")

    def require_allowed(self, values: Values) -> None:
        if reserved := [key for key in values.given if values.fields[key].gm_only]:
            self.require_gm(f"set {listed(reserved, 'and')}")

    def own(self, character_id: int, *, deleted: bool = False) -> Character:
        """A character whom the member may act for."""
        character = self.campaign.characters.get(character_id)
        # One message for the hidden, the missing and the not-yours, so that none gives itself away.
        if not self.seat.is_gm and not (
            character and self.seat.controls(character) and not character.deleted
        ):
            raise Refused("That is not your character.")
        if character is None or (character.deleted and not deleted):
            raise Refused("That character has been deleted.")
        return character

    def put(self, character: Character) -> None:
        self.campaign = self.campaign.with_character(character)

    def throw(self, faces: str | None) -> "Throw":
        """Dice for one roll: real ones where `faces` were typed."""
        if faces is None:
            return Throw(self.dice)
        if not self.seat.is_gm and not self.campaign.ruleset.table.flag("typed-dice"):
            raise Refused("The GM has turned typed dice off for remote players.")
        return Throw(TypedDice(faces))

    def log(
        self,
        kind: Kind,
        text: str = "",
        *,
        character: Character | None = None,
        audience: Audience | None = None,
        note: str = "",
        roll: Roll | None = None,
        growth: Growth | None = None,
        refers: Iterable[int] = (),
    ) -> Entry:
        """Log all that has changed since the last entry. News of an NPC is the GM's by default."""
        npc = bool(character and character.npc)
        entry = Entry(
            number=self.next_number,
            kind=kind,
            time=self.now,
            text=text,
            by=self.seat.member,
            character=character.id if character else 0,
            name=character.name if character else "",
            npc=npc,
            note=note,
            audience=audience or ("gm" if npc else "public"),
            night=self.campaign.night or self._logged.night,
            follows=self.entries[0].number if self.entries else 0,
            roll=roll,
            growth=growth,
            refers=tuple(refers),
            changes=tuple(changes_between(self._logged, self.campaign)),
        )
        self._logged = self.campaign
        self.entries.append(entry)
        return entry


class Throw(Tray):
    """The dice of one roll, generated or typed."""

    def __init__(self, source: Dice) -> None:
        super().__init__(source)
        self._typed = source if isinstance(source, TypedDice) else None

    def finish(self) -> Roll:
        """The faces that fell, once it is sure that none typed was left over."""
        if self._typed:
            self._typed.finish()
        return Roll(tuple(self.faces), tuple(self.dice), typed=self._typed is not None)
