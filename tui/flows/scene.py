"""Turn order, conditions, trackers, macros and the party grid in the app."""

from collections.abc import Sequence

from domain.actions.conditions import SCENE, LiftCondition
from domain.actions.macros import CAMPAIGN, RemoveMacro
from domain.actions.trackers import RemoveTracker
from domain.actions.turns import EndTurns, LeaveTurns, NextTurn
from domain.character import Character
from domain.dice.spotting import as_typed
from domain.fields import Field
from domain.grid import party_grid
from domain.macros import macros_for
from domain.turns import in_order
from tui.commands.words import audience_words
from tui.desk import Desk
from tui.flows.dialogs import pick, pick_character, read
from tui.flows.ordering import (
    FACES,
    NOTE,
    fill_command,
    modifier_field,
    modifier_words,
    order,
    skill_field,
    who_field,
)
from tui.render.grid import SKILL_WIDTH, grid_lines
from tui.render.lines import line, plain
from tui.render.scene import order_lines
from tui.render.sheets import conditions_line, tracker_line
from tui.screens.dialog import Reader
from tui.screens.picker import Option, Picker

_NEW, _REMOVE = "\0new", "\0remove"


async def next_turn(desk: Desk) -> None:
    await desk.do(NextTurn())


async def turns(desk: Desk) -> None:
    step = "show"
    if desk.may("gm"):
        steps = {
            "show": "Show the order",
            "add": "Add someone",
            "drop": "Drop someone",
            "end": "End the order",
            "start": "Roll a new order",
        }
        options = [Option(*each) for each in steps.items()]
        is_running = desk.view.campaign.scene.order
        step = (await pick(desk, "Turn order", options) or "") if is_running else "start"
    match step:
        case "show":
            nothing = [line("No one is taking turns.", "dim")]
            await read(desk, "Turn order", lambda: order_lines(desk.view) or nothing)
        case "start" | "add":
            await _roll_for_turns(desk, joining=step == "add")
        case "drop":
            taking_turns = [each for each, _ in in_order(desk.view.campaign)]
            if character := await pick_character(desk, "Drop from the order", taking_turns):
                await desk.do(LeaveTurns(character.id))
        case "end":
            await desk.do(EndTurns())


async def _roll_for_turns(desk: Desk, *, joining: bool) -> None:
    roll = skill_field(desk, "roll", "Skill or dice")
    usual = "Initiative" if "Initiative" in roll.choices else "1d10"
    roll = roll._replace(default=desk.view.campaign.scene.initiative or usual)
    await fill_command(
        desk,
        "Join the turn order" if joining else "Roll the turn order",
        (who_field(desk, default="" if joining else "party"), roll, FACES),
        "turns",
        lambda values: [*["add"] * joining, *values["who"].split(), *values["roll"].split()],
        deed="roll",
    )


async def conditions(desk: Desk, character: Character | None = None) -> None:
    """Of a character, or of the scene."""
    held = character.conditions if character else desk.view.campaign.scene.conditions
    holder = character.name if character else "scene"
    lifts = [Option(name, f"Lift {plain(conditions_line({name: held[name]}))}") for name in held]
    options = [Option(_NEW, "Add a condition…"), *lifts]
    chosen = await pick(desk, f"Conditions · {holder}", options) if held else _NEW
    if chosen == _NEW:
        example = f"Such as {desk.view.rules.penalty_example}"
        fields = (
            Field("name", "Condition", help="Such as Wounded or Darkness", required=True),
            modifier_field(desk)._replace(help=example, required=True),
            Field("skills", "Only for", help="Skills with commas between; leave empty for all"),
        )
        await fill_command(
            desk,
            f"New condition · {holder}",
            fields,
            "condition",
            lambda values: [
                holder,
                values["name"],
                *modifier_words(values["modifier"]),
                *values["skills"].split(),
            ],
        )
    elif chosen:
        await desk.do(LiftCondition(character.id if character else SCENE, chosen))


async def trackers(desk: Desk, character: Character) -> None:
    desk.require_control(character)
    held = [
        Option(name, plain(tracker_line(name, each))) for name, each in character.trackers.items()
    ]
    chosen, amount = await _pick_tracker(desk, character, held) if held else (_NEW, "")
    if amount:
        await order(desk, ["track", "--", character.name, chosen, amount])
    elif chosen == _REMOVE:
        if name := await pick(desk, "Remove a tracker", held):
            await desk.do(RemoveTracker(character.id, name))
    elif chosen == _NEW:
        fields = (
            Field("name", "Tracker", help="Such as HP or Arrows", required=True),
            Field("amount", "Starts at", help="10/10 with a maximum, or 20, or 2d6", required=True),
        )
        await fill_command(
            desk,
            f"New tracker · {character.name}",
            fields,
            "track",
            lambda values: [character.name, values["name"], values["amount"]],
        )
    elif chosen:
        hint = "-3, +1d6, a new value such as 7 or 7/12, or max"
        change = Field("amount", "Change", help=hint, required=True)
        await fill_command(
            desk,
            f"{chosen} · {character.name}",
            (change, FACES, NOTE),
            "track",
            lambda values: [character.name, chosen, values["amount"]],
        )


async def _pick_tracker(
    desk: Desk, character: Character, held: Sequence[Option[str]]
) -> tuple[str, str]:
    """What was chosen, and the change typed for it in place of a search, if any."""

    def changes(typed: str) -> list[Option[tuple[str, str]]]:
        if not as_typed(typed).startswith(("+", "-")):
            return []
        return [Option((each.value, typed), each.label, f"change by {typed}") for each in held]

    options = [*held, Option(_NEW, "Add a tracker…"), Option(_REMOVE, "Remove a tracker…")]
    picker = Picker(
        f"Trackers · {character.name}",
        [Option((each.value, ""), each.label) for each in options],
        prompt="Type a change, such as -3 or +1d6, or narrow the list",
        instead=changes,
    )
    return await desk.app.push_screen_wait(picker) or ("", "")


async def macros(desk: Desk) -> None:
    character = desk.session.default_character()
    known = macros_for(desk.view.campaign, character)
    held = [Option(name, name, roll) for name, roll in known.items()]
    options = [*held, Option(_NEW, "Add a macro…"), Option(_REMOVE, "Remove a macro…")]
    title = f"Macros · {character.name}" if character else "Macros"
    chosen = await pick(desk, title, options) if held else _NEW
    if chosen == _NEW:
        await _new_macro(desk, character)
    elif chosen == _REMOVE:
        if name := await pick(desk, "Remove a macro", held):
            is_own = character and name in character.macros
            await desk.do(RemoveMacro(character.id if character and is_own else CAMPAIGN, name))
    elif chosen:
        hidden = audience_words(desk.audience_for(character))
        await order(desk, ["roll", *hidden, *([character.name] if character else []), chosen])


async def _new_macro(desk: Desk, character: Character | None) -> None:
    everyone = "the campaign"
    owners = (*([character.name] if character else []), *[everyone] * desk.may("gm"))
    hint = f"A skill, perhaps with a modifier such as {desk.view.rules.penalty_example}; or 8d6"
    fields = (
        Field("word", "Word", help="One word to type in place of the roll", required=True),
        skill_field(desk, "roll", "Rolls")._replace(help=hint),
        Field("owner", "Belongs to", "choice", "".join(owners[:1]), choices=owners),
    )
    await fill_command(
        desk,
        "New macro",
        fields,
        "macro",
        lambda values: [
            values["owner"] * (values["owner"] != everyone),
            values["word"],
            "=",
            values["roll"],
        ],
    )


async def grid(desk: Desk) -> None:
    party_grid(desk.view)  # refuses a grid past its limit before any dialog opens
    reader = Reader(
        "Who is best at what",
        lambda: grid_lines(desk.view.rules, party_grid(desk.view)),
        frozen=SKILL_WIDTH + 1,
    )
    await desk.app.push_screen_wait(reader)
