from collections import Counter
from math import sqrt
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.advancement.arrivals import RUNS, Rung, climb
from domain.advancement.lab import compare, lab_fields
from domain.advancement.registry import RULES
from domain.advancement.tables import TABLES
from domain.errors import Refused
from tests.table import Table, texts

SYSTEMS = {name: Table(name).rules for name in ("spheres", "prism", "tiers")}
#: Constants under which a point takes few enough checks to play out many times.
QUICKER = {
    "pips": {"pips_needed": 2},
    "adversity-pips": {"band_width": 30},
    "adversity": {"band_width": 30},
}


def forecast(rule, start=30, goal=60, system="tiers", **typed):
    typed = texts({"from": start, "to": goal, **typed})
    return compare(SYSTEMS[system], {}, typed, [rule]).forecasts[0]


def test_pips_take_six_successes_a_point():
    pips = forecast("pips")
    assert pips.gain_chances[40] == pytest.approx(0.4 / 6)
    assert pips.journey.mean == pytest.approx(sum(600 / value for value in range(30, 60)))
    variance = sum(6 * (1 - value / 100) / (value / 100) ** 2 for value in range(30, 60))
    assert pips.journey.deviation == pytest.approx(sqrt(variance))
    assert pips.method == "exact"


def test_adversity_pips_take_the_worked_number_of_checks_in_the_band():
    assert 0.11 / forecast("adversity-pips").gain_chances[40] == pytest.approx(2.7747, abs=5e-5)


def test_a_high_ml_is_checked_at_95():
    assert forecast("pips", system="spheres").gain_chances[110] == pytest.approx(0.95 / 6)


def test_one_point_is_a_geometric_wait():
    # At 75% a check: 75% are there after one check, and 93.75% after two.
    assert forecast("quadratic", 50, 51).journey.spread == (1, 1, 2)
    # At 2%, the least n with 0.98ⁿ at most 0.9, 0.5 and 0.1.
    assert forecast("inverted", 100, 101).journey.spread == (6, 35, 114)


@pytest.mark.parametrize(
    ("rule", "typed", "stop"),
    [
        ("quadratic", {"goal": 101}, 100),
        ("pips", {"start": 0}, 0),
        ("adversity", {"band": "superlative"}, 30),
        ("trends", {"trend_rate": 0}, 30),
    ],
)
def test_a_goal_out_of_reach_is_never_reached(rule, typed, stop):
    stuck = forecast(rule, **typed)
    assert (stuck.journey, stuck.answer) == (None, f"never: it stops at {stop}")
    assert stuck.growth[500] == (stop, stop, stop)


@given(st.integers(3, 90), st.integers(2, 5), st.integers(1, 40))
def test_growth_agrees_with_following_every_state(start, sides, width):
    states = Counter({(start, 0): 1.0})
    for _ in range(40):
        before, states = states, Counter()
        for (value, pips), chance in before.items():
            narrowest_failure = min(value, 95)
            faces = min(narrowest_failure + width, 99) - max(narrowest_failure - width, 0) + 1
            in_band = faces / 100
            states[value, pips] += chance * (1 - in_band)
            states[value + 1, 0] += chance * in_band * (pips + 1) / sides
            if pips + 1 < sides:
                states[value, pips + 1] += chance * in_band * (1 - (pips + 1) / sides)
    typed = {"pips_die": sides, "band_width": width, "checks": 40}
    spread = forecast("adversity-pips", start, start + 1, **typed).growth[40]
    for share, found in zip((0.1, 0.5, 0.9), spread, strict=True):
        assert sum(each for (value, _), each in states.items() if value < found) <= share + 1e-6
        assert sum(each for (value, _), each in states.items() if value <= found) >= share - 1e-6


def test_what_is_too_long_to_work_out_is_simulated_and_says_so():
    slow = {"adversity_threshold": 0, "adversity_top": 9999}
    first, again, other = (forecast("adversity", seed=seed, **slow) for seed in (4, 4, 5))
    assert first.method == f"simulated ({RUNS} runs, seed 4)"
    assert first == again
    assert first.journey.spread != other.journey.spread
    # The sum of 30 long waits is gamma-distributed; these are its percentiles for a unit wait.
    wait = 10_000 / 0.11
    gamma = (23.23 * wait, 29.67 * wait, 37.20 * wait)
    assert first.journey.spread == pytest.approx(gamma, rel=0.07)
    assert first.journey.mean == pytest.approx(30 * wait)


def test_simulated_pips_centre_on_their_mean():
    # Two and a half steps to a point, of 1,000 checks each.
    climbed = climb([Rung(0.001, (0.0, 0.5, 0.5))] * 40, 40, 1, seed=1)
    assert climbed.simulated
    assert climbed.arrivals[-1][1] == pytest.approx(100_000, rel=0.04)


def seated(system, rule, **options):
    """A table whose one character has a skill, that skill's name, and its value."""
    table = Table(system, rule, **options)
    if system == "spheres":
        table.add("Mara")
        table.develop("learn", "Mara", skill := "Sword", ml=40)
    elif system == "tiers":
        table.add("Mara", MIG=80, FIG=80)
        table.develop("learn", "Mara", skill := "Basic Melee")
    else:
        table.add("Mara", S=25, D=25, OU=4)
        own = {"category": "OU", "stats": "SSD", "diff": 0, "untrained": -20}
        table.develop("learn", "Mara", skill := "Kayaking", **own)
        table.develop("train", "Mara", skill, dp=4)
    return table, skill, table.value("Mara", skill)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("rule", [rule for rule in RULES if rule != "trends"])
def test_the_lab_agrees_with_playing_the_rule(system, rule):
    options = QUICKER.get(rule, {})
    table, skill, start = seated(system, rule, **options)
    journey = forecast(rule, start, start + 3, system, **options).journey
    fresh, played = table.state, []
    for _ in range(60):
        table.state, checks = fresh, 0
        while table["Mara"].progress.earned.get(skill, 0) < 3:
            table.roll("Mara", skill)
            checks += 1
        played.append(checks)
    assert fmean(played) == pytest.approx(journey.mean, abs=3.5 * journey.deviation / sqrt(60))
    low, _, high = journey.spread
    assert sum(low <= checks <= high for checks in played) >= 38


@pytest.mark.parametrize(("share", "rate"), [(100, "0.01"), (25, "0.03"), (5, "0.02")])
def test_trends_agree_with_play_check_for_check(share, rate):
    table, skill, start = seated("spheres", "trends", trend_rate=rate)
    goal = start + (8 if share > 5 else 1)
    uses = checks = 0
    while table.value("Mara", skill) < goal:
        checks += 1
        due = checks * share // 100 > uses
        table.roll("Mara", skill if due else "Awareness")
        uses += due
    trends = forecast("trends", start, goal, "spheres", share=share, trend_rate=rate)
    assert (trends.journey.spread, trends.method) == ((uses, uses, uses), "exact")


def test_typed_constants_override_the_campaigns():
    def mean(typed):
        comparison = compare(SYSTEMS["tiers"], {"pips-needed": "3"}, typed, ["pips"])
        return comparison.forecasts[0].journey.mean

    assert mean({"pips-needed": "9"}) == pytest.approx(3 * mean({}))
    fields = {field.key: field for field in lab_fields(SYSTEMS["spheres"], {"pips-needed": "3"})}
    assert (fields["pips-needed"].default, fields["scale"].default) == ("3", "120")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"to": "121"}, "from 1 to 120"),
        ({"from": "60"}, "must be over from"),
        ({"checks": "999999"}, "from 1 to 5000"),
        ({"pips": "3"}, "pips"),
    ],
)
def test_a_question_past_the_limits_is_refused(typed, cause):
    with pytest.raises(Refused, match=cause):
        compare(SYSTEMS["spheres"], {}, typed)


def test_turbopulp_has_no_lab():
    with pytest.raises(Refused, match="too coarse"):
        compare(Table("turbopulp").rules, {})


def test_tables():
    comparison = compare(SYSTEMS["tiers"], {}, {"band": "superlative"})
    tables = {name: make(comparison) for name, make in TABLES.items()}
    for header, rows in tables.values():
        assert {len(row) for row in rows} == {len(header)}
    assert [row[0] for row in tables["summary"].rows] == list(RULES)
    assert tables["summary"].rows[6][:4] == ("adversity", 30, 60, "never")
    assert (
        dict(zip(tables["chance"].header, tables["chance"].rows[56], strict=True))["rising"] == 0.52
    )
    assert tables["growth"].rows[0] == ("rising", 0, 30, 30, 30, "exact")
