from textual import events

from tests.pilot import playing
from tui.widgets.command_bar import CommandBar


async def test_it_completes_names_and_shows_the_odds_while_one_types(frost):
    async with playing(frost) as gm:
        await gm.press(":", *"mar", "tab", *" swo", "tab", *" -20")
        assert gm.app.table.bar.value == "mara sword -20"
        await gm.sees("Mara · Sword · target 51 · 51% to succeed")
        await gm.press("escape", ":", *"2d6+1")
        await gm.sees("mean 8, from 3 to 13")


async def test_history_outlasts_the_app(frost):
    async with playing(frost) as gm:
        await gm.command("mara sword --dice 15")
    async with playing(frost) as gm:
        await gm.press(":", "up", "enter")
    assert [each["dice"] for each in frost.records("log --kind roll")] == [[15], [15]]


async def test_a_refused_line_comes_back_for_mending(frost):
    async with playing(frost) as gm:
        await gm.command("mara swrd")
        await gm.sees("Did you mean Sword?")
        assert isinstance(gm.app.focused, CommandBar) and gm.app.focused.value == "mara swrd"


async def test_keys_typed_ahead_reach_the_bar_and_not_the_page(frost):
    """Sent as one burst, the u of "run" would otherwise undo, and the a open a form."""
    async with playing(frost) as gm:
        keys = [("colon", ":"), *((each, each) for each in "mara"), ("space", " ")]
        for key, character in (*keys, *((each, each) for each in "run"), ("enter", "\r")):
            gm.app.post_message(events.Key(key, character))
        await gm.sees("vs 30")
    assert [each["kind"] for each in frost.records("log")[5:]] == ["roll"]


async def test_a_paste_cannot_carry_escape_codes(frost):
    async with playing(frost) as gm:
        await gm.press("'")
        gm.app.post_message(events.Paste("it's \x1b[2J\x07dark"))
        await gm.sees("dark")
        await gm.press("enter")
    assert frost.records("log")[-1]["text"] == "it's [2Jdark"


async def test_replies_open_pages_or_a_reader(frost):
    async with playing(frost) as gm:
        await gm.command("sheet odo")
        await gm.sees("Odo · Ben")
        await gm.command("odds 2d6")
        await gm.sees("At least")
        await gm.press("escape")
        await gm.command("new other --system tiers")
        await gm.sees("Open another campaign")


async def test_help_gives_commands_as_they_are_typed_here(frost):
    async with playing(frost) as gm:
        await gm.command("help odds")
        await gm.sees("usage: odds [NAME]")
        assert "rollbook" not in gm.screen and "--campaign" not in gm.screen


async def test_a_long_line_scrolls_as_it_grows_and_back_as_it_shrinks(frost):
    async with playing(frost, size=(40, 20)) as gm:
        await gm.press("'", *"first ", *"x" * 30, *" last")
        assert "last" in gm.screen and "say first" not in gm.screen
        await gm.press(*["backspace"] * 15)
        assert "say first" in gm.screen
