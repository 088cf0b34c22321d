"""Where campaigns live on this computer, and which one is meant."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path

from domain.errors import Refused
from domain.names import Named, resolve
from domain.text import name_key
from storage.files import write_atomically
from storage.format import CAMPAIGN_FILE, PREVIOUS_FILE

RECENT_LIMIT = 20
_WINDOWS_DEVICES = r"con|prn|aux|nul|com\d|lpt\d"


class Gone(Refused):
    """The campaign last used has been moved or deleted."""


def home() -> Path:
    """The folder for campaigns, settings and the host key."""
    if chosen := os.environ.get("ROLLBOOK_HOME"):
        return expanded(chosen)
    # The folders that platformdirs gives; loading it would add a tenth to every quick roll.
    usual = {
        "win32": os.environ.get("LOCALAPPDATA") or "~/AppData/Local",
        "darwin": "~/Library/Application Support",
    }.get(sys.platform, os.environ.get("XDG_DATA_HOME") or "~/.local/share")
    return expanded(usual) / "rollbook"


def expanded(text: str) -> Path:
    """`Path.expanduser` raises for a name such as `~draft.csv`, where this leaves it be."""
    if "\0" in text:
        raise Refused("A path cannot hold a null character.")
    return Path(os.path.expanduser(text))  # noqa: PTH111


def is_campaign(folder: Path) -> bool:
    """True of a campaign that has lost its main file too, so that it is reported as damaged."""
    parts = (CAMPAIGN_FILE, PREVIOUS_FILE, "log/000001.json")
    with suppress(OSError):
        return any((folder / part).is_file() for part in parts) or any(folder.glob("backups/*.zip"))
    return False


def is_campaign_file(path: Path) -> bool:
    """Whether a campaign keeps, or could come to keep, something of its own at this path."""
    folder, name = path.parent.resolve(), path.name.lower()
    if name in (CAMPAIGN_FILE, ".lock", "log", "backups") and is_campaign(folder):
        return True
    return folder.name in ("log", "backups") and is_campaign(folder.parent)


def is_path(text: str) -> bool:
    return text.startswith((".", "~")) or "/" in text or os.sep in text


def folder_for(text: str) -> Path:
    """Where a new campaign with this name or path goes. A name never reaches outside the home."""
    if is_path(text):
        return expanded(text)
    return named_folder(text)


def named_folder(name: str) -> Path:
    return home() / "campaigns" / slug(name, "campaign")


def slug(name: str, kind: str) -> str:
    """A name that any file system takes. `kind` stands in where nothing of it is left."""
    words = "-".join(re.findall(r"\w+", name_key(name)))[:60] or kind
    return f"{words}-{kind}" if re.fullmatch(_WINDOWS_DEVICES, words) else words


def known_campaigns() -> list[Path]:
    """Those opened lately, latest first, and then any others in the home."""
    at_home = sorted(path.resolve() for path in home().glob("campaigns/*"))
    return [folder for folder in dict.fromkeys([*_recent(), *at_home]) if is_campaign(folder)]


def find_campaign(choice: str | None = None) -> Path | None:
    """The campaign chosen, else ROLLBOOK_CAMPAIGN, else this folder, else the last one used."""
    if choice := choice or os.environ.get("ROLLBOOK_CAMPAIGN"):
        return _chosen(choice)
    if is_campaign(Path()):
        return Path.cwd()
    latest = last_used()
    if latest and not is_campaign(latest):
        # Falling back on the one before would log the roll in the wrong campaign.
        raise Gone(f"The last campaign used, {latest}, is gone. Choose one with `rollbook use`.")
    return latest


def _chosen(text: str) -> Path:
    if is_path(text):
        folder = expanded(text)
        folder = folder.parent if folder.name == CAMPAIGN_FILE else folder
        if not is_campaign(folder):
            raise Refused(f"There is no campaign at {folder}.")
        return folder
    for folder in (named_folder(text), Path(text)):
        if is_campaign(folder):
            return folder
    known = known_campaigns()
    names = [each.name for each in known]
    # Two folders of one name are told apart by their paths.
    labels = {each.name if names.count(each.name) == 1 else str(each): each for each in known}
    candidates = [Named(label, (folder.name,)) for label, folder in labels.items()]
    return labels[resolve(text, candidates, "campaign")]


def last_used() -> Path | None:
    return next(iter(_recent()), None)


def _recent() -> list[Path]:
    try:
        lines = (home() / "recent.txt").read_bytes().splitlines()
    except OSError:
        return []
    return [Path(os.fsdecode(line)) for line in lines if line]


def remember(folder: Path) -> None:
    """Make this the campaign that commands use when none is named."""
    folders = [*dict.fromkeys([folder.resolve(), *_recent()])][:RECENT_LIMIT]
    with suppress(OSError):  # a home that cannot be written must not stop play
        home().mkdir(parents=True, exist_ok=True)
        content = b"".join(os.fsencode(each) + b"\n" for each in folders)
        write_atomically(home() / "recent.txt", content, shared=True)
