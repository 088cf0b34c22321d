from tests.pilot import playing
from tests.shell import Shell


async def test_an_empty_campaign_says_what_to_do_and_a_form_makes_the_first_character():
    shell = Shell()
    async with playing(shell) as gm:
        assert "Press a to make the first character" in gm.screen
        await gm.press("a", *"Mara", "tab", *"Ada", "tab", "tab", "tab", "tab", *"12", "enter")
        assert "Ada" in gm.line_with("▸ Mara")
    sheet = shell.json("sheet Mara")
    assert (sheet["player"], sheet["stats"]["STR"], sheet["stats"]["DEX"]) == ("Ada", 12, 10)


async def test_a_form_is_laid_out_again_as_the_terminal_changes(frost):
    async with playing(frost, size=(120, 40)) as gm:
        await gm.press("e")
        assert "Dexterity" in gm.line_with("Strength")
        await gm.pilot.resize_terminal(50, 16)
        await gm.press("shift+tab", "shift+tab", *"17")
        assert gm.line_with("Comeliness").split()[1:5] == ["Eloquence", "10", "Comeliness", "17"]
        await gm.press("enter")
    assert frost.json("sheet Mara")["stats"]["CML"] == 17


async def test_a_refused_form_stays_open_and_says_why(frost):
    async with playing(frost) as gm:
        await gm.press("a", *"mara", "enter")
        assert "There is already a character called Mara." in gm.screen
        await gm.press(*"bel", "enter")
        assert "marabel" in gm.line_with("▸")


async def test_stats_can_be_rolled_in_the_form():
    shell = Shell()
    async with playing(shell) as gm:
        await gm.press("a", *"Zed", "ctrl+r", "enter")
    stats = shell.json("sheet Zed")["stats"].values()
    assert all(3 <= value <= 18 for value in stats) and len(set(stats)) > 1


async def test_turbopulp_offers_only_ranks_still_free():
    shell = Shell("turbopulp")
    async with playing(shell) as gm:
        await gm.press("a", *"Rex", "ctrl+r", "enter")
    assert sorted(each["value"] for each in shell.json("sheet Rex")["skills"]) == [3, 3, 3, 4, 5, 6]


async def test_two_people_editing_one_character_both_keep_their_changes(frost):
    async with playing(frost) as gm:
        await gm.press("e", "tab", *"Ada")
        frost("set Mara DEX=18 notes=scarred")
        await gm.press("enter")
    sheet = frost.json("sheet Mara")
    assert (sheet["player"], sheet["stats"]["DEX"], sheet["notes"]) == ("Ada", 18, "scarred")


async def test_find_copy_retire_delete_and_recover(frost):
    async with playing(frost) as gm:
        await gm.press("/", *"ben", "enter")
        assert "1 character" in gm.screen and "Odo" in gm.line_with("▸")
        await gm.press("escape", "c", "3", "enter")
        assert "6 characters" in gm.screen
        await gm.press("x", "enter")
        assert "5 characters" in gm.screen
        await gm.press("p", *"recover a", "enter", "enter", "home", "R")
    everyone = {each["name"]: each for each in frost.json("party --all")["characters"]}
    assert list(everyone) == ["Mara", "Odo", "Odo 1", "Odo 2", "Odo 3", "Wraith"]
    assert everyone["Mara"]["retired"] and not everyone["Odo"]["deleted"]


async def test_names_are_never_markup_and_wide_ones_line_up():
    shell = Shell()
    shell('add "Zoë [/b] O\'Neil" player=Ada notes="[bold]x[/i]"', "add 李明 player=Ben")
    async with playing(shell) as gm:
        assert "[bold]x[/i]" in gm.screen
        # 李明 is two characters in four cells.
        assert gm.line_with("Ada").index("Ada") == gm.line_with("Ben").index("Ben") + 2
        await gm.press("e")
        assert "Edit Zoë [/b] O'Neil" in gm.screen
        await gm.press("escape", "enter", "enter")
        assert "Zoë [/b] O'Neil" in gm.screen
        await gm.command("roll zoe [/x]")
        assert "[/x]" in gm.screen


async def test_trackers_change_by_key_and_by_form(frost):
    async with playing(frost) as gm:
        await gm.press("h", *"HP", "tab", *"10/10", "enter", "minus", "minus")
        assert "8/10" in gm.line_with("▸ Mara")
        await gm.press("h", "enter", *"-1d6", "tab", "5", "enter")
        assert "3/10" in gm.line_with("▸ Mara")


async def test_the_players_view_hides_secrets_and_the_gm_can_still_roll(frost):
    frost("set Mara gm-notes=changeling", "roll wraith stealth --secret -m ambush")
    async with playing(frost) as gm:
        assert all(word in gm.screen for word in ("Wraith", "changeling", "ambush"))
        await gm.press("v")
        for page in "123":
            await gm.press(page)
            assert not any(word in gm.screen for word in ("Wraith", "changeling", "ambush"))
        await gm.command("mara sword --dice 15")
        assert "Critical success" in gm.screen and "PLAYERS' VIEW" in gm.screen
        await gm.press("v")
        await gm.sees("Wraith")


async def test_a_crowded_status_keeps_its_numbers_and_conditions_whole(frost):
    frost("track mara HP 112/120", "track mara Arrows 20", "condition mara Wounded -10")
    frost("track mara Mana 10/10", "track mara Rations 14", "add Guard of the Outer Gate 12")
    async with playing(frost) as gm:
        row = gm.line_with("▸")
        assert "112/120" in row and "Wounded −10" in row and "more" in row
        assert " 12 " in gm.line_with("Guard")


async def test_a_change_to_a_tracker_can_be_typed_at_once(frost):
    frost("track mara HP 10/10")
    async with playing(frost) as gm:
        await gm.press("h", *"-3", "enter")
        assert "7/10" in gm.line_with("▸")


async def test_the_award_form_opens_on_an_amount(frost):
    async with playing(frost) as gm:
        await gm.press("w", "enter")
    assert [each["character"] for each in frost.records("log --kind award")] == ["Mara"]
