"""`track`."""

import re
from collections.abc import Sequence

from domain.actions.batch import Batch
from domain.actions.draft import Action
from domain.actions.trackers import (
    VALUE_LIMIT,
    ChangeTracker,
    RemoveTracker,
    SetTracker,
    tracker_named,
)
from domain.character import Character
from domain.dice.spotting import as_typed, starts_like_dice
from domain.errors import Refused
from domain.macros import expanded
from domain.names import Named, matches
from tui.commands.groups import Group, leading_groups, take_group
from tui.commands.subjects import require_sheet
from tui.commands.values import Reply, Request, logged, whole_number
from tui.render.lines import joined, line, table
from tui.render.sheets import tracker_line
from tui.session import Session

_SETTING = r"(?i)([0-9]*) ?(?:/ ?([0-9]+))?|max|full"
#: A name and a tracker's name take no more words than this between them.
_LEADING_WORDS = 200


def track(request: Request) -> Reply:
    session, view, words = request.session, request.session.view, request.words
    if not words:
        return _shown([each for each in view.characters if each.active])
    for group, rest in leading_groups(view, words):
        if not rest and "remove" not in request.flags:
            for each in group:
                require_sheet(view, each)
            return _shown(group)
    actions: list[Action]
    if "remove" in request.flags:
        group, name = _who_and_what(session, words)
        actions = [RemoveTracker(each.id, name) for each in group]
    else:
        starts = range(1, min(len(words), _LEADING_WORDS))
        at = next((at for at in starts if _is_amount(words[at:])), 0)
        if not at:
            raise request.misuse("Give a tracker and an amount, such as `HP 10/10` or `hp -3`.")
        group, name = _who_and_what(session, words[:at])
        if len(group) > 1 and "dice" in request.flags:
            raise Refused("Type dice for one character at a time.")
        actions = [_change(request, each, name, as_typed(" ".join(words[at:]))) for each in group]
    return logged(session, session.do(Batch(tuple(actions))))


def _is_amount(words: Sequence[str]) -> bool:
    first = as_typed(words[0])
    return (
        first.startswith(("+", "-"))
        or starts_like_dice(first)
        or bool(re.fullmatch(_SETTING, " ".join(words)))
    )


def _who_and_what(session: Session, words: Sequence[str]) -> tuple[Group, str]:
    default = session.default_character()
    group, rest = next(leading_groups(session.view, words), ([], ()))
    name = " ".join(words)
    # Several words that are no tracker yet may begin with a misspelt character.
    if default and not rest and (len(words) == 1 or matches(name, [*map(Named, default.trackers)])):
        return [default], name
    group, rest = take_group(session.view, words)
    if not rest:
        raise Refused("Name the tracker, as in `track mara hp -3`.")
    return group, " ".join(rest)


def _change(request: Request, character: Character, name: str, amount: str) -> Action:
    view, faces, note = (
        request.session.view,
        request.flags.get("dice"),
        request.flags.get("note", ""),
    )
    require_sheet(view, character)
    if amount.startswith(("+", "-")):
        text = (
            " ".join(expanded(view.campaign, character, amount[1:].split())) or amount[1:].strip()
        )
        size = text if starts_like_dice(text) else _number(text, "An amount that is not dice")
        return ChangeTracker(character.id, name, int(f"{amount[0]}1"), size, faces, note)
    is_full = amount.lower() in ("max", "full")
    if is_full or ("new" not in request.flags and matches(name, [*map(Named, character.trackers)])):
        name = tracker_named(character, name)
    if is_full:
        if not (maximum := character.trackers[name].maximum):
            raise Refused(f"{character.name}'s {name} has no maximum.")
        return SetTracker(character.id, name, maximum, None, faces, note)
    if numbers := re.fullmatch(_SETTING, amount):
        value, top = (
            _number(each, "A tracker's value") if each else None for each in numbers.groups()
        )
        return SetTracker(character.id, name, value, top, faces, note)
    return SetTracker(character.id, name, amount, None, faces, note)


def _number(text: str, what: str) -> int:
    return whole_number(text, what, 0, VALUE_LIMIT)


def _shown(characters: Sequence[Character]) -> Reply:
    rows = [
        [line(each.name, "bold"), joined(tracker_line(*item) for item in each.trackers.items())]
        for each in characters
        if each.trackers
    ]
    records = (
        {"character": each.name, "name": name, "value": tracker.value, "maximum": tracker.maximum}
        for each in characters
        for name, tracker in each.trackers.items()
    )
    return Reply(table(rows) or [line("No trackers. Try `track NAME HP 10/10`.", "dim")], records)
