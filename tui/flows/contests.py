"""Calls for a roll, group checks and opposed checks in the app."""

from domain.actions.calls import AnswerCall, CloseCall, RollForRest
from domain.calls import awaited, awaited_from
from domain.character import Character
from domain.errors import Refused
from domain.fields import Values
from tui.commands.words import quoted
from tui.desk import Desk
from tui.flows.dialogs import pick, pick_character, read
from tui.flows.ordering import (
    AUDIENCE,
    FACES,
    NOTE,
    fill_command,
    modifier_field,
    modifier_words,
    open_sheet,
    skill_field,
    who_field,
)
from tui.render.lines import line
from tui.render.scene import call_lines
from tui.screens.picker import Option


def _side(values: Values, suffix: str = "") -> list[str]:
    who, skill, modifier = (values[key + suffix] for key in ("who", "skill", "modifier"))
    return [*who.split(), *skill.split(), *modifier_words(modifier)]


async def call(desk: Desk) -> None:
    """The GM makes a call, or sees to the one that is open; anyone else sees its results."""
    view = desk.view
    if not view.seat.is_gm:
        await _results(desk)
        return
    step = "new"
    if view.campaign.scene.call:
        rest = [Option("rest", "Roll for those left")] if awaited(view.campaign) else []
        options = [Option("show", "Show the results"), *rest, Option("close", "Close the call")]
        step = await pick(desk, "The call", [*options, Option("new", "Call for another")]) or ""
    if step == "new":
        fields = (skill_field(desk), modifier_field(desk), who_field(desk), AUDIENCE, NOTE)
        await fill_command(desk, "Call for a roll", fields, "call", _side, odds=True, deed="call")
    elif step == "show":
        await _results(desk)
    elif step:
        await desk.do(RollForRest() if step == "rest" else CloseCall())


async def _results(desk: Desk) -> None:
    nothing = [line("No roll has been called for.", "dim")]
    await read(desk, "The call", lambda: call_lines(desk.view) or nothing)


async def _answering(desk: Desk) -> Character | None:
    asked = awaited_from(desk.view)
    if not asked:
        raise Refused("No roll is being asked of you.")
    return asked[0] if len(asked) == 1 else await pick_character(desk, "Who answers?", asked)


async def answer(desk: Desk) -> None:
    if character := await _answering(desk):
        await desk.do(AnswerCall(character.id))


async def answer_typed(desk: Desk) -> None:
    if character := await _answering(desk):
        desk.app.table.bar.open(f"answer {quoted(character.name)} --dice ")


async def group(desk: Desk) -> None:
    fields = (skill_field(desk), modifier_field(desk), who_field(desk), AUDIENCE, FACES, NOTE)
    await fill_command(desk, "Group check", fields, "roll", _side, odds=True, deed="roll")


async def opposed(desk: Desk) -> None:
    if not desk.acts_as_gm:
        raise Refused("Only the GM can roll an opposed check.")
    sheet = open_sheet(desk)
    skill, modifiers = sheet.next_roll if sheet else ("", ())
    one_side = (
        who_field(desk, default=desk.picked.name if desk.picked else ""),
        skill_field(desk)._replace(default=skill),
        modifier_field(desk)._replace(default=" ".join(modifiers)),
    )
    against = (
        who_field(desk, "who2", default=""),
        skill_field(desk, "skill2")._replace(help="Leave empty for the same skill", required=False),
        modifier_field(desk, "modifier2"),
    )
    rest = (AUDIENCE._replace(default=desk.audience_for(desk.picked)), FACES, NOTE)
    groups = {"One side": one_side, "Against": against, "The roll": rest}
    is_rolled = await fill_command(
        desk,
        "Opposed check",
        [field._replace(group=title) for title, fields in groups.items() for field in fields],
        "roll",
        lambda values: [*_side(values), "vs", *_side(values, "2")],
        odds=True,
        deed="roll",
    )
    if sheet and is_rolled:
        sheet.take_modifiers()
