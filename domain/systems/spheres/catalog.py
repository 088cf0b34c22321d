"""The characteristics of Spheres, and how its skills are defined."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from domain.errors import Refused
from domain.fields import Field
from domain.names import Named, resolve
from domain.systems.values import CatalogKind, Stat
from domain.text import excerpt

OML_LIMIT = 9

CHARACTERISTICS = tuple(
    Stat(key, label, 0, 30, 10, "3d6", "Characteristics")
    for key, label in {
        "STR": "Strength",
        "END": "Endurance",
        "DEX": "Dexterity",
        "AGL": "Agility",
        "EYE": "Eyesight",
        "HRG": "Hearing",
        "SMT": "Smell/taste",
        "TCH": "Touch",
        "LOG": "Logic",
        "INT": "Intuition",
        "MEM": "Memory",
        "WIL": "Will",
        "ELO": "Eloquence",
        "CML": "Comeliness",
    }.items()
)
_NAMES = [Named(stat.key, (stat.label,)) for stat in CHARACTERISTICS]

SKILL_KIND = CatalogKind(
    "skill",
    "skills",
    (
        Field("stats", "Characteristics", required=True, help="three, such as DEX DEX STR"),
        Field("oml", "OML", default="1", help="A number, or a choice such as 5/2/1"),
        Field("group", "Group", default="General"),
        Field("subgroup", "Sub-group"),
        Field("abbreviation", "Abbreviation"),
        Field("automatic", "Every new character has it", "flag", "no"),
        Field("subject", "Needs a subject", "flag", "no"),
        Field("varies", "Characteristics may vary", "flag", "no"),
        Field("notes", "Notes"),
    ),
)


class Definition(NamedTuple):
    stats: tuple[str, ...]
    #: The highest is for one's own language or area; the lowest is the default.
    omls: tuple[int, ...]
    group: str = "Own skills"
    abbreviation: str = ""
    automatic: bool = False
    needs_subject: bool = False
    varies: bool = False
    notes: str = ""


def read_definition(entry: Mapping[str, str]) -> Definition:
    omls = re.findall(r"[^\s/,]+", entry.get("oml", "1"))
    if not omls or not all(re.fullmatch(f"[1-{OML_LIMIT}]", oml) for oml in omls):
        raise Refused(
            f'oml is from 1 to {OML_LIMIT}, or several such as 5/2, not "{entry["oml"]}".'
        )
    return Definition(
        stats=read_stats(entry.get("stats", "")),
        omls=tuple(map(int, omls)),
        group=entry.get("group", "General"),
        abbreviation=entry.get("abbreviation", ""),
        automatic=entry.get("automatic") == "yes",
        needs_subject=entry.get("subject") == "yes",
        varies=entry.get("varies") == "yes",
        notes=entry.get("notes", ""),
    )


def read_stats(text: str) -> tuple[str, ...]:
    words = re.findall(r"\w+", text)
    if len(words) != 3:
        raise Refused(f'stats are three characteristics, as in DEX,DEX,STR, not "{excerpt(text)}".')
    keys = {each.name for each in _NAMES}
    return tuple(
        word if word in keys else resolve(word, _NAMES, "characteristic") for word in words
    )
