"""Every kind of writer on one campaign. ROLLBOOK_SHELL_ROLLS=40 makes the full run."""

import asyncio
import json
import os
import sys
from collections import defaultdict
from functools import partial
from itertools import count
from pathlib import Path

from domain.log import PAGE_SIZE
from storage.store import Store
from storage.verify import problems
from tests.hosting import until
from tests.pilot import playing
from tests.storage.campaigns import entries, notes
from tui.internals.hosting import InputParser
from tui.ssh.limits import Rate

SHELLS = 8
SHELL_ROLLS = int(os.environ.get("ROLLBOOK_SHELL_ROLLS", "3"))
NO_LIMIT = Rate(10**9, 1000)


async def test_shells_the_app_and_players_over_ssh_lose_and_double_nothing(open_venue, frost):
    venue = await open_venue(commands=NO_LIMIT, input=NO_LIMIT)
    folder = venue.store.folder
    notes(venue.store, PAGE_SIZE - SHELLS - venue.store.state.log.last)  # a page turns midway
    before, made, printed, arrived = venue.store.state.log.last, {}, [], []

    async def in_a_shell(note):
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", "from tui.shell import main; main()", "-c", folder),
            *("roll", "1d1000", "-m", note, "--json"),
            cwd=Path(__file__).parents[3],
            stdout=asyncio.subprocess.PIPE,
        )
        printed.append(json.loads((await process.communicate())[0]))

    async def by_command(note):
        printed.append(json.loads((await venue.run("gil", f"roll 1d1000 -m {note} --json")).stdout))

    def type_in_the_app(keys):
        """The pilot would wait for an idle process after each key."""
        for key in InputParser().feed(keys):
            gm.app.post_message(key)

    async def on_a_screen(type_keys, note):
        type_keys(f":1d1000 -m {note}\r")
        await until(lambda: is_saved(note), lambda: note)

    def is_saved(note):
        for chunk in venue.store.state.log.chunks(before + len(arrived) + 1):
            arrived.extend(entry.note for entry in chunk)
        return note in arrived

    async def write(writer, roll, goes_on):
        for turn in count(1):
            await roll(f"{writer}.{turn}")
            made[writer] = turn
            if not goes_on(turn):
                return

    async with playing(frost, hub=venue.host.hub) as gm:
        players = {name: await venue.join(name) for name in ("ada", "ben")}
        keyboards = {"app": type_in_the_app} | {name: each.type for name, each in players.items()}
        others = {name: partial(on_a_screen, each) for name, each in keyboards.items()}
        others["command"] = by_command
        shells = asyncio.gather(
            *(
                write(f"shell{n}", in_a_shell, lambda done: done < SHELL_ROLLS)
                for n in range(SHELLS)
            )
        )
        await asyncio.gather(
            shells, *(write(*each, lambda done: not shells.done()) for each in others.items())
        )
        await in_a_shell("last.1")
        for screen in (gm, *players.values()):
            await screen.sees("last.1")

    store = Store(folder)
    log = entries(store)
    assert list(problems(store)) == []
    assert [entry.number for entry in log] == list(range(1, len(log) + 1))
    saved = defaultdict(list)
    for entry in log[before:]:
        writer, turn = entry.note.split(".")
        saved[writer].append(int(turn))
    assert len(made) == SHELLS + len(others)
    assert saved == {each: [*range(1, turns + 1)] for each, turns in (made | {"last": 1}).items()}
    for record in printed:
        entry = log[record["id"] - 1]
        assert (entry.note, entry.roll.total) == (record["note"], record["total"])
    print(made)
