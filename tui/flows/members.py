"""Inviting, changing and revoking members in the app."""

import asyncio
from importlib import import_module
from typing import TYPE_CHECKING

from domain.actions.members import ChangeMember, Invite, Revoke, seat_fields
from domain.errors import Refused
from domain.fields import Field
from domain.names import same_name
from tui.desk import Desk
from tui.flows.dialogs import confirm, fill, would_log
from tui.render.lines import line, plain
from tui.screens.form import Form, Typed
from tui.screens.members import MembersDialog

if TYPE_CHECKING:
    from tui.ssh.invitations import Invitation


async def show(desk: Desk) -> None:
    if not desk.may("gm"):
        raise Refused("Only the GM can manage the members.")
    await desk.app.push_screen_wait(MembersDialog(desk))


async def invite(desk: Desk) -> None:
    key = Field(
        "key", "Key file", help="Their SSH public key, if you have it; else they get a code"
    )
    name = Field("name", "Name", help="What they log in as", required=True)
    fields = [name, *seat_fields(desk.view.campaign)]
    issued: list[Invitation] = []

    def rehearse(typed: Typed) -> str:
        name = typed.get("name", "")
        if taken := same_name(name, desk.view.campaign.members):
            raise Refused(f"{taken} is already a member.")
        values = {key: text for key, text in typed.items() if key not in ("name", "key")}
        return would_log(desk.session.rehearsal().do(Invite(name, values)))

    async def save(typed: Typed) -> None:
        rehearse(typed)
        issued.append(await _issue(desk, typed["name"], typed))

    offered = [*fields, key] if desk.session.is_local else fields
    form = Form("Invite someone", offered, save, rehearse=rehearse, deed="invite")
    await desk.app.push_screen_wait(form)
    for invitation in issued:
        await _hand_over(desk, invitation)


async def renew(desk: Desk, name: str) -> None:
    effect = line("Any code they have stops working. Their keys still do.")
    if await confirm(desk, f"A new code for {name}?", [effect], "make one"):
        await _hand_over(desk, await _issue(desk, name, {}))


async def _issue(desk: Desk, name: str, typed: Typed) -> "Invitation":
    await asyncio.to_thread(import_module, "tui.ssh.invitations")  # it loads asyncssh
    from tui.ssh.invitations import issue

    return await desk.work(lambda session: issue(session, name, typed))


async def _hand_over(desk: Desk, invitation: "Invitation") -> None:
    """It stays open after copying, for not every terminal lets a program copy."""
    message = invitation.message()
    by_hand = line("To select it by hand, hold Shift (Fn or Option on a Mac) and drag.", "dim")
    lines = [*message, [], *invitation.advice(), by_hand]
    while await confirm(desk, f"Send this to {invitation.member}", lines, "copy"):
        desk.app.copy_to_clipboard("\n".join(map(plain, message)))
        desk.app.tell("Copied, if your terminal allows it.")


async def edit(desk: Desk, name: str) -> None:
    campaign = desk.view.campaign
    fields = seat_fields(campaign, campaign.members.get(name))
    await fill(desk, name, fields, lambda typed: ChangeMember(name, typed) if typed else None)


async def revoke(desk: Desk, name: str) -> None:
    effect = line("They are cut off at once, and need a new invitation. Their characters stay.")
    if await confirm(desk, f"Revoke {name}?", [effect], "revoke"):
        await desk.do(Revoke(name))
