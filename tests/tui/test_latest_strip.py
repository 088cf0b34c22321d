from tests.pilot import playing


async def test_copies_and_modifiers_can_be_told_apart_at_80_columns(frost):
    frost("add Ancient Ice Wraith --npc", "copy ancient x2")
    async with playing(frost) as gm:
        await gm.command("ancient ice wraith 2 dodge --dice 10")
        await gm.command("mara recoil longarm -10 +5 --dice 15")
        assert "Ancient… 2" in gm.line_with("10 vs ")
        assert "−10 +5" in gm.line_with("15 vs 31")


async def test_a_reveal_leaves_its_roll_in_sight_when_nothing_grew(frost):
    frost("options advancement=pips", "roll mara sword --secret --dice 99", "note first")
    async with playing(frost) as gm:
        await gm.command("reveal")
        assert "99 vs 71" in gm.screen and "no growth" not in gm.screen
    assert frost("log --last 1").endswith("no growth  GM only")


async def test_undo_in_the_players_view_takes_back_the_last_thing_in_sight(frost):
    frost("roll 2d6 --dice 3,4", "note --gm the butler did it")
    async with playing(frost) as gm:
        await gm.press("v", "u")
    *_, roll, note, _ = frost.records("log")
    assert (roll["undone"], note["undone"]) == (True, False)
