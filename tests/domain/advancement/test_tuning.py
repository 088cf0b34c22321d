import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.advancement.registry import RULES
from domain.advancement.tuning import Tuning
from domain.campaign import Ruleset
from domain.errors import Refused

TUNING = Tuning(Ruleset("tiers", "pips", {"pips-needed": "20", "inverted-floor": "1/4"}))


@pytest.mark.parametrize(
    ("key", "steps", "value"),
    [
        ("from", 1, "31"),
        ("rising-top", 1, "260"),
        ("quadratic-top", -1, "900"),
        ("rising-floor", -1, "0.019"),
        ("rising-floor", -99, "0"),
        ("hyperbolic-lift", 1, "0.491"),
        ("inverted-floor", 1, "0.26"),
        ("pips-needed", 1, "20"),
        ("band", -1, "superlative"),
    ],
)
def test_a_step_moves_the_second_figure_within_bounds(key, steps, value):
    assert TUNING.stepped(key, steps).values[key] == value


@given(st.sampled_from([each.key for rule in RULES for each in TUNING.fields_of(rule)]))
def test_a_step_and_a_step_back_leave_nothing_changed(key):
    assert Tuning(Ruleset("tiers", "none")).stepped(key, 1).stepped(key, -1).changed == {}


@pytest.mark.parametrize("typed", [{"from": "60"}, {"rising-bottom": "251"}, {"pips-die": "1"}])
def test_values_that_do_not_fit_are_refused(typed):
    with pytest.raises(Refused, match=next(iter(typed))):
        TUNING.with_values(typed)


def test_adopting_sets_only_the_rule_and_its_own_constants():
    tuned = TUNING.with_values({"to": "70", "pips-needed": "4", "band": "near-s"})
    assert tuned.options_for("pips") == {"pips-needed": "4"}
    assert tuned.options_for("adversity") == {"advancement": "adversity", "band": "near-success"}
    adopted = tuned.under(Ruleset("tiers", "pips", {"pips-needed": "4"}))
    assert adopted.changed == {"to": "70", "band": "near-success"}
