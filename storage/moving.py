"""A whole campaign as one file, to take to another computer."""

import shutil
from contextlib import suppress
from pathlib import Path

from attrs import evolve

from domain.reports import Report, no_report
from storage.archive import Archive, BadArchive, open_archive, write_archive
from storage.backups import whole_campaign
from storage.errors import Damaged, reporting
from storage.exchange.output import export_file
from storage.files import sync_folder, write_atomically
from storage.format import CAMPAIGN_FILE, load, with_members
from storage.pages import page_path
from storage.restoring import keyless
from storage.store import LOCK_FILE, Store, locked, require_empty
from storage.verify import problems


def pack_campaign(
    store: Store, path: Path, *, overwrite: bool = False, report: Report = no_report
) -> None:
    """Everything is in it, the GM's secrets too; only the backups are left behind."""
    with export_file(path, overwrite=overwrite) as file:
        write_archive(file, whole_campaign(store.folder, store.stored, report))


def unpack_campaign(
    path: Path, folder: Path, *, keep_keys: bool = False, report: Report = no_report
) -> Store:
    """Make a campaign from such a file, or from a backup, once all of it is found sound.

    The file may be anyone's, so its members cannot log in, unless told to keep their SSH keys.
    """
    is_new, incoming = not folder.exists(), folder / ".incoming"
    with open_archive(path) as archive, reporting(f"create {folder}"):
        folder.mkdir(parents=True, exist_ok=True)
        require_empty(folder)
        try:
            with locked(folder):
                require_empty(folder)
                try:
                    _unpack(archive, incoming, keep_keys, report)
                    for name in ("log", CAMPAIGN_FILE):
                        (incoming / name).replace(folder / name)
                finally:
                    shutil.rmtree(incoming, ignore_errors=True)
        except BaseException:
            if is_new and not (folder / CAMPAIGN_FILE).exists():
                with suppress(OSError):
                    (folder / LOCK_FILE).unlink()
                    folder.rmdir()
            raise
        sync_folder(folder)
        sync_folder(folder.resolve().parent)
    return Store(folder)


def _unpack(archive: Archive, folder: Path, keep_keys: bool, report: Report) -> None:
    try:
        stored = load(folder, archive.main_file())
    except Damaged as damage:
        raise BadArchive(archive.path, damage.cause) from damage
    (folder / "log").mkdir(parents=True, exist_ok=True)
    for number, checksum in enumerate(stored.checksums, 1):
        write_atomically(page_path(folder, number), archive.page(number, checksum))
        report(number, len(stored.checksums))
    campaign = stored.state.campaign
    members = {
        name: evolve(member, keys=campaign.members[name].keys if keep_keys else ())
        for name, member in keyless(campaign).items()
    }
    write_atomically(folder / CAMPAIGN_FILE, with_members(stored, members).content)
    if problem := next(problems(Store(folder)), None):
        raise BadArchive(archive.path, problem.replace(str(folder.resolve()), "it").rstrip("."))
