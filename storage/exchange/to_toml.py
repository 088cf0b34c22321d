"""Characters as TOML that imports again unchanged."""

from collections.abc import Iterator, Sequence

import tomli_w

from domain.character import Character
from domain.documents import to_document
from domain.skills import split_subject
from domain.systems.protocol import System
from domain.text import name_key
from domain.view import View
from storage.format import FORMAT


def characters_toml(view: View, characters: Sequence[Character]) -> Iterator[str]:
    """`characters` are the view's own, with sheets that it may see."""
    yield "# Rollbook characters. `rollbook import FILE` brings them into a campaign.\n"
    yield tomli_w.dumps({"format": FORMAT, "system": view.campaign.ruleset.system})
    for character in characters:
        # Left to itself the writer would put a short one inline, where a second could not follow.
        table = tomli_w.dumps({"character": _table(view, character)}, indent=2)
        yield table.replace("[character]", "\n[[character]]", 1)
    if needs := _needs(view.rules, characters):
        yield "\n# The GM's catalog entries that they rest on. These never overwrite another.\n"
        yield tomli_w.dumps({"needs": needs})


def _table(view: View, character: Character) -> dict[str, object]:
    stats = {stat.key for stat in view.rules.stats()}
    table = {
        "name": character.name,
        "player": character.player,
        "npc": character.npc,
        "shown": character.shown,
        "retired": character.retired,
        "notes": character.notes,
        **({"gm-notes": character.gm_notes} if view.seat.is_gm else {}),
        "stats": {key: value for key, value in character.stats.items() if key in stats},
        "trackers": to_document(character.trackers),
        "conditions": {name: each._asdict() for name, each in character.conditions.items()},
        "macros": character.macros,
        "progress": to_document(character.progress),
    }
    kept = {key: value for key, value in table.items() if value != {}}
    return kept | {"sheet": to_document(character.sheet)}


def _needs(rules: System, characters: Sequence[Character]) -> dict[str, dict[str, dict[str, str]]]:
    """The GM's own stats and categories, and those of their skills that the sheets lead to."""
    added = {
        kind: {name: entry for name, entry in entries.items() if name not in rules.shipped[kind]}
        for kind, entries in rules.catalog.items()
    }
    held = {row.name for each in characters for row in rules.rows(each)}
    held |= {split_subject(name)[0] for name in held}
    others = {name: entry for name, entry in added["skill"].items() if name not in held}
    found = {name: entry for name, entry in added["skill"].items() if name in held}
    added["skill"] = {}
    while found:
        # An entry names those it rests on, such as its prerequisites, among its values.
        added["skill"] |= found
        words = name_key(" ".join(text for entry in found.values() for text in entry.values()))
        named = [name for name in others if f" {name_key(name)} " in f" {words} "]
        found = {name: others.pop(name) for name in named}
    return {kind: entries for kind, entries in added.items() if entries}
