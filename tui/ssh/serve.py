"""`rollbook host`: the server alone, with its news on standard output."""

import asyncio
import os
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from domain.text import counted
from storage.hosting import HostSettings
from tui.commands.dispatch import output
from tui.commands.host import endpoint, is_loopback, public_address, requested_settings, ssh_line
from tui.commands.values import Reply, Request
from tui.hub import Hub
from tui.render.lines import Line, line
from tui.ssh.host import Host
from tui.ssh.process import on_stop_signals, warm_up


def host(request: Request) -> Reply:
    settings = requested_settings(request)
    hub = Hub(request.session.store)
    colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    warm_up()
    # In a thread, because a paused terminal or a full pipe would otherwise freeze the table.
    with ThreadPoolExecutor(1) as printer:

        def show(reply: Reply) -> None:
            printer.submit(print, "\n".join(output(request, reply, colour)), flush=True)

        asyncio.run(_serve(hub, settings, show))
    return _news("Hosting has stopped.")


async def _serve(hub: Hub, settings: HostSettings, show: Callable[[Reply], None]) -> None:
    host, stopping = Host(hub, lambda text: show(_news(text))), asyncio.Event()
    with on_stop_signals(stopping.set):
        await host.start(settings)
        try:
            show(_greeting(host))
            await stopping.wait()
        finally:
            await host.stop()


def _news(text: str) -> Reply:
    return Reply([[(time.strftime("%H:%M:%S  "), "dim"), (text, "")]], [{"news": text}])


def _greeting(host: Host) -> Reply:
    settings, campaign = host.settings, host.hub.store.state.campaign
    reach = "Anyone who can reach this address may try to log in; only members get in."
    if is_loopback(settings.listen):
        reach = "Only this computer can connect. To open it to the network, add --listen 0.0.0.0."
    invited = f"{counted(len(campaign.members), 'member')} invited."
    lines: list[Line] = [
        [("Hosting ", ""), (campaign.name, "title"), (f" on {endpoint(settings)}", "")],
        [("  Members join with  ", "dim"), (ssh_line(settings), "bold accent")],
        [("  Host key           ", "dim"), (host.fingerprint, "")],
        line(reach),
        line(f"{invited} `rollbook invite NAME` adds one, even now. Ctrl+C stops.", "dim"),
    ]
    record = {
        "campaign": campaign.name,
        "listen": settings.listen,
        "port": settings.port,
        "address": public_address(settings),
        "fingerprint": host.fingerprint,
    }
    return Reply(lines, [record])
