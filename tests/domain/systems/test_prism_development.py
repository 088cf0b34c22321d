"""Development periods, purchases, offers and plans."""

from contextlib import suppress
from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.actions.characters import EditCharacter
from domain.actions.settings import CatalogEdit, EditCatalog, SetOptions
from domain.actions.sheets import Develop
from domain.actions.undo import Undo
from domain.errors import Refused
from tests.table import Table


def party(**values):
    """Sailing has Diff Mod 0, so its Difficulty is the aptitude OU."""
    table = Table("prism")
    table.add("Ines", **{"OU": 4, **values})
    return table


def training(table, skill="Sailing"):
    return table["Ines"].sheet.skills[skill].training


def unspent(table):
    return table.rules.unspent(table["Ines"])


def offers(table, skill):
    return {int(each.values["dp"]): each for each in table.rules.offers(table["Ines"], skill)}


def buy(table, offer):
    table.do(Develop(offer.verb, table["Ines"].id, offer.skill, offer.values))


@pytest.mark.parametrize(
    ("difficulty", "dp", "gain"),
    [(6, 1, 1), (6, 2, 2), (6, 4, 3), (6, 6, 4), (2, 2, 5), (2, 3, 7), (4, 4, 5), (4, 3, 4)],
)
@pytest.mark.parametrize("by", ["dp", "gain"])
def test_the_worked_purchases(difficulty, dp, gain, by):
    table = party(OU=difficulty)
    table.develop("train", "Ines", "Sailing", **{by: dp if by == "dp" else gain})
    assert training(table) == gain
    assert unspent(table) == f"{60 - dp} DP in period 1, then 40 and 50"


@pytest.mark.parametrize(
    ("character", "values", "message"),
    [
        ({"OU": 6}, {"dp": 3}, r"no purchase for 3 DP\. Spend 1 \(\+1\), 2 \(\+2\), 4 \(\+3\)"),
        ({"OU": 2}, {"gain": 6}, r"no purchase of \+6"),
        ({}, {"dp": 4, "gain": 4}, r"no purchase of \+4 for 4 DP"),
        ({}, {}, "Give dp="),
        ({}, {"dp": 0}, "Give dp="),
        ({"periods": 2}, {"dp": 4}, r"has 2 DP .* Spend 1 \(\+1\) or 2 \(\+3\) DP"),
        ({"periods": 2, "OU": 10}, {"dp": 2}, "costs at least 4 DP"),
        ({"periods": "none"}, {"dp": 1}, "the GM awards"),
    ],
)
def test_a_forbidden_purchase_says_why_and_what_is_allowed(character, values, message):
    with pytest.raises(Refused, match=message):
        party(**character).develop("train", "Ines", "Sailing", **values)


def test_in_the_chart_cost_rises_with_gain_and_with_difficulty():
    chart = Table("prism").rules.purchase_chart
    columns = [chart[str(difficulty)] for difficulty in range(-3, 15)]
    assert all(list(column) == sorted(column) for column in columns)
    for budget in range(1, 51):
        most = [max((each[dp] for dp in each if dp <= budget), default=0) for each in columns]
        assert all(easier >= harder for easier, harder in pairwise(most))


@pytest.mark.parametrize(("diff", "dp", "gain"), [(-15, 1, 8), (20, 7, 1)])
def test_look_ups_stay_on_the_chart(diff, dp, gain):
    table = party()
    table.develop("set", "Ines", "Sailing", diff=diff)
    table.develop("train", "Ines", "Sailing", dp=dp)
    assert training(table) == gain


def test_a_redo_replaces_the_purchase_at_the_price_before_the_cusp():
    table = party()
    table.develop("set", "Ines", "Sailing", training=24)
    assert offers(table, "Sailing")[1].warning == ""
    assert offers(table, "Sailing")[2].warning == "Crosses the cusp at 25: Difficulty 4 → 5."
    table.develop("train", "Ines", "Sailing", dp=8)
    table.develop("train", "Ines", "Sailing", dp=5)
    assert (training(table), table["Ines"].sheet.dp) == (24 + 6, 55)
    buy(table, offers(table, "Sailing")[0])
    assert (training(table), table["Ines"].sheet.dp) == (24, 60)


def test_the_last_point_closes_a_period_and_opens_the_next():
    table = party(periods="4, 10")
    assert "closes period 1" in offers(table, "Sailing")[4].effects
    table.develop("train", "Ines", "Sailing", dp=4)
    table.develop("train", "Ines", "Sailing", dp=3)
    assert (training(table), unspent(table)) == (5 + 4, "7 DP in period 2")
    table.develop("award", "Ines", amount=20)
    table.develop("forfeit", "Ines")
    assert unspent(table) == "20 DP in period 3"
    table.develop("forfeit", "Ines")
    assert unspent(table) == ""
    with pytest.raises(Refused, match="no open development period"):
        table.develop("forfeit", "Ines")


def test_childhood_prices_only_the_first_period():
    table = party(OU=6)
    table.do(SetOptions({"childhood": "yes"}))
    table.develop("train", "Ines", "Sailing", dp=4)
    table.develop("forfeit", "Ines")
    table.develop("train", "Ines", "Sailing", dp=4)
    assert training(table) == 5 + 3


def test_the_category_is_fixed_once_a_period_has_trained_it():
    table = party(CR=7)
    table.develop("train", "Ines", "Fletching", dp=4, category="CR")
    assert training(table, "Fletching") == 3
    table.develop("forfeit", "Ines")
    with pytest.raises(Refused, match="has been trained as CR"):
        table.develop("train", "Ines", "Fletching", dp=4, category="OU")


def test_new_rules_leave_what_was_paid():
    table = party()
    table.develop("train", "Ines", "Sailing", dp=4)
    paid = table["Ines"].sheet
    table.do(EditCatalog((CatalogEdit("skill", "Sailing", {"D": "5", "C": "AT"}),)))
    table.do(SetOptions({"childhood": "yes"}))
    table.do(EditCharacter(table["Ines"].id, {"AT": "9"}))
    assert table["Ines"].sheet == paid
    table.develop("forget", "Ines", "Sailing")
    assert table["Ines"].sheet.dp == 60


def test_an_offer_shows_its_effect_on_every_recipient():
    table = party(OU=5)
    table.develop("learn", "Ines", "Scuba")
    assert list(offers(table, "Diving"))[:6] == [1, 2, 3, 4, 5, 6]
    assert offers(table, "Diving")[5].effects == (
        *("SV -15 → 6", "Scuba SV -30 → 2", "Swimming SV -20 → 3"),
    )


def test_advice_names_the_everyday_skills_that_are_lacking():
    table = party()
    table.develop("train", "Ines", "Swimming", dp=1)
    table.develop("train", "Ines", "Language: Basque", dp=1)
    table.develop("learn", "Ines", "Cooking")
    (advice,) = table.rules.advice(table["Ines"])
    assert "Cooking" in advice
    assert "Hit Point Development" in advice
    assert "Swimming" not in advice
    assert ", Language" not in advice


@given(st.integers(1, 60), st.lists(st.integers(-7, 10), min_size=1, max_size=3))
def test_plans_spend_exactly_and_find_the_most_training(dp, diffs):
    table = party(periods=f"{dp}, 9")
    for number, diff in enumerate(diffs):
        table.develop("learn", "Ines", f"Hobby {number}", category="OU", stats="S", diff=diff)
    columns = [{0: 0, **table.rules.purchase_chart[str(4 + diff)]}.items() for diff in diffs]
    exact = [way for way in product(*columns) if sum(cost for cost, _ in way) == dp]
    start, gains = table.state, []
    for plan in table.rules.plans(table["Ines"]):
        table.state = start
        for offer in plan.offers:
            buy(table, offer)
        assert unspent(table) == "9 DP in period 2"
        gains.append(sum(skill.training for skill in table["Ines"].sheet.skills.values()))
    if exact:
        assert gains[0] == max(sum(gain for _, gain in way) for way in exact)


def test_a_stranded_point_is_spent_by_rearranging_or_on_a_new_skill():
    table = party(OU=7, periods=11)
    table.develop("train", "Ines", "Sailing", dp=10)
    table.develop("learn", "Ines", "Tracking")
    start, plans = table.state, table.rules.plans(table["Ines"])
    assert [plan.label.partition(":")[0] for plan in plans] == ["Rearrange", "Something new"]
    for plan in plans:
        table.state = start
        for offer in plan.offers:
            buy(table, offer)
        assert unspent(table) == ""


def test_undo_takes_a_purchase_from_among_others_but_not_from_under_a_later_period():
    table = party(periods="6, 5, 5")
    first = table.develop("train", "Ines", "Sailing", dp=4)
    table.develop("train", "Ines", "Cooking", dp=2)
    closed = table.state
    table.do(Undo(first.number))
    assert unspent(table) == "4 DP in period 1, then 5 and 5"
    for verb, skill, values in (("train", "Diving", {"dp": 1}), ("forfeit", "", {})):
        table.state = closed
        table.develop(verb, "Ines", skill, **values)
        with pytest.raises(Refused, match="cannot be undone"):
            table.do(Undo(first.number))


STEPS = st.one_of(
    st.tuples(st.just("train"), st.sampled_from(["Sailing", "Diving", "Bow"]), st.integers(0, 4)),
    st.tuples(st.just("award"), st.just(""), st.integers(1, 4)),
    st.tuples(st.just("undo"), st.just(""), st.integers(2, 12)),
)


@given(st.lists(STEPS, min_size=10, max_size=30))
def test_no_order_of_purchases_and_undos_makes_or_loses_a_point(steps):
    table = party(periods="4, 3")
    for verb, skill, number in steps:
        with suppress(Refused):
            if verb == "undo":
                table.do(Undo(number))
            else:
                table.develop(verb, "Ines", skill, dp=number)
        sheet = table["Ines"].sheet
        paid = [each.dp for held in sheet.skills.values() for each in held.purchases.values()]
        assert sum(paid) + sum(sheet.left.values()) == sheet.acquired
        for held in sheet.skills.values():
            assert held.training == sum(each.gain for each in held.purchases.values())
