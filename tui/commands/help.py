"""`help` and `--version`, made from the table of commands."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from domain.actions.characters import character_fields
from domain.text import listed
from tui.commands.dispatch import TROUBLE, command_named, system_commands
from tui.commands.table import CAMPAIGN, JSON, SECTIONS
from tui.commands.values import Command, Reply, Request
from tui.render.lines import Line, line, table, wrapped
from tui.session import Session

WIDTH = 80


def version(request: Request) -> Reply:
    from importlib import metadata  # slow to load

    return Reply([line(f"rollbook {metadata.version('rollbook')}")])


def sections(session: Session, *, in_shell: bool = False) -> dict[str, list[Command]]:
    """The commands that this member can use, with the system's own where there is a campaign."""
    found = {title: list(commands) for title, commands in SECTIONS.items()}
    with suppress(*TROUBLE):  # help must work when nothing else does
        found["Characters"] += system_commands(session.view.rules).values()
    allowed = {"anywhere": True, "host": session.is_local, "shell": in_shell}
    usable = {
        title: [each for each in commands if allowed[each.where]]
        for title, commands in found.items()
    }
    return {title: commands for title, commands in usable.items() if commands}


def listing(usable: Mapping[str, list[Command]]) -> list[Line]:
    rows: list[list[Line]] = []
    for title, commands in usable.items():
        rows += [[[]], [line(title, "accent")]]
        rows += ([line(f"  {each.name}", "bold"), line(each.summary)] for each in commands)
    return table(rows)


def show(request: Request) -> Reply:
    session, in_shell = request.session, request.in_shell
    if request.words:
        commands = [command_named(session, request.words[0])]
        lines = _command_lines(session, commands[0], in_shell=in_shell)
    else:
        usable = sections(session, in_shell=in_shell)
        commands = [each for section in usable.values() for each in section]
        lines = _overview(usable, in_shell=in_shell)
    records = (
        {"name": each.name, "usage": each.usage, "summary": each.summary} for each in commands
    )
    return Reply(lines, records)


def _overview(usable: Mapping[str, list[Command]], *, in_shell: bool) -> Iterator[Line]:
    yield [("Rollbook", "title"), (": a party roster, skill sheets and a roll log.", "")]
    if in_shell:
        yield line("usage: rollbook [COMMAND ...]   With no command, it opens the app.", "dim")
    yield from listing(usable)
    yield []
    yield line("`help COMMAND` explains one, and --json makes any reply JSON.", "dim")
    if in_shell:
        yield line("-c NAME|PATH or ROLLBOOK_CAMPAIGN picks the campaign; else it is this", "dim")
        yield line("folder, or the last one used. --version prints the version.", "dim")


def _command_lines(session: Session, command: Command, *, in_shell: bool) -> Iterator[Line]:
    prefix = "rollbook " if in_shell or command.where == "shell" else ""
    yield [("usage: ", "dim"), (f"{prefix}{command.name} ", "bold"), (command.usage, "")]
    yield line(f"{command.summary}.")
    yield []
    flags = (*command.flags, JSON, *([CAMPAIGN] if in_shell else []))
    yield from table(
        [
            [
                line(f"  {', '.join(filter(None, (each.short, each.name)))} {each.takes}", "bold"),
                line(each.help),
            ]
            for each in flags
        ]
    )
    if command.name in ("add", "set"):
        with suppress(*TROUBLE):
            keys = listed((each.key for each in character_fields(session.view.rules)), "and", 60)
            yield from ([], *wrapped(line(f"A new character's keys are {keys}."), WIDTH))
    if command.examples:
        yield []
        yield from (line(f"  {prefix}{example}", "accent") for example in command.examples)
