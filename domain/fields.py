"""Forms as data. One list of fields reads `KEY=VALUE` words, draws a form and checks an import."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Literal, NamedTuple

from domain.errors import Refused
from domain.names import Named, resolve, unknown
from domain.text import clean_line, clean_note, excerpt, listed, name_key

LINE_LIMIT = 500
# A spreadsheet writes TRUE and FALSE in its own language.
_YES = {
    "yes",
    "y",
    "true",
    "on",
    "1",
    "x",
    "wahr",
    "vrai",
    "verdadero",
    "verdadeiro",
    "vero",
    "waar",
}
_NO = {"no", "n", "false", "off", "0", "", "falsch", "faux", "falso", "onwaar"}


class Field(NamedTuple):
    key: str
    label: str
    kind: Literal["number", "fraction", "text", "note", "choice", "flag"] = "text"
    #: What stands when nothing is given; when editing, the present value.
    default: str = ""
    low: int = -9999
    high: int = 9999
    #: All that a choice may be; for text, only suggestions.
    choices: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    help: str = ""
    #: A heading shared by neighbouring fields of a form.
    group: str = ""
    required: bool = False
    gm_only: bool = False

    def read(self, text: str) -> str:
        """The typed value in its one stored spelling."""
        if self.kind == "note":
            return clean_note(text)
        text = clean_line(text, f"value of {self.key}", LINE_LIMIT)
        match self.kind:
            case "number" | "fraction":
                return self._read_number(text)
            case "choice":
                return resolve(text, map(Named, self.choices), f"choice of {self.key}")
            case "flag" if text.lower() in _YES | _NO:
                return "yes" if text.lower() in _YES else "no"
            case "flag":
                raise Refused(f'{self.key} is yes or no, not "{excerpt(text)}".')
        return text

    def _read_number(self, text: str) -> str:
        plain = text.replace("−", "-").replace(",", ".").removeprefix("+")
        whole = self.kind == "number"
        # Spreadsheets write 12 as 12.0 or 12,00; 1.000 might be a thousand, so it is refused.
        pattern = r"(-?\d{1,9})(\.00?)?" if whole else r"(-?(\d{1,9}/[1-9]\d{0,8}|\d*\.?\d{1,18}))"
        found = re.fullmatch(pattern, plain, re.ASCII)
        if not found or not self.low <= Fraction(found[1]) <= self.high:
            raise Refused(
                f"{self.key} is a {'whole ' * whole}number from {self.low} to {self.high},"
                f' not "{excerpt(text)}".'
            )
        return str(int(found[1])) if whole else found[1]


def field_named(key: str, fields: Iterable[Field]) -> Field:
    """The field that a key, an alias or a label means. A key beats another field's label."""
    fields = tuple(fields)
    wanted = name_key(key)
    for found in (
        (each for each in fields if name_key(each.key) == wanted),
        (each for each in fields if wanted in map(name_key, (*each.aliases, each.label))),
    ):
        if field := next(found, None):
            return field
    if not fields:
        raise Refused(f'This takes no KEY=VALUE, but "{excerpt(key)}" was given.')
    raise unknown(key, [each.key for each in fields], "field")


class Values:
    """What was typed into some fields, checked. A field left out reads as its default."""

    def __init__(self, fields: Iterable[Field], typed: Mapping[str, str]) -> None:
        self.fields = {field.key: field for field in fields}
        self.given: dict[str, str] = {}
        for key, text in typed.items():
            field = self.fields.get(key) or field_named(key, self.fields.values())
            if field.key in self.given:
                raise Refused(f"{field.key} is given twice.")
            self.given[field.key] = field.read(text)
        missing = [key for key, field in self.fields.items() if field.required and not self[key]]
        if missing:
            raise Refused(f"Give {listed(map(self._wanted, missing), 'and')}.")

    def _wanted(self, key: str) -> str:
        field = self.fields[key]
        return f"{key}=… ({listed(field.choices) or field.help or field.label})"

    def __contains__(self, key: str) -> bool:
        """Whether the value was given, rather than left to its default."""
        return key in self.given

    def __getitem__(self, key: str) -> str:
        return self.given.get(key, self.fields[key].default)

    def number(self, key: str) -> int:
        return int(self[key])

    def fraction(self, key: str) -> Fraction:
        return Fraction(self[key])

    def flag(self, key: str) -> bool:
        return self[key] == "yes"

    def items(self, key: str) -> tuple[str, ...]:
        """A list typed with commas or semicolons."""
        return tuple(item.strip() for item in re.split("[,;]", self[key]) if item.strip())


def stored_values(fields: Iterable[Field], stored: Mapping[str, str]) -> Values:
    """These fields' share of the campaign's options, which hold other fields' values too."""
    fields = tuple(fields)
    return Values(fields, {each.key: stored[each.key] for each in fields if each.key in stored})


def yes_no(flag: bool) -> str:
    return "yes" if flag else "no"
