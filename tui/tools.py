"""The pages, and the errands that belong to no one page. The palette offers them all."""

from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from tui.desk import Who

if TYPE_CHECKING:
    from tui.screens.page import Page


class PageSpec(NamedTuple):
    title: str
    #: The class in `tui/screens/ID.py`, loaded when first shown.
    class_name: str


PAGES = {
    "party": PageSpec("Party", "PartyPage"),
    "sheet": PageSpec("Sheet", "SheetPage"),
    "log": PageSpec("Log", "LogPage"),
    "stats": PageSpec("Stats", "StatsPage"),
    "lab": PageSpec("Lab", "LabPage"),
}


def page_type(page: str) -> "type[Page]":
    found: type[Page] = getattr(import_module(f"tui.screens.{page}"), PAGES[page].class_name)
    return found


class Tool(NamedTuple):
    title: str
    #: `module:function` under `tui.flows`; it is given the desk.
    flow: str
    who: Who = "anyone"
    key: str = ""
    hint: str = ""


TOOLS = {
    "palette": Tool("Find any action or character", "palette:palette", key="p,ctrl+p", hint="menu"),
    "help": Tool("Help: keys and commands", "help:show_help", key="question_mark,f1", hint="help"),
    "theme": Tool("Change the theme", "settings:choose_theme", key="T"),
    "call": Tool("Call for a roll, or see its results", "contests:call", key="C"),
    "answer": Tool("Answer the call for a roll", "contests:answer", "player", "y"),
    "answer-typed": Tool("Answer the call with real dice", "contests:answer_typed", "player", "Y"),
    "group": Tool("Group check", "contests:group", "gm"),
    "opposed": Tool("Opposed check", "contests:opposed", "player", "V"),
    "turns": Tool("Turn order", "scene:turns", key="I"),
    "next": Tool("End the present turn", "scene:next_turn", "player", "n"),
    "scene-conditions": Tool("Conditions on the whole scene", "scene:conditions", "gm"),
    "macros": Tool("Macros: roll, add or remove", "scene:macros", "player", "M"),
    "grid": Tool("Party grid: who is best at what", "scene:grid", key="G"),
    "night": Tool("Start or end a game night", "story:night", "gm", "N"),
    "note": Tool("Put a note in the log", "story:note", "player"),
    "recap": Tool("Recap of a game night", "story:recap"),
    "add": Tool("Make a character", "characters:add", "player"),
    "award-party": Tool("Award the whole party", "sheets:award_party", "gm"),
    "recover": Tool("Recover a deleted character", "characters:recover", "gm"),
    "options": Tool("Campaign options and advancement rule", "settings:options", "gm", "O"),
    "catalog": Tool("Edit the catalog of skills and stats", "settings:catalog", "gm"),
    "members": Tool("Members: invite players, and host the table", "members:show", "gm", "H"),
    "hosting": Tool("Start or stop hosting over SSH", "hosting:switch", "host"),
    "import": Tool("Import characters or a catalog", "exchange:import_file", "host"),
    "export": Tool("Export a sheet, the log or the campaign", "exchange:export", "host"),
    "backup": Tool("Take a backup", "exchange:backup", "host"),
    "restore": Tool("Restore a backup", "exchange:restore", "host"),
    "campaigns": Tool("Open another campaign", "settings:leave", "host"),
}
