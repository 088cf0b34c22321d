import subprocess
import sys
from itertools import product

import pytest

from tests.game_night import BAD, GOOD, ROLLS, all_seen_by, every_system, refusal, seated


@every_system
def test_typed_dice_are_dealt_in_party_order_and_one_undo_takes_all_back(system):
    shell = seated(system)
    line = f"roll party {ROLLS[system]} --dice {GOOD[system]},{BAD[system]}"
    mara, odo, verdict = shell.records(line)
    assert (mara["character"], mara["success"], odo["success"]) == ("Mara Voss", True, False)
    assert verdict["text"] == f"{ROLLS[system]}: 1 of 2 succeeds (Mara Voss)."
    assert verdict["refers"] == [mara["id"], odo["id"]]
    assert shell.json("undo")["refers"] == [mara["id"], odo["id"], verdict["id"]]
    assert "Too many faces" in refusal(shell, line + ",1")
    assert "Too few faces" in refusal(shell, f"roll party {ROLLS[system]} --dice {GOOD[system]}")


def test_one_who_cannot_roll_is_named_and_takes_no_dice():
    shell = seated("tiers")
    shell("learn odo basic melee")
    odo, verdict = shell.records("roll party basic melee --dice 3")
    assert (odo["character"], odo["dice"]) == ("Odo", [3])
    assert verdict["text"].endswith("Mara Voss cannot roll it.")
    assert shell.json("odds party basic melee")["unable"] == ["Mara Voss"]
    assert "has not bought Bow" in refusal(shell, "roll party bow")


def test_an_npc_who_cannot_roll_is_named_to_the_gm_alone():
    shell = seated("tiers")
    assert "Zealot cannot roll it" in shell("learn odo basic melee", "roll odo, zealot basic melee")
    assert "Zealot" not in all_seen_by(shell, "ada")


@pytest.mark.parametrize(
    ("who", "names"),
    [
        ("mara, odo", ["Mara Voss", "Odo"]),
        ("odo and mara voss", ["Odo", "Mara Voss"]),
        ("zealots", ["Zealot 1", "Zealot 2"]),
        ("odo zealot*", ["Odo", "Zealot 1", "Zealot 2"]),
        ("PARTY zealot 2", ["Mara Voss", "Odo", "Zealot 2"]),
    ],
)
def test_ways_to_name_a_group(who, names):
    shell = seated()
    shell("copy zealot x2")
    assert [each["character"] for each in shell.records(f"roll {who} dodge -5")[:-1]] == names


def test_a_mistyped_name_in_a_list_is_refused_as_a_name():
    assert 'No character is called "odx"' in refusal(seated(), "roll mara, odx dodge")


def test_a_group_can_roll_dice():
    verdict = seated().records("roll party 2d6 --dice 1,2,6,6")[-1]
    assert verdict["text"] == "2d6: Mara Voss 3, Odo 12."


@pytest.mark.parametrize("flag", ["--blind", "--secret"])
def test_a_hidden_contest_shows_nothing_until_it_is_revealed(flag):
    shell = seated()
    before = all_seen_by(shell, "ada")
    shell(f"roll party dodge {flag}", f"roll mara stealth vs zealot awareness {flag} --dice 1,99")
    assert all_seen_by(shell, "ada") == before
    shell("reveal")
    assert "Mara Voss wins" in shell("log", member="ada")
    assert "Dodge" not in shell("log", member="ada")


@pytest.mark.parametrize(
    ("faces", "verdict"),
    [
        ("50,1", "Mara Voss wins:"),  # a critical success beats a wider marginal one
        ("61,31", "Odo wins on margin, 20 to 10:"),
        ("41,21", "A tie:"),
        ("71,49", "Odo wins:"),
        ("71,100", "Both fail"),
    ],
)
def test_the_better_outcome_wins_and_then_the_larger_margin(faces, verdict):
    shell = seated()
    shell("set mara sword ml=70", "set odo dodge ml=50")
    text = shell.records(f"roll mara sword vs odo dodge --dice {faces}")[-1]["text"]
    assert text.startswith(verdict)


def test_a_verdict_keeps_an_npcs_margin_back():
    shell = seated()
    shell(
        "set mara sword ml=70", "set zealot sword ml=88", "roll mara sword vs zealot --dice 61,11"
    )
    verdict = shell.records("log", member="ada")[-1]["text"]
    assert verdict == "Zealot wins on margin: Mara Voss's Sword vs Zealot's Sword."


def test_opposed_odds_agree_with_counting_every_pair_of_faces():
    shell = seated()
    shell("set mara sword ml=71", "set odo dodge ml=48")

    def standing(target, face):
        return (1 + (face % 5 == 0), target - face) if face <= target else (0, 0)

    pairs = [(standing(61, a), standing(48, b)) for a, b in product(range(1, 101), repeat=2)]
    assert shell.json("odds mara sword -10 vs odo dodge")["outcomes"] == {
        "first": sum(a > b for a, b in pairs) / 10_000,
        "second": sum(a < b for a, b in pairs) / 10_000,
        "tie": sum(a == b != (0, 0) for a, b in pairs) / 10_000,
        "both_fail": 39 * 52 / 10_000,
    }


@every_system
def test_equals_have_equal_odds(system):
    shell, skill = seated(system), ROLLS[system]
    alone = shell.json(f"odds mara {skill}")["chance"]
    outcomes = shell.json(f"odds mara {skill} vs odo")["outcomes"]
    assert outcomes["first"] == outcomes["second"] > 0
    assert outcomes["both_fail"] == pytest.approx((1 - alone) ** 2)


def test_group_odds():
    shell = seated()
    shell("set mara awareness ml=40", "set odo awareness ml=70")
    assert shell.json("odds party awareness")["distribution"] == {"0": 0.18, "1": 0.54, "2": 0.28}
    brief = shell("odds party awareness", member="sam").splitlines()[0]
    assert brief == "Awareness · 2 to roll · 82% that someone succeeds · 28% that all do"


def test_players_neither_roll_for_others_nor_learn_of_npcs():
    shell = seated()
    assert "Only the GM" in refusal(shell, "roll party dodge", "ada")
    assert "Only the GM" in refusal(shell, "roll mara dodge vs odo", "ada")
    hidden, absent = (
        refusal(shell, f"odds dodge vs {x} dodge", "ada") for x in ("zealot", "zeaxyz")
    )
    assert hidden.replace("zealot", "zeaxyz") == absent
    shell("set zealot shown=yes")
    for line in (
        "odds mara dodge vs zealot",
        "odds dodge vs zealot dodge",
        "odds odo, zealot dodge",
    ):
        assert "Only the GM sees" in refusal(shell, line, "ada")


@pytest.mark.parametrize(
    "words",
    ["vs", "mara dodge vs", "mara dodge vs mara", "party dodge vs odo", "mara dodge vs 2d6"],
)
def test_half_an_opposed_check_is_refused(words):
    assert refusal(seated(), f"roll {words}")


def test_after_dice_vs_begins_a_note():
    assert seated().json("roll mara 1d20 vs the door")["note"] == "vs the door"


def test_a_plain_roll_loads_no_contest():
    shell = seated()
    script = (
        "import sys; from tui.shell import run;"
        "sys.exit(run(sys.argv[1:]) or any('contests' in name for name in sys.modules))"
    )
    words = ["-c", str(shell.store.folder), "roll", "mara", "dodge", "--json"]
    assert subprocess.run([sys.executable, "-c", script, *words], check=False).returncode == 0
