import threading

import pytest

from domain.advancement.tuning import Tuning
from tests.plots import visiting
from tests.shell import Shell


def pips_checks(needed, start=30):
    """In Spheres a check succeeds ML times in a hundred."""
    return f"{sum(needed * 100 / value for value in range(start, 60)):,.0f} checks on average"


@pytest.fixture
def shell():
    return Shell("spheres", "pips")


async def test_tuning_redraws_and_leaves_the_campaign_alone(shell):
    async with visiting(shell, "5") as visit:
        assert pips_checks(6) in visit.text and " exact " in visit.text
        await visit.press("minus", "minus")
        assert pips_checks(4) in visit.text and "pips-needed *4" in visit.text
        await visit.press("tab", "home", "right")
        assert "from ML 31 to 60?" in visit.text and pips_checks(4, 31) in visit.text
        await visit.press("escape")
        assert pips_checks(6) in visit.text
    assert shell.session().view.last == 0


async def test_a_small_screen_has_one_plot_at_a_time_and_a_large_one_both(shell):
    async with visiting(shell, "5") as visit:
        assert "checks made →" in visit.text and "per check" not in visit.text
        await visit.click_on("graph")
        assert "per check" in visit.text and "100%┤" in visit.text
        await visit.press("s")
        assert "Pips alone" in visit.text and "100%┤" not in visit.text
    async with visiting(shell, "5", size=(140, 40)) as visit:
        assert "checks made →" in visit.text and "per check" in visit.text


async def test_the_latest_request_wins_and_the_rest_are_skipped(shell, monkeypatch):
    go, asked, compare = threading.Event(), [], Tuning.compare

    def held_up(tuning):
        asked.append(tuning.values["pips-needed"])
        go.wait(10)
        return compare(tuning)

    async with visiting(shell, "5") as visit:
        monkeypatch.setattr(Tuning, "compare", held_up)
        await visit.pilot.press("plus", "plus", "plus", "plus")
        await visit.app.caught_up()
        assert "working…" in visit.text
        go.set()
        await visit.settle()
        assert asked == ["7", "10"]
        assert pips_checks(10) in visit.text and "working…" not in visit.text


async def test_typed_values_and_steps_that_do_not_fit_are_refused(shell):
    async with visiting(shell, "5") as visit:
        await visit.press("enter", "7", "0", "enter")
        assert "to (60) must be over from (70)." in visit.text
        await visit.press("backspace", "backspace", "5", "9", "enter")
        assert pips_checks(6, 59) in visit.text
        await visit.press("tab", "home", "plus")
        assert "from *59" in visit.text and "must be over" in visit.text


async def test_a_long_simulated_answer_still_shows_its_seed(shell):
    async with visiting(shell, "5") as visit:
        await visit.press("down", "enter", "1", "tab", "1", "1", "9", "enter")
        assert "in ten." in visit.text and "simulated (200 runs, seed 1)" in visit.text


async def test_the_gm_adopts_a_rule_as_tuned(shell):
    async with visiting(shell, "5") as visit:
        await visit.click_on("Adversity pips")
        await visit.press("plus", "a")
        assert "advancement pips → adversity-pips, pips-die 6 → 7" in visit.text
        await visit.press("enter")
        await visit.until("Adversity pips ●")
        assert "pips-die 7" in visit.text
        options = shell.json("options")
        assert (options["advancement"], options["pips-die"]) == ("adversity-pips", "7")
        await visit.elsewhere("undo")
        assert "E Pips ●" in visit.text and "pips-die 6" in visit.text


async def test_export_never_overwrites_unless_told(shell, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "test-lab-summary.csv"
    path.write_text("mine", encoding="utf-8")
    async with visiting(shell, "5") as visit:
        await visit.press("e", "enter")
        await visit.until("Overwrite")
        await visit.press("enter")
        await visit.until("already exists")
        assert path.read_text(encoding="utf-8") == "mine"
        await visit.press("tab", "right", "enter")
        await visit.until("Wrote")
    assert path.read_text(encoding="utf-8-sig").splitlines() == shell("lab --csv").splitlines()


async def test_a_player_can_neither_adopt_nor_write_a_file(shell):
    shell.seat("ann")
    async with visiting(shell, "5", "ann") as visit:
        await visit.press("up", "a")
        assert "adopt" not in visit.text.lower()
        await visit.press("e", "enter")
        await visit.until("rule,from,to,mean checks")


@pytest.mark.parametrize("system", ["spheres", "tiers", "prism"])
async def test_every_rule_is_drawn_alone_in_every_system(system):
    async with visiting(Shell(system), "5", size=(140, 40)) as visit:
        await visit.press("s")
        for _ in range(8):
            assert visit.text.count("└┬") == 2
            await visit.press("down")
        await visit.press("i")
        await visit.until("8 times in 10")


async def test_turbopulp_is_too_coarse():
    async with visiting(Shell("turbopulp"), "5") as visit:
        await visit.press("plus", "enter", "e", "a")
        assert "TurboPulp's ranks are too coarse" in visit.text
