"""The one form by which the app writes a file."""

from collections.abc import Callable, Sequence
from pathlib import Path

from domain.fields import Field, Values
from tui.desk import Desk
from tui.flows.ordering import order
from tui.render.lines import plain
from tui.screens.form import Form, Typed

_WHOSE = ("the players'", "the GM's")


async def save_as(
    desk: Desk,
    title: str,
    name: str,
    command: Callable[[str], Sequence[str]],
    *,
    views: bool = True,
) -> None:
    """`command` gives the words that write to a path; --gm and --force are added as asked."""
    fields = [
        Field("path", "File", default=name, help=f"A plain name goes in {Path.cwd()}"),
        Field("view", "Whose view", "choice", _WHOSE[0], choices=_WHOSE),
        Field("force", "Replace a file", "flag", "no"),
    ]
    if not (views and desk.may("gm")):
        del fields[1]

    async def save(typed: Typed) -> None:
        values = Values(fields, typed)
        flags = ["--gm"] * ("view" in values) + ["--force"] * values.flag("force")
        reply = await order(desk, [*command(values["path"]), *flags])
        desk.app.tell(" ".join(map(plain, reply.lines)))

    await desk.app.push_screen_wait(Form(title, fields, save))
