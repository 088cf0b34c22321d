import pytest

from domain.errors import Refused
from tests.shell import Shell
from tui.render.lines import width_of


@pytest.fixture
def shell():
    shell = Shell("spheres", "pips")
    shell(
        "options pips-needed=2",
        "add Mara",
        "add Odo",
        "learn Mara Sword ml=50",
        "learn Odo Sword ml=40",
        "night start The Ford",
        "roll mara sword --dice 15",
        "roll mara sword --dice 16",
        "night end",
        "roll odo sword --dice 72",
        "roll 2d6 --dice 3,3",
    )
    return shell


def rows(text):
    return [" ".join(each.split()) for each in text.splitlines()]


def test_the_summary_has_every_topic(shell):
    printed = rows(shell("stats"))
    assert "Mara 2 ▰▰▰▰▰▰▰▰▰▰▰▰ 100% +1.0 as expected" in printed
    assert "Sword 3 ▰▰▰▰▰▰▰▰▱▱▱▱ 67% +0.6 as expected" in printed
    assert "Between nights 1 ▱▱▱▱▱▱▱▱▱▱▱▱ 0% −0.4 as expected" in printed
    assert "Mara · Sword ▁▁▁▁▁▁▁▁▇▇▇▇▇▇▇▇ 51 +1" in printed
    assert "d6 typed 2 3.00 ? too few to tell" in printed


def test_json(shell):
    record = shell.json("stats")
    assert (record["checks"], record["successes"]) == (3, 2)
    # Two or more of 50%, 50% and 40%: 0.25 + 0.5 × 0.4.
    assert record["luck"]["rarity"] == pytest.approx(0.45)
    assert [(each["night"], each["checks"]) for each in record["nights"]] == [(None, 1), (1, 2)]
    assert [each["value"] for each in record["growth"][0]["values"]] == [50, 51]
    dice = {each["die"]: each for each in shell.records("stats dice")}
    assert (dice["d6"]["faces"], dice["d6"]["fairness"]) == ({"3": 2}, None)


def test_filters(shell):
    assert shell.json("stats --character odo")["outcomes"]["marginal failure"] == 1
    assert [each["character"] for each in shell.records("stats char --night 1")] == ["Mara"]
    assert shell("stats --night 1 --character odo").startswith("No rolls to count.")
    growth = shell("stats growth mara sw")
    assert "ML 50 on night 1" in growth and "Odo" not in growth
    assert shell("stats skills juggling").startswith("Nothing matches")


def test_a_loaded_die_is_suspicious(shell):
    shell("roll 30d6 --dice " + ",".join("6" * 30), "roll d6")
    printed = rows(shell("stats dice"))
    assert "d6 typed 32 5.81 ! suspicious" in printed
    assert "Too few to tell: 1 roll, of 30 needed." in printed


def test_a_player_sees_no_secret(shell):
    shell.seat("ann", "player", "Mara")
    shell("add Spy --npc", "roll spy awareness --secret", "add Guard --npc", "roll guard awareness")
    assert "Spy" in shell("stats")
    assert "Spy" not in shell("stats", member="ann") + shell("stats --json", member="ann")
    assert "Only the GM knows the odds" in shell("stats characters guard", member="ann")
    with pytest.raises(Refused, match="No character"):
        shell("stats --character spy", member="ann")


@pytest.mark.parametrize(
    "words", ["weather", "--night 2", "--night x", "--character zed", "dice d6 --json"]
)
def test_refusals(shell, words):
    with pytest.raises(Refused):
        shell(f"stats {words}")


@pytest.mark.parametrize(
    ("system", "make", "skill"),
    [
        ("spheres", [], "awareness"),
        ("tiers", ['learn 李 "Basic Melee"'], "basic melee"),
        ("prism", ["learn 李 Kayaking category=OU stats=SSD diff=0 untrained=-20"], "kayaking"),
        ("turbopulp", ["set 李 Daring=great"], "daring"),
    ],
)
def test_every_system_fits_eighty_columns(system, make, skill):
    shell = Shell(system)
    shell("add 李", *make, *[f"roll 李 {skill}"] * 3, "roll d1+4dF+d1000")
    for topic in ("", "characters", "skills", "nights", "growth", "dice"):
        printed = shell(f"stats {topic}")
        assert "└" in printed
        assert max(map(width_of, printed.splitlines())) <= 80
