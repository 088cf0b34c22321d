"""What a spreadsheet's headings mean. Only whole names count, so `Class` is never `Classics`."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from domain.actions.sheets import procedure_for
from domain.errors import Refused
from domain.fields import Field
from domain.imports.building import blank_character, importable_fields
from domain.imports.contents import REMOVE, VALUE
from domain.skills import split_subject
from domain.systems.protocol import System
from domain.text import NAME_LIMIT, name_key

CHARACTER = "character"


class Heading(NamedTuple):
    #: `field`: of the character or entry. `rating`: a skill's own column. `skill`: the column that
    #: names a skill in each row, and `skill field`: a value of that skill.
    role: Literal["name", "field", "rating", "skill", "skill field", "tracker"]
    key: str = ""


class Layout:
    """The headings that a table of one kind of thing can have."""

    def __init__(self, kind: str, known: dict[str, Heading], required: Iterable[str] = ()) -> None:
        self.kind = kind
        self.known = known | {"name": Heading("name"), kind: Heading("name")}
        self.required = {Heading("field", key) for key in required}

    def headings(self, titles: Sequence[str]) -> list[Heading | None]:
        return [self.known.get(name_key(title[: 2 * NAME_LIMIT])) for title in titles]

    def score(self, titles: Sequence[str]) -> int:
        """How many of these titles it knows; none, without a column of names."""
        known = set(filter(None, self.headings(titles)))
        return len(known) if Heading("name") in known else 0


class CharacterLayout(Layout):
    def __init__(self, rules: System) -> None:
        skills = {name_key(each.name): Heading("rating", each.name) for each in rules.listings()}
        fields = _by_title(importable_fields(rules), "field")
        super().__init__(CHARACTER, skills | fields | {"skill": Heading("skill")})
        self._generals = skills if rules.has_subjects else {}
        self._skill_fields = _by_title(_skill_fields(rules), "skill field")

    def headings(self, titles: Sequence[str]) -> list[Heading | None]:
        known = super().headings(titles)
        by_row = Heading("skill") in known
        return [
            each or self._other(title, by_row) for each, title in zip(known, titles, strict=True)
        ]

    def _other(self, title: str, by_row: bool) -> Heading | None:
        if len(title) > 2 * NAME_LIMIT:
            return None
        general, subject = split_subject(title)
        if subject and name_key(general) == "tracker":
            return Heading("tracker", subject)
        if subject and name_key(general) in self._generals:
            return Heading("rating", title)
        return self._skill_fields.get(name_key(title)) if by_row else None


def layouts(rules: System) -> list[Layout]:
    return [
        CharacterLayout(rules),
        *(
            Layout(
                kind.id,
                _by_title((*kind.fields, REMOVE), "field"),
                (field.key for field in kind.fields if field.required),
            )
            for kind in rules.catalog_kinds
        ),
    ]


def _by_title(fields: Iterable[Field], role: Literal["field", "skill field"]) -> dict[str, Heading]:
    """A key beats another field's label."""
    fields = tuple(fields)
    others = {title: each.key for each in fields for title in (each.label, *each.aliases)}
    titles = others | {each.key: each.key for each in fields}
    return {name_key(title): Heading(role, key) for title, key in titles.items()}


def _skill_fields(rules: System) -> list[Field]:
    """Every field that the form of any skill has."""
    form, blank = procedure_for(rules, "set").form, blank_character(rules)
    fields = [Field(key, key) for key in (VALUE, *rules.defining_keys)]
    for listing in rules.listings():
        with suppress(Refused):
            fields += form(blank, listing.name)
    return list({field.key: field for field in fields}.values())
