"""What each person's app remembers: theme, command history and keys. None of it is a campaign's."""

import tomllib
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec
from attrs import Factory, define

from storage.errors import StorageError
from storage.files import write_atomically
from storage.library import home

HISTORY_LIMIT = 200


@define
class Preferences:
    theme: str = ""
    history: list[str] = Factory(list)

    def remember(self, command: str) -> None:
        self.history = [*(each for each in self.history if each != command), command]
        del self.history[:-HISTORY_LIMIT]


def preferences_path(campaign: Path | None = None, member: str = "") -> Path:
    """The host's own, or those of one member of one campaign."""
    if not member:
        return home() / "preferences.json"
    name = sha256(f"{campaign}\n{member}".encode(errors="replace")).hexdigest()[:20]
    return home() / "members" / f"{name}.json"


def load_preferences(path: Path) -> Preferences:
    """Nothing here is worth refusing to start over."""
    try:
        return msgspec.json.decode(path.read_bytes(), type=Preferences)
    except (OSError, msgspec.DecodeError):
        return Preferences()


def save_preferences(path: Path, preferences: Preferences) -> None:
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, msgspec.json.encode(preferences), shared=True)


def load_keymap() -> dict[str, str]:
    """From `keys.toml`, where `[sheet]` `roll = "space"` gives `sheet.roll` another key."""
    path = home() / "keys.toml"
    try:
        written = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        sections = msgspec.convert(written, dict[str, dict[str, object]])
    except FileNotFoundError:
        return {}
    except (OSError, ValueError) as error:
        raise StorageError(f"Could not read {path}: {error}.") from error
    return {
        f"{section}.{action}".lower(): str(keys)
        for section, actions in sections.items()
        for action, keys in actions.items()
    }
