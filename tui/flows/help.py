"""Help, made from the keys and commands themselves."""

from tui.commands import help as command_help
from tui.desk import Desk
from tui.flows.dialogs import read
from tui.keys import Key, current_key
from tui.render.lines import Line, line, table
from tui.screens import table as table_screen
from tui.tools import PAGES


def keys_here(desk: Desk) -> list[tuple[str, list[tuple[str, Key]]]]:
    """This page's keys and those that work everywhere, each with its label as remapped."""
    screen = desk.app.table
    here = (screen.page, screen.current, PAGES[screen.current].title, screen.page.KEYS)
    everywhere = (screen, "table", "Everywhere", table_screen.KEYS)
    return [
        (
            title,
            [
                (current_key(desk, key.id(section)), key)
                for key in keys
                if owner.check_action(key.action, ())
            ],
        )
        for owner, section, title, keys in (here, everywhere)
    ]


async def show_help(desk: Desk) -> None:
    keys: list[list[Line]] = []
    for title, found in keys_here(desk):
        keys += [[line(title, "title")]]
        keys += ([line(f"  {label}", "bold"), line(key.description)] for label, key in found)
        keys += [[[]]]
    commands = command_help.listing(command_help.sections(desk.session))
    about = [
        line("The command bar", "title"),
        line("  Type a roll as it is spoken: mara sword -10, or 2d6+3."),
        line("  Tab completes, ↑ recalls, and `help COMMAND` explains one."),
    ]
    await read(desk, "Help", [*table(keys), *about, *commands])
