from domain.actions.rolls import RollDice
from storage.store import Store
from tests.pilot import playing
from tui.session import Session


def fill(shell, count):
    session = shell.session()
    with session.batch():
        for number in range(count):
            audience = "secret" if number % 10 == 5 else "public"
            session.do(RollDice("d6", note=f"n{number}x", audience=audience))


async def test_a_roll_from_another_process_appears(frost):
    async with playing(frost) as gm:
        Session.on(Store(frost.store.folder)).do(RollDice("2d6", faces="3,4", note="elsewhere"))
        await gm.sees("elsewhere")


async def test_it_scrolls_and_searches_across_pages(frost):
    fill(frost, 1200)
    async with playing(frost, size=(120, 24)) as gm:
        await gm.press("3")
        assert "n1199x" in gm.line_with("▸") and "1,205 entries" in gm.screen
        await gm.press("home")
        assert "joins the party" in gm.line_with("▸")
        await gm.command("2d6")
        assert "joins the party" in gm.line_with("▸")
        await gm.press("/", *"N77X")
        await gm.sees("1 entry ")
        assert "n77x" in gm.line_with("▸")


async def test_a_player_sees_a_hidden_roll_only_once_it_is_revealed(frost):
    fill(frost, 600)
    frost.seat("ben", "player", "Odo")
    async with playing(frost, "ben") as ben:
        await ben.press("3")
        await ben.sees("544 entries ")  # four about the party, and nine rolls in ten
        frost("reveal")
        ben.app.changed()
        await ben.sees("546 entries ")


async def test_filters_combine_and_clear(frost):
    frost("roll mara sword --dice 15", "roll mara sword --dice 72", "roll odo dodge --dice 5")
    async with playing(frost) as gm:
        await gm.press("3", "o", *"critical s", "enter")
        await gm.sees("2 entries")
        await gm.press("c", *"mara", "enter")
        await gm.sees("1 entry")
        await gm.press("s", *"dodge", "enter")
        await gm.sees("Nothing matches")
        await gm.press("escape")
        assert "8 entries" in gm.screen


async def test_any_entry_can_be_explained_struck_out_and_put_back(frost):
    frost("condition mara Wounded -10", "roll mara sword --dice 15", "roll d6")
    async with playing(frost) as gm:
        await gm.press("3", "up", "enter")
        assert "61 = 71 − 10 (Wounded)" in gm.line_with("Target")
        await gm.press("escape", "x")
        assert "↶" in gm.line_with("▸") and frost.records("log")[6]["undone"]
        await gm.press("end", "x")
    assert not frost.records("log")[6]["undone"]


async def test_a_missing_page_is_reported_and_play_goes_on(frost):
    fill(frost, 1100)
    (frost.store.folder / "log" / "000001.json").unlink()
    async with playing(frost) as gm:
        await gm.press("3", "home")
        assert "missing" in gm.screen
        await gm.press("enter", "/", "z", "escape")
        await gm.command("mara sword --dice 15")
    assert frost.records("log -n 1")[0]["outcome"] == "critical success"
