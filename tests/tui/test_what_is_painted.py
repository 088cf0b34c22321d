"""Only what changes is sent, so a terminal could come to differ from what the app believes."""

import asyncio
import os
from functools import partial
from random import Random

import pyte
import pytest
from textual import events
from textual.geometry import Size

from tests.hosting import until
from tests.pilot import screen_text
from tui.demo.build import open_demo
from tui.hub import Hub
from tui.internals.hosting import Terminal
from tui.session import Session
from tui.ssh.screen_visit import HostedTable

STEPS = int(os.environ.get("ROLLBOOK_MONKEY_STEPS", "100"))
SEED = os.environ.get("ROLLBOOK_MONKEY_SEED", "")
ANOTHER_SHEET = ["enter", "1", "down", "enter"]
KEYS = [
    *"111222345vuscteaoIn",
    "minus",
    "slash",
    "resize",
    *["enter", "escape", "down", "right"] * 4,
]
SIZES = [(80, 24), (140, 40), (100, 30)]


@pytest.mark.parametrize(("system", "size"), [("spheres", (80, 24)), ("prism", (140, 40))])
async def test_the_terminal_shows_what_the_app_has_drawn(system, size):
    screen = pyte.Screen(*size)
    store, chance = open_demo(system), Random(f"{system} {SEED}")
    app = HostedTable(Hub(store), Session.on(store))
    terminal = Terminal(pyte.Stream(screen).feed, Size(*size), "truecolor", False)
    playing = asyncio.create_task(app.run_on(terminal))

    def shown():
        return "\n".join(screen.display).replace("\xa0", " ")

    def both(keys):
        return f"After {keys}:\n{shown()}\nand not\n{screen_text(app)}"

    try:
        await app.started()
        # Not compared at every key, for looking renews Textual's map of the screen.
        for keys in (ANOTHER_SHEET, *(chance.choices(KEYS, k=5) for _ in range(STEPS // 5))):
            for key in keys:
                if key == "resize":
                    size = Size(*chance.choice(SIZES))
                    if size != app.size:
                        screen.resize(size.height, size.width)
                        app.resize_to(size)
                else:
                    app.receive(events.Key(key, key if len(key) == 1 else None))
                await app.caught_up()
            await until(lambda: shown() == screen_text(app), partial(both, keys))
    finally:
        app.exit()
        await playing
