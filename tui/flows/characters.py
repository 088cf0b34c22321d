"""Making and changing characters in the app."""

from domain.actions.characters import (
    COPY_LIMIT,
    AddCharacter,
    CopyCharacter,
    DeleteCharacter,
    EditCharacter,
    RecoverCharacter,
    character_fields,
    roll_up,
)
from domain.character import Character
from domain.dice.source import RandomDice
from domain.errors import Refused
from domain.fields import Field, Values
from domain.names import same_name
from tui.commands.subjects import require_sheet
from tui.desk import Desk
from tui.flows.dialogs import confirm, fill, pick_character
from tui.render.lines import line
from tui.screens.form import Typed


async def add(desk: Desk) -> None:
    if not (desk.acts_as_gm or desk.view.campaign.ruleset.table.flag("own-characters")):
        raise Refused("Only the GM makes characters at this table.")
    rules = desk.view.rules
    fields = character_fields(rules)
    stats = {stat.key: str(stat.average) for stat in rules.stats()}

    def values(typed: Typed) -> Typed:
        # A stat on the form has been seen, so it is given rather than left out.
        return stats | {key: text for key, text in typed.items() if key != "name"}

    typed = await fill(
        desk,
        f"New {rules.title} character",
        [Field("name", "Name", required=True), *fields],
        lambda typed: AddCharacter(typed.get("name", ""), values(typed)),
        narrow=lambda typed: rules.narrowed(fields, values(typed)),
        rolled=lambda: roll_up(rules, RandomDice()),
    )
    by_name = {each.name: each for each in desk.view.characters}
    if typed and (name := same_name(typed["name"], by_name)):
        desk.session.focus = by_name[name].id
        desk.app.table.page.redraw()


async def edit(desk: Desk, character: Character) -> None:
    require_sheet(desk.view, character)
    desk.require_control(character)
    await fill(
        desk,
        f"Edit {character.name}",
        character_fields(desk.view.rules, character),
        lambda typed: EditCharacter(character.id, typed) if typed else None,
    )


async def copy(desk: Desk, character: Character) -> None:
    fields = (
        Field("count", "How many", "number", "1", 1, COPY_LIMIT, help="Several are numbered."),
        Field("name", "Name", help="Left empty, the copies are numbered after the original"),
    )

    def action(typed: Typed) -> CopyCharacter:
        values = Values(fields, typed)
        return CopyCharacter(character.id, values["name"], values.number("count"))

    await fill(desk, f"Copy {character.name}", fields, action, deed="copy")


async def delete(desk: Desk, character: Character) -> None:
    reassurance = line("Their rolls stay in the log, and undo or the menu brings them back.")
    if await confirm(desk, f"Delete {character.name}?", [reassurance], "delete"):
        await desk.do(DeleteCharacter(character.id))


async def recover(desk: Desk) -> None:
    deleted = [each for each in desk.view.campaign.characters.values() if each.deleted]
    if character := await pick_character(desk, "Recover a deleted character", deleted):
        await desk.do(RecoverCharacter(character.id))
