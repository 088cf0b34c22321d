"""Every command and page, in every system and at each size, as the GM and as a player."""

import asyncio
import gc
import tempfile
import time
from collections import deque
from contextlib import chdir

from domain.skills import best_skills
from domain.systems.registry import SYSTEMS
from storage.pages import read_page
from storage.store import Store
from tests.benchmarks.campaigns import PLAYER, campaign
from tests.benchmarks.timing import heading, ms, row, seconds
from tui.app import TableApp
from tui.commands.dispatch import TROUBLE, carry_out, output, parse_line
from tui.hub import Hub
from tui.session import Session
from tui.startup import GC_THRESHOLD

COMMANDS = [
    *("roll {who} {skill}", "roll 4d6kh3", "odds {who} {skill}", "again", "undo", "say hello"),
    *("party", "sheet {who}", "offers {who}", "grid", "log", "log rope", "log nowhere"),
    *("log --all", "stats", "lab", "catalog", "options", "options typed-dice=yes"),
    *(
        "add Newcomer{n}",
        "set {who} notes=x",
        "award party 1",
        "copy {who}",
        "track {who} Luck 3/3",
    ),
    *("roll party {skill}", "odds {who} {skill} vs {other} {skill}", "call party {skill}"),
    *("call end", "turns party d10", "next", "turns end", "night start", "night end", "recap"),
    *("export log --force", "export sheet party --force", "backup", "verify"),
]
#: What opens each page or dialog from the party page.
KEYS = {
    "sheet": "2",
    "log": "3",
    "stats": "4",
    "lab": "5",
    "train": "2t",
    "learn": "2a",
    "grid": "G",
    "palette": "p",
    "help": "?",
    "edit form": "e",
}


def _command_times(folder, member):
    """Each from a cold store, as in a new process, but without the interpreter's start."""
    view = Session.on(Store(folder)).view
    who, other = (view.campaign.party * 2)[:2]
    names = {"who": f'"{who.name}"', "other": f'"{other.name}"', "n": view.last}
    names["skill"] = best_skills(view.rules, who)[0].name
    for template in COMMANDS:

        def run(template=template):
            request = parse_line(Session.on(Store(folder), member), template.format(**names))
            deque(output(request, carry_out(request), colour=True), 0)

        read_page.cache_clear()
        gc.collect()
        try:
            yield f"`{template.replace('{n}', '')}`", seconds(run)
        except TROUBLE:  # not this member's to do, or not in this game
            continue


async def _page_times(folder, member):
    """To the first paint of each; a long reading goes on behind it."""
    store, times = Store(folder), []
    for name, keys in KEYS.items():
        app = TableApp(Hub(store), Session.on(store, member))
        async with app.run_test(size=(120, 36)) as pilot:
            await pilot.press("1", *keys[:-1])
            await app.caught_up()
            gc.collect()
            start = time.perf_counter()
            app.simulate_key(keys[-1].replace("?", "question_mark"))
            await asyncio.sleep(0.001)
            await app.caught_up()
            painted = asyncio.Event()
            app.screen.call_after_refresh(painted.set)
            await painted.wait()
            times.append((f"Open {name}", time.perf_counter() - start))
    return times


def sweep(sizes=("new", "usual", "large"), systems=SYSTEMS):
    """Prints the slowest of the systems and roles for each, and which that was at the last size."""
    gc.set_threshold(GC_THRESHOLD)
    worst = {}
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        for size in sizes:
            for system in systems:
                folder = campaign(system, size)
                for member in ("", PLAYER):
                    pages = asyncio.run(_page_times(folder, member))
                    for name, taken in (*_command_times(folder, member), *pages):
                        case = taken, f"{system}, {'player' if member else 'GM'}"
                        found = worst.setdefault(name, {})
                        found[size] = max(found.get(size, case), case)
    heading("What", *sizes, "Slowest in")
    for name, found in worst.items():
        times = (ms(found[size][0]) if size in found else "" for size in sizes)
        row(name, *times, [*found.values()][-1][1])
