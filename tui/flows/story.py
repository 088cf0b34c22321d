"""Game nights, notes and recaps in the app."""

from pathlib import Path

from domain.actions.nights import EndNight, StartNight
from domain.actions.talk import Note
from domain.errors import Refused
from domain.fields import Field
from domain.recap import recap as recap_of
from domain.reports import Report
from storage.exchange.output import write_export
from tui.desk import Desk
from tui.flows.dialogs import confirm, fill, pick
from tui.flows.saving import Destination, save_as
from tui.render.lines import line
from tui.render.recap import recap_lines, recap_markdown
from tui.screens.picker import Option
from tui.session import Session


async def night(desk: Desk) -> None:
    campaign = desk.view.campaign
    if not campaign.night:
        title = f"Start game night {len(campaign.nights) + 1}"
        fields = [Field("title", "Title", help="A backup is taken as the night begins")]
        await fill(
            desk, title, fields, lambda typed: StartNight(typed.get("title", "")), deed="start"
        )
        return
    about = [line("Hidden rolls now show their growth to all, and the recap opens.")]
    if campaign.scene.call:
        about.append(line("The open call for a roll is closed."))
    if campaign.scene.order:
        about.append(line("The turn order stays for next time."))
    if await confirm(desk, f"End game night {campaign.night}?", about, "end it"):
        await desk.do(EndNight())
        await _show_recap(desk, campaign.night)


async def recap(desk: Desk) -> None:
    nights = sorted(desk.view.campaign.nights.items(), reverse=True)
    if not nights:
        raise Refused("There has been no game night yet.")
    options = [Option(number, f"Night {number}", each.title) for number, each in nights]
    if number := await pick(desk, "Recap", options):
        await _show_recap(desk, number)


async def _show_recap(desk: Desk, number: int) -> None:
    lines = await desk.work(
        lambda session: recap_lines(session.view, recap_of(session.view, number))
    )
    is_local = desk.session.is_local
    if await confirm(desk, "Recap", lines, "save as Markdown" * is_local):

        def write(session: Session, to: Destination, report: Report) -> None:
            view = session.view_to_pass_on(as_gm=to.as_gm)
            markdown = recap_markdown(view, recap_of(view, number))
            write_export(to.path, [markdown], overwrite=to.overwrite)

        await save_as(desk, "Save the recap as Markdown", Path(f"night-{number}.md"), write)


async def note(desk: Desk) -> None:
    fields = [Field("text", "Note"), Field("gm", "GM only", "flag", "no", gm_only=True)]
    await fill(
        desk, "A note for the log", fields, lambda typed: Note(typed.get("text", ""), "gm" in typed)
    )
