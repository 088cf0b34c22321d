"""Standing modifiers, on a character or on the whole scene."""

from attrs import evolve, frozen

from domain.actions.draft import Draft
from domain.character import Character, Condition
from domain.checks import MODIFIER_LIMIT
from domain.errors import Refused
from domain.names import resolve, same_name
from domain.text import clean_name, listed, signed

CONDITION_LIMIT = 20
SCOPE_LIMIT = 50
#: Stands for the scene where a character's id is asked for.
SCENE = 0


@frozen
class SetCondition:
    """One of the same name is replaced."""

    character: int
    name: str
    amount: int
    #: Full names; none means every check.
    skills: tuple[str, ...] = ()

    def apply(self, draft: Draft) -> None:
        draft.require_gm("set conditions")
        character, conditions = _held(draft, self.character)
        if abs(self.amount) > MODIFIER_LIMIT:
            raise Refused(f"A condition is at most {MODIFIER_LIMIT} either way.")
        if len(self.skills) > SCOPE_LIMIT:
            raise Refused(f"A condition names at most {SCOPE_LIMIT} skills.")
        name = same_name(self.name, conditions) or clean_name(self.name, "condition's name")
        skills = tuple(dict.fromkeys(clean_name(each, "skill's name") for each in self.skills))
        conditions[name] = Condition(self.amount, skills)
        if len(conditions) > CONDITION_LIMIT:
            raise Refused(f"At most {CONDITION_LIMIT} conditions hold at once; `lift` one.")
        scope = listed(skills, "and") or "every check"
        opening = "has" if character else "gives the scene"
        _put(draft, character, conditions, f"{opening} {name}: {signed(self.amount)} to {scope}.")


@frozen
class LiftCondition:
    character: int
    name: str

    def apply(self, draft: Draft) -> None:
        draft.require_gm("lift conditions")
        character, conditions = _held(draft, self.character)
        name = resolve(self.name, conditions, "condition")
        del conditions[name]
        text = f"no longer has {name}." if character else f"lifts {name} from the scene."
        _put(draft, character, conditions, text)


def _held(draft: Draft, id: int) -> tuple[Character | None, dict[str, Condition]]:
    character = None if id == SCENE else draft.own(id)
    return character, dict((character or draft.campaign.scene).conditions)


def _put(
    draft: Draft, character: Character | None, conditions: dict[str, Condition], text: str
) -> None:
    if character:
        draft.put(evolve(character, conditions=conditions))
    else:
        scene = evolve(draft.campaign.scene, conditions=conditions)
        draft.campaign = evolve(draft.campaign, scene=scene)
    draft.log("scene", text, character=character)
