"""`run`: many commands as one."""

import re
import time
from collections.abc import Iterable

from domain.errors import Refused
from storage.exchange.input import as_text, read_limited
from tui.commands.dispatch import carry_out, parse_line
from tui.commands.files import local_path, standard_input
from tui.commands.values import Reply, Request
from tui.render.lines import Line, line
from tui.session import Session

BYTE_LIMIT = 1_000_000
COMMAND_LIMIT = 5000
#: Everyone else waits while a script runs, so a remote one is kept short.
REMOTE_COMMAND_LIMIT = 100
REMOTE_SECONDS = 3

# A comment, unless its # is inside quotes or begins an entry's number.
_QUOTED_OR_COMMENT = re.compile(r"""(?<![^\s=])("[^"]*"|'[^']*')|(?:^\s*#|\s#(?!\d)).*""")


def run(request: Request) -> Reply:
    session, source = request.session, request.text("a file of commands, or - for standard input")
    path = local_path(session, source)
    content = read_limited(path, BYTE_LIMIT) if path else standard_input(session, BYTE_LIMIT)
    encoding = request.flags.get("encoding", "utf-8")
    text = as_text(content, source if path else "The input", BYTE_LIMIT, encoding)
    return run_lines(session, text.splitlines(), "json" in request.flags)


def run_lines(session: Session, lines: Iterable[str], as_json: bool = False) -> Reply:
    commands = [(at, text) for at, each in enumerate(lines, 1) if (text := _uncommented(each))]
    limit = COMMAND_LIMIT if session.is_local else REMOTE_COMMAND_LIMIT
    if len(commands) > limit:
        raise Refused(f"That is {len(commands):,} commands; `run` takes at most {limit:,}.")
    shown: list[Line] = []
    records: list[object] = []
    with session.batch():
        deadline = time.monotonic() + REMOTE_SECONDS
        for number, text in commands:
            try:
                if not session.is_local and time.monotonic() > deadline:
                    raise Refused(f"A run may keep the table waiting {REMOTE_SECONDS} s; split it.")
                request = parse_line(session, text)
                command = request.command
                # A file once written cannot be taken back with the rest.
                writes = command.name == "export" or "out" in request.flags
                if command.where != "anywhere" or command.name == "run" or writes:
                    raise Refused(f"`{command.name}` cannot be part of a run.")
                reply = carry_out(request)
            except Refused as refusal:
                raise Refused(f"Line {number}: {refusal} Nothing was saved.") from None
            if as_json:
                records += reply.records
            else:
                shown += reply.lines
    return Reply(shown or [line("There were no commands to run.", "dim")], records)


def _uncommented(text: str) -> str:
    if re.match(r"\s*(rollbook\s+)?(say|note)\s", text, re.IGNORECASE):
        return text.strip()
    return _QUOTED_OR_COMMENT.sub(lambda found: found[1] or "", text).strip()
