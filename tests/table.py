"""A campaign in memory, driven by actions, for tests of the domain."""

from domain.actions.characters import AddCharacter
from domain.actions.draft import State, perform
from domain.actions.rolls import RollCheck
from domain.actions.settings import SetOptions, new_campaign
from domain.actions.sheets import Develop, procedure_for, skill_for
from domain.checks import plan_check
from domain.dice.source import RandomDice
from domain.log import EMPTY_LOG
from domain.skills import skill_to_roll
from domain.view import View


def texts(values):
    return {key.replace("_", "-"): str(value) for key, value in values.items()}


class Table:
    def __init__(self, system, advancement="", seed=1, **options):
        self.state = State(new_campaign("Test", system, advancement), EMPTY_LOG)
        self.dice = RandomDice(seed)
        if options:
            self.do(SetOptions(texts(options)))

    @property
    def campaign(self):
        return self.state.campaign

    @property
    def rules(self):
        return self.campaign.rules

    def view(self, member=""):
        return View(*self.state, self.campaign.seat(member))

    def __getitem__(self, name):
        return self.view().character_named(name)

    def do(self, action, member=""):
        self.state, entries = perform(self.state, action, member, 1_800_000_000, self.dice)
        return entries

    def add(self, name, /, **values):
        return self.do(AddCharacter(name, texts(values)))[0]

    def develop(self, verb, name, skill="", /, faces=None, member="", **values):
        procedure = procedure_for(self.rules, verb)
        skill = skill_for(self.rules, procedure, self[name], skill, texts(values))
        return self.do(Develop(verb, self[name].id, skill, texts(values), faces), member)[0]

    def check(self, name, skill, *modifiers):
        skill = skill_to_roll(self.rules, self[name], skill)
        return plan_check(self.campaign, self[name], skill, modifiers)

    def roll(self, name, skill, *modifiers, faces=None, member="", audience="public"):
        skill = skill_to_roll(self.rules, self[name], skill)
        action = RollCheck(self[name].id, skill, modifiers, faces, audience=audience)
        return self.do(action, member)[0]

    def value(self, name, skill):
        return next(row.value for row in self.rules.rows(self[name]) if row.name == skill)
