"""The command palette: every key, tool, character and command, found by typing."""

from collections.abc import Callable
from functools import partial

from tui.commands import help as command_help
from tui.desk import Desk
from tui.flows.dialogs import pick
from tui.flows.help import keys_here
from tui.screens.picker import Option
from tui.tools import TOOLS


async def palette(desk: Desk) -> None:
    app, table = desk.app, desk.app.table
    options: list[Option[Callable[[], object]]] = []
    for (_, keys), owner in zip(keys_here(desk), (table.page, table), strict=True):
        options += (
            Option(
                partial(app.call_later, app.run_action, key.action, owner), key.description, label
            )
            for label, key in keys
            if key.action != "tool('palette')"
        )
    titles = {option.label for option in options}
    options += (
        Option(partial(desk.open, tool.flow), tool.title)
        for tool in TOOLS.values()
        if desk.may(tool.who) and not tool.key and tool.title not in titles
    )
    options += (
        Option(partial(_open_sheet, desk, each.id), each.name, "open the sheet")
        for each in desk.view.characters
        if desk.view.has_sheet(each)
    )
    options += (
        Option(partial(table.bar.open, f"{each.name} "), f":{each.name}", each.summary)
        for section in command_help.sections(desk.session).values()
        for each in section
    )
    if chosen := await pick(desk, "What would you like to do?", options):
        chosen()


def _open_sheet(desk: Desk, character: int) -> None:
    desk.session.focus = character
    desk.app.table.action_page("sheet")
