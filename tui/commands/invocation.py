"""The process's own command line: the flags that only it has, and the campaign that it means."""

import sys
from collections.abc import Sequence

from domain.errors import Refused
from storage.library import find_campaign
from storage.store import Store
from tui.commands.dispatch import parse
from tui.commands.table import CAMPAIGN, COMMANDS
from tui.commands.values import Command, Request
from tui.session import NoCampaign, Session

APP = Command("", "", "Open the app", "launch:app")
VERSION = Command("--version", "", "Print the version", "commands.help:version")


def session_for(arguments: Sequence[str]) -> tuple[Session, list[str]]:
    """A session on the campaign that the arguments mean, and the arguments without `-c`."""
    words, choice = _take_campaign(arguments)

    def open_store() -> Store:
        if folder := find_campaign(choice):
            return Store(folder)
        raise NoCampaign

    return Session(open_store, read_input=lambda size: sys.stdin.buffer.read(size)), words


def request_from(arguments: Sequence[str]) -> Request:
    session, words = session_for(arguments)
    if words[:1] == ["--json"]:
        words = [*words[1:2], "--json", *words[2:]] if words[1:] else []
    if not words:
        return Request(session, APP, [], {})
    if words[0] in ("--version", "-V"):
        return Request(session, VERSION, [], {})
    if words[0] in ("--help", "-h"):
        return Request(session, COMMANDS["help"], [], {}, in_shell=True)
    return parse(session, words, in_shell=True)


def _take_campaign(arguments: Sequence[str]) -> tuple[list[str], str | None]:
    """`-c` may stand anywhere, before the command or after it."""
    words = list(arguments)
    for at, word in enumerate(words):
        spelling, equals, value = word.partition("=")
        if word == "--":
            break
        if spelling in (CAMPAIGN.name, CAMPAIGN.short):
            value = value if equals else "".join(words[at + 1 : at + 2])
            if not value:
                raise Refused(f"{spelling} takes {CAMPAIGN.takes}.")
            return words[:at] + words[at + (1 if equals else 2) :], value
    return words, None
