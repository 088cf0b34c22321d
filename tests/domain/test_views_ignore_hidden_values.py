"""Two tables play the same evening with different secrets. Only the GM can tell them apart."""

from contextlib import suppress

import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

from domain.actions.calls import AnswerCall, CallForRoll, CloseCall, RollForRest
from domain.actions.characters import AddCharacter, CopyCharacter, DeleteCharacter, EditCharacter
from domain.actions.conditions import SetCondition
from domain.actions.contests import GroupRoll, OpposedCheck
from domain.actions.macros import SetMacro
from domain.actions.nights import StartNight
from domain.actions.rolls import RollCheck, RollDice
from domain.actions.talk import Note
from domain.actions.trackers import ChangeTracker, SetTracker
from domain.actions.turns import NextTurn, StartTurns
from domain.actions.undo import Undo
from domain.contests import Entrant
from domain.dice.source import RandomDice
from domain.errors import Refused
from domain.members import Member
from domain.recap import recap
from domain.records import entry_record
from tests.game_night import BAD, ROLLS
from tests.table import Table

MARA, ODO, SPY, GUARD = 1, 2, 3, 4


def moves(system, secret):
    """By name: an action, who takes it, and whether its dice are a secret."""
    skill, word = ROLLS[system], f"secret{secret}"
    party = (Entrant(MARA, skill), Entrant(ODO, skill))
    order = (Entrant(MARA, dice="1d6"), Entrant(SPY, dice="1d6"), Entrant(GUARD, dice="1d6"))
    hidden = {
        "npc": AddCharacter(f"Lurker {word}", {"npc": "yes"}, rolled=True),
        "rename": EditCharacter(SPY, {"name": f"Spy {word}"}),
        "copy": CopyCharacter(GUARD),
        "npc notes": EditCharacter(GUARD, {"notes": word, "player": word}),
        "gm notes": EditCharacter(MARA, {"gm-notes": word}),
        "both notes": EditCharacter(ODO, {"gm-notes": word, "notes": "open"}),
        "note": Note(word, for_gm=True),
        "tracker": SetTracker(GUARD, word, "2d6", 20),
        "damage": ChangeTracker(GUARD, word, -1, "1d6"),
        "condition": SetCondition(GUARD, word, secret % 3),
        "macro": SetMacro(GUARD, word, dice=f"1d6+{secret}"),
        "secret": RollCheck(MARA, skill, note=word, audience="secret"),
        "npc check": RollCheck(SPY, skill, audience="secret"),
        "npc dice": RollDice(f"3d6+{secret}", SPY, audience="blind"),
        "group": GroupRoll(party, note=word, audience="blind"),
        "opposed": OpposedCheck(party[0], Entrant(SPY, skill), audience="secret"),
        "rest": RollForRest(),
    }
    public = {
        "roll": RollCheck(ODO, skill),
        "npc in public": RollCheck(GUARD, skill, (f"-{500 + secret}",), BAD[system]),
        "call": CallForRoll((MARA, ODO), skill, audience="blind"),
        "close": CloseCall(),
        "turns": StartTurns(order, faces=f"6,{2 + secret % 4},1"),
        "next": NextTurn(),
        "delete": DeleteCharacter(SPY),
        "undo": Undo(),
    }
    by_player = {
        "blind": RollCheck(MARA, skill, audience="blind"),
        "blind dice": RollDice("4d6!", MARA, audience="blind"),
        "answer": AnswerCall(MARA),
        "own next": NextTurn(),
        "own undo": Undo(),
        "for the npc": RollCheck(SPY, skill),
    }
    return (
        {name: (action, "", True) for name, action in hidden.items()}
        | {name: (action, "", False) for name, action in public.items()}
        | {name: (action, "ada", True) for name, action in by_player.items()}
    )


def play(system, secret, script):
    """The table afterwards, and the refusals that the player met."""
    table = Table(system, "" if system == "turbopulp" else "pips", seed=secret)
    table.add("Mara")
    table.add("Odo")
    table.do(AddCharacter("Spy", {"npc": "yes", "gm-notes": str(secret)}, rolled=True))
    table.do(AddCharacter("Guard", {"npc": "yes"}, rolled=True))
    table.do(StartNight())
    members = {
        "ada": Member("player", (MARA,), code_hash=str(secret)),
        "sam": Member("spectator", keys=(str(secret),)),
    }
    table.state = table.state._replace(campaign=evolve(table.campaign, members=members))
    refusals, known = [], moves(system, secret)
    for step, name in enumerate(script):
        action, member, is_secret = known[name]
        table.dice = RandomDice(step + 1000 * secret * is_secret)
        try:
            table.do(action, member)
        except Refused as refusal:
            refusals += [str(refusal)] if member else []
    return table, refusals


def everything_in(view):
    entries = list(view.entries())
    seen = [view.campaign, view.last, entries, [entry_record(view, each) for each in entries]]
    with suppress(Refused):  # the night's start may have been undone
        seen.append(recap(view))
    return seen


@pytest.mark.parametrize("system", ROLLS)
@given(
    script=st.lists(st.sampled_from(list(moves("spheres", 0))), min_size=8, max_size=25),
    secrets=st.lists(st.integers(1, 99), min_size=2, max_size=2, unique=True),
)
def test_a_view_does_not_depend_on_hidden_values(system, script, secrets):
    (one, refusals), (other, others) = (play(system, secret, script) for secret in secrets)
    assert refusals == others
    for member in ("ada", "sam"):
        assert everything_in(one.view(member)) == everything_in(other.view(member))
    assert everything_in(one.view()) != everything_in(other.view())
