"""Starting and stopping the SSH host from inside the app."""

import asyncio
from collections.abc import Mapping
from importlib import import_module

from domain.errors import Refused
from domain.fields import Field
from domain.text import listed
from storage.hosting import HostSettings, last_hosted
from tui.commands.host import (
    endpoint,
    is_loopback,
    public_address,
    requested_settings,
    settings_from,
    ssh_line,
)
from tui.commands.values import Request
from tui.desk import Desk
from tui.flows.dialogs import confirm
from tui.render.lines import line
from tui.screens.form import Form
from tui.screens.members import MembersDialog


async def switch(desk: Desk) -> None:
    await (stop(desk) if desk.hub.host else _ask_and_start(desk))


async def command(desk: Desk, request: Request) -> None:
    """`host` in the command bar."""
    await _start(desk, requested_settings(request))


async def _ask_and_start(desk: Desk) -> None:
    last = last_hosted(desk.hub.store.folder)
    fields = (
        Field("listen", "Listen on", default=last.listen, help="0.0.0.0 opens it to the network"),
        Field("port", "Port", "number", str(last.port), 0, 65535),
        Field("address", "Known as", default=last.address, help="Its name in invitations, if any"),
    )

    def rehearse(typed: Mapping[str, str]) -> str:
        settings = settings_from(typed, last)
        reach = "on this computer only" if is_loopback(settings.listen) else "over the network"
        return f"Members will join {reach}, with {ssh_line(settings)}"

    async def save(typed: Mapping[str, str]) -> None:
        await _start(desk, settings_from(typed, last))

    form = Form("Host the table", fields, save, rehearse=rehearse, deed="start")
    await desk.app.push_screen_wait(form)


async def _start(desk: Desk, settings: HostSettings) -> None:
    _require_local(desk)
    # Loading asyncssh takes long enough to be felt.
    await asyncio.to_thread(import_module, "tui.ssh.host")
    from tui.internals.hosting import depth_of
    from tui.ssh.host import Host
    from tui.ssh.process import on_stop_signals, warm_up

    await asyncio.to_thread(warm_up)
    app = desk.app
    host = Host(desk.hub, app.tell, depth=depth_of(app))
    await host.start(settings)
    host.afterwards.enter_context(on_stop_signals(app.exit))
    if any(isinstance(each, MembersDialog) for each in app.screen_stack):
        return  # it says as much itself
    if is_loopback(public_address(host.settings)):
        app.tell(f"Hosting on {endpoint(host.settings)}, for this computer only.")
    else:
        app.tell(f"Hosting. Members join with {ssh_line(host.settings)}")


def _require_local(desk: Desk) -> None:
    if not desk.session.is_local:
        raise Refused("Hosting is started and stopped only at the host's own terminal.")


async def stop(desk: Desk) -> bool:
    """False where the GM would rather not send the others away."""
    _require_local(desk)
    if host := desk.hub.host:
        warning = line(f"That disconnects {listed(host.online, 'and')}. Everything is saved.")
        if host.online and not await confirm(desk, "Stop hosting?", [warning], "stop"):
            return False
        await host.stop()
    return True


async def stop_and_quit(desk: Desk) -> None:
    if await stop(desk):
        await desk.app.action_quit()
