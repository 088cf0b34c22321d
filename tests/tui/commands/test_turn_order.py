import pytest

from tests.game_night import BAD, GOOD, ROLLS, all_seen_by, every_system, refusal, seated


def state(shell, member=""):
    found = shell.json("turns", member)
    return found["round"], found["turn"], [each["character"] for each in found["order"]]


@pytest.fixture
def fight():
    shell = seated()
    shell("turns party zealot 1d10 --dice 9,2,5")
    return shell


@every_system
def test_an_order_from_a_check_goes_round(system):
    shell = seated(system)
    shell(f"turns {ROLLS[system]} --dice {BAD[system]},{GOOD[system]}")
    assert state(shell) == (1, "Odo", ["Odo", "Mara Voss"])
    assert shell("next", "next").splitlines()[-1] == "Round 2 · ▸ Odo · Mara Voss"
    shell("undo")
    assert state(shell)[:2] == (1, "Mara Voss")
    shell("turns end")
    assert state(shell) == (0, None, [])


def test_ties_keep_the_order_named_and_the_unable_go_last():
    shell = seated("tiers")
    shell("add Cy", "learn odo basic melee", "learn cy basic melee")
    shell("turns mara cy odo basic melee --dice 90,90")
    assert state(shell)[2] == ["Cy", "Odo", "Mara Voss"]


def test_a_player_ends_only_their_own_turn(fight):
    assert "not your turn" in refusal(fight, "next", "bo")
    assert "spectator" in refusal(fight, "next", "sam")
    for line in ("turns end", "turns drop odo", "turns add odo", "turns 1d6"):
        assert "Only the GM" in refusal(fight, line, "ada")
    assert fight("next", member="ada").splitlines()[-1] == "Round 1 · ▸ GM · Odo · Mara Voss"
    assert "not your turn" in refusal(fight, "next", "ada")


def test_a_hidden_npc_stays_hidden_until_it_rolls_in_public(fight):
    fight("next", "next", "turns drop zealot", "turns add zealot --dice 5", "undo", "undo")
    assert "Zealot" not in all_seen_by(fight, "ada")
    assert "no hidden roll" in refusal(fight, "reveal")
    fight("roll zealot dodge")
    assert fight.json("turns", "ada")["order"][1] == {"character": "Zealot", "score": None}


def test_an_order_of_hidden_npcs_is_not_seen_at_all():
    shell = seated()
    before = all_seen_by(shell, "ada"), refusal(shell, "next", "ada")
    shell("turns zealot 1d6", "next")
    assert (all_seen_by(shell, "ada"), refusal(shell, "next", "ada")) == before


def test_a_latecomer_rolls_as_the_others_did(fight):
    fight("add Cy", "add Di", "next", "turns add cy --dice 10", "turns add di 1d4+2 --dice 1")
    assert state(fight) == (1, "Zealot", ["Cy", "Mara Voss", "Zealot", "Di", "Odo"])
    assert "already has Cy" in refusal(fight, "turns add cy")
    fight("turns drop di")
    assert "cannot be compared" in refusal(fight, "turns add di dodge")


def test_each_rolls_their_own_macro():
    shell = seated()
    shell("macro speed = 1d6", "macro odo speed = 1d6+10", "turns speed --dice 6,1")
    assert [each["score"] for each in shell.json("turns")["order"]] == ["11", "6"]


def test_dropping_whoever_acts_passes_the_turn_on(fight):
    fight("next", "next", "turns drop odo")
    assert state(fight) == (2, "Mara Voss", ["Mara Voss", "Zealot"])
    fight("turns drop mara, zealot")
    assert state(fight) == (0, None, [])


@pytest.mark.parametrize("removal", ["delete {}", "set {} retired=yes"])
def test_the_gone_are_passed_over(fight, removal):
    fight(removal.format("mara"), removal.format("zealot"))
    assert state(fight) == state(fight, "bo") == (1, None, ["Odo"])
    fight("next")
    fight("next", member="bo")
    assert state(fight) == (2, "Odo", ["Odo"])
    fight(removal.format("odo"))
    assert "turns end" in refusal(fight, "next")
    assert "ends the turn order" in fight("turns end")


def test_an_undo_cannot_take_out_the_one_who_acts(fight):
    fight("add Cy")
    joined = fight.json("turns add cy --dice 8")["id"]
    fight("next")
    assert "cannot be undone" in refusal(fight, f"undo {joined}")
