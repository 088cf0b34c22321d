"""How the attributes and skills of Tiers are defined."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from domain.errors import Refused
from domain.fields import Field
from domain.names import unknown
from domain.systems.tiers.levels import Cost, read_cost
from domain.systems.values import CatalogKind, Stat
from domain.text import excerpt, name_key

MAX_ATTRIBUTE = 200
#: The choice of attribute that follows whichever is higher.
BETTER = "better"

STAT_KIND = CatalogKind(
    "stat",
    "stats",
    (
        Field("label", "Full name", help="Such as Might, for MIG"),
        Field("average", "Average", "number", "35", 0, MAX_ATTRIBUTE),
        Field("dice", "Rolled as", default="4d10+13"),
    ),
)
SKILL_KIND = CatalogKind(
    "skill",
    "skills",
    (
        Field("cost", "Cost", required=True, help="such as 2/4/8, or 1/N for level 0 only"),
        Field("attribute", "Attribute", required=True, help="such as FIG, or 1/2MIG or 1/2FIG"),
        Field("prerequisites", "Prerequisites", aliases=("needs",), help="Skills, with commas"),
        Field("group", "Group", default="General"),
        Field("notes", "Notes"),
    ),
)


class Basis(NamedTuple):
    """An attribute, or half of one, that a skill starts from."""

    key: str
    halved: bool

    def __str__(self) -> str:
        return f"half {self.key}" if self.halved else self.key


class Definition(NamedTuple):
    cost: Cost
    #: One, or a choice.
    bases: tuple[Basis, ...]
    prerequisites: tuple[str, ...]
    group: str
    notes: str


Entries = Mapping[str, Mapping[str, str]]


@contextmanager
def about(name: str) -> Iterator[None]:
    """Say which entry a refusal is about."""
    try:
        yield
    except Refused as refusal:
        raise Refused(f"{name}: {refusal}") from refusal


def read_stats(entries: Entries) -> tuple[Stat, ...]:
    stats = []
    for key, entry in entries.items():
        if not key.isalpha() or key.lower() in (BETTER, "half", "or"):
            raise Refused(f'An attribute cannot be called "{key}"; use a few letters, as in MIG.')
        values = {field.key: field.default for field in STAT_KIND.fields} | dict(entry)
        label, average = values["label"] or key, int(values["average"])
        stats.append(Stat(key, label, 0, MAX_ATTRIBUTE, average, values["dice"], "Attributes"))
    return tuple(stats)


def read_definitions(entries: Entries, stats: tuple[Stat, ...]) -> dict[str, Definition]:
    # Only whole names count: a stored prefix would change its meaning as the catalog grew.
    skills = {name_key(name): name for name in entries}
    keys = {name_key(stat.label): stat.key for stat in stats}
    keys |= {name_key(stat.key): stat.key for stat in stats}
    definitions = {}
    for name, entry in entries.items():
        with about(name):
            needed = filter(str.strip, re.split("[,;]", entry.get("prerequisites", "")))
            definitions[name] = Definition(
                read_cost(entry.get("cost", "")),
                _read_bases(entry.get("attribute", ""), keys),
                tuple(dict.fromkeys(_known(each, skills, "skill") for each in needed)),
                entry.get("group", "General"),
                entry.get("notes", ""),
            )
    return definitions


def _read_bases(text: str, keys: Mapping[str, str]) -> tuple[Basis, ...]:
    bases = []
    for choice in re.split(r" or |[,|]", text.replace(" OR ", " or ")):
        attribute, halves = re.subn(r"(?i)^(1/2|½|half )|/2$", "", choice.strip())
        bases.append(Basis(_known(attribute, keys, "attribute"), halves > 0))
    if len(bases) > 2 or len({basis.key for basis in bases}) < len(bases):
        raise Refused(f'attribute is one, or a choice of two that differ, not "{excerpt(text)}".')
    return tuple(bases)


def _known(text: str, names: Mapping[str, str], what: str) -> str:
    if name_key(text) not in names:
        raise unknown(text.strip(), list(dict.fromkeys(names.values())), what)
    return names[name_key(text)]
