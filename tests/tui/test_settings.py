from storage import library
from tests.pilot import driving, playing
from tests.shell import Shell
from tui.screens.welcome import WelcomeApp


async def test_the_welcome_makes_a_campaign():
    app = WelcomeApp()
    async with driving(app) as gm:
        await gm.press("enter", *"Harrow", "tab", "t", "tab", "p")
        await gm.pilot.press("enter")
        await app.workers.wait_for_complete([each for each in app.workers if each.group != "keys"])
    ruleset = app.return_value.state.campaign.ruleset
    assert (ruleset.system, ruleset.advancement) == ("tiers", "pips")
    assert library.last_used() == app.return_value.folder


async def test_the_welcome_reports_a_damaged_campaign_and_stays(frost):
    (frost.store.folder / "campaign.json").write_text("{", encoding="utf-8")
    async with driving(WelcomeApp()) as gm:
        await gm.press("enter")
        await gm.sees("damaged")


async def test_the_theme_is_remembered(frost):
    async with playing(frost) as gm:
        await gm.press("T", *"parch", "enter")
    async with playing(frost) as gm:
        assert gm.app.theme == "parchment"


async def test_every_theme_draws(frost):
    async with playing(frost) as gm:
        for name in gm.app.theme_names():
            gm.app.theme = name
            await gm.settle()
            assert "Mara" in gm.screen


async def test_choosing_a_rule_goes_on_to_its_constants(frost):
    async with playing(frost) as gm:
        await gm.press("O", "tab", "p", "enter")
        await gm.sees("Pips to a point")
        await gm.press("shift+tab", "4", "enter")
    options = frost.json("options")
    assert (options["advancement"], options["pips-needed"]) == ("pips", "4")


async def test_the_catalog_takes_a_new_skill_and_refuses_a_cycle_by_name():
    shell = Shell("tiers")
    async with playing(shell) as gm:
        await gm.press("p", *"catalog of", "enter", "enter", *"Juggling", "tab", *"1/2/3")
        await gm.press("tab", *"DEX", "enter", *"basic melee", "enter", "tab", "tab", *"Sword")
        await gm.press("enter")
        assert "Basic Melee needs Sword needs Basic" in gm.screen
    assert shell.json("catalog skill Juggling")["cost"] == "1/2/3"
    assert "prerequisites" not in shell.json("catalog skill Basic Melee")
