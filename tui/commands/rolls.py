"""`roll`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from domain.actions.draft import Action, Throw
from domain.actions.rolls import RollCheck, RollDice, roll_expression
from domain.dice.source import RandomDice, TypedDice
from domain.dice.spotting import starts_like_dice
from domain.entry import Audience
from domain.errors import Refused
from domain.records import roll_record
from tui.commands.macro_words import without_macro
from tui.commands.subjects import DiceRoll, SkillRoll, read_roll
from tui.commands.values import Reply, Request, logged
from tui.render.entries import dice_cells
from tui.render.lines import joined, line
from tui.session import NoCampaign, Session

if TYPE_CHECKING:
    from tui.commands.contests import Contest


def audience_of(request: Request) -> Audience:
    if "secret" in request.flags and "blind" in request.flags:
        raise Refused("A roll is --secret or --blind, not both.")
    if "secret" in request.flags:
        return "secret"
    return "blind" if "blind" in request.flags else "public"


def read_any_roll(session: Session, words: Sequence[str]) -> "SkillRoll | DiceRoll | Contest":
    """One character's roll, a macro, a group's roll, or two sides with `vs` between them."""
    versus = next((at for at, word in enumerate(words) if word.lower() in ("vs", "vs.")), None)
    # After dice, `vs` only begins a note.
    if versus is not None and not any(map(starts_like_dice, words[:versus])):
        from tui.commands.contests import read_opposed

        return read_opposed(session, words[:versus], words[versus + 1 :])
    try:
        return read_roll(session, without_macro(session, words))
    except NoCampaign:
        raise
    except Refused:
        from tui.commands.contests import read_group

        if group := words and read_group(session, words):
            return group
        raise


def roll(request: Request) -> Reply:
    session, audience = request.session, audience_of(request)
    faces, note = request.flags.get("dice"), request.flags.get("note", "")
    try:
        wanted = read_any_roll(session, request.words)
    except NoCampaign:
        if not starts_like_dice(" ".join(request.words)):
            raise
        return _unlogged(" ".join(request.words), faces, note)
    action: Action
    if isinstance(wanted, DiceRoll):
        character = wanted.character.id if wanted.character else 0
        action = RollDice(wanted.expression, character, faces, note, audience)
    elif isinstance(wanted, SkillRoll):
        action = RollCheck(
            wanted.character.id, wanted.skill, wanted.modifiers, faces, note, audience
        )
    else:
        action = wanted.action(faces, note, audience)
    return logged(session, session.do(action))


def _unlogged(expression: str, faces: str | None, note: str) -> Reply:
    throw = Throw(RandomDice() if faces is None else TypedDice(faces))
    rolled, note = roll_expression(expression, throw, note)
    result = joined([line(rolled.expression), *dice_cells(rolled), line(note, "italic")], style="")
    warning = line("Not logged: there is no campaign yet. `rollbook new` makes one.", "dim")
    record = {"id": None, "logged": False, "note": note, **roll_record(rolled)}
    return Reply([result, warning], [record])
