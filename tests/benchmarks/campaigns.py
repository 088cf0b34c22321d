"""Campaigns of a given size, made by playing a demo's characters."""

from random import Random

from attrs import evolve

from domain.actions.characters import CopyCharacter
from domain.actions.draft import State
from domain.actions.rolls import RollCheck, RollDice
from domain.dice.source import RandomDice
from domain.log import PAGE_SIZE
from domain.members import Member
from domain.skills import held_skills
from storage import library
from storage.store import Store
from tests.shell import Seated
from tui.commands.scripts import run_lines
from tui.demo.build import open_demo
from tui.session import Session

#: Entries and characters. "new" is a demo's party with an empty log.
SIZES = {"usual": (10_000, 20), "large": (100_000, 200), "huge": (1_000_000, 2_000)}
PLAYER = "ada"
#: This many rolls are really played; the rest of the log repeats them under new numbers.
PLAYED = 4000
_NOTES = ["", "", "", "", "", "in the dark", "on the rope bridge", "with Zoë's help", "at a run"]


def campaign(system, size, advancement="none"):
    """The folder of such a campaign in the present home, made if it is not there yet."""
    folder = library.named_folder(f"{system} {size} {advancement}")
    if library.is_campaign(folder):
        return folder
    demo = open_demo(system).state.campaign
    cast = {each.id: each for each in demo.characters.values()}
    store = Store.create(folder, evolve(demo, characters={}, nights={}, waiting={}))
    session = Session.on(store, dice=RandomDice(1))
    with session.batch():
        session.do(_Cast(list(cast.values())[: 1 if size == "new" else None]))
        run_lines(session, [f"options advancement={advancement}"])
        session.do(Seated(PLAYER, Member("player", (session.view.campaign.party[0].id,))))
    if size != "new":
        _grow(session, *SIZES[size])
    return folder


class _Cast:
    def __init__(self, characters):
        self._characters = characters

    def apply(self, draft):
        for each in self._characters:
            character = evolve(each, id=draft.next_number)
            draft.put(character)
            draft.log("sheet", "joins.", character=character)


def _grow(session, entries, characters):
    chooser = Random(2)
    with session.batch() as transaction:
        originals = session.view.characters
        npcs = [each for each in originals if each.npc]
        while (count := len(session.view.characters)) < characters:
            # A party of a dozen at most; the rest are NPCs.
            model = chooser.choice(originals if count < 12 else npcs)
            session.do(CopyCharacter(model.id))
        view = session.view
        skills = {each.id: held_skills(view.rules, each) for each in view.characters}
        played = []
        for _ in range(PLAYED):
            who = chooser.choice(view.campaign.party if chooser.random() < 0.6 else view.characters)
            audience = "secret" if chooser.random() < 0.05 else "public"
            note = chooser.choice(_NOTES)
            action = RollDice("2d6+1", who.id, note=note, audience=audience)
            if chooser.random() < 0.85:
                modifiers = chooser.choice([(), (), ("-1",), ("+2",)])
                skill = chooser.choice(skills[who.id]).name
                action = RollCheck(who.id, skill, modifiers, note=note, audience=audience)
            played += transaction.apply(action, dice=session._dice)
    # Half a page is left open, as it is on average.
    while (last := session.view.last) < entries + PAGE_SIZE // 2:
        numbers = range(last + 1, min(last + 20_000, entries + PAGE_SIZE // 2) + 1)
        more = [evolve(played[each % PLAYED], number=each, changes=()) for each in numbers]
        with session.batch() as transaction:
            state = transaction.state
            transaction.state = State(state.campaign, state.log.extended(more))
