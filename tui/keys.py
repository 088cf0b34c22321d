"""Key bindings that can be remapped, listed in help, and offered by role."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from textual.binding import Binding, BindingType
from textual.keys import format_key

from tui.desk import Desk, Who
from tui.tools import page_type

#: No terminal sends this, so an action bound to it is left to the palette.
NO_KEY = "none"
SHOWN_AS = {"escape": "esc", "delete": "del", "enter": "enter", "minus": "-", "tab": "tab"}


class Key(NamedTuple):
    keys: str
    action: str
    #: For the line of hints; empty for a key that only help and the palette list.
    hint: str
    description: str
    who: Who = "anyone"

    def id(self, section: str) -> str:
        """`sheet.roll`, or, for an action with an argument, `table.log`."""
        verb, _, argument = self.action.partition("(")
        return f"{section}.{argument.strip(chr(39) + ')') or verb}".replace("_", "-")


def bindings(section: str, keys: Iterable[Key]) -> list[BindingType]:
    return [
        Binding(
            key.keys,
            key.action,
            key.hint,
            bool(key.hint),
            id=key.id(section),
            tooltip=key.description,
        )
        for key in keys
    ]


def key_label(keys: str) -> str:
    """The first of a binding's keys, as printed on it."""
    first = keys.split(",")[0].strip()
    return SHOWN_AS.get(first) or format_key(first)


def current_key(desk: Desk, action: str) -> str:
    """What to tell someone to press for an action such as `party.add`, remapped or not."""
    usual = usual_keys(action.partition(".")[0])
    return key_label(desk.app.keymap.get(action, usual[action]))


def with_keys(desk: Desk, advice: str) -> str:
    """Our own words, with the key for each `{party.add}` in its place."""
    return re.sub(r"\{([\w.-]+)\}", lambda found: current_key(desk, found[1]), advice)


@cache
def usual_keys(section: str) -> dict[str, str]:
    from tui.screens.table import KEYS  # it is built from this module

    keys = KEYS if section == "table" else page_type(section).KEYS
    return {key.id(section): key.keys for key in keys}
