"""Group and opposed checks: a roll for each character, and then a verdict that refers to them."""

from collections.abc import Sequence

from attrs import frozen

from domain.actions.draft import Draft
from domain.actions.rolls import RollCheck, RollDice
from domain.contests import (
    Entrant,
    able_entrants,
    check_of,
    group_verdict,
    opposed_verdict,
    require_opponents,
)
from domain.dice import notation, rolling
from domain.entry import Audience, Entry
from domain.text import clean_line, listed


@frozen
class GroupRoll:
    entrants: tuple[Entrant, ...]
    #: Real dice for all who roll, in their order.
    faces: str | None = None
    note: str = ""
    audience: Audience = "public"

    def apply(self, draft: Draft) -> None:
        draft.require_gm("roll for a group")
        characters = [draft.own(each.character) for each in self.entrants]
        able = able_entrants(draft.campaign, self.entrants)
        rolls = [
            roll_entrant(draft, entrant, faces, self.audience)
            for entrant, faces in with_faces(draft, able, self.faces)
        ]
        rolled = {each.character for each in able}
        unable = [each for each in characters if each.id not in rolled]
        # What an NPC cannot do is part of their sheet.
        if npcs := [each.name for each in unable if each.npc]:
            draft.log("scene", cannot_roll(npcs).strip(), audience="gm")
        text = group_verdict(rolls) + cannot_roll([each.name for each in unable if not each.npc])
        log_verdict(draft, text, rolls, self.audience, self.note)


@frozen
class OpposedCheck:
    first: Entrant
    second: Entrant
    #: Real dice: the first side's, then the second's.
    faces: str | None = None
    note: str = ""
    audience: Audience = "public"

    def apply(self, draft: Draft) -> None:
        draft.require_gm("roll an opposed check")
        require_opponents(self.first, self.second)
        sides = self.first, self.second
        for side in sides:
            draft.own(side.character)
        rolls = [
            roll_entrant(draft, entrant, faces, self.audience)
            for entrant, faces in with_faces(draft, sides, self.faces)
        ]
        text = opposed_verdict(draft.campaign.rules, *rolls)
        log_verdict(draft, text, rolls, self.audience, self.note)


def with_faces(
    draft: Draft, entrants: Sequence[Entrant], faces: str | None
) -> list[tuple[Entrant, str | None]]:
    """Deal out one list of typed faces, to each entrant as many as their roll takes."""
    if faces is None:
        return [(each, None) for each in entrants]
    throw = draft.throw(faces)
    dealt: list[tuple[Entrant, str | None]] = []
    for entrant in entrants:
        used = len(throw.faces)
        if entrant.dice:
            rolling.roll(notation.parse(entrant.dice), throw)
        else:
            draft.campaign.rules.roll(check_of(draft.campaign, entrant).target, throw)
        dealt.append((entrant, ",".join(map(str, throw.faces[used:]))))
    throw.finish()
    return dealt


def roll_entrant(draft: Draft, entrant: Entrant, faces: str | None, audience: Audience) -> Entry:
    character, skill, modifiers, dice = entrant
    if dice:
        RollDice(dice, character, faces, audience=audience).apply(draft)
    else:
        RollCheck(character, skill, modifiers, faces, audience=audience).apply(draft)
    return draft.entries[-1]


def cannot_roll(names: Sequence[str]) -> str:
    return f" {listed(names, 'and')} cannot roll it." if names else ""


def log_verdict(
    draft: Draft, text: str, rolls: Sequence[Entry], audience: Audience, note: str = ""
) -> None:
    numbers = [each.number for each in rolls]
    draft.log("scene", text, audience=audience, note=clean_line(note), refers=numbers)
