"""A small table in any system: two heroes, their players, a spectator and a hidden NPC."""

import pytest

from domain.errors import Refused
from tests.shell import Shell

#: For each system, something that anyone can roll.
ROLLS = {"spheres": "Awareness", "tiers": "MIG", "prism": "Stealth", "turbopulp": "Daring"}
#: Faces that succeed and that fail for an average character at +0.
GOOD = {"spheres": "1", "tiers": "1", "prism": "99,90", "turbopulp": "1,1"}
BAD = {"spheres": "99", "tiers": "90", "prism": "6", "turbopulp": "10,10"}

every_system = pytest.mark.parametrize("system", ROLLS)


def seated(system="spheres", advancement=""):
    shell = Shell(system, advancement)
    shell("add Mara Voss", "add Odo", "add Zealot --npc")
    shell.seat("ada", "player", "Mara")
    shell.seat("bo", "player", "Odo")
    shell.seat("sam", "spectator")
    return shell


def refusal(shell, line, member=""):
    """The message, once it is sure that nothing changed."""
    before = shell.store.state
    with pytest.raises(Refused) as caught:
        shell(line, member=member)
    assert shell.store.state.campaign == before.campaign
    assert shell.store.state.log.last == before.log.last
    return str(caught.value)


def all_seen_by(shell, member):
    lines = ("log --all", "turns", "call", "track", "condition", "macro", "grid", "party")
    text = "\n".join(
        shell(line + flag, member=member) for line in lines for flag in ("", " --json")
    )
    return " ".join(text.split())  # the log's numbers widen as it grows
