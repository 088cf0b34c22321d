"""`macro` and `again`."""

from collections.abc import Sequence

from domain.actions.macros import CAMPAIGN, RemoveMacro, RollAgain, SetMacro
from domain.character import Character
from domain.errors import Refused
from domain.macros import expanded
from domain.view import View
from tui.commands.groups import leading_groups, read_entrant
from tui.commands.rolls import audience_of
from tui.commands.subjects import only_character, require_sheet, take_modifiers
from tui.commands.values import Reply, Request, logged
from tui.render.lines import line, table
from tui.session import Session


def macro(request: Request) -> Reply:
    session, view = request.session, request.session.view
    head, equals, roll = " ".join(request.words).partition("=")
    if not (equals or "remove" in request.flags):
        return _listed(view, [only_character(session, request.words)] if head else view.characters)
    if not head.split() or bool(roll.split()) == ("remove" in request.flags):
        raise request.misuse("Give one word, and then either `= ROLL` or --remove.")
    *who, name = head.split()
    owner = _owner(session, who)
    id = owner.id if owner else CAMPAIGN
    if not roll:
        return logged(session, session.do(RemoveMacro(id, name)))
    words = expanded(view.campaign, owner, roll.split()) or roll.split()
    try:
        wanted = read_entrant(view, [owner] if owner else view.campaign.party, " ".join(words))
    except Refused:
        if any(leading_groups(view, words)):
            raise Refused(
                "A macro holds a roll, not who makes it. Write `macro NAME WORD = ROLL`."
            ) from None
        raise
    action = SetMacro(id, name, wanted.skill, wanted.modifiers, wanted.dice)
    return logged(session, session.do(action))


def _owner(session: Session, words: Sequence[str]) -> Character | None:
    """With no name, the GM's macro is the campaign's and a player's is their character's."""
    if not words and (session.is_local or session.view.seat.is_gm):
        return None
    character = only_character(session, words)
    require_sheet(session.view, character)
    return character


def _listed(view: View, characters: Sequence[Character]) -> Reply:
    holders = [("", view.campaign.macros), *((each.name, each.macros) for each in characters)]
    macros = [(who, name, roll) for who, held in holders for name, roll in held.items()]
    rows = [
        [line(who or "Campaign", "dim"), line(name, "bold"), line(roll)]
        for who, name, roll in macros
    ]
    records = ({"character": who or None, "name": name, "roll": roll} for who, name, roll in macros)
    return Reply(table(rows) or [line("No macros. Try `macro fireball = 8d6`.", "dim")], records)


def again(request: Request) -> Reply:
    session, flags = request.session, request.flags
    name, modifiers = take_modifiers(session.view.rules, request.words)
    character = session.view.character_named(name).id if name else 0
    audience = audience_of(request) if flags.keys() & {"secret", "blind"} else None
    action = RollAgain(character, modifiers, flags.get("dice"), flags.get("note", ""), audience)
    return logged(session, session.do(action))
