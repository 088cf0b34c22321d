"""Skill checks and plain dice."""

from attrs import evolve

from domain.actions.draft import Draft, Throw
from domain.actions.growth import grow
from domain.campaign import Attempt
from domain.character import Character
from domain.checks import plan_check
from domain.entry import Audience, Roll
from domain.frozen import frozen
from domain.text import clean_line


@frozen
class RollCheck:
    character: int
    #: The skill's full name.
    skill: str
    modifiers: tuple[str, ...] = ()
    #: Real dice, as typed.
    faces: str | None = None
    note: str = ""
    audience: Audience = "public"

    def apply(self, draft: Draft) -> None:
        character = draft.own(self.character)
        rules = draft.campaign.rules
        check = plan_check(draft.campaign, character, self.skill, self.modifiers)
        throw = draft.throw(self.faces)
        result = rules.roll(check.target, throw)
        roll = evolve(
            throw.finish(),
            total=result.total,
            working=rules.working(check.target, throw.faces, result),
            skill=check.label,
            value=check.value,
            modifiers=check.modifiers,
            target=check.target,
            chance=round(float(rules.chance(check.target)), 9),
            outcome=result.outcome.name,
            success=result.outcome.success,
            margin=result.margin,
            untrained=check.untrained,
            words=self.modifiers,
        )
        growth = None
        if check.grows and draft.campaign.ruleset.growth_rule:
            attempt = Attempt(character.id, check.skill, result.outcome.success, result.margin)
            if self.audience == "public":
                growth = grow(draft, attempt)
            else:
                waiting = {**draft.campaign.waiting, draft.next_number: attempt}
                draft.campaign = evolve(draft.campaign, waiting=waiting)
        if self.audience == "public":
            show_to_players(draft, character.id)
        note = clean_line(self.note)
        draft.log(
            "roll", character=character, audience=self.audience, note=note, roll=roll, growth=growth
        )


@frozen
class RollDice:
    expression: str
    character: int = 0
    faces: str | None = None
    note: str = ""
    audience: Audience = "public"

    def apply(self, draft: Draft) -> None:
        draft.require_player("roll")
        character: Character | None = draft.own(self.character) if self.character else None
        roll, note = roll_expression(self.expression, draft.throw(self.faces), self.note)
        if character and self.audience == "public":
            show_to_players(draft, character.id)
        draft.log("roll", character=character, audience=self.audience, note=note, roll=roll)


def roll_expression(text: str, throw: Throw, note: str = "") -> tuple[Roll, str]:
    """The roll, and its note: the expression's trailing words, then `note`."""
    from domain.dice import notation, rolling  # a skill check needs neither

    expression = notation.parse(text)
    rolled = rolling.roll(expression, throw)
    roll = evolve(
        throw.finish(),
        total=rolled.total,
        totals=rolled.totals if len(rolled.totals) > 1 else (),
        working=clean_line(rolled.working, limit=len(rolled.working)),
        expression=clean_line(expression.text),
    )
    return roll, clean_line("; ".join(filter(None, (expression.note, note))))


def show_to_players(draft: Draft, character_id: int) -> None:
    """An NPC who rolls in public is no longer a secret."""
    character = draft.campaign.characters.get(character_id)
    if character and character.is_hidden:
        draft.put(evolve(character, shown=True))
