"""Random keys, clicks and resizes. Nothing may come of them but play and clean refusals."""

import os
from random import Random

import pytest
from textual import events

from domain.members import Member
from domain.systems.registry import SYSTEMS
from storage.verify import problems
from tests.pilot import driving
from tests.shell import Seated
from tui import tools
from tui.app import TableApp
from tui.demo.build import open_demo
from tui.hub import Hub
from tui.session import Session

STEPS = int(os.environ.get("ROLLBOOK_MONKEY_STEPS", "120"))
SEED = os.environ.get("ROLLBOOK_MONKEY_SEED", "")
KEYS = [
    *"12345:.'uvpmstdaewxchoinyfgrCGIMNORTVYE+-/?[",
    *["enter", "escape", "down", "tab"] * 6,
    *("up", "left", "right", "home", "end", "pagedown", "space", "backspace", "ctrl+r"),
]
SIZES = [(80, 24), (140, 40), (40, 12), (20, 6), (200, 60)]


@pytest.mark.parametrize("member", ["", "ada"])
@pytest.mark.parametrize("system", SYSTEMS)
async def test_the_app_survives(system, member, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, tool in list(tools.TOOLS.items()):
        if tool.flow.startswith("hosting:") or name == "campaigns":
            monkeypatch.setitem(tools.TOOLS, name, tools.TOOLS["help"])
    store = open_demo(system)
    Session.on(store).do(Seated("ada", Member("player", (store.state.campaign.party[0].id,))))
    chance = Random(f"{system} {member} {SEED}")
    app = TableApp(Hub(store), Session.on(store, member))
    monkeypatch.setattr(app, "exit", lambda *args, **options: None)
    async with driving(app) as monkey:
        for _ in range(STEPS):
            deed = chance.random()
            if deed < 0.04:
                await monkey.pilot.resize_terminal(*chance.choice(SIZES))
            elif deed < 0.14:
                spot = chance.randrange(app.size.width), chance.randrange(app.size.height)
                await monkey.pilot.click(offset=spot)
            else:
                key = chance.choice(KEYS)
                app.post_message(events.Key(_NAMES.get(key, key), key if len(key) == 1 else None))
            await monkey.settle()
        assert app.is_running
    assert list(problems(store)) == []


_NAMES = {
    ":": "colon",
    ".": "full_stop",
    "'": "apostrophe",
    "+": "plus",
    "-": "minus",
    "/": "slash",
    "?": "question_mark",
    "[": "left_square_bracket",
}
