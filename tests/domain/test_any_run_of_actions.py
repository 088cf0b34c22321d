"""Whatever anyone does, in any order: undo and redo are exact, and what is saved reads back."""

from itertools import count

import pytest
from attrs import evolve
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from domain.actions.calls import AnswerCall, CallForRoll, CloseCall, RollForRest
from domain.actions.characters import (
    AddCharacter,
    CopyCharacter,
    DeleteCharacter,
    EditCharacter,
    RecoverCharacter,
)
from domain.actions.conditions import LiftCondition, SetCondition
from domain.actions.contests import GroupRoll, OpposedCheck
from domain.actions.draft import State
from domain.actions.macros import RemoveMacro, RollAgain, SetMacro
from domain.actions.nights import EndNight, StartNight
from domain.actions.rolls import RollCheck, RollDice
from domain.actions.settings import CatalogEdit, EditCatalog, SetOptions, advancement_choices
from domain.actions.sheets import Develop
from domain.actions.talk import Note, Say
from domain.actions.trackers import ChangeTracker, RemoveTracker, SetTracker
from domain.actions.turns import EndTurns, JoinTurns, LeaveTurns, NextTurn, StartTurns
from domain.actions.undo import Reveal, Undo
from domain.consistency import check_campaign
from domain.contests import Entrant
from domain.errors import Refused
from domain.members import Member
from storage.store import Store
from storage.verify import problems
from tests.storage.campaigns import entries as saved_entries
from tests.table import Table

SKILLS = {
    "spheres": ("Awareness", "Sword", "Biology: Botany"),
    "tiers": ("Basic Melee", "Sword", "Literacy"),
    "prism": ("Stealth", "Sword", "Language: Elvish"),
    "turbopulp": ("Daring", "Flair", "Audacity"),
}
MEMBERS = ("", "", "", "", "ada", "sam")


class Play(RuleBasedStateMachine):
    def __init__(self, system, folder):
        super().__init__()
        self.skills = SKILLS[system]
        self.table = Table(system, "" if system == "turbopulp" else "pips", own_characters="yes")
        mara = self.table.add("Mara").character
        self.table.add("Odo")
        self.table.add("Guard", npc="yes")
        members = {"ada": Member("player", (mara,)), "sam": Member("spectator")}
        campaign = evolve(self.table.campaign, members=members)
        self.table.state = self.table.state._replace(campaign=campaign)
        self.first = self.table.state.log.last + 1
        self.store = Store.create(folder, campaign)
        self.follower = Store(folder)

    def actions(self, random):
        pick, table = random.choice, self.table
        ids = list(table.campaign.characters)
        who, skill = pick(ids), pick(self.skills)
        holder, label = pick((who, 0)), pick(("HP", "hp", "Luck"))
        audience = pick(("public", "public", "secret", "blind"))
        group = tuple(random.sample(ids, pick((1, 2, 3))))
        basis = pick(({"skill": skill}, {"dice": "1d6"}))
        entrants = tuple(Entrant(id, **basis) for id in group)
        number = random.randint(self.first, max(table.state.log.last, self.first))
        stat = pick([*table.rules.stats(), None])
        edits = [
            {"npc": pick(("yes", "no"))},
            {"retired": pick(("yes", "no"))},
            {"shown": "yes", "gm-notes": label},
            {"name": pick(("Guard", "Cy"))},
            {stat.key: str(pick((stat.low, stat.high)))} if stat else {"notes": label},
        ]
        return [
            AddCharacter(pick(("Guard", "Cy", "Di")), pick(({}, {"npc": "yes"})), rolled=True),
            EditCharacter(who, pick(edits)),
            CopyCharacter(who, count=2),
            DeleteCharacter(who),
            RecoverCharacter(who),
            *self.developments(random, who, skill),
            SetOptions({"advancement": pick(advancement_choices(type(table.rules)))}),
            EditCatalog((CatalogEdit("skill", skill, remove=True),)),
            *[RollCheck(who, skill, pick(((), ("+20",))), audience=audience)] * 3,
            RollDice("2d6", holder, audience=audience),
            RollAgain(holder),
            GroupRoll(entrants, audience=audience),
            OpposedCheck(Entrant(who, skill), Entrant(group[0], skill), audience=audience),
            CallForRoll(group, skill, audience=audience),
            AnswerCall(who),
            RollForRest(),
            CloseCall(),
            SetCondition(holder, label, pick((-10, 0, 5)), pick(((), (skill,)))),
            LiftCondition(holder, label),
            SetTracker(who, label, pick((None, 0, 5, "2d6")), pick((None, 0, 3, 10))),
            ChangeTracker(who, label, pick((1, -1)), pick((4, "1d6"))),
            RemoveTracker(who, label),
            StartTurns(entrants),
            JoinTurns(entrants[:1]),
            LeaveTurns(who),
            NextTurn(),
            EndTurns(),
            SetMacro(holder, label, **basis),
            RemoveMacro(holder, label),
            StartNight(label),
            EndNight(),
            Say(label),
            Note(label, for_gm=True),
            Reveal(pick((0, number))),
            *[Undo(pick((0, number, number)))] * 4,
        ]

    def developments(self, random, who, skill):
        character = self.table.campaign.characters[who]
        held = [row.name for row in self.table.rules.rows(character)]
        for procedure in self.table.rules.procedures():
            name = "" if procedure.takes == "none" else skill
            if procedure.takes == "held" and name not in held:
                continue
            try:
                fields = procedure.form(character, name)
            except Refused:
                continue
            values = {
                field.key: random.choice(field.choices or ("1", "2", "30"))
                for field in fields
                if field.required or random.random() < 0.3
            }
            yield Develop(procedure.verb, who, name, values)

    @rule(random=st.randoms(use_true_random=True))
    def act(self, random):
        table = self.table
        for action in random.sample(self.actions(random), 8):
            if isinstance(action, Undo) and not self.can_undo(action):
                continue
            before = table.campaign
            try:
                entries = table.do(action, random.choice(MEMBERS))
            except Refused:
                continue
            after, kept = table.campaign, table.state
            check_campaign(after, since=before)
            if not isinstance(action, Undo):
                [undo] = table.do(Undo(entries[-1].number))
                assert table.campaign == before, action
                table.do(Undo(undo.number))
                assert table.campaign == after, action
                table.state = random.choice((kept, table.state))

    def can_undo(self, action):
        """The first characters stay, so that there is always someone to act."""
        view = self.table.view()
        standing = (each for each in view.entries(self.first) if not view.is_undone(each))
        return action.number or any(each.kind not in ("undo", "talk") for each in standing)

    @invariant()
    def the_campaign_is_sound(self):
        campaign = self.table.campaign
        check_campaign(campaign)
        for member in ("ada", "sam"):
            seen = self.table.view(member).campaign
            assert all(turn.character in seen.characters for turn in seen.scene.order)

    @invariant()
    def reopening_gives_the_same_campaign(self):
        """Both when it is opened afresh, and in a process that had it open all along."""
        campaign, log = self.table.state
        with self.store.transaction() as transaction:
            saved = transaction.state.log
            transaction.state = State(campaign, saved.extended(log.newest[saved.last :]))
        self.follower.refresh()
        for store in (Store(self.store.folder), self.follower):
            assert store.state.campaign == campaign
            assert store.state.log.marks == log.marks
            assert saved_entries(store) == list(log.newest)

    def teardown(self):
        assert list(problems(self.store)) == []


@pytest.mark.parametrize("system", SKILLS)
def test_any_run_of_actions(system, tmp_path):
    examples = settings().max_examples // 10
    folders = (tmp_path / str(number) for number in count())
    run_state_machine_as_test(
        lambda: Play(system, next(folders)),
        settings=settings(max_examples=examples, stateful_step_count=20),
    )
