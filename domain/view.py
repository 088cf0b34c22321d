"""The one filter between a campaign and anyone who looks at it.

Screens, commands, completion, statistics and exports all read a `View` and nothing else, so what
is not in it cannot leak.
"""

from collections.abc import Iterator, Sequence
from itertools import chain

from attrs import evolve

from domain.campaign import Campaign
from domain.character import Character
from domain.entry import Entry, Roll
from domain.log import Log
from domain.members import Member, Seat
from domain.names import Named, resolve
from domain.scene import Scene, Turn


class View:
    def __init__(self, campaign: Campaign, log: Log, seat: Seat) -> None:
        self.seat = seat
        self.campaign = campaign if seat.is_gm else _public_campaign(campaign)
        self.rules = campaign.rules
        self._log = log
        self._scene = campaign.scene

    @property
    def last(self) -> int:
        """The number of the latest entry, whether or not this seat sees it."""
        return self._log.last

    @property
    def characters(self) -> list[Character]:
        """Everyone this seat knows of who has not been deleted."""
        return [each for each in self.campaign.characters.values() if not each.deleted]

    @property
    def turns_to_come(self) -> list[Character]:
        """The order from the present turn round, even where that turn is of someone unseen."""
        ids, known = [turn.character for turn in self._scene.order], self.campaign.characters
        present = ids.index(self._scene.turn) if ids else 0
        coming = (known[id] for id in (*ids[present:], *ids[:present]) if id in known)
        return [each for each in coming if each.active]

    def has_sheet(self, character: Character) -> bool:
        """False where this seat knows only the name."""
        return self.seat.is_gm or not character.npc

    def character_named(self, text: str, among: Sequence[Character] | None = None) -> Character:
        by_name = {each.name: each for each in (self.characters if among is None else among)}
        return by_name[resolve(text, map(character_names, by_name.values()), "character")]

    def entry(self, number: int) -> Entry | None:
        if not 1 <= number <= self.last:
            return None
        entry = self._log.entry(number)
        return entry if self.seat.is_gm else self._filtered(entry)

    def chunks(
        self, first: int = 1, last: int | None = None, *, backward: bool = False
    ) -> Iterator[Sequence[Entry]]:
        """The visible entries a page at a time, so that long work can pause between pages."""
        for chunk in self._log.chunks(first, last, backward=backward):
            yield chunk if self.seat.is_gm else list(filter(None, map(self._filtered, chunk)))

    def entries(
        self, first: int = 1, last: int | None = None, *, backward: bool = False
    ) -> Iterator[Entry]:
        """Filtered one at a time, for most callers want only the first few."""
        entries = chain.from_iterable(self._log.chunks(first, last, backward=backward))
        return entries if self.seat.is_gm else filter(None, map(self._filtered, entries))

    @property
    def undone(self) -> frozenset[int]:
        """The numbers of the undone entries, for loops too long to ask about each."""
        return self._log.marks.undone

    def carries_on_from(self, earlier: "View") -> bool:
        """Whether this is the same log, perhaps grown longer, rather than a restored one."""
        last = earlier.last
        return last <= self.last and (not last or self._log.entry(last) == earlier._log.entry(last))

    def changes_who_sees(self, entry: Entry) -> bool:
        """Whether it is a reveal, or the undoing of one, so that earlier entries come or go."""
        undoes = entry.kind == "undo" and self._log.entry(entry.refers[0]).kind == "reveal"
        return undoes or entry.kind == "reveal"

    def is_undone(self, entry: Entry) -> bool:
        return entry.number in self.undone

    def is_hidden(self, entry: Entry) -> bool:
        """Whether the table at large is kept from this entry."""
        return entry.audience != "public" and not self._log.marks.is_revealed(entry.number)

    def rolls_of(self, character: Character, within: int | None = None) -> Iterator[Entry]:
        """The character's rolls that stand, newest first; `within` that many entries of the end."""
        first = character.id if within is None else max(character.id, self.last - within)
        latest = self._log.marks.last_rolls.get(character.id, 0)
        for chunk in self._log.chunks(first, latest, backward=True):
            for entry in chunk:
                if entry.character == character.id and entry.kind == "roll":
                    seen = entry if self.seat.is_gm else self._filtered(entry)
                    if seen and not self.is_undone(seen):
                        yield seen

    def _filtered(self, entry: Entry) -> Entry | None:
        if entry.audience != "public" and self.is_hidden(entry):
            own = bool(entry.by) and self.seat.made(entry)
            if not own or entry.audience == "gm":
                return None
            if entry.audience == "blind":
                return _without_result(entry)
        if entry.kind in ("reveal", "growth") and self.is_undone(entry):
            # The roll is hidden again, and these would go on telling of it.
            if entry.kind == "growth":
                return None
            return evolve(entry, text="reveals a roll.", changes=())
        if entry.npc:
            return _with_roll(entry, entry.roll and _without_target(entry.roll))
        return evolve(entry, changes=()) if entry.changes else entry


def character_names(character: Character) -> Named:
    """A character answers to any later part of their name too: Voss, for Mara Voss."""
    words = character.name.split()
    tails = (" ".join(words[start:]) for start in range(1, len(words)))
    return Named(character.name, tuple(tail for tail in tails if not tail[0].isdigit()), near=True)


def _without_result(entry: Entry) -> Entry:
    roll = entry.roll and Roll(
        skill=entry.roll.skill, expression=entry.roll.expression, words=entry.roll.words
    )
    return _with_roll(entry, roll)


def _with_roll(entry: Entry, roll: Roll | None) -> Entry:
    """The entry with less of its roll, and nothing of what came of it."""
    return Entry(
        number=entry.number,
        kind=entry.kind,
        time=entry.time,
        text=entry.text,
        by=entry.by,
        character=entry.character,
        name=entry.name,
        npc=entry.npc,
        note=entry.note,
        audience=entry.audience,
        night=entry.night,
        follows=entry.follows,
        roll=roll,
        refers=entry.refers,
    )


def _without_target(roll: Roll) -> Roll:
    """What the table sees of an NPC's check: the dice and how it went."""
    if not roll.skill:
        return roll
    return Roll(
        faces=roll.faces,
        dice=roll.dice,
        working=", ".join(map(str, roll.faces)),
        typed=roll.typed,
        skill=roll.skill,
        outcome=roll.outcome,
        success=roll.success,
    )


def _public_campaign(campaign: Campaign) -> Campaign:
    """Built from what is allowed, so that a field added later is hidden until it is listed."""
    blank = campaign.rules.sheet_type()
    characters = {
        each.id: _name_only(each, blank) if each.npc else _without_gm_notes(each)
        for each in campaign.characters.values()
        if not (each.deleted or each.is_hidden)
    }
    members = {
        name: Member(each.role, tuple(id for id in each.characters if id in characters))
        for name, each in campaign.members.items()
    }
    return Campaign(
        name=campaign.name,
        ruleset=campaign.ruleset,
        characters=characters,
        members=members,
        scene=_public_scene(campaign.scene, characters),
        nights=campaign.nights,
        macros=campaign.macros,
    )


def _name_only(npc: Character, blank: object) -> Character:
    return Character(npc.id, npc.name, blank, npc=True, shown=True, retired=npc.retired)


def _without_gm_notes(character: Character) -> Character:
    return evolve(character, gm_notes="") if character.gm_notes else character


def _public_scene(scene: Scene, known: dict[int, Character]) -> Scene:
    order = tuple(
        Turn(turn.character) if known[turn.character].npc else turn
        for turn in scene.order
        if turn.character in known
    )
    call = scene.call and evolve(
        scene.call,
        characters=tuple(id for id in scene.call.characters if id in known),
        answers={id: number for id, number in scene.call.answers.items() if id in known},
    )
    return Scene(
        conditions=scene.conditions,
        order=order,
        round=scene.round if order else 0,
        turn=scene.turn if scene.turn in known else 0,
        call=call if call and call.characters else None,
    )
