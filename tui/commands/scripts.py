"""`run`: many commands as one."""

import re
from collections.abc import Iterable
from pathlib import Path

from domain.errors import Refused
from storage.errors import reporting
from tui.commands.dispatch import carry_out, parse_line
from tui.commands.values import Reply, Request
from tui.render.lines import Line, line
from tui.session import Session

BYTE_LIMIT = 1_000_000
COMMAND_LIMIT = 5000
#: Everyone else waits while a script runs, so a remote one is kept short.
REMOTE_COMMAND_LIMIT = 100

# A comment, unless its # is inside quotes or begins an entry's number.
_QUOTED_OR_COMMENT = re.compile(r"""(?<![^\s=])("[^"]*"|'[^']*')|(?:^\s*#|\s#(?!\d)).*""")


def run(request: Request) -> Reply:
    session, source = request.session, request.text("a file of commands, or - for standard input")
    if source == "-" and session.read_input:
        content = session.read_input(BYTE_LIMIT + 1)
    elif source != "-" and session.is_local:
        with reporting(f"read {source}"), Path(source).expanduser().open("rb") as file:
            content = file.read(BYTE_LIMIT + 1)
    else:
        raise Refused("Here `run` takes a file." if session.is_local else "Over SSH, use `run -`.")
    if len(content) > BYTE_LIMIT:
        raise Refused(f"A file of commands is at most {BYTE_LIMIT:,} bytes.")
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise Refused(
            f"{source} is not UTF-8 text (byte {error.start}); save it as UTF-8."
        ) from None
    return run_lines(session, text.splitlines(), "json" in request.flags)


def run_lines(session: Session, lines: Iterable[str], as_json: bool = False) -> Reply:
    commands = [(at, text) for at, each in enumerate(lines, 1) if (text := _uncommented(each))]
    limit = COMMAND_LIMIT if session.is_local else REMOTE_COMMAND_LIMIT
    if len(commands) > limit:
        raise Refused(f"That is {len(commands):,} commands; `run` takes at most {limit:,}.")
    shown: list[Line] = []
    records: list[object] = []
    with session.batch():
        for number, text in commands:
            try:
                request = parse_line(session, text)
                if request.command.where != "anywhere" or request.command.name == "run":
                    raise Refused(f"`{request.command.name}` cannot be part of a run.")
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
