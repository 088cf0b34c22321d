"""Entries and characters as the JSON that scripts read. These keys are a promise."""

from datetime import UTC, datetime
from typing import Any

from domain.character import Character
from domain.entry import Entry, Roll
from domain.view import View

Record = dict[str, Any]


def entry_record(view: View, entry: Entry) -> Record:
    record: Record = {
        "id": entry.number,
        "kind": entry.kind,
        "time": datetime.fromtimestamp(entry.time, UTC).isoformat(),
        "night": entry.night or None,
        "by": entry.by or None,
        "character": entry.name or None,
        "text": entry.text,
        "note": entry.note,
        "audience": entry.audience if view.is_hidden(entry) else "public",
        "undone": view.is_undone(entry),
        "refers": list(entry.refers),
    }
    if entry.roll:
        record |= roll_record(entry.roll)
    if entry.growth:
        record["growth"] = {
            "text": entry.growth.text,
            "gains": dict(entry.growth.gains),
            "dice": list(entry.growth.faces),
        }
    return record


def roll_record(roll: Roll) -> Record:
    record: Record = {
        "dice": list(roll.faces),
        "die_kinds": list(roll.dice),
        "total": roll.total,
        "typed": roll.typed,
        "working": roll.working,
    }
    if roll.expression:
        record["expression"] = roll.expression
    if roll.totals:
        record["totals"] = list(roll.totals)
    if roll.skill:
        record |= {
            "skill": roll.skill,
            "value": roll.value,
            "modifiers": [part._asdict() for part in roll.modifiers],
            "target": roll.target,
            "chance": roll.chance,
            "outcome": roll.outcome or None,
            "success": roll.success,
            "margin": roll.margin,
            "untrained": roll.untrained,
        }
    return record


def character_record(view: View, character: Character) -> Record:
    record: Record = {"name": character.name, "npc": character.npc, "retired": character.retired}
    if not view.has_sheet(character):
        return record
    rules = view.rules
    titles = [column.title for column in rules.columns]
    return record | {
        "player": character.player,
        "notes": character.notes,
        **({"gm_notes": character.gm_notes, "shown": character.shown} if view.seat.is_gm else {}),
        "stats": {stat.key: rules.stat(character, stat.key) for stat in rules.stats()},
        "unspent": rules.unspent(character),
        "trackers": {
            name: {"value": each.value, "maximum": each.maximum}
            for name, each in character.trackers.items()
        },
        "conditions": {name: each._asdict() for name, each in character.conditions.items()},
        "skills": [
            {
                "name": row.name,
                "value": row.value,
                "group": row.group,
                "within": row.within or None,
                "columns": dict(zip(titles, row.cells, strict=True)),
            }
            for row in rules.rows(character)
        ],
    }
