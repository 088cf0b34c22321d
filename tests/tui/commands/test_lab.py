import csv

import pytest

from domain.advancement.registry import RULES
from domain.errors import Refused
from tests.shell import Shell

#: In Tiers, `inverted` gains with chance (100 − value) / 100 + 0.02.
INVERTED_CHECKS = sum(100 / (102 - value) for value in range(30, 60))


@pytest.fixture
def shell():
    return Shell("tiers", "pips")


def test_every_rule_is_answered_and_plotted(shell):
    printed = shell("lab")
    assert printed.startswith("How many checks from Rating 30 to 60?")
    assert f"B Inverted {INVERTED_CHECKS:.0f} " in " ".join(printed.split())
    assert "E Pips ●" in printed
    for plot in printed.split("↑")[1:]:
        assert set("ABCDEFGH") <= set(plot.split("└")[0].split("\n", 1)[1])
    assert max(map(len, printed.splitlines())) <= 80


def test_json(shell):
    records = {each["rule"]: each for each in shell.records("lab")}
    assert list(records) == list(RULES)
    inverted = records["inverted"]
    assert inverted["checks"]["mean"] == pytest.approx(INVERTED_CHECKS)
    assert inverted["chances"][50] == pytest.approx(0.52)
    assert (inverted["method"], inverted["seed"]) == ("exact", None)


def test_constants_come_from_the_campaign_unless_given(shell):
    def mean(words=""):
        return shell.json(f"lab pips from=40 to=41 {words}")["checks"]["mean"]

    usual = mean()
    shell("options pips-needed=3")
    assert (mean(), mean("pips-needed=12")) == pytest.approx((usual / 2, usual * 2))
    assert shell.json("options")["pips-needed"] == "3"


def test_a_simulation_names_its_seed_and_a_dead_end_says_never(shell):
    assert "simulated (200 runs, seed 7)" in shell("lab adversity-pips from=5 to=95 seed=7")
    assert "never stops at 100" in " ".join(shell("lab quadratic to=101").split())


def test_csv_goes_to_standard_output_for_anyone(shell):
    shell.seat("ann")
    rows = list(csv.reader(shell("lab inv --table chance --csv", member="ann").splitlines()))
    assert (rows[0], rows[51]) == (["value", "inverted"], ["50", "0.52"])
    assert shell.records("lab inv --table chance")[50] == {"value": 50, "inverted": 0.52}


def test_a_file_is_written_only_locally_and_never_over_another(shell, tmp_path):
    shell.seat("gina", "gm")
    path = tmp_path / "lab.csv"
    with pytest.raises(Refused, match="host's own terminal"):
        shell(f'lab --out "{path}"', member="gina")
    shell(f'lab pips --out "{path}"')
    with pytest.raises(Refused, match="already exists"):
        shell(f'lab rising --out "{path}"')
    assert "pips,30,60" in path.read_text(encoding="utf-8-sig")
    shell(f'lab rising --out "{path}" --force')
    assert "rising,30,60" in path.read_text(encoding="utf-8-sig")


@pytest.mark.parametrize(
    "words", ["juggling", "from=70", "checks=5001", "colour=red", "--table x", "--csv --json"]
)
def test_refusals(shell, words):
    with pytest.raises(Refused):
        shell(f"lab {words}")


def test_turbopulp_is_too_coarse():
    with pytest.raises(Refused, match="too coarse"):
        Shell("turbopulp")("lab")
