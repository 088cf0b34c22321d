"""From words to a reply, and from a reply or an error to what a terminal gets."""

from collections.abc import Callable, Iterator, Sequence
from importlib import import_module

import msgspec

from domain.errors import Refused
from domain.names import unknown
from domain.systems.protocol import System
from domain.text import printable
from storage.errors import StorageError
from tui.commands.table import COMMANDS, DICE, HELP, JSON, PROCEDURE
from tui.commands.values import Command, Reply, Request
from tui.commands.words import split_line, take_flags
from tui.render.lines import to_terminal
from tui.session import NoCampaign, Session

#: Everything that is the user's or the disk's doing rather than a fault of ours.
TROUBLE = (Refused, StorageError)


def system_commands(rules: System) -> dict[str, Command]:
    """The verbs that only this game has."""
    return {
        each.verb: Command(
            each.verb,
            f"NAME{' SKILL' * (each.takes != 'none')} [KEY=VALUE ...]",
            each.title,
            PROCEDURE,
            (DICE,),
            (each.example,) if each.example else (),
        )
        for each in rules.procedures()
        if each.verb not in COMMANDS
    }


def all_commands(session: Session) -> dict[str, Command]:
    try:
        return COMMANDS | system_commands(session.view.rules)
    except NoCampaign:
        return COMMANDS


def command_named(session: Session, name: str) -> Command:
    if command := COMMANDS.get(name.lower()):
        return command
    commands = all_commands(session)
    if name.lower() not in commands:
        raise unknown(name, list(commands), "command")
    return commands[name.lower()]


def parse(session: Session, words: Sequence[str], *, in_shell: bool = False) -> Request:
    """`in_shell` is true only for the process's own command line."""
    command = command_named(session, words[0])
    if command.where != "anywhere" and not session.is_local:
        raise Refused(f"`{command.name}` works only at the host's own terminal.")
    rest, flags = take_flags(words[1:], (*command.flags, JSON, HELP))
    if "help" in flags:
        return Request(session, COMMANDS["help"], [command.name], flags, in_shell)
    if command.where == "shell" and not in_shell:
        raise Refused(f"`{command.name}` works only from the shell.")
    request = Request(session, command, rest, flags, in_shell)
    if rest and not command.usage:
        raise request.misuse(f"`{command.name}` takes no words.")
    return request


def parse_line(session: Session, text: str, *, bare_rolls: bool = False) -> Request:
    """With `bare_rolls`, as in the command bar, a line that is no command is a roll."""
    if text.split(maxsplit=1)[:1] == ["rollbook"]:
        text = text.replace("rollbook", "", 1)
    words = split_line(text)
    if not words:
        raise Refused("Give a command; `help` lists them.")
    command = COMMANDS.get(words[0].lower()) or all_commands(session).get(words[0].lower())
    more = any(not word.startswith("-") for word in words[1:])
    if bare_rolls and (command is None or (more and not command.usage)):
        words = ["roll", *words]
    elif command and command.prose:
        spoken = [word for word in words[1:] if not word.startswith("--")]
        words = words if len(spoken) == 1 else text.split()
    return parse(session, words)


def carry_out(request: Request) -> Reply:
    module, function = request.command.handler.split(":")
    handler: Callable[[Request], Reply] = getattr(import_module(f"tui.{module}"), function)
    return handler(request)


def output(request: Request, reply: Reply, colour: bool) -> Iterator[str]:
    """The lines to print, without their line ends."""
    if "json" in request.flags:
        return (printable(msgspec.json.encode(record).decode()) for record in reply.records)
    return (to_terminal(spans, colour) for spans in reply.lines)


def told(session: Session, error: Exception) -> str:
    """Trouble with files names paths on the host, which are no business of a remote member's."""
    if isinstance(error, StorageError) and not session.is_local:
        return "The host could not read or save the campaign, so nothing was changed. Tell the GM."
    return str(error)


def complaint(error: Exception) -> tuple[str, int]:
    """The one line for stderr, and the exit code."""
    return f"rollbook: {printable(str(error))}", 2 if isinstance(error, Refused) else 1
