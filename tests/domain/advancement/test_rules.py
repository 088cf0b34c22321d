from fractions import Fraction
from math import tanh

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.actions.settings import new_campaign, setting_fields
from domain.advancement.protocol import Use
from domain.advancement.registry import RULES, option_fields, rule_for
from domain.character import Progress
from domain.dice.source import RandomDice, Tray, TypedDice
from domain.errors import Refused
from tests.table import Table, texts

TIERS = Table("tiers").rules


def rule(rule_id, **options):
    return rule_for(rule_id, texts(options), TIERS)


def use(value=40, margin=1, skill="Sword"):
    return Use(skill, value, margin > 0, margin)


def gains(tried, attempt, face):
    return bool(tried.after(Progress(), attempt, TypedDice(str(face))).progress.earned)


def realised(tried, value):
    """The share of the rolled die's faces that gain, found by bisecting on the face."""
    tray = Tray(RandomDice(1))
    advance = tried.after(Progress(), use(value), tray)
    if not tray.dice:
        return advance.progress.earned.get("Sword", 0)
    sides = int(tray.dice[0][1:])
    gaining, failing = 0, sides + 1
    while failing - gaining > 1:
        face = (gaining + failing) // 2
        gaining, failing = (face, failing) if gains(tried, use(value), face) else (gaining, face)
    return Fraction(gaining, sides)


@pytest.mark.parametrize(
    ("rule_id", "scale", "value", "chance"),
    [
        ("rising", 250, 140, "0.52"),
        ("rising", 100, 56, "0.52"),
        ("rising", 100, 0, "33/1400"),
        ("rising", 100, 130, "639/700"),
        ("inverted", 250, 125, "0.52"),
        ("inverted", 250, 0, "1"),
        ("inverted", 100, -20, "1"),
        ("inverted", 100, 140, "0.02"),
        ("quadratic", 1000, 500, "0.75"),
        ("quadratic", 100, 100, "0"),
        ("hyperbolic", 99, 99, "0"),
        ("adversity", 100, 40, "26/101"),
    ],
)
def test_worked_chances_are_realised_exactly(rule_id, scale, value, chance):
    assert realised(rule(rule_id, scale=scale), value) == Fraction(chance)


@pytest.mark.parametrize(("value", "chance"), [(0, 0.9092), (50, 0.4470)])
def test_worked_hyperbolic_chances(value, chance):
    assert realised(rule("hyperbolic", scale=99), value) == pytest.approx(chance, abs=5e-5)


@given(st.integers(1, 100))
def test_chances_follow_the_formulas(value):
    formulas = {
        "rising": value * 2.5 / 280 + 0.02,
        "inverted": (250 - value * 2.5) / 250 + 0.02,
        "quadratic": 1 - (value * 10) ** 2 / 1000**2,
        "hyperbolic": tanh(0.481) - tanh((value * 0.99 - 50) / 100),
    }
    for rule_id, chance in formulas.items():
        assert abs(realised(rule(rule_id), value) - min(max(chance, 0), 1)) < 1e-6


def test_spheres_maps_from_its_own_scale():
    assert realised(rule_for("quadratic", {}, Table("spheres").rules), 60) == Fraction(3, 4)


@pytest.mark.parametrize(
    ("rule_id", "options", "chance"),
    [
        ("rising", {"rising_top": 100, "rising_divisor": 200, "rising_floor": "0.1"}, 0.35),
        ("rising", {"rising_bottom": 140}, 0.52),
        ("inverted", {"inverted_top": 100, "inverted_divisor": 500, "inverted_floor": 0}, 0.1),
        ("quadratic", {"quadratic_top": 10, "quadratic_divisor": 20, "quadratic_power": 1}, 0.75),
        ("hyperbolic", {"hyperbolic_top": 100, "hyperbolic_lift": 1}, tanh(1)),
        ("hyperbolic", {"hyperbolic_middle": 60, "hyperbolic_steepness": "1/50"}, 0.653969),
        ("adversity", {"adversity_threshold": 0, "adversity_top": 9}, 0.1),
    ],
)
def test_constants_are_options(rule_id, options, chance):
    assert realised(rule(rule_id, **options), 50) == pytest.approx(chance, abs=1e-4)


def test_a_chance_rule_speaks_only_of_a_gain():
    rising = rule("rising")
    assert rising.after(Progress(), use(56), TypedDice("53")) == (Progress(), "")
    text = rising.after(Progress(), use(56), TypedDice("52")).text
    assert text == "52% chance to gain, 52 vs 52 on d100"
    assert rising.meter(Progress(), "Sword", 56) == "52%"


@pytest.mark.parametrize("rule_id", ["adversity", "adversity-pips"])
@pytest.mark.parametrize(
    ("options", "margins"),
    [
        ({}, range(-5, 6)),
        ({"band": "near-failure"}, range(1, 6)),
        ({"band": "near-success"}, range(-5, 1)),
        ({"band": "superlative"}, range(75, 101)),
        ({"band_width": 2}, range(-2, 3)),
        ({"band": "superlative", "superlative_from": 30, "superlative_to": 40}, range(30, 41)),
    ],
)
def test_bands(rule_id, options, margins):
    banded = rule(rule_id, **options)
    assert [m for m in range(-120, 120) if gains(banded, use(margin=m), 1)] == list(margins)


def test_six_successes_make_a_point():
    pips, progress = rule("pips"), Progress()
    for margin in (1, 0, 30, 2, -9, 5):
        progress, text = pips.after(progress, use(margin=margin), TypedDice(""))
    assert (text, pips.meter(progress, "Sword", 40)) == ("pip 4 of 6", "●●●●○○")
    assert rule("pips", pips_needed=12).meter(progress, "Sword", 40) == "4/12"
    for _ in range(2):
        progress, text = pips.after(progress, use(), TypedDice(""))
    assert progress == Progress(earned={"Sword": 1})


def test_adversity_pips_are_cleared_by_a_die_at_or_under_them():
    pips, dice, progress = rule("adversity-pips"), TypedDice("2 3 3"), Progress()
    for _ in range(2):
        progress, _ = pips.after(progress, use(margin=0), dice)
    assert progress == Progress(pips={"Sword": 2})
    assert pips.after(progress, use(), dice) == (
        Progress({"Sword": 1}),
        "pip 3; d6 shows 3, needs 3 or less",
    )


def play_trends(trends, skills, progress=Progress()):
    for skill in skills:
        progress, _ = trends.after(progress, use(skill=skill), TypedDice(""))
    return progress


def test_worked_trends():
    trends, progress, points = rule("trends"), Progress(), []
    for skill in ("Sword", "Sword", "Bow"):
        progress = play_trends(trends, [skill] * 10, progress)
        points.append(progress.carried["Sword"] / 10**9)
    assert points == [0.05, 0.125, 0.1625]
    assert trends.meter(progress, "Sword", 40) == "+0.16"


def test_trends_do_not_drift_or_pile_up():
    trends = rule("trends")
    # After n windows of ten uses the points are 0.1 × (n − 1 + 2⁻ⁿ).
    progress = play_trends(trends, ["Sword"] * 1000)
    assert progress.earned == {"Sword": 9}
    assert len(progress.influences["Sword"]) == 10
    assert play_trends(trends, ["Sword"] * 10, progress).earned == {"Sword": 10}
    assert "Sword" not in play_trends(trends, ["Bow"] * 500, progress).influences


@given(st.lists(st.sampled_from("ABC"), max_size=80))
def test_trends_agree_with_exact_fractions(skills):
    progress = play_trends(rule("trends", trend_window=4, trend_rate="0.3"), skills)
    for skill in "ABC":
        influence = points = 0
        for end in range(4, len(skills) + 1, 4):
            influence = (influence + skills[end - 4 : end].count(skill) * Fraction(3, 10)) / 2
            points += influence
        kept = progress.earned.get(skill, 0) + progress.carried.get(skill, 0) / 10**9
        assert kept == pytest.approx(points, abs=2e-9)


@given(st.sampled_from(list(RULES)), st.lists(st.integers(-8, 8), max_size=40))
def test_no_table_keeps_a_zero(rule_id, margins):
    tried, progress, dice = rule(rule_id), Progress(), RandomDice(3)
    for margin in margins:
        progress, _ = tried.after(progress, use(margin=margin, skill="AB"[margin % 2]), dice)
        for counts in (progress.earned, progress.pips, progress.window, progress.carried):
            assert all(count > 0 for count in counts.values())


@pytest.mark.parametrize(
    ("rule_id", "options", "named"),
    [
        ("rising", {"rising_bottom": 300}, "rising-top"),
        ("adversity", {"adversity_threshold": 101}, "adversity-top"),
        ("adversity-pips", {"superlative_from": 101}, "superlative-to"),
        ("pips", {"pips_needed": 0}, "pips-needed"),
        ("quadratic", {"scale": 0}, "scale"),
    ],
)
def test_constants_that_do_not_fit_are_refused(rule_id, options, named):
    with pytest.raises(Refused, match=named):
        Table("tiers", rule_id, **options)


@pytest.mark.parametrize("system", ["spheres", "prism", "tiers"])
def test_a_key_means_one_thing(system):
    campaign = new_campaign("Test", system)
    constants = {field for each in RULES for field in option_fields(each, campaign.rules)}
    keys = [field.key for field in (*constants, *setting_fields(campaign))]
    assert len(keys) == len(set(keys))


def test_turbopulp_says_that_it_is_too_coarse():
    with pytest.raises(Refused, match="too coarse"):
        Table("turbopulp", "pips")
