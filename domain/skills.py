"""Finding a character's skills by the names that people type."""

from collections.abc import Iterable

from attrs import evolve

from domain.arithmetic import Part
from domain.character import Character, Progress
from domain.names import Named, UnknownName, matches, resolve, same_name
from domain.systems.protocol import System
from domain.systems.values import SheetRow
from domain.text import clean_name, name_key


def split_subject(skill: str) -> tuple[str, str]:
    """`Biology: Botany` is the catalog's Biology, with the subject Botany."""
    general, _, subject = skill.partition(":")
    return general.strip(), subject.strip()


def with_subject(general: str, subject: str) -> str:
    return clean_name(f"{general}: {clean_name(subject, 'subject')}", "skill's name")


def held_skills(rules: System, character: Character) -> list[SheetRow]:
    return [row for row in rules.sheet(character) if not row.within]


def best_skills(rules: System, character: Character, count: int = 3) -> list[SheetRow]:
    """Those that everyone is good at come last."""
    held = held_skills(rules, character)
    held.sort(key=lambda row: (rules.is_commonplace(character, row.name), -row.value))
    return held[:count]


def rollable_names(rules: System, character: Character) -> list[Named]:
    """The sheet and the stats, and behind them the rest of the catalog."""
    held = _on_sheet(rules.sheet(character))
    names = {each.name for each in held}
    generals = {split_subject(name)[0] for name in names}
    return [
        *held,
        *(Named(stat.key, (stat.label,), near=True) for stat in rules.rollable_stats()),
        *(
            Named(each.name, each.aliases)
            for each in rules.listings()
            if each.name not in (generals if each.needs_subject else names)
        ),
    ]


def _on_sheet(rows: Iterable[SheetRow]) -> list[Named]:
    return [Named(row.name, row.aliases, near=True) for row in rows]


def skill_to_roll(rules: System, character: Character, text: str) -> str:
    if held := same_name(text, (row.name for row in rules.sheet(character))):
        return held
    try:
        return resolve(text, rollable_names(rules, character), "skill")
    except UnknownName:
        if ":" in text:
            return skill_to_learn(rules, character, text)
        if stats := matches(text, [Named(each.label, (each.key,)) for each in rules.stats()]):
            raise UnknownName(
                f"{stats[0].name} is a stat, and {rules.title}'s stats are not rolled;"
                " roll a skill that draws on it."
            ) from None
        raise


def skill_on_sheet(rules: System, character: Character, text: str) -> str:
    held = _on_sheet(held_skills(rules, character))
    return resolve(text, held, f"skill on {character.name}'s sheet")


def skill_to_learn(rules: System, character: Character, text: str, *, new: bool = False) -> str:
    """A skill of the sheet or the catalog, perhaps with a subject; or, if `new`, of neither."""
    held = _on_sheet(held_skills(rules, character))
    names = {each.name for each in held}
    unheld = [Named(each.name, each.aliases) for each in rules.listings() if each.name not in names]
    known = [each.name for each in (*held, *unheld)]
    if same := same_name(text, known):
        return same
    general, subject = split_subject(text)
    if rules.has_subjects and name_key(subject):
        # The sheet's own variants answer to the general name too, so they are left out here.
        generals = [each for each in (*held, *unheld) if ":" not in each.name]
        found = same_name(general, known) or (
            general if new else resolve(general, generals, "skill")
        )
        skill = with_subject(found, subject)
        return same_name(skill, known) or skill
    if new:
        return clean_name(text, "skill's name")
    return resolve(text, [each._replace(near=False) for each in (*held, *unheld)], "skill")


def earned_part(character: Character, skill: str) -> tuple[Part, ...]:
    """What use has added to a skill, for its explanation."""
    earned = character.progress.earned.get(skill, 0)
    return (Part("earned by use", earned),) if earned else ()


def move_progress(character: Character, skill: str, new_name: str = "") -> Character:
    """Carry a skill's progress over to its new name, or, given none, drop it."""
    progress = character.progress

    def renamed(names: Iterable[str]) -> list[tuple[str, str]]:
        pairs = ((name, new_name if name == skill else name) for name in names)
        return [(old, new) for old, new in pairs if new]

    moved = Progress(
        earned={new: progress.earned[old] for old, new in renamed(progress.earned)},
        pips={new: progress.pips[old] for old, new in renamed(progress.pips)},
        window={new: progress.window[old] for old, new in renamed(progress.window)},
        influences={new: progress.influences[old] for old, new in renamed(progress.influences)},
        carried={new: progress.carried[old] for old, new in renamed(progress.carried)},
    )
    return evolve(character, progress=moved)


def known_skills(rules: System, characters: Iterable[Character]) -> list[Named]:
    """Every name that can be rolled, with those on these characters' sheets to the fore."""
    names = {each.name: Named(each.name, each.aliases) for each in rules.listings()}
    names |= {stat.key: Named(stat.key, (stat.label,), True) for stat in rules.rollable_stats()}
    for character in characters:
        names |= {each.name: each for each in _on_sheet(rules.sheet(character))}
    return list(names.values())
