"""How Prism's skills, stats and categories are defined, in the catalog's own spelling."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from domain.errors import Refused
from domain.fields import Field
from domain.names import Named, resolve
from domain.systems.values import CatalogKind, Stat
from domain.text import clean_name, excerpt, listed, name_key

STAT_LETTER_LIMIT = 12

CATEGORY = Field(
    "category", "Categories", aliases=("C",), help="such as OU, or CR/OU", required=True
)
STATS = Field("stats", "Stats", aliases=("S",), help="letters, such as SSD", required=True)
DIFF = Field("diff", "Diff Mod", "number", "0", -20, 20, aliases=("D",))
UNTRAINED = Field("untrained", "Untrained Value", "number", "-20", -200, 100, aliases=("U",))
SIMILAR = Field("similar", "Similar skills", aliases=("SIM",), help="Donors, such as Diving 1/3")
_RATIO = Field("a Similarity Ratio", "", "fraction", low=0, high=1)

KINDS = (
    CatalogKind(
        "skill",
        "skills",
        (
            *(CATEGORY, STATS, DIFF, UNTRAINED, SIMILAR),
            Field("genres", "Genres", aliases=("genre",), help="Leave empty for every genre"),
            Field("subject", "Needs a specialization", "flag", "no"),
            Field("everyday", "Suggest it to everyone", "flag", "no"),
            Field("notes", "Notes"),
        ),
    ),
    CatalogKind("stat", "stats", (Field("label", "Full name", help="Such as Luck, for L"),)),
    CatalogKind(
        "category", "categories", (Field("label", "Full name", help="Such as Magic, for MA"),)
    ),
)


class Definition(NamedTuple):
    categories: tuple[str, ...]
    stats: str
    diff: int
    untrained: int
    #: Each donor, with the share of its Training that it gives.
    similar: dict[str, Fraction]
    genres: tuple[str, ...]
    needs_subject: bool
    everyday: bool
    notes: str

    def entry(self) -> dict[str, str]:
        """The fields that a character may have their own values for, in their one spelling."""
        return {
            "category": "/".join(self.categories),
            "stats": self.stats,
            "diff": str(self.diff),
            "untrained": str(self.untrained),
            "similar": ", ".join(f"{donor} {ratio}" for donor, ratio in self.similar.items()),
        }


def read_stat(name: str, entry: Mapping[str, str]) -> Stat:
    if not re.fullmatch("[A-Za-z]", name):
        raise Refused(f'A stat is named by one letter, as in L label=Luck, not "{name}".')
    return Stat(name.upper(), entry.get("label", name), -25, 25, 0, "5d10-27")


def read_aptitude(name: str, entry: Mapping[str, str]) -> Stat:
    if not re.fullmatch("[A-Za-z]{2}", name):
        raise Refused(f'A category is named by two letters, as in MA label=Magic, not "{name}".')
    if name.upper() == "DP":
        raise Refused("DP means development points; a category needs other letters.")
    return Stat(name.upper(), entry.get("label", name), 1, 10, 5, "2d4", "Aptitudes")


def read_definition(
    entry: Mapping[str, str], stats: Mapping[str, Stat], aptitudes: Mapping[str, Stat]
) -> Definition:
    return Definition(
        categories=read_categories(entry.get("category", ""), aptitudes),
        stats=_read_letters(entry.get("stats", ""), stats),
        diff=int(DIFF.read(entry.get("diff", DIFF.default))),
        untrained=int(UNTRAINED.read(entry.get("untrained", UNTRAINED.default))),
        similar=_read_similar(entry.get("similar", "")),
        genres=tuple(_items(entry.get("genres", ""))),
        needs_subject=entry.get("subject") == "yes",
        everyday=entry.get("everyday") == "yes",
        notes=entry.get("notes", ""),
    )


def read_categories(text: str, aptitudes: Mapping[str, Stat]) -> tuple[str, ...]:
    words = _items(text.replace("/", ","))
    if not words:
        raise Refused(f"Give category=… ({listed(aptitudes)}).")
    return tuple(dict.fromkeys(_read_category(word, aptitudes) for word in words))


def _read_category(word: str, aptitudes: Mapping[str, Stat]) -> str:
    if word in aptitudes:
        return word
    return resolve(word, (Named(key, (each.label,)) for key, each in aptitudes.items()), "category")


def _read_letters(text: str, stats: Mapping[str, Stat]) -> str:
    letters = re.sub(r"[\s,/]", "", text).upper()
    if not 0 < len(letters) <= STAT_LETTER_LIMIT:
        raise Refused(
            f'stats are 1 to {STAT_LETTER_LIMIT} letters, such as SSD, not "{excerpt(text)}".'
        )
    if stray := next((letter for letter in letters if letter not in stats), None):
        raise Refused(f'No stat has the letter "{stray}". Choose from {listed(stats, most=26)}.')
    return letters


def _read_similar(text: str) -> dict[str, Fraction]:
    donors: dict[str, tuple[str, Fraction]] = {}
    for item in _items(text):
        found = re.fullmatch(r"(.+) \(?([\d./]+)\)?", item)
        if not found:
            raise Refused(f'A similar skill has a ratio, as in Diving 1/3, not "{excerpt(item)}".')
        donor = clean_name(found[1], "similar skill")
        if name_key(donor) in donors:
            raise Refused(f"{donor} is listed as similar twice.")
        donors[name_key(donor)] = donor, Fraction(_RATIO.read(found[2]))
    return dict(donors.values())


def _items(text: str) -> Sequence[str]:
    return [item for each in text.replace(";", ",").split(",") if (item := each.strip())]
