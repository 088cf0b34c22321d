import pytest

from domain.errors import Refused
from storage.preferences import load_keymap
from tests.pilot import driving
from tests.shell import Shell
from tui.app import TableApp
from tui.hub import Hub
from tui.keymap import check_keymap


async def test_keys_can_be_remapped_and_help_follows(frost, home):
    (home / "keys.toml").write_text('[Sheet]\nroll = "space"\n', encoding="utf-8")
    app = TableApp(Hub(frost.store), frost.session())
    app.keymap = check_keymap(load_keymap())
    async with driving(app) as gm:
        await gm.press("2", "enter", "space", "?")
        assert "space" in gm.line_with("Roll the skill")
    assert len(frost.records("log --kind roll")) == 1


def test_a_misspelt_action_in_the_keymap_is_named():
    with pytest.raises(Refused, match=r"sheet\.rol.*sheet\.roll"):
        check_keymap({"sheet.rol": "space"})


async def test_hints_and_prompts_follow_and_keep_their_places(frost):
    app = TableApp(Hub(frost.store), frost.session())
    app.keymap = check_keymap({"table.command": ";", "party.sheet": "Space"})
    async with driving(app) as gm:
        assert "Press ; to roll" in gm.screen
        assert gm.screen.splitlines()[-1].split()[0] == "space"
        await gm.press("semicolon", *"d6", "enter")
    assert len(frost.records("log --kind roll")) == 1


async def test_the_advice_on_an_empty_page_follows_too():
    shell = Shell()
    app = TableApp(Hub(shell.store), shell.session())
    app.keymap = check_keymap({"party.add": "z"})
    async with driving(app) as gm:
        assert "Press z to make" in gm.screen
        await gm.press("2")
        assert "Press 1 for the" in gm.screen and "then z." in gm.screen


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("spcae", "not a key"),
        ("shift+z", "not a key"),
        ("cmd+z", "not a key"),
        ("z", "sheet.roll.*table.undo too"),
        ("j", "moves through lists"),
        ("ctrl+q", "always quits"),
    ],
)
def test_a_key_that_would_not_work_is_refused(keys, cause):
    with pytest.raises(Refused, match=cause):
        check_keymap({"table.undo": "z", "sheet.roll": keys})


async def test_a_chosen_key_displaces_a_usual_one_and_an_empty_one_unbinds(frost):
    app = TableApp(Hub(frost.store), frost.session())
    chosen = {"table.grid": "a", "party.edit": "n", "party.delete": "", "table.quit": "q,ctrl+q"}
    app.keymap = check_keymap(chosen)
    async with driving(app) as gm:
        assert " add " not in gm.screen.splitlines()[-1]
        await gm.press("x")
        assert "Delete Mara?" not in gm.screen
        await gm.press("a")
        assert "★" in gm.screen
        await gm.press("escape", "n")
        assert "Edit Mara" in gm.screen
        await gm.press("escape", "p", *"make a char", "enter")
        assert "New Spheres character" in gm.screen


def test_keys_can_change_places_and_be_shared_between_pages():
    swapped = {"sheet.roll": "d", "sheet.type-dice": "enter", "party.add": "d"}
    assert check_keymap(swapped) == swapped
    assert check_keymap({"table.undo": "Ctrl+Z, Z"}) == {"table.undo": "ctrl+z,Z"}
