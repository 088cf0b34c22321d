from itertools import product
from math import comb, prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.statistics.tally import Tally


def tally_of(checks):
    tally = Tally(frozenset({"hit"}))
    for success, chance in checks:
        tally.add("hit" if success else "miss", chance)
    return tally


@given(st.lists(st.tuples(st.booleans(), st.floats(0.01, 0.99)), min_size=1, max_size=8))
def test_luck_agrees_with_listing_every_way_it_could_go(checks):
    tally = tally_of(checks[:3])
    tally.include(tally_of(checks[3:]))
    luck, won = tally.luck(), sum(success for success, _ in checks)
    assert luck.expected == pytest.approx(sum(chance for _, chance in checks))
    rarity = sum(
        prod(chance if hit else 1 - chance for hit, (_, chance) in zip(way, checks, strict=True))
        for way in product((0, 1), repeat=len(checks))
        if (sum(way) >= won if luck.surplus > 0 else sum(way) <= won)
    )
    assert (luck.successes, luck.rarity) == (won, pytest.approx(rarity))


def test_many_checks_are_close_to_the_binomial():
    luck = tally_of((check < 140, 0.4) for check in range(400)).luck()
    exact = sum(comb(400, won) * 0.4**won * 0.6 ** (400 - won) for won in range(141))
    assert luck.rarity == pytest.approx(exact, rel=0.03)
    assert luck.verdict == "unlucky"


@pytest.mark.parametrize(("wins", "verdict"), [(3, "as expected"), (4, "lucky"), (7, "very lucky")])
def test_a_run_of_even_chances(wins, verdict):
    assert tally_of([(True, 0.5)] * wins).luck().verdict == verdict


def test_certainties_are_no_luck():
    assert tally_of([(True, 1.0), (False, 0.0)] * 100).luck().rarity == 1


def test_checks_with_unknown_odds_count_but_not_toward_luck():
    assert tally_of([(True, None)]).luck() is None
    tally = tally_of([(True, None), (False, 0.25)])
    assert (tally.checks, tally.successes) == (2, 1)
    assert tally.luck().text == "0 of 1 succeeded, against 0.2 expected."
    assert tally.luck().rarity_text == "Fair dice do at least this badly 75% of the time."


@pytest.mark.parametrize("checks", [4, 100, 400])
def test_likely_successes_follow_the_binomial(checks):
    tally = Tally(frozenset({"success"}))
    for _ in range(checks):
        tally.add("success", 0.5)
    likely = tally.likely_successes()
    assert likely == pytest.approx({n: comb(checks, n) / 2**checks for n in likely}, abs=1e-4)
    assert sum(likely.values()) > 0.999
