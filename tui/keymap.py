"""Checking the keys that `keys.toml` chooses."""

import re
from collections.abc import Collection, Mapping, Sequence

from textual.binding import Binding, BindingType
from textual.keys import Keys, format_key, key_to_character

from domain.errors import Refused
from domain.names import unknown
from domain.text import excerpt
from tui.keys import NO_KEY, SHOWN_AS, key_label, usual_keys
from tui.tools import PAGES
from tui.widgets.rows import Rows

_MODIFIERS = {"alt", "ctrl", "hyper", "meta", "shift", "super"}


def check_keymap(keymap: Mapping[str, str]) -> dict[str, str]:
    """The keymap in Textual's spelling, once every key in it is sure to do what it says."""
    if not keymap:
        return {}
    everywhere, *pages = map(usual_keys, ("table", *PAGES))
    known = [action for section in (everywhere, *pages) for action in section]
    for action in keymap.keys() - known:
        raise unknown(action, known, "action in keys.toml")
    chosen = {action: _keys_named(keys, action) for action, keys in keymap.items()}
    displaced: dict[str, str] = {}
    for section in (everywhere, *pages):
        at_once = {
            action: keys for action, keys in chosen.items() if action in everywhere | section
        }
        displaced |= _left_with(section, _holders(at_once))
    return displaced | chosen


def _keys_named(text: str, action: str) -> str:
    if text.strip().lower() in ("", NO_KEY):
        return NO_KEY
    return ",".join(_key_named(each.strip(), action) for each in text.split(","))


def _spelled_out(bound: Sequence[BindingType]) -> list[str]:
    return [each.key for each in Binding.make_bindings(bound)]


def _key_named(text: str, action: str) -> str:
    found = re.fullmatch(r"((?:\w+\+)*)(\S+)", text)
    held, key = (set(found[1].lower().split("+")[:-1]), found[2]) if found else (set(), "")
    if len(key) > 1:
        key = {shown: name for name, shown in SHOWN_AS.items()}.get(key.lower(), key.lower())
    character = key_to_character(key) or format_key(key)
    is_named = key.isalnum() and key != "return" and key in {each.value for each in Keys}
    if not is_named and len(character) == 1 and character.isprintable():
        (spelling,) = _spelled_out([Binding(character.replace(",", "comma"), "")])
        # A terminal sends A, and never shift+a.
        is_named = key in (character, spelling) and held != {"shift"}
        key = spelling.lower() if held else spelling
    if not (is_named and held <= _MODIFIERS):
        raise Refused(
            f'keys.toml gives {action} "{excerpt(text)}", which is not a key. Write a character,'
            " such as z or Z, or a name, such as space, comma, f2 or ctrl+z."
        )
    return "+".join([*sorted(held), key])


def _holders(chosen: Mapping[str, str]) -> dict[str, str]:
    """Each key's action, among those whose keys all work at the same time."""
    in_lists = _spelled_out(Rows.BINDINGS)
    holders: dict[str, str] = {}
    for action, keys in chosen.items():
        for key in set(keys.split(",")) - {NO_KEY}:
            gives = f'keys.toml gives {action} "{key_label(key)}"'
            if key in in_lists:
                raise Refused(f"{gives}, which moves through lists.")
            if key in ("ctrl+c", "ctrl+q") and action != "table.quit":
                raise Refused(f"{gives}, which always quits.")
            if holders.setdefault(key, action) != action:
                raise Refused(f"{gives}, and {holders[key]} too; give one of them another key.")
    return holders


def _left_with(usual: Mapping[str, str], taken: Collection[str]) -> dict[str, str]:
    """A usual key gives way to a chosen one, or each new action would break someone's file."""
    left = {}
    for action, keys in usual.items():
        before = _spelled_out([Binding(keys, "")])
        if (after := [key for key in before if key not in taken]) != before:
            left[action] = ",".join(after) or NO_KEY
    return left
