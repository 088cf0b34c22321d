"""What an action changed, found by comparing, so that no action needs an undo of its own."""

from collections.abc import Iterator, Sequence
from itertools import compress
from operator import is_not
from typing import Any

import attrs

from domain.campaign import Campaign, Ruleset
from domain.documents import from_document, of_sheet, to_document
from domain.entry import Change


class Overtaken(Exception):
    """A later action changed the same value."""


def changes_between(
    before: Any, after: Any, path: tuple[str, ...] = (), counter: bool = False
) -> Iterator[Change]:
    if before is after:
        return
    if attrs.has(type(before)) and type(before) is type(after):
        for field in attrs.fields(type(before)):
            old, new = getattr(before, field.name), getattr(after, field.name)
            yield from changes_between(old, new, (*path, field.name), "counter" in field.metadata)
    elif isinstance(before, dict) and isinstance(after, dict):
        keys = list(before | after)
        # Of thousands of characters, one has changed. Finding them takes no step in Python.
        for key in compress(keys, map(is_not, map(before.get, keys), map(after.get, keys))):
            yield from changes_between(before.get(key), after.get(key), (*path, str(key)), counter)
    elif before != after:
        yield Change(path, to_document(before), to_document(after), counter)


def reverted(campaign: Campaign, changes: Sequence[Change]) -> Campaign:
    """The campaign with `changes` taken back, and whatever happened since left in place."""
    kind = of_sheet(Campaign, campaign.rules.sheet_type)
    # Only the parts concerned go through plain data and back: each character, and all the rest.
    by_character: dict[int, list[Change]] = {}
    others = []
    for change in reversed(changes):
        if change.path[0] == "characters":
            by_character.setdefault(int(change.path[1]), []).append(change)
        else:
            others.append(change)
    characters = dict(campaign.characters)
    for id, own in by_character.items():
        alone = {id: characters.pop(id)} if id in characters else {}
        characters |= _part_reverted(Campaign("", Ruleset("", ""), alone), own, kind).characters
    rest = _part_reverted(attrs.evolve(campaign, characters={}), others, kind)
    return attrs.evolve(
        rest,
        characters=dict(sorted(characters.items())),
        ruleset=campaign.ruleset if rest.ruleset == campaign.ruleset else rest.ruleset,
    )


def _part_reverted(part: Campaign, changes: list[Change], kind: type[Campaign]) -> Campaign:
    for run in _independent_runs(changes):
        document = to_document(part, defaults=True)
        for change in run:
            if not change.counter:
                _write(document, change.path, change.after)
        if from_document(document, kind) != part:
            raise Overtaken
        for change in run:
            value = change.before
            if change.counter:
                count = _holder(document, change.path).get(change.path[-1], 0)
                value = count - (change.after or 0) + (change.before or 0) or None
            _write(document, change.path, value)
        part = from_document(document, kind)
    return part


def _independent_runs(changes: list[Change]) -> Iterator[list[Change]]:
    """Runs in which no change touches another's value, so that one conversion serves them all."""
    run: dict[tuple[str, ...], Change] = {}
    holders: set[tuple[str, ...]] = set()
    for change in changes:
        route = [change.path[:length] for length in range(1, len(change.path) + 1)]
        if change.path in holders or any(step in run for step in route):
            yield list(run.values())
            run, holders = {}, set()
        run[change.path] = change
        holders.update(route)
    if run:
        yield list(run.values())


def _holder(document: dict[str, Any], path: tuple[str, ...]) -> dict[str, Any]:
    for step in path[:-1]:
        if not isinstance(document.get(step), dict):
            raise Overtaken
        document = document[step]
    return document


def _write(document: dict[str, Any], path: tuple[str, ...], value: object) -> None:
    holder = _holder(document, path)
    if value is None:
        holder.pop(path[-1], None)
    else:
        holder[path[-1]] = value
