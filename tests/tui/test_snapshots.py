"""How the app looks. Each picture comes with a check of the state that it shows."""

import pytest

from tests.pilot import Player
from tui.app import TableApp
from tui.demo.build import open_demo
from tui.hub import Hub
from tui.session import Session

NOW = 1_800_000_000
CASES = {
    "party": ("spheres", "", "The Pale Factor  ◆ hidden"),
    "players-view": ("spheres", "v", "5 characters"),
    "sheet": ("spheres", "2j-", "next roll: −5"),
    "log": ("spheres", "3", "the rope bridge"),
    "form": ("spheres", "a", "Comeliness"),
    "prism-training": ("prism", "2t", "DP in period 3"),
    "tiers-sheet": ("tiers", "2", "Torchlight −10"),
    "turbopulp-sheet": ("turbopulp", "2j", "Great, rank 6"),
}


@pytest.mark.parametrize("name", CASES)
def test_the_look(name, snap_compare):
    system, keys, shown = CASES[name]
    store = open_demo(system, NOW)

    async def play(pilot):
        player = Player(pilot)
        await player.press(*keys)
        assert shown in player.screen

    assert snap_compare(TableApp(Hub(store), Session.on(store)), run_before=play)
