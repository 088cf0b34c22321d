"""`call` and `answer`."""

from domain.actions.calls import AnswerCall, CallForRoll, CloseCall, RollForRest
from domain.calls import answers, awaited_from
from domain.entry import Entry
from domain.errors import Refused
from domain.records import Record, entry_record
from domain.text import listed
from domain.view import View
from tui.commands.groups import read_entrants
from tui.commands.rolls import audience_of
from tui.commands.values import Reply, Request, logged
from tui.render.lines import line
from tui.render.scene import call_lines
from tui.session import Session


def call(request: Request) -> Reply:
    session, view, flags = request.session, request.session.view, request.flags
    verb = " ".join(request.words).lower()
    if "dice" in flags and verb != "roll":
        raise Refused("Type dice with `answer` or `call roll`.")
    if verb in ("", "roll", "end", "close"):
        request.refuse_flags("secret", "blind", "note", only="the call itself, `call WHO SKILL`")
    if not verb:
        nothing = line("No roll has been called for. Try `call party SKILL`.", "dim")
        return Reply(call_lines(view) or [nothing], [{"call": _call_record(view)}])
    if verb == "roll":
        return _with_results(session, session.do(RollForRest(flags.get("dice"))))
    if verb in ("end", "close"):
        return logged(session, session.do(CloseCall()))
    entrants, _ = read_entrants(view, request.words)
    rolls = {(each.skill, each.modifiers) for each in entrants}
    if len(rolls) > 1 or entrants[0].dice:
        raise Refused("A call is for one skill, the same for all; use `roll` for anything else.")
    characters = tuple(each.character for each in entrants)
    action = CallForRoll(characters, *rolls.pop(), flags.get("note", ""), audience_of(request))
    return logged(session, session.do(action))


def answer(request: Request) -> Reply:
    session, view = request.session, request.session.view
    called = [view.character_named(request.text("a name"))] if request.words else awaited_from(view)
    if not called:
        raise Refused("No roll is being asked of you.")
    if len(called) > 1:
        raise Refused(f"Say who answers: {listed(each.name for each in called)}.")
    return logged(session, session.do(AnswerCall(called[0].id, request.flags.get("dice"))))


def _with_results(session: Session, entries: list[Entry]) -> Reply:
    return Reply(call_lines(session.view), logged(session, entries).records)


def _call_record(view: View) -> Record | None:
    called = view.campaign.scene.call
    if called is None:
        return None
    return {
        "id": called.number,
        "skill": called.skill,
        "modifiers": called.modifiers,
        "audience": called.audience,
        "note": called.note,
        "answers": [
            {
                "character": each.character.name,
                "answered": each.answered,
                "roll": each.entry and entry_record(view, each.entry),
            }
            for each in answers(view, called)
        ],
    }
