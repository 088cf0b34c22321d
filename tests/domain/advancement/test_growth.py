import pytest

from domain.actions.settings import SetOptions
from domain.actions.undo import Reveal, Undo
from domain.advancement.registry import RULES
from domain.character import Progress
from domain.errors import Refused
from tests.table import Table


def table_with(rule, ml=50, **options):
    table = Table("spheres", rule, **options)
    table.add("Mara")
    table.develop("learn", "Mara", "Sword", ml=ml)
    return table


def succeed(table, times=1, skill="Sword", **how):
    return [table.roll("Mara", skill, faces="1", **how) for _ in range(times)]


def test_a_gain_is_logged_with_its_dice():
    table = table_with("adversity", adversity_threshold=98, adversity_top=99)
    growth = table.roll("Mara", "Sword", faces="50").growth
    assert (growth.gains, growth.dice) == ((("Sword", 51),), ("d100",))
    assert f"{growth.faces[0]} vs 99" in growth.text
    assert table["Mara"].sheet.skills["Sword"].ml == 50
    assert table.value("Mara", "Sword") == 51


@pytest.mark.parametrize("rule", RULES)
def test_undoing_every_roll_leaves_no_trace(rule):
    table = table_with(rule, **({"trend_rate": "0.2"} if rule == "trends" else {}))
    before = table["Mara"]
    for _ in range(25):
        table.roll("Mara", "Sword", faces="49")
    assert table.value("Mara", "Sword") > 50
    for _ in range(25):
        table.do(Undo())
    assert table["Mara"] == before


def test_an_older_pip_is_taken_from_among_later_ones():
    table = table_with("pips")
    rolls = succeed(table, 8)
    table.do(Undo(rolls[2].number))
    assert table["Mara"].progress == Progress({"Sword": 1}, {"Sword": 1})


def test_undoing_an_older_gain_loses_no_later_pip():
    table = table_with("pips")
    rolls = succeed(table, 8)
    table.do(Undo(rolls[5].number))
    assert table.value("Mara", "Sword") == 50
    succeed(table)
    assert table["Mara"].progress == Progress({"Sword": 1}, {"Sword": 2})


def test_a_pip_already_spent_cannot_be_undone():
    table = table_with("pips")
    rolls = succeed(table, 6)
    before = table.state
    with pytest.raises(Refused, match=f"Undo #{rolls[5].number} first"):
        table.do(Undo(rolls[0].number))
    assert table.state == before


def test_trends_untangle_only_the_open_window():
    table = table_with("trends")
    rolls = succeed(table, 20) + succeed(table, 3, "Awareness")
    table.do(Undo(rolls[20].number))
    assert table["Mara"].progress.window == {"Awareness": 2}
    for closed in (rolls[3], rolls[9]):
        with pytest.raises(Refused, match="later changes build on it"):
            table.do(Undo(closed.number))


def test_changing_the_rule_keeps_what_was_earned():
    table = table_with("pips")
    succeed(table, 11)
    for rule in ("hyperbolic", "none", "pips"):
        table.do(SetOptions({"advancement": rule}))
        assert table.value("Mara", "Sword") == 51
    succeed(table)
    assert table.value("Mara", "Sword") == 52


@pytest.mark.parametrize("audience", ["secret", "blind"])
def test_growth_waits_for_a_hidden_roll_to_be_revealed(audience):
    table = table_with("pips", pips_needed=1)
    (roll,) = succeed(table, audience=audience)
    assert (roll.growth, table.value("Mara", "Sword")) == (None, 50)
    assert table.do(Reveal())[-1].growth.gains == (("Sword", 51),)
    table.do(Undo())
    assert table.value("Mara", "Sword") == 50
    table.do(Undo(roll.number))
    assert not table.campaign.waiting


def test_a_skill_stops_at_the_ceiling():
    table = table_with("trends", ml=119, trend_rate=1)
    assert succeed(table, 10)[-1].growth.gains == (("Sword", 120),)
    succeed(table, 10)
    assert table["Mara"].progress.earned == {"Sword": 1}


def test_characteristics_and_unopened_skills_do_not_grow():
    table = table_with("pips")
    table.roll("Mara", "DEX", "x5", faces="1")
    succeed(table, skill="Recoil Longarm")
    assert table["Mara"].progress == Progress()
