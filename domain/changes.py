"""What an action changed, found by comparing, so that no action needs an undo of its own."""

from collections.abc import Iterator, Sequence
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
        for key in before | after:
            old, new = before.get(key), after.get(key)
            if old is not new:
                yield from changes_between(old, new, (*path, str(key)), counter)
    elif before != after:
        yield Change(path, to_document(before), to_document(after), counter)


def reverted(campaign: Campaign, changes: Sequence[Change]) -> Campaign:
    """The campaign with `changes` taken back, and whatever happened since left in place."""
    kind = of_sheet(Campaign, campaign.rules.sheet_type)
    characters = dict(campaign.characters)
    rest = attrs.evolve(campaign, characters={})
    for change in reversed(changes):
        # Only the part concerned goes through plain data and back.
        if change.path[0] == "characters":
            id = int(change.path[1])
            alone = {id: characters.pop(id)} if id in characters else {}
            part = Campaign("", Ruleset("", ""), alone)
            characters |= _reverted_once(part, change, kind).characters
        else:
            rest = _reverted_once(rest, change, kind)
    return attrs.evolve(
        rest,
        characters=dict(sorted(characters.items())),
        ruleset=campaign.ruleset if rest.ruleset == campaign.ruleset else rest.ruleset,
    )


def _reverted_once(campaign: Campaign, change: Change, kind: type[Campaign]) -> Campaign:
    *route, key = change.path
    holder = document = to_document(campaign, defaults=True)
    for step in route:
        holder = holder.get(step)
        if not isinstance(holder, dict):
            raise Overtaken

    def with_value(value: object) -> Campaign:
        if value is None:
            holder.pop(key, None)
        else:
            holder[key] = value
        return from_document(document, kind)

    if change.counter:
        count = holder.get(key, 0) - (change.after or 0) + (change.before or 0)
        return with_value(count or None)
    if with_value(change.after) != campaign:
        raise Overtaken
    return with_value(change.before)
