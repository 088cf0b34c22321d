"""Reading several characters, and what each of them rolls, from words typed without quotes."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from domain.character import Character
from domain.contests import GROUP_LIMIT, Entrant
from domain.dice.spotting import starts_like_dice
from domain.errors import Refused
from domain.macros import expanded
from domain.names import UnknownName, matches, resolve, same_name
from domain.skills import known_skills, skill_to_roll
from domain.text import excerpt, name_key
from domain.view import View, character_names
from tui.commands.subjects import NAME_WORDS, require_sheet, take_modifiers

LIST_WORDS = 200

Group = list[Character]
Words = Sequence[str]


def leading_groups(view: View, words: Words) -> Iterator[tuple[Group, Words]]:
    """Each place where the names might end: those named so far, and the words that are left."""
    group: dict[int, Character] = {}
    goes_on = False
    for _ in range(GROUP_LIMIT):
        named, length = _first_name(view, words)
        if goes_on and not named:
            raise _unclear(view, words)
        if not named:
            return
        group |= {each.id: each for each in named}
        if len(group) > GROUP_LIMIT:
            raise Refused(f"A command names at most {GROUP_LIMIT} characters.")
        goes_on, words = words[length - 1].endswith(","), words[length:]
        if words and words[0].lower() in ("and", ","):
            goes_on, words = True, words[1:]
        if not goes_on:
            yield list(group.values()), words


def _first_name(view: View, words: Words) -> tuple[Group, int]:
    """Who the first few words mean, and how many words that takes."""
    head = list(takewhile(lambda word: word[:1] not in "+-−", words[:NAME_WORDS]))
    opening = name_key("".join(head[:1])).partition(" ")[0]
    by_name = {each.name: each for each in view.characters if opening in name_key(each.name)}
    names = [character_names(each) for each in by_name.values()]
    longest = next((at for at, word in enumerate(head, 1) if word.endswith(",")), len(head))
    if head and name_key(head[0]) == "party":
        if not view.campaign.party:
            raise Refused("There is nobody in the party yet; `add` someone.")
        return view.campaign.party, 1
    for length in range(longest, 0, -1):
        text = " ".join(head[:length]).rstrip(",")
        found = [] if text.endswith("*") else matches(text, names)
        if len(found) == 1:
            return [by_name[found[0].name]], length
        if band := _band(view, text):
            return band, length
    return [], 0


def _band(view: View, text: str) -> Group:
    """`guards` or `guard*` is Guard 1, Guard 2 and so on."""
    if text[-1:] not in ("s", "S", "*"):
        return []
    stem = name_key(text[:-1])
    numbered = ((each, *each.name.rpartition(" ")) for each in view.characters if each.active)
    return [each for each, start, _, end in numbered if end.isdigit() and name_key(start) == stem]


def take_group(view: View, words: Words) -> tuple[Group, Words]:
    """The names before free text. Several are joined by commas or `and`."""
    for group, rest in leading_groups(view, words):
        if rest[1:] and rest[1][:1].isalpha() and _is_whole_name(view, rest[0]):
            raise Refused(
                f'Put a comma before {rest[0]}; or, if it begins a name such as "Guard up",'
                " put that in quotes."
            )
        return group, rest
    raise _unclear(view, words)


def _is_whole_name(view: View, word: str) -> bool:
    first_names = (each.name.split()[0] for each in view.characters)
    return bool(same_name(word.rstrip(","), first_names) or _band(view, word))


def only_group(view: View, words: Words) -> Group:
    rest = words
    for group, rest in leading_groups(view, words):
        if not rest:
            return group
    raise _unclear(view, rest)


def _unclear(view: View, words: Words) -> Refused:
    """Why the first of these words is not a name."""
    if words:
        view.character_named(words[0].rstrip(","))
    return Refused("Name a character, or `party`.")


def read_entrants(view: View, words: Words) -> tuple[tuple[Entrant, ...], Words]:
    """`[WHO] ROLL`, the party unless told: what each is to roll, and the words that said so."""
    readings, refusals = [], []
    # Only the last few names could be a skill's words instead.
    splits = [*leading_groups(view, words)][-NAME_WORDS:]
    for group, rest in (*reversed(splits), (view.campaign.party, words)):
        try:
            readings.append((entrants_for(view, group, rest), rest))
        except Refused as refusal:
            refusals.append(refusal)
    if len(readings) > 1:
        text = excerpt(" ".join(words))
        raise Refused(f'"{text}" can be read in two ways; write the names and the skill in full.')
    if not readings:
        raise refusals[0]
    return readings[0]


def entrants_for(view: View, group: Group, words: Words) -> tuple[Entrant, ...]:
    """A macro's name may stand for a different roll for each character."""
    if not group:
        raise Refused("There is nobody in the party yet; `add` someone.")
    if not words:
        raise Refused("Name a skill or dice to roll.")
    for character in group:
        require_sheet(view, character)
    rolls = {each.id: " ".join(expanded(view.campaign, each, words) or words) for each in group}
    read = {text: read_entrant(view, group, text) for text in dict.fromkeys(rolls.values())}
    return tuple(read[text]._replace(character=id) for id, text in rolls.items())


def read_entrant(view: View, group: Group, text: str) -> Entrant:
    """A skill with its modifiers, or dice, for nobody in particular yet."""
    if starts_like_dice(text):
        return Entrant(0, dice=text)
    skill, modifiers = take_modifiers(view.rules, [text])
    if not skill:
        raise Refused("Name a skill or dice to roll.")
    return Entrant(0, skill_of_group(view, group, skill), modifiers)


def skill_of_group(view: View, group: Group, text: str) -> str:
    """A name is read against all their sheets at once, so that it means one skill for all."""
    try:
        return resolve(text, known_skills(view.rules, group), "skill")
    except UnknownName:
        if not (group and ":" in text):
            raise
        return skill_to_roll(view.rules, group[0], text)


def read_skills(view: View, group: Group, words: Words) -> tuple[str, ...]:
    """A list of skills. Commas are needed only where the names would run together."""
    if len(words) > LIST_WORDS:
        raise Refused(f"A list of skills has at most {LIST_WORDS} words.")
    known = known_skills(view.rules, group)
    skills: list[str] = []
    for part in " ".join(words).split(","):
        rest = part.split()
        while rest:
            lengths = range(min(len(rest), NAME_WORDS), 0, -1)
            fits = (n for n in lengths if ":" in part or matches(" ".join(rest[:n]), known))
            length = next(fits, 1)
            if rest[:length] != ["and"]:
                skills.append(skill_of_group(view, group, " ".join(rest[:length])))
            rest = rest[length:]
    return tuple(dict.fromkeys(skills))
