"""What the sheet says about a skill besides its sum."""

from collections.abc import Iterator

from domain.names import same_name
from domain.skills import split_subject
from domain.systems.prism.reckoning import CUSP, Reckoning, cusps_passed
from domain.text import counted, listed, signed


def remarks(reckoning: Reckoning, name: str) -> Iterator[str]:
    rules, character = reckoning.rules, reckoning.character
    skill, definition = reckoning.skill(name), reckoning.definition(name)
    category, cusps = reckoning.category(name), cusps_passed(skill.training)
    terms = [
        f"{rules.aptitudes[category].label} aptitude {reckoning.aptitude(category)}",
        f"Diff Mod {signed(definition.diff)}",
        *([counted(cusps, "cusp")] if cusps else []),
    ]
    yield f"Difficulty {reckoning.difficulty(name)} is from {listed(terms, 'and')}."
    if not skill.quick:
        yield f"The next cusp is above Training {CUSP * (cusps + 1)}."
        stats = (f"{key} {signed(rules.stat(character, key))}" for key in definition.stats)
        yield f"Stats is the mean of {', '.join(stats)}."
        if donors := reckoning.donors(name):
            shares = (
                f"{ratio} of {donor} (Training {reckoning.skill(donor).training})"
                for donor, ratio in donors.items()
            )
            yield f"Takes {'the best of ' * (len(donors) > 1)}{listed(shares, 'and')}."
    if recipients := reckoning.recipients(name):
        gifts = (f"{ratio} to {recipient}" for recipient, ratio in recipients.items())
        yield f"Gives {listed(gifts, 'and')}."
    if skill.purchases:
        paid = (
            f"{each.dp} DP for {each.gain} in period {period}"
            for period, each in sorted(skill.purchases.items())
        )
        yield f"Paid {listed(paid, 'and')}."
    yield from unknown_donors(reckoning, name)
    if definition.notes:
        yield definition.notes


def unknown_donors(reckoning: Reckoning, name: str) -> Iterator[str]:
    """Not a refusal: of two own skills that are similar to each other, one must come first."""
    known = [*reckoning.character.sheet.skills, *reckoning.rules.definitions]
    for donor in reckoning.definition(name).similar:
        if not (same_name(donor, known) or same_name(split_subject(donor)[0], known)):
            yield f"Its donor {donor} is neither on the sheet nor in the catalog."
