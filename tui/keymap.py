"""Checking the keys that `keys.toml` chooses."""

import re
from collections.abc import Mapping, Sequence

from textual.binding import Binding, BindingType
from textual.keys import Keys, format_key, key_to_character

from domain.errors import Refused
from domain.names import unknown
from domain.text import excerpt
from tui.keys import SHOWN_AS, key_label, usual_keys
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
    chosen = {
        action: ",".join(_key_named(each.strip(), action) for each in keys.split(","))
        for action, keys in keymap.items()
    }
    for page in pages:
        usual = everywhere | page
        _refuse_clashes(usual, {action: chosen[action] for action in chosen if action in usual})
    return chosen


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


def _refuse_clashes(usual: Mapping[str, str], chosen: Mapping[str, str]) -> None:
    """Among actions whose keys all work at the same time."""
    taken = dict.fromkeys(_spelled_out(Rows.BINDINGS), "moves through lists")
    taken |= dict.fromkeys(("ctrl+c", "ctrl+q"), "always quits")
    kept = {action: keys for action, keys in usual.items() if action not in chosen}
    for action, keys in (kept | dict(chosen)).items():
        for key in dict.fromkeys(_spelled_out([Binding(keys, "")])):
            if key in taken and action in chosen:
                raise Refused(f'keys.toml gives {action} "{key_label(key)}", which {taken[key]}.')
            taken[key] = f"{action} has too; give one of them another key"
