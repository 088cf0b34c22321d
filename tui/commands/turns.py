"""`turns` and `next`."""

from collections.abc import Sequence

from domain.actions.batch import Batch
from domain.actions.draft import Action
from domain.actions.turns import EndTurns, JoinTurns, LeaveTurns, NextTurn, StartTurns
from domain.contests import Entrant
from domain.dice import notation
from domain.errors import Refused
from domain.records import Record
from domain.text import excerpt
from domain.turns import acting, in_order
from domain.view import View
from tui.commands.groups import entrants_for, leading_groups, only_group, read_entrants
from tui.commands.values import Reply, Request, logged
from tui.render.lines import line
from tui.render.scene import order_line, order_lines
from tui.session import Session


def turns(request: Request) -> Reply:
    view, words, faces = request.session.view, request.words, request.flags.get("dice")
    if not words:
        nothing = line("There is no turn order. Try `turns SKILL` or `turns 1d10`.", "dim")
        return Reply(order_lines(view) or [nothing], [_order_record(view)])
    verb, rest = words[0].lower(), words[1:]
    if verb == "drop" or (verb in ("end", "next") and not rest):
        request.refuse_flags("dice", only="a roll for the order")
    action: Action
    if verb == "add":
        action = JoinTurns(_without_notes(_latecomers(view, rest)), faces)
    elif verb == "drop":
        action = Batch(tuple(LeaveTurns(each.id) for each in only_group(view, rest)))
    elif verb in ("end", "next") and not rest:
        action = EndTurns() if verb == "end" else NextTurn()
    else:
        entrants, initiative = read_entrants(view, words)
        action = StartTurns(_without_notes(entrants), " ".join(initiative), faces)
    return _done(request.session, action)


def next_turn(request: Request) -> Reply:
    return _done(request.session, NextTurn())


def _latecomers(view: View, words: Sequence[str]) -> tuple[Entrant, ...]:
    """They roll as the others did, unless the words go on to say otherwise."""
    if not view.campaign.scene.initiative:
        raise Refused("Only the GM adds to a turn order, once there is one.")
    splits = list(leading_groups(view, words))
    if splits and splits[-1][1]:
        return read_entrants(view, words)[0]
    return entrants_for(view, only_group(view, words), view.campaign.scene.initiative.split())


def _without_notes(entrants: tuple[Entrant, ...]) -> tuple[Entrant, ...]:
    """In `turns 1d10 guards`, the guards would be taken for a note and left out."""
    for dice in {each.dice for each in entrants if each.dice}:
        if note := notation.parse(dice).note:
            raise Refused(f'"{excerpt(note)}" follows the dice; name who rolls before them.')
    return entrants


def _done(session: Session, action: Action) -> Reply:
    reply = logged(session, session.do(action))
    order = order_line(session.view)  # the app has this in sight already
    return reply._replace(lines=[*reply.lines, *filter(None, [order])])


def _order_record(view: View) -> Record:
    present = acting(view.campaign)
    return {
        "round": view.campaign.scene.round,
        "turn": present and present.name,
        "order": [
            {"character": character.name, "score": turn.score or None}
            for character, turn in in_order(view.campaign)
        ],
    }
