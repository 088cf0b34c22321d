"""Where a check meets the campaign's rule of advancement by use."""

from collections.abc import Iterable

from attrs import evolve

from domain.actions.draft import Draft
from domain.arithmetic import Part
from domain.campaign import Attempt
from domain.dice.source import Tray
from domain.entry import Growth
from domain.skills import held_skills


def grow(draft: Draft, attempt: Attempt) -> Growth | None:
    """Apply the rule to one check. The caller logs what comes back."""
    from domain.advancement.protocol import Use  # most rolls need none of it

    rules, rule = draft.campaign.rules, draft.campaign.ruleset.growth_rule
    character = draft.campaign.characters.get(attempt.character)
    if rule is None or character is None:
        return None
    values = {row.name: row.value for row in held_skills(rules, character)}
    room = {name: (rules.ceiling or value + 999) - value for name, value in values.items()}
    if room.get(attempt.skill, 0) <= 0:
        return None
    tray = Tray(draft.dice)
    use = Use(attempt.skill, values[attempt.skill], attempt.success, attempt.margin)
    progress, text = rule.after(character.progress, use, tray)

    earned, gains = dict(character.progress.earned), []
    for skill, points in progress.earned.items():
        gain = min(points - earned.get(skill, 0), room.get(skill, 0))
        if gain > 0:
            character = rules.before_gain(character, skill)
            earned[skill] = earned.get(skill, 0) + gain
            gains.append(Part(skill, values[skill] + gain))
    draft.put(evolve(character, progress=evolve(progress, earned=earned)))
    if not (text or gains):
        return None
    return Growth(text, tuple(gains), tuple(tray.faces), tuple(tray.dice))


def release_growth(draft: Draft, numbers: Iterable[int]) -> None:
    """Let the growth of these hidden checks happen, each in an entry of its own."""
    for number in sorted(draft.campaign.waiting.keys() & numbers):
        waiting = dict(draft.campaign.waiting)
        attempt = waiting.pop(number)
        draft.campaign = evolve(draft.campaign, waiting=waiting)
        growth = grow(draft, attempt)
        character = draft.campaign.characters.get(attempt.character)
        # Always one entry, seen or not, so that the log's numbering tells players nothing.
        draft.log(
            "growth",
            f"{attempt.skill}, from #{number}{'' if growth else ': no growth'}",
            character=character,
            audience=None if growth else "gm",
            growth=growth,
            refers=[number],
        )
