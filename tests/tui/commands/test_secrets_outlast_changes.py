"""What was hidden stays so when names, members and roles change hands."""

import pytest

from domain.errors import Refused
from tests.shell import Shell
from tui.commands import scripts


@pytest.fixture
def shell():
    shell = Shell()
    shell("add Mara", "add Odo", "add Hood --npc", "backup", "invite ada --character Mara")
    return shell


def known(shell):
    return [each["name"] for each in shell.json("party", member="ada")["characters"]]


@pytest.mark.parametrize(
    ("roller", "change", "roster"),
    [
        ("hood", "set hood notes=tall", ["Mara", "Odo", "Hood"]),
        ("hood", "set hood name=Duke", ["Mara", "Odo"]),
        ("odo", "set odo npc=yes", ["Mara"]),
    ],
)
def test_a_reveal_shows_no_more_than_the_roll_did(shell, roller, change, roster):
    shell(f"roll {roller} stealth --secret", change, "reveal")
    assert known(shell) == roster


def test_an_undone_reveal_leaves_nothing_of_the_roll_in_sight(shell):
    shell("options advancement=pips", "roll mara stealth vs hood awareness --blind --dice 1,99")
    marks = ("Hood", "wins", "Stealth", "pip 1")
    shell("reveal")
    assert all(mark in shell("log --json", member="ada") for mark in marks)
    undo = shell.json("undo")["id"]
    assert not any(mark in shell("log --json", member="ada") for mark in marks)
    shell(f"undo {undo}")
    assert all(mark in shell("log --json", member="ada") for mark in marks)


def test_a_new_member_inherits_nothing_from_a_revoked_namesake(shell):
    shell("roll 2d6 --secret -m MARKER", "note a thought", member="ada")
    assert "MARKER" in shell("log", member="ada")
    shell("revoke ada", "invite ada --character Mara")
    assert "MARKER" not in shell("log", member="ada")
    for line in ("undo", "again"):
        with pytest.raises(Refused, match=r"nothing to undo|no recent roll"):
            shell(line, member="ada")


def test_a_member_invited_since_a_backup_owns_what_they_do_after_it_is_restored(shell):
    shell("restore 1")
    assert "MARKER" in shell("roll 2d6 --secret -m MARKER", member="ada")


def test_a_remote_run_cannot_keep_the_table_waiting(shell, monkeypatch):
    monkeypatch.setattr(scripts, "REMOTE_SECONDS", -1)
    with pytest.raises(Refused, match="keep the table waiting"):
        scripts.run_lines(shell.session("ada"), ["roll 2d6"])
    assert scripts.run_lines(shell.session(), ["roll 2d6"]).lines


def test_only_the_gm_learns_that_a_new_character_took_a_hidden_npcs_name():
    def table(npc):
        shell = Shell(name=npc)
        shell("options own-characters=yes", f"add {npc} --npc")
        shell.seat("ada")
        return shell

    clash, no_clash = table("Zealot"), table("Cultist")
    for line in ("add zealot", "say hello", "undo", "add zealot", "log --all"):
        assert clash(line, member="ada") == no_clash(line, member="ada")
    assert "The hidden NPC of that name is now Zealot NPC 1." in clash("log -n 1")
    assert "NPC of that name" not in no_clash("log --all")
