"""The dialogs that flows are made of, each awaited for its answer."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from domain.actions.draft import Action
from domain.character import Character
from domain.entry import Entry
from domain.errors import Refused
from domain.fields import Field
from domain.reports import Report
from tui.desk import NOTICEABLE_SECONDS, Desk
from tui.render.lines import Line
from tui.render.sheets import tags
from tui.screens.dialog import Reader
from tui.screens.form import Form, Typed
from tui.screens.picker import Option, Picker
from tui.screens.progress import Progress
from tui.session import Session

ValueT = TypeVar("ValueT")


async def pick(desk: Desk, title: str, options: Sequence[Option[ValueT]]) -> ValueT | None:
    return await desk.app.push_screen_wait(Picker(title, options))


async def pick_character(desk: Desk, title: str, among: Sequence[Character]) -> Character | None:
    if not among:
        raise Refused("There is no one to choose from.")
    return await pick(
        desk, title, [Option(each, each.name, tags(desk.view, each)) for each in among]
    )


async def read(
    desk: Desk, title: str, lines: Sequence[Line] | Callable[[], Sequence[Line]]
) -> None:
    """Lines given as a function follow the campaign as it changes."""
    await desk.app.push_screen_wait(Reader(title, lines))


async def confirm(desk: Desk, title: str, lines: Sequence[Line], deed: str) -> bool:
    return bool(await desk.app.push_screen_wait(Reader(title, lines, confirm=deed)))


async def with_progress(desk: Desk, title: str, job: Callable[[Session, Report], ValueT]) -> ValueT:
    """Run a job in a thread. A bar appears only if it takes long enough to be missed."""
    progress = Progress(title)
    work = asyncio.ensure_future(desk.work(lambda session: job(session, progress.report)))
    finished, _ = await asyncio.wait([work], timeout=NOTICEABLE_SECONDS)
    if not finished:
        await desk.app.push_screen(progress)
    try:
        return await work
    finally:
        progress.close(None)


def would_log(entries: Sequence[Entry]) -> str:
    """Nothing where dice were rolled: the real ones will fall otherwise."""
    if any(each.roll or each.growth for each in entries):
        return ""
    return " ".join(f"{each.name} {each.text}".strip() for each in entries[:6])


async def fill(
    desk: Desk,
    title: str,
    fields: Sequence[Field],
    action: Callable[[Typed], Action | None],
    *,
    narrow: Callable[[Typed], Sequence[Field]] | None = None,
    rolled: Callable[[], Mapping[str, str]] | None = None,
    deed: str = "save",
) -> Typed | None:
    """A form that becomes an action, with what the action would log shown beforehand."""

    async def save(typed: Typed) -> None:
        if made := action(typed):
            await desk.do(made)

    def rehearse(typed: Typed) -> str:
        made = action(typed)
        return would_log(desk.session.rehearsal().do(made)) if made else ""

    allowed = [field for field in fields if desk.may("gm") or not field.gm_only]
    form = Form(title, allowed, save, rehearse=rehearse, narrow=narrow, fill=rolled, deed=deed)
    return await desk.app.push_screen_wait(form)
