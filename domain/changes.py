"""What an action changed, found by comparing, so that no action needs an undo of its own."""

from collections.abc import Iterator, Sequence
from typing import Any

import attrs
import msgspec

from domain.campaign import Campaign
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
    ids = {int(change.path[1]) for change in changes if change.path[0] == "characters"}
    others = {id: each for id, each in campaign.characters.items() if id not in ids}
    # Only the characters concerned go through plain data and back.
    part = attrs.evolve(
        campaign, characters={id: each for id, each in campaign.characters.items() if id in ids}
    )
    try:
        for change in reversed(changes):
            part = _reverted_once(part, change)
    except (KeyError, TypeError, msgspec.ValidationError) as error:
        raise Overtaken from error
    return attrs.evolve(
        part,
        characters=dict(sorted((others | part.characters).items())),
        ruleset=campaign.ruleset if part.ruleset == campaign.ruleset else part.ruleset,
    )


def _reverted_once(campaign: Campaign, change: Change) -> Campaign:
    document = msgspec.to_builtins(campaign, str_keys=True)
    *route, key = change.path
    holder = document
    for step in route:
        holder = holder[step]

    def with_value(value: object) -> Campaign:
        if value is None:
            holder.pop(key, None)
        else:
            holder[key] = value
        kind: type[Campaign] = of_sheet(Campaign, campaign.rules.sheet_type)
        return from_document(document, kind)

    if change.counter:
        count = holder.get(key, 0) - (change.after or 0) + (change.before or 0)
        # A count in a table of counts is absent at zero; a field of its own keeps its zero.
        return with_value(count or (0 if _is_field(campaign, route) else None))
    if with_value(change.after) != campaign:
        raise Overtaken
    return with_value(change.before)


def _is_field(value: Any, route: Sequence[str]) -> bool:
    """Whether `route` leads to an attrs value, rather than to a dict."""
    for step in route:
        if isinstance(value, dict):
            value = value[step] if step in value else value[int(step)]
        else:
            value = getattr(value, step)
    return not isinstance(value, dict)
