"""SSH speed and memory: python -m tests.benchmarks.ssh CAMPAIGN_FOLDER

Each host is a process of its own, on loopback, serving a copy of the campaign. Ours and a small
app of RichLog and DataTable run on the same host code, and take turns roll by roll.
"""

import asyncio
import gc
import os
import shutil
import statistics
import sys
import tempfile
import time
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

ROOT = Path(__file__).parents[2]
if __name__ == "__main__":
    sys.path[0] = str(ROOT)

from rich.text import Text  # noqa: E402
from textual.widgets import DataTable, Input, RichLog  # noqa: E402

from domain.actions.members import Invite  # noqa: E402
from storage.hosting import HostSettings  # noqa: E402
from storage.store import Store  # noqa: E402
from tests.hosting import LOOPBACK, connect, new_key  # noqa: E402
from tui.commands.dispatch import carry_out, parse_line  # noqa: E402
from tui.hub import Hub  # noqa: E402
from tui.internals.hosting import Hosted  # noqa: E402
from tui.render.entries import numbered_line  # noqa: E402
from tui.render.lines import plain  # noqa: E402
from tui.session import Session  # noqa: E402
from tui.ssh.host import Host  # noqa: E402
from tui.ssh.keys import stored_form  # noqa: E402
from tui.ssh.process import warm_up  # noqa: E402
from tui.ssh.screen_visit import table_for  # noqa: E402

PLAYERS = 32
ROLLS = 40
RECONNECTS = 500
SIZE = (120, 36)
PROMPT = b"to roll"


class StockApp(Hosted):
    """The party in a DataTable and the log in a RichLog, each told only what has changed."""

    CSS = "DataTable, RichLog { height: 1fr; border: round $primary; }"

    def __init__(self, visit):
        super().__init__()
        self.hub, self.session = visit.host.hub, visit.session
        self.member = self.session.member
        self.seen = max(self.session.view.last - 50, 0)

    def compose(self):
        yield DataTable()
        yield RichLog()
        yield Input(placeholder="Press : to roll")

    def on_mount(self):
        party, bar = self.query_one(DataTable), self.query_one(Input)
        party.add_columns("Name", "Player", ("Last roll", "last"))
        for each in self.session.view.campaign.party:
            party.add_row(Text(each.name), Text(each.player), "", key=str(each.id))
        bar.cursor_blink = False
        bar.focus()
        self.hub.join(self)

    def on_unmount(self):
        self.hub.leave(self)

    def changed(self):
        self.call_later(self.show_new_entries)

    def show_new_entries(self):
        view, party = self.session.view, self.query_one(DataTable)
        for entry in view.entries(self.seen + 1):
            self.query_one(RichLog).write(Text(plain(numbered_line(view, entry))))
            if entry.roll and str(entry.character) in party.rows:
                party.update_cell(str(entry.character), "last", str(entry.roll.total))
        self.seen = view.last

    async def on_input_submitted(self, event):
        request = parse_line(self.session.fork(), event.value.lstrip(":"), bare_rolls=True)
        event.input.clear()
        await self.hub.work(lambda: carry_out(request))


def resident_megabytes(process="self"):
    """Linux only."""
    pages = int(Path(f"/proc/{process}/statm").read_text(encoding="ascii").split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


async def serve(folder, kind):
    """Print the port; then answer each line of input with the memory in use."""
    warm_up()
    make_app = {"ours": table_for, "stock": StockApp}[kind]
    host = Host(Hub(Store(Path(folder))), lambda news: None, make_app=make_app)
    await host.start(HostSettings(LOOPBACK, 0))
    print(host.settings.port, flush=True)
    while await asyncio.to_thread(sys.stdin.readline):
        gc.collect()
        print(resident_megabytes(), flush=True)
    await host.stop()


class Screen:
    """Notes when a word arrives. Emulating 32 terminals would cost more than serving them."""

    def __init__(self, connection, process):
        self.connection, self.process = connection, process
        self.expect(PROMPT)
        self._reading = asyncio.create_task(self._read())

    def expect(self, word):
        self._word, self._tail = word, b""
        self.arrival = asyncio.get_running_loop().create_future()

    async def _read(self):
        while data := await self.process.stdout.read(2**16):
            self._tail = self._tail[-40:] + data
            if self._word in self._tail and not self.arrival.done():
                self.arrival.set_result(time.perf_counter())

    async def leave(self):
        self._reading.cancel()
        self.connection.close()
        await self.connection.wait_closed()


class Server:
    def __init__(self, process, port, key):
        self.process, self.port, self.key = process, port, key
        self.screens = []

    async def join(self, number):
        connection = await connect(self.port, f"player{number}", client_keys=[self.key])
        options = {"term_type": "xterm-256color", "term_size": SIZE, "encoding": None}
        screen = Screen(connection, await connection.create_process(**options))
        await asyncio.wait_for(screen.arrival, 60)
        return screen

    async def fill_to(self, count):
        while len(self.screens) < count:
            self.screens.append(await self.join(len(self.screens)))

    async def megabytes(self):
        await asyncio.sleep(0.5)
        self.process.stdin.write(b"\n")
        return float(await self.process.stdout.readline())

    async def time_a_roll(self, number):
        """Milliseconds from Enter until the roll is on the last screen."""
        roller, total = self.screens[number % len(self.screens)], 7000 + number
        roller.expect(f"{total - 1}".encode())
        roller.process.stdin.write(f":1d1+{total - 1}".encode())
        await asyncio.wait_for(roller.arrival, 60)
        await asyncio.sleep(0.15)
        for screen in self.screens:
            screen.expect(f"= {total}".encode())
        began = time.perf_counter()
        roller.process.stdin.write(b"\r")
        arrivals = await asyncio.wait_for(asyncio.gather(*(s.arrival for s in self.screens)), 60)
        await asyncio.sleep(0.1)
        return (max(arrivals) - began) * 1000


@asynccontextmanager
async def serving(campaign_folder, kind):
    with tempfile.TemporaryDirectory() as scratch:
        folder, key = Path(scratch) / "campaign", new_key()
        shutil.copytree(campaign_folder, folder, ignore=shutil.ignore_patterns("backups"))
        session = Session.on(Store(folder))
        party = session.view.campaign.party
        with session.batch():
            for number in range(PLAYERS):
                values = {"characters": party[number % len(party)].name}
                session.do(Invite(f"player{number}", values, key=stored_form(key)))
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, __file__, "--serve", folder, kind),
            env=os.environ | {"ROLLBOOK_HOME": scratch},
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
        )
        server = Server(process, int(await process.stdout.readline()), key)
        try:
            yield server
        finally:
            for screen in server.screens:
                await screen.leave()
            process.stdin.close()
            await process.wait()


async def speed(campaign_folder):
    figures = {}
    async with AsyncExitStack() as stack:
        servers = {
            kind: await stack.enter_async_context(serving(campaign_folder, kind))
            for kind in ("ours", "stock")
        }
        await servers["ours"].fill_to(1)
        with_one = await servers["ours"].megabytes()
        for count in (8, PLAYERS):
            times = {kind: [] for kind in servers}
            for server in servers.values():
                await server.fill_to(count)
            for number in range(count * ROLLS, (count + 1) * ROLLS):
                for kind, server in servers.items():
                    times[kind].append(await server.time_a_roll(number))
            p95 = {kind: statistics.quantiles(each, n=20)[-1] for kind, each in times.items()}
            for kind in servers:
                figures[f"{kind}_median_ms_{count}"] = statistics.median(times[kind])
                figures[f"{kind}_p95_ms_{count}"] = p95[kind]
            figures[f"times_faster_{count}"] = p95["stock"] / p95["ours"]
        figures["mb_a_player"] = (await servers["ours"].megabytes() - with_one) / (PLAYERS - 1)
    return figures


async def memory_over_reconnects(campaign_folder):
    """Medians, as the allocator wanders by a few megabytes. No collection is forced."""
    samples = []
    async with serving(campaign_folder, "ours") as server:
        for count in range(RECONNECTS):
            await (await server.join(count % PLAYERS)).leave()
            samples.append(resident_megabytes(server.process.pid))
    return {
        f"mb_after_{count}_reconnects": statistics.median(samples[count - 50 : count])
        for count in (RECONNECTS // 5, RECONNECTS)
    }


def measure(campaign_folder: Path) -> dict[str, float]:
    """The campaign needs at least one player character, and is not changed."""
    figures = asyncio.run(speed(campaign_folder))
    return figures | asyncio.run(memory_over_reconnects(campaign_folder))


if __name__ == "__main__":
    if sys.argv[1] == "--serve":
        asyncio.run(serve(*sys.argv[2:]))
    else:
        for name, figure in measure(Path(sys.argv[1])).items():
            print(f"{name:<28}{figure:8.1f}")
