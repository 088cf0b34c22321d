"""Running a line from the command bar."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import islice

from domain.character import Character
from domain.errors import Refused
from tui.commands.dispatch import TROUBLE, carry_out, output, parse_line
from tui.commands.rolls import read_any_roll
from tui.commands.subjects import only_character
from tui.commands.values import Request
from tui.desk import Desk
from tui.render.lines import Line, line
from tui.screens.dialog import Reader
from tui.session import Session
from tui.tools import PAGES

#: A longer reply is for the shell, or for the log's own page.
MOST_LINES = 2000
FRAME_SECONDS = 0.03
_CAMPAIGN_COMMANDS = ("new", "use", "demo")


async def run(desk: Desk, text: str, typed: bool = True) -> None:
    """A command that was `typed` goes back to the bar if refused."""
    try:
        if text.split()[0].lower() in _CAMPAIGN_COMMANDS and desk.may("host"):
            raise Refused('In the app, choose "Open another campaign" from the menu.')
        request = parse_line(desk.session, text, bare_rolls=True)
        if request.command.name == "host":
            desk.open("hosting:command", request)
        elif not await _went_to_page(desk, request):
            request = _kept_secret(desk, request)
            with _in_one_frame(desk):
                lines = await desk.work(lambda session: _reply(session, request))
            if lines:
                desk.app.push_screen(Reader(text, lines))
    except TROUBLE as trouble:
        if not typed:
            raise
        desk.app.table.bar.give_back(text, desk.app.told(trouble))


def _kept_secret(desk: Desk, request: Request) -> Request:
    """A typed roll is as secret as the open sheet says. Elsewhere, it shows no NPC unasked."""
    if request.command.name != "roll" or request.flags.keys() & {"secret", "blind"}:
        return request
    audience = desk.audience_for(_unnamed_hidden_npc(desk.session, request.words))
    if audience == "public":
        return request
    return request._replace(flags={**request.flags, audience: "yes"})


def _unnamed_hidden_npc(session: Session, words: Sequence[str]) -> Character | None:
    """The one who is picked, where the words make no roll without them."""
    picked = session.default_character()
    if not (picked and picked.is_hidden):
        return None
    unpicked = session.fork()
    unpicked.focus = 0
    try:
        read_any_roll(unpicked, words)
    except Refused:
        return picked
    return None


@contextmanager
def _in_one_frame(desk: Desk) -> Iterator[None]:
    """Put off painting for a moment: it would slow the save, and then have to be done again."""
    with ExitStack() as pause:
        pause.callback(desk.app.screen.check_idle)
        pause.enter_context(desk.app.batch_update())
        pause.callback(asyncio.get_running_loop().call_later(FRAME_SECONDS, pause.close).cancel)
        yield


async def _went_to_page(desk: Desk, request: Request) -> bool:
    name = request.command.name
    if name not in PAGES or request.flags or (request.words and name != "sheet"):
        return False
    if request.words:
        desk.session.focus = only_character(desk.session, request.words).id
    await desk.app.table.show_page(name)
    return True


def _reply(session: Session, request: Request) -> Sequence[Line]:
    """Nothing, where the latest entries already show what the command did."""
    reply = carry_out(request._replace(session=session))
    if reply.entries and "json" not in request.flags:
        return ()
    every = map(line, output(request, reply, False)) if "json" in request.flags else reply.lines
    lines = list(islice(every, MOST_LINES + 1))
    if len(lines) > MOST_LINES:
        lines[-1] = line(f"Only the first {MOST_LINES:,} lines are shown here.", "dim")
    return lines
