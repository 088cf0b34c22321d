"""One process serves everyone, so neither long sums nor the garbage collector may stop a roll."""

import asyncio
import gc
import json
import subprocess
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path

import pytest

from tests.hosting import PATIENCE, until
from tui.ssh.limits import Limits

#: All that Python gives an event loop on a computer with one core.
FEWEST_THREADS = 5


class Sums:
    """Odds and forecasts that take until they are let go."""

    def __init__(self):
        self.under_way = []
        self.let_go = threading.Event()

    def slowed(self, real):
        def slow(*arguments):
            assert threading.current_thread() is not threading.main_thread()
            self.under_way.append(real)
            self.let_go.wait(2 * PATIENCE)
            return real(*arguments)

        return slow


@pytest.fixture
async def sums(open_venue, monkeypatch):
    """Takes `open_venue` so as to let go before the host stops."""
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(FEWEST_THREADS))
    sums = Sums()
    for place, name in (
        ("tui.commands.odds", "distribution"),
        ("domain.advancement.lab", "_forecast"),
    ):
        module = import_module(place)
        monkeypatch.setattr(module, name, sums.slowed(getattr(module, name)))
    yield sums
    sums.let_go.set()


async def rolls_go_on(venue):
    ada, sam = await venue.join("ada"), await venue.join("sam")
    ada.type(":sword --dice 15\r")
    await sam.sees("15 vs 71")
    assert (await venue.run("gil", "roll 1d1+41")).exit_status == 0
    await ada.sees("= 42")


@pytest.mark.parametrize(
    ("keys", "answer"),
    [
        (":2d6", "mean 7"),
        (":odds 2d6 --json\r", '"mean":7'),
        (":lab\r", "checks on average"),
        (":lab pips\r", "Pips"),
    ],
    ids=["odds while typing", "odds", "the lab's page", "the lab's command"],
)
async def test_rolls_go_on_while_a_screen_waits_for_its_sums(sums, open_venue, keys, answer):
    venue = await open_venue()
    ben = await venue.join("ben")
    ben.type(keys)
    await until(lambda: sums.under_way)
    await rolls_go_on(venue)
    assert answer not in ben.text
    sums.let_go.set()
    await ben.sees(answer)


@pytest.mark.parametrize("command", ["odds 2d6", "lab pips"])
async def test_a_members_commands_take_one_thread_and_rolls_go_on(sums, open_venue, command):
    venue = await open_venue()
    asked = asyncio.gather(*(venue.run("ben", command) for _ in range(FEWEST_THREADS + 1)))
    await until(lambda: sums.under_way and len(venue.host._visits) > FEWEST_THREADS)
    await rolls_go_on(venue)
    assert len(sums.under_way) == 1
    sums.let_go.set()
    assert {each.exit_status for each in await asked} == {0}


async def test_rolls_go_on_while_all_of_a_members_screens_wait_for_sums(sums, open_venue):
    venue, screens = await open_venue(), Limits().screens_each
    for ben in [await venue.join("ben") for _ in range(screens)]:
        ben.type(":lab pips\r:2d6")
    await until(lambda: len(sums.under_way) == 2 * screens > FEWEST_THREADS)
    await rolls_go_on(venue)


@pytest.fixture
def collected():
    """The generation of each collection, with the collector's own turned off."""
    generations = []

    def note(phase, details):
        if phase == "stop":
            generations.append(details["generation"])

    gc.disable()
    gc.callbacks.append(note)
    yield generations
    gc.callbacks.remove(note)
    gc.enable()


async def test_garbage_waits_for_a_lull_and_then_departed_apps_go(
    open_venue, collected, monkeypatch
):
    async def roll_before_a_lull(seconds):
        monkeypatch.setattr("tui.ssh.process.LULL_SECONDS", seconds)
        assert (await venue.run("ada", "roll 1d6")).exit_status == 0

    monkeypatch.setattr("tui.ssh.process.APPS_A_SWEEP", 2)
    monkeypatch.setattr("tui.ssh.process.LULL_SECONDS", 3600)
    venue, apps = await open_venue(), []
    for name in ("ben", "sam"):
        player = await venue.join(name)
        apps.append(weakref.ref(venue.app_of(name)))
        player.type("q")
        await player.ended()
    await roll_before_a_lull(3600)
    assert collected == []
    assert apps[0]()

    await roll_before_a_lull(0)
    await until(lambda: collected)
    assert (collected, apps[0]()) == ([2], None)

    await roll_before_a_lull(0)
    await until(lambda: collected[1:])
    assert set(collected[1:]) == {1}


async def test_departed_apps_do_not_pile_up_for_want_of_a_lull(open_venue, collected, monkeypatch):
    monkeypatch.setattr("tui.ssh.process.APPS_A_SWEEP", 2)
    monkeypatch.setattr("tui.ssh.process.LULL_SECONDS", 3600)
    venue, apps = await open_venue(), []
    for _ in range(4):
        player = await venue.join("ben")
        apps.append(weakref.ref(venue.app_of("ben")))
        player.type("q")
        await player.ended()
    await until(lambda: collected)
    assert [each() for each in apps[:3]] == [None] * 3


LOOK_AT_THE_COLLECTOR = """
import gc, json, sys
from tui import shell
from tui.ssh import process, serve

async def look(*arguments):
    code, live = sys.modules["tui.screens.lab"].LabPage, []
    process.warm_up()
    walked = set(map(id, gc.get_objects()))
    found = {"on": gc.isenabled(), "code": id(code) in walked, "live": id(live) in walked}
    print(json.dumps(found))

serve._serve = look
shell.main()
"""


def test_a_host_keeps_its_code_out_of_collections_but_not_what_comes_later(frost):
    done = subprocess.run(
        [sys.executable, "-c", LOOK_AT_THE_COLLECTOR, "-c", frost.store.folder, "host"],
        cwd=Path(__file__).parents[3],
        capture_output=True,
        check=True,
    )
    assert json.loads(done.stdout.splitlines()[0]) == {"on": True, "code": False, "live": True}
