"""What a command is, what it is given and what it gives back."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from domain.entry import Entry
from domain.errors import Refused
from domain.records import entry_record
from domain.text import excerpt
from tui.render.entries import numbered_line, target_line
from tui.render.lines import Line, line
from tui.session import Session


class Flag(NamedTuple):
    name: str
    help: str
    #: What its value is called; empty for a switch.
    takes: str = ""
    short: str = ""


class Command(NamedTuple):
    name: str
    #: What follows the name, flags aside. Empty for a command that takes no words.
    usage: str
    summary: str
    #: `module:function` under `tui`, loaded only when the command is run.
    handler: str
    flags: tuple[Flag, ...] = ()
    examples: tuple[str, ...] = ()
    #: `host`: it touches the host's files, so never over SSH. `shell`: nor in the app or `run`.
    where: Literal["anywhere", "host", "shell"] = "anywhere"
    #: Its words are prose, in which quotes are only quotes.
    prose: bool = False


class Request(NamedTuple):
    session: Session
    command: Command
    words: Sequence[str]
    #: By long name, without the dashes. A switch that is on holds "yes".
    flags: Mapping[str, str]
    #: It is the process's own command line, not one typed in the app, over SSH or in a file.
    in_shell: bool = False

    def misuse(self, cause: str) -> Refused:
        return Refused(f"{cause} Usage: {self.command.name} {self.command.usage}".rstrip())

    def refuse_flags(self, *names: str, only: str) -> None:
        """For flags that this form of the command would otherwise pass over in silence."""
        if given := self.flags.keys() & names:
            raise Refused(f"--{min(given)} goes only with {only}.")

    def text(self, what: str) -> str:
        """All the words as one piece of text, which must not be empty."""
        if not self.words:
            raise self.misuse(f"Give {what}.")
        return " ".join(self.words)


class Reply(NamedTuple):
    """Both may be generators: only one of them is ever read."""

    lines: Iterable[Line]
    #: Each becomes a line of JSON.
    records: Iterable[object] = ()
    #: The entries that the command logged, where its lines say no more than they do.
    entries: Sequence[Entry] = ()
    exit_code: int = 0


def logged(session: Session, entries: Sequence[Entry]) -> Reply:
    """The reply to a command that did something: what it put in the log."""
    view = session.view
    lines = []
    for entry in entries:
        lines.append(numbered_line(view, entry))
        # A typed +N is in the line already; any other part needs saying.
        if entry.roll and any(part.label != "modifier" for part in entry.roll.modifiers):
            lines.append([("    ", ""), *target_line(entry.roll)])
    records = (entry_record(view, entry) for entry in entries)
    return Reply(lines or [line("Done.", "dim")], records, entries)


def whole_number(text: str, what: str, low: int = 1, high: int = 10**9) -> int:
    digits = text.removeprefix("#")
    if not (digits.isascii() and digits.isdigit() and len(digits) < 12) or not (
        low <= int(digits) <= high
    ):
        span = f" from {low} to {high:,}" if high < 10**9 else ""
        raise Refused(f'{what} is a whole number{span}, not "{excerpt(text)}".')
    return int(digits)
