"""Key bindings that can be remapped, listed in help, and offered by role."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from textual.binding import Binding, BindingType
from textual.keys import format_key

from domain.names import unknown
from tui.desk import Who

_SHOWN_AS = {"escape": "esc", "delete": "del", "enter": "enter", "minus": "-", "tab": "tab"}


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
    return _SHOWN_AS.get(first) or format_key(first)


def check_keymap(keymap: Mapping[str, str]) -> dict[str, str]:
    if keymap:
        from tui.flows.help import sections

        known = [key.id(section) for section, _, keys in sections() for key in keys]
        for name in keymap.keys() - known:
            raise unknown(name, known, "action in keys.toml")
    return dict(keymap)
