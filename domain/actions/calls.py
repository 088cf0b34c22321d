"""The GM calls for a roll, players answer, and the call is closed with a verdict."""

from attrs import evolve, frozen

from domain.actions.contests import cannot_roll, log_verdict, with_faces
from domain.actions.draft import Draft
from domain.actions.rolls import RollCheck
from domain.calls import awaited, called_for
from domain.contests import Entrant, able_entrants, group_verdict
from domain.entry import Audience
from domain.errors import Refused
from domain.scene import Call
from domain.text import clean_line, listed


@frozen
class CallForRoll:
    """A call that is still open is closed first."""

    characters: tuple[int, ...]
    #: The skill's full name.
    skill: str
    modifiers: tuple[str, ...] = ()
    note: str = ""
    audience: Audience = "public"

    def apply(self, draft: Draft) -> None:
        draft.require_gm("call for a roll")
        called = [draft.own(id) for id in self.characters]
        if outsiders := [each.name for each in called if each.npc or each.retired]:
            raise Refused(f"A call is for the party; use `roll` for {listed(outsiders, 'and')}.")
        entrants = [Entrant(id, self.skill, self.modifiers) for id in self.characters]
        able = tuple(each.character for each in able_entrants(draft.campaign, entrants))
        if draft.campaign.scene.call:
            CloseCall().apply(draft)
        note = clean_line(self.note)
        call = Call(draft.next_number, self.skill, able, self.modifiers, self.audience, note)
        _put_call(draft, call)
        names = listed((each.name for each in called if each.id in able), "and")
        manner = "" if self.audience == "public" else f", {self.audience}"
        unable = cannot_roll([each.name for each in called if each.id not in able])
        draft.log("scene", f"calls on {names} for {called_for(call)}{manner}.{unable}", note=note)


@frozen
class AnswerCall:
    character: int
    faces: str | None = None

    def apply(self, draft: Draft) -> None:
        character = draft.own(self.character)
        call = open_call(draft)
        if character.id in call.answers:
            raise Refused(f"{character.name} has already answered.")
        if all(each.id != character.id for each in awaited(draft.campaign)):
            raise Refused(f"{character.name} was not called on to roll.")
        _put_call(draft, evolve(call, answers={**call.answers, character.id: draft.next_number}))
        roll = RollCheck(
            character.id, call.skill, call.modifiers, self.faces, call.note, call.audience
        )
        roll.apply(draft)


@frozen
class RollForRest:
    """The GM answers for all who have not."""

    faces: str | None = None

    def apply(self, draft: Draft) -> None:
        draft.require_gm("roll for the others")
        call = open_call(draft)
        left = [Entrant(each.id, call.skill, call.modifiers) for each in awaited(draft.campaign)]
        if not left:
            raise Refused("Everyone has answered; `call end` closes the call.")
        for entrant, faces in with_faces(draft, able_entrants(draft.campaign, left), self.faces):
            AnswerCall(entrant.character, faces).apply(draft)


@frozen
class CloseCall:
    def apply(self, draft: Draft) -> None:
        draft.require_gm("close a call")
        call = open_call(draft)
        silent = [each.name for each in awaited(draft.campaign)]
        made = {each.number: each for each in draft.entries}
        rolls = [
            made.get(number) or draft.history.entry(number)
            for number in sorted(call.answers.values())
        ]
        _put_call(draft, None)
        if not rolls:
            draft.log("scene", f"withdraws the call for {called_for(call)}.")
            return
        missing = f" {listed(silent, 'and')} did not roll." if silent else ""
        log_verdict(draft, group_verdict(rolls) + missing, rolls, call.audience)


def open_call(draft: Draft) -> Call:
    if draft.campaign.scene.call and draft.view.campaign.scene.call:
        return draft.campaign.scene.call
    raise Refused("No roll has been called for.")


def _put_call(draft: Draft, call: Call | None) -> None:
    draft.campaign = evolve(draft.campaign, scene=evolve(draft.campaign.scene, call=call))
