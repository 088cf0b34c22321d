from tests.pilot import playing
from tests.shell import Shell


def last_entry(shell):
    return shell.records("log")[-1]


async def test_enter_rolls_with_a_modifier_that_lasts_one_roll(frost):
    async with playing(frost) as gm:
        await gm.press("enter", "down", "minus", "minus")
        assert "61" in gm.line_with("Target") and "12%" in gm.line_with("Critical success")
        await gm.press("enter")
        assert (last_entry(frost)["skill"], last_entry(frost)["target"]) == ("Sword", 61)
        assert "vs 61" in gm.screen
        await gm.press("enter")
        assert last_entry(frost)["target"] == 71


async def test_the_panel_shows_how_a_value_is_made(frost):
    async with playing(frost) as gm:
        await gm.press("2")
        assert "36" in gm.line_with("opening 3 × SB 12")
        await gm.press("down")
        assert "ML 71, SI 7: proficiently" in gm.screen and "+49" in gm.line_with("training")


async def test_real_dice_and_secrecy_are_a_key_away(frost):
    async with playing(frost) as gm:
        await gm.press("2", "down", "s", "d", *"15", "enter")
    entry = last_entry(frost)
    assert (entry["dice"], entry["typed"], entry["audience"]) == ([15], True, "secret")


async def test_a_search_reaches_the_catalog_and_rolls_untrained(frost):
    async with playing(frost) as gm:
        await gm.press("2", "/", *"axe")
        assert "modifier" not in gm.screen.splitlines()[-1]  # a + would be typed in the box
        await gm.press("enter", "enter")
    entry = last_entry(frost)
    assert (entry["skill"], entry["target"], entry["untrained"]) == ("Axe", 12, True)


async def test_a_characteristic_asks_for_its_multiple(frost):
    async with playing(frost) as gm:
        await gm.press("2", "/", *"dexterity", "enter", "enter", "enter")
    assert (last_entry(frost)["skill"], last_entry(frost)["target"]) == ("DEX", 50)


async def test_learn_specialize_and_edit(frost):
    async with playing(frost) as gm:
        await gm.press("2", "a", *"biology", "enter", *"Botany")
        assert "learns Biology: Botany: SB 10, ML 10" in gm.screen
        await gm.press("enter")
        assert "Biology: Botany" in gm.line_with("▸")
        await gm.press("/", *"sword", "enter", "m", *"special", "enter", *"Sabre", "enter")
        await gm.press("e", *"80", "enter")
    values = {each["name"]: each["value"] for each in frost.json("sheet Mara")["skills"]}
    assert (values["Biology: Botany"], values["Sword"], values["Sword: Sabre"]) == (10, 80, 90)


async def test_tiers_training_shows_the_full_price_and_buys_prerequisites_too():
    shell = Shell("tiers")
    shell("add Bran MIG=37 FIG=40")
    async with playing(shell) as gm:
        await gm.press("2", "t", *"sword", "enter", "down", "down", "down")
        assert "15 points" in gm.line_with("Level 3") and "Basic Melee" in gm.screen
        await gm.press("enter")
        assert "15 skill points" in gm.line_with("To spend")
    values = {each["name"]: each["value"] for each in shell.json("sheet Bran")["skills"]}
    assert values == {"Basic Melee": 20, "Sword": 55}


async def test_prism_shows_the_games_columns_and_spends_the_last_points_exactly():
    shell = Shell("prism")
    shell("add Ines S=6 D=11 OU=4", "train Ines Diving dp=4", "train Ines Sailing dp=4")
    async with playing(shell) as gm:
        await gm.press("2", "c")
        titles = ["Cat", "Stat", "Diff", "Base", "Train", "Stats", "A/W", "Misc", "SV"]
        assert gm.line_with("Cat").split()[2:11] == titles
        await gm.press("t", *"spend", "enter", "enter")
        assert "40 DP in period 2" in gm.line_with("To spend")


async def test_a_gain_is_announced_and_undo_takes_it_back():
    shell = Shell("spheres", "pips")
    shell("add Mara", "learn Mara Sword ml=71", *["roll mara sword --dice 1"] * 5)
    async with playing(shell) as gm:
        await gm.press("2")
        assert "●●●●●○" in gm.line_with("▸")
        await gm.command("sword --dice 1")
        await gm.sees("Mara's Sword rises to 72")
        await gm.press("u")
        assert "●●●●●○" in gm.line_with("▸") and "71" in gm.line_with("▸")


async def test_a_player_opens_on_their_own_sheet_and_cannot_roll_anothers(frost):
    frost.seat("ben", "player", "Odo")
    async with playing(frost, "ben") as ben:
        assert "Odo · Ben" in ben.screen
        await ben.press("left", "enter")
        await ben.sees("That is not your character.")
    assert frost.records("log --kind roll") == []


async def test_everything_can_be_clicked(frost):
    async with playing(frost) as gm:
        await gm.click_on("2 Sheet")
        await gm.click_on("Sword")
        await gm.click_on("- modifier")
        await gm.click_on("enter roll")
    assert (last_entry(frost)["skill"], last_entry(frost)["target"]) == ("Sword", 66)


async def test_a_hidden_npc_rolls_in_secret_unless_told_otherwise(frost):
    frost.seat("ben", "player", "Odo")
    async with playing(frost) as gm:
        await gm.command("sheet wraith")
        await gm.press("enter", "d", *"15", "enter", "w", "enter")
        await gm.command("dodge")
        await gm.press("1")
        await gm.command("dodge")
        await gm.command("odo dodge")
        audiences = [each["audience"] for each in frost.records("log --kind roll")]
        assert audiences == [*["secret"] * 5, "public"]
        assert "Wraith" not in frost("log --all", member="ben")
        await gm.command("sheet mara")
        await gm.press("enter")
        assert last_entry(frost)["audience"] == "public"
        await gm.command("sheet wraith")
        await gm.press("s", "enter")
        assert last_entry(frost)["audience"] == "blind"
        await gm.press("s")
        assert "public: shows the NPC" in gm.screen
        await gm.press("enter")
    assert "Wraith" in frost("log --all", member="ben")


async def test_tiers_halves_one_roll_at_a_key():
    shell = Shell("tiers")
    shell("add Bran MIG=40")
    async with playing(shell) as gm:
        await gm.press("2", "/", *"might", "enter", "f", "enter", "enter")
    assert [each["target"] for each in shell.records("log --kind roll")] == [20, 40]


async def test_a_characteristic_shows_its_target_at_each_multiple(frost):
    async with playing(frost) as gm:
        await gm.press("2", "/", *"dexterity", "enter")
        assert "30" in gm.line_with("x3") and "70" in gm.line_with("x7")


async def test_after_a_purchase_typing_searches_and_enter_buys_nothing_more():
    shell = Shell("tiers")
    shell("add Bran")
    async with playing(shell) as gm:
        await gm.press("2", "t", *"basic melee", "enter", "enter")
        bought = last_entry(shell)
        await gm.press("enter", *"sword")
        assert "Basic Melee" in bought["text"] and last_entry(shell) == bought
        assert "Sword" in gm.line_with("▸")


async def test_prism_trains_a_skill_that_needs_a_subject():
    shell = Shell("prism")
    shell("add Ines")
    async with playing(shell) as gm:
        await gm.press("2", "t", *"language", "enter", *"French", "enter", "enter")
    assert "Language: French" in [each["name"] for each in shell.json("sheet Ines")["skills"]]


async def test_a_double_click_on_an_offer_buys_it_once(frost):
    frost("award mara 3")
    async with playing(frost) as gm:
        await gm.press("2", "t")
        before = len(frost.records("log"))
        for bought in (0, 1, 1):
            await gm.pilot.click("#offers", offset=(6, 1))
            await gm.settle()
            assert len(frost.records("log")) == before + bought
