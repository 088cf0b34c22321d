import pytest

from domain import grid
from tests.pilot import playing
from tui.hub import Hub


async def test_a_call_prompts_the_player_and_the_result_reaches_the_gm(frost):
    frost.seat("ben", "player", "Odo")
    hub = Hub(frost.store)
    async with playing(frost, hub=hub) as gm, playing(frost, "ben", hub=hub) as ben:
        await gm.press("C", *"awareness", "tab", *"-10", "enter")
        await ben.sees("Roll Awareness −10: press y")
        await ben.press("Y", *"30", "enter")
        await gm.sees("Odo ★")
        await gm.press("y")
    assert [each["target"] for each in frost.records("log --kind roll")] == [30, 30]


async def test_a_call_is_answered_without_leaving_what_one_is_reading(frost):
    frost.seat("ben", "player", "Odo")
    hub = Hub(frost.store)
    async with playing(frost, "ben", hub=hub) as ben:
        await ben.press("C")
        await hub.work(lambda: frost("call odo awareness"))
        await ben.sees("╰─ Roll Awareness: press y ─")
        await ben.press("y")
        await ben.sees("all have rolled")
        assert "╰─ Roll" not in ben.screen
    assert [each["character"] for each in frost.records("log --kind roll")] == ["Odo"]


@pytest.mark.parametrize("key", ["h", "t", "p"])
async def test_a_dialog_that_takes_typing_says_how_to_answer_a_call(frost, key):
    frost.seat("ben", "player", "Odo")
    frost("call odo awareness -10")
    async with playing(frost, "ben") as ben:
        await ben.press(key, "y")
        assert "Roll Awareness −10: press esc, then y" in ben.screen
        assert frost.records("log --kind roll") == []
        await ben.press("escape", "y")
    assert len(frost.records("log --kind roll")) == 1


async def test_a_y_meant_as_yes_rolls_nothing(frost):
    frost("call odo awareness")
    async with playing(frost) as gm:
        await gm.press("x", "y")
        assert "Delete Mara?" in gm.screen
    assert frost.records("log --kind roll") == []


async def test_an_opposed_check_shows_its_odds_first(frost):
    async with playing(frost) as gm:
        await gm.press("V", *"sword", "tab", "tab", *"odo", "tab", *"dodge")
        assert "Mara wins" in gm.screen
        await gm.press("tab", "tab", "tab", *"15,41", "enter")
    assert frost.records("log")[-1]["text"].startswith("Mara wins")


async def test_the_turn_order_is_on_every_page(frost):
    async with playing(frost) as gm:
        await gm.press("I", "tab", *"d10", "tab", *"2,9", "enter")
        for page in "123":
            await gm.press(page)
            assert "Round 1 · ▸ Odo · Mara" in gm.screen
        await gm.press("n", "n")
        assert "Round 2 · ▸ Odo" in gm.screen
        await gm.press("I", *"end", "enter")
        assert "Round 2 ·" not in gm.screen


async def test_typed_turns_open_no_dialog_to_be_closed(frost):
    async with playing(frost) as gm:
        await gm.command("turns d10 --dice 2,9")
        await gm.command("next")
        assert "Round 1 · ▸ Mara" in gm.screen and gm.app.screen is gm.app.table


async def test_a_condition_bears_on_the_sheet_until_lifted(frost):
    async with playing(frost) as gm:
        await gm.press("2", "down", "o", *"Wounded", "tab", *"-10", "enter")
        assert "61" in gm.line_with("Target")
        await gm.press("o", *"lift", "enter")
        assert "71" in gm.line_with("Target")


async def test_a_macro_is_made_rolled_and_repeated(frost):
    async with playing(frost) as gm:
        await gm.press("M", *"slash", "tab", *"sword -10", "enter", "M", "enter", ".")
    assert [each["target"] for each in frost.records("log --kind roll")] == [61, 61]


async def test_the_grid_marks_the_best_and_pans_across_a_large_party(frost):
    frost("copy Odo x8")
    async with playing(frost) as gm:
        await gm.press("G", "end")
        assert "★ 71" in gm.line_with("Sword") and "Odo 8" not in gm.line_with("Skill")
        await gm.press("right", "right", "right")
        assert "Odo 8" in gm.line_with("Skill")


async def test_a_grid_that_outgrows_its_limit_while_open_says_so(frost, monkeypatch):
    monkeypatch.setattr(grid, "CELL_LIMIT", 2 * len(frost.records("grid")))
    hub = Hub(frost.store)
    async with playing(frost, hub=hub) as gm:
        await gm.press("G")
        await hub.work(lambda: frost("copy Odo"))
        await gm.sees("A grid has at most")


async def test_a_night_ends_in_a_recap_that_saves_as_the_players_see_it(frost, tmp_path):
    path = tmp_path / "recap.md"
    async with playing(frost) as gm:
        await gm.press("N", *"Thin Ice", "enter")
        frost("note the bridge falls", "note --gm it was cut")
        await gm.press("N", "enter")
        await gm.sees("it was cut")
        await gm.press("enter", *str(path), "enter")
    written = path.read_text(encoding="utf-8")
    assert "Thin Ice" in written and "the bridge falls" in written and "cut" not in written
