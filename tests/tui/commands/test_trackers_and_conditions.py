import pytest

from domain.errors import Refused
from tests.game_night import ROLLS, all_seen_by, every_system, refusal, seated


@pytest.fixture
def shell():
    shell = seated()
    shell("track party Hit Points 8/10")
    return shell


def hit_points(shell):
    found = shell.json("track mara")
    return found["value"], found["maximum"]


@pytest.mark.parametrize(
    ("words", "after"),
    [
        ("-3", (5, 10)),
        ("− 3", (5, 10)),
        ("-30", (0, 10)),
        ("+5", (10, 10)),
        ("4", (4, 10)),
        ("0", (0, 10)),
        ("max", (10, 10)),
        ("/6", (6, 6)),
        ("/0", (8, None)),
        ("3 / 12", (3, 12)),
        ("-1d6+2 --dice 4", (2, 10)),  # the sign is the whole roll's
        ("-1d4-3 --dice 1", (8, 10)),  # a feeble blow does not heal
        ("2d6 --dice 1,2", (3, 10)),
        ("2d6 --dice 6,6", (10, 10)),
    ],
)
def test_changes(shell, words, after):
    shell(f"track hit {words}", member="ada")
    assert hit_points(shell) == after
    shell("undo")
    assert hit_points(shell) == (8, 10)


def test_faces_and_what_was_left_over_are_logged(shell):
    entry = shell.json("track mara hit -2d6 --dice 6,5 -m troll")
    assert (entry["dice"], entry["typed"], entry["note"]) == ([6, 5], True, "troll")
    assert entry["text"].startswith("Hit Points −11: 8 → 0/10, 3 past 0")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("track mara hit 11", "from 0 to 10"),
        ("track mara mana -1", "No tracker"),
        ("track mara hit -3 --dice 4", "no dice"),
        ("track party hit -1d4 --dice 4", "one character at a time"),
        ("track mara gold 1000000000", "999,999,999"),
        ("track mara hit -lots", "whole number"),
        ("track mara hit", "an amount"),
        ("track mara -3", "Name the tracker"),
        ("track mra hit -3", "No character"),
        ("condition mara Wounded", "its modifier"),
        ("condition Wounded -10", "No character"),
        ("condition mara Wounded -1000", "at most 999"),
        ("condition mara Wounded -10 flying", "No skill"),
        ("lift wounded", "no such condition"),
    ],
)
def test_refusals(shell, line, cause):
    assert cause in refusal(shell, line)


def test_an_earlier_change_is_undone_from_among_later_ones_but_not_out_of_range(shell):
    blow = shell.json("track mara hit -5")["id"]
    shell("track mara hit +6")
    assert "cannot be undone" in refusal(shell, f"undo {blow}")
    shell("track mara hit -7", f"undo {blow}")
    assert hit_points(shell) == (7, 10)


def test_making_and_removing(shell):
    shell("track mara Hit 2 --new", "track mara hit points --remove")
    assert [each["name"] for each in shell.records("track mara")] == ["Hit"]
    shell(*(f"track mara Pouch{letter} 1" for letter in "abcdefghijklmnopqrs"))
    assert "at most 20" in refusal(shell, "track mara Gold 1")


def test_roles_and_secrets(shell):
    assert "not your character" in refusal(shell, "track odo hit -1", "ada")
    assert "not your character" in refusal(shell, "track odo hit -1", "sam")
    assert "Only the GM" in refusal(shell, "condition mara Blessed +50", "ada")
    shell("condition mara Wounded -10", "set zealot shown=yes")
    assert "Only the GM" in refusal(shell, "lift wounded", "ada")
    before = all_seen_by(shell, "ada")
    shell("track zealot Fury 7/9", "condition zealot Drunk -5", "track zealot fury -1d4")
    assert all_seen_by(shell, "ada") == before
    assert "Only the GM sees" in refusal(shell, "track zealot fury max", "ada")


@every_system
def test_conditions_add_up_until_lifted(system):
    shell = seated(system)

    def target(name):
        return shell.json(f"odds {name} {ROLLS[system]}")["target"]

    plain = target("mara")
    shell("condition scene Clear day +2", f"condition mara Wounded -1 on {ROLLS[system]}")
    assert (target("mara"), target("odo")) == (plain + 1, plain + 2)
    shell("lift clear")
    assert (target("mara"), target("odo")) == (plain - 1, plain)
    shell("condition mara wounded +1")
    assert target("mara") == plain + 1
    shell("lift party all")
    assert shell.records("condition") == []


def test_a_condition_on_some_skills_stores_their_full_names(shell):
    shell("set mara dodge ml=40", "condition scene Dark -20 aware recoil long, sword")
    assert shell.json("condition")["skills"] == ["Awareness", "Recoil Longarm", "Sword"]
    assert shell.json("odds mara dodge")["target"] == 40


def test_lifting_from_one_or_from_all(shell):
    shell("condition party Wet -5", "condition zealot wet -5", "lift odo wet")
    assert [each["character"] for each in shell.records("condition")] == ["Mara Voss", "Zealot"]
    shell("lift wet")
    assert shell.records("condition") == []


def test_a_misspelt_name_does_not_become_a_tracker_of_ones_own(frost):
    frost.seat("ben", "player", "Odo")
    with pytest.raises(Refused, match="Did you mean Odo"):
        frost("track oddo hp 5", member="ben")
    frost('track "Hit points" 5', "track hit points -2", member="ben")
    assert frost.json("track odo")["value"] == 3
