"""The one form by which the app writes a file."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from domain.errors import Refused
from domain.fields import Field, Values
from domain.reports import Report
from storage.library import expanded
from tui.desk import Desk
from tui.flows.dialogs import with_progress
from tui.screens.form import Form, Typed
from tui.session import Session

_WHOSE = ("the players'", "the GM's")


class Destination(NamedTuple):
    path: Path
    as_gm: bool
    overwrite: bool


async def save_as(
    desk: Desk,
    title: str,
    usual: Path,
    write: Callable[[Session, Destination, Report], object],
    *,
    has_secrets: bool = True,
    only_secrets: bool = False,
) -> None:
    """With `only_secrets`, the players' view would be empty, so the GM's is the default."""
    if not desk.session.is_local:
        raise Refused("Files are written only at the host's own terminal.")
    whose = Field("view", "Whose view", "choice", _WHOSE[only_secrets], choices=_WHOSE)
    fields = [
        Field("file", "File", default=str(usual), help=f"A plain name goes in {Path.cwd()}"),
        *[whose] * (has_secrets and desk.may("gm")),
        Field("force", "Overwrite", "flag", "no", help="Replace a file that is already there"),
    ]

    async def save(typed: Typed) -> None:
        values = Values(fields, typed)
        if not values["file"]:
            raise Refused("Give the name of a file to write.")
        as_gm = whose in fields and values["view"] == _WHOSE[1]
        to = Destination(expanded(values["file"]), as_gm, values.flag("force"))
        await with_progress(desk, title, lambda session, report: write(session, to, report))
        desk.app.tell(f"Wrote {to.path.absolute()}.")

    await desk.app.push_screen_wait(Form(title, fields, save))
