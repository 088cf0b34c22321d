"""Each fault gives one plain line, makes no file worse, and leaves a way back."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from domain.actions.talk import Note
from domain.log import PAGE_SIZE
from domain.systems.registry import SYSTEMS
from storage import store as store_module
from storage.backups import list_backups, take_backup
from tests.shell import Shell
from tests.storage.campaigns import campaign, deed, do, files, sound
from tests.storage.spoiling import spoiled

NOBODY = 65534
unix_only = pytest.mark.skipif(os.name == "nt", reason="needs Unix's limits and permissions")


@pytest.fixture
def folder(tmp_path):
    store = campaign(tmp_path / "c", PAGE_SIZE + 10)
    do(store, deed("deed one"))
    do(store, deed("deed two"))
    return store.folder


def assert_plain(result, words):
    code, said = result
    assert (code, said.count("\n")) == (1, 1), said
    assert words in said


@unix_only
def test_a_disk_that_fills_in_mid_write(folder, rollbook):
    import resource

    before, limits = files(folder), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (300, limits[1]))
    try:
        commands = (["roll", "d6"], ["backup"], ["restore", "1"])
        results = [rollbook(folder, *words) for words in commands]
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    for result in results:
        assert_plain(result, "File too large")
    assert files(folder) == before
    assert rollbook(folder, "roll", "d6")[0] == 0


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_an_export_redirected_to_a_full_disk(folder):
    command = [sys.executable, "-c", "from tui.shell import main; main()", "-c", str(folder)]
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run(
            [*command, "export", "log", "-"],
            cwd=Path(__file__).parents[2],
            stdout=full,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
    assert_plain((done.returncode, done.stderr), "No space left")


@contextmanager
def read_only_copy(folder):
    """Root may write anywhere, so it becomes someone else, in a place that they can reach."""
    with tempfile.TemporaryDirectory() as place:
        copy, user = shutil.copytree(folder, Path(place) / "c"), os.geteuid()
        for path in (Path(place), copy, *copy.rglob("*")):
            path.chmod(0o555 if path.is_dir() else 0o444)
        os.seteuid(user or NOBODY)
        try:
            yield copy
        finally:
            os.seteuid(user)


@unix_only
def test_a_read_only_folder(folder, rollbook):
    commands = (["note", "lost"], ["backup"], ["restore", "1"])
    for words in (["log"], ["verify"], *commands):  # loads their modules while they can be read
        rollbook(folder, *words)
    before = files(folder)
    with read_only_copy(folder) as copy:
        for words in commands:
            assert_plain(rollbook(copy, *words), "Permission denied")
        assert [rollbook(copy, name)[0] for name in ("log", "verify", "restore")] == [0, 0, 0]
        assert files(copy) == before


def test_a_stuck_lock(folder, rollbook, monkeypatch):
    monkeypatch.setattr(store_module, "LOCK_SECONDS", 0.05)
    before = files(folder)
    with store_module.locked(folder):
        assert_plain(rollbook(folder, "roll", "d6"), "Nothing was saved")
        assert [rollbook(folder, name)[0] for name in ("log", "verify")] == [0, 0]
        assert files(folder) == before
        assert rollbook(folder, "backup")[0] == 0
    assert rollbook(folder, "roll", "d6")[0] == 0


def test_a_clock_set_back(tmp_path, monkeypatch):
    store, strftime = campaign(tmp_path), time.strftime
    for year in range(2030, 2020, -1):
        now = (year - 1970) * 365 * 86400
        monkeypatch.setattr(time, "time", lambda now=now: now)
        monkeypatch.setattr(
            time, "strftime", lambda form, now=now: strftime(form, time.gmtime(now))
        )
        do(store, Note(str(year)))
        take_backup(tmp_path, store.stored, "import")
    assert sound(tmp_path)[2:] == [str(year) for year in range(2030, 2020, -1)]
    assert [backup.entries for backup in list_backups(tmp_path)] == [12, 11, 10, 9, 8]


def test_an_edit_by_hand_must_keep_the_rules(folder, rollbook):
    path = folder / "campaign.json"
    content = path.read_bytes()
    path.write_bytes(content.replace(b'"development"', b'"guesswork"'))
    assert_plain(rollbook(folder, "roll", "d6"), "unknown advancement")
    path.write_bytes(content.replace(b'"Mara"', b'"Mira"'))
    assert rollbook(folder, "roll", "mira", "dodge")[0] == 0


DAMAGE = {
    "missing": lambda path: path.unlink(),
    "empty": lambda path: path.write_bytes(b""),
    "truncated": lambda path: path.write_bytes(path.read_bytes()[:900]),
    "zeroed": lambda path: path.write_bytes(bytes(4096)),
    "not UTF-8": lambda path: path.write_bytes(path.read_bytes().replace(b"Mara", b"M\xe4ra")),
    "edited": lambda path: path.write_bytes(path.read_bytes().replace(b'"note",', b'"nota",')),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_main_file_costs_at_most_the_last_action(folder, rollbook, damage):
    log = sound(folder)
    DAMAGE[damage](folder / "campaign.json")
    before = files(folder)
    for words in (["roll", "d6"], ["verify"], ["backup"]):
        assert_plain(rollbook(folder, *words), "`rollbook restore`")
    assert "restore previous" in rollbook(folder, "restore")[1]
    assert files(folder) == before

    assert rollbook(folder, "restore", "previous")[0] == 0
    assert sound(folder) == log[:-2]
    kept = folder.parent / "kept"
    shutil.unpack_archive(list_backups(folder)[0].path, kept)
    assert files(kept).get("campaign.json") == before.get("campaign.json")


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_page_costs_nothing(folder, rollbook, damage):
    log = sound(folder)
    DAMAGE[damage](folder / "log/000001.json")
    assert_plain(rollbook(folder, "verify"), "000001.json is damaged")
    assert rollbook(folder, "log", "--all")[0] == 1
    assert rollbook(folder, "note", "play goes on")[0] == 0
    assert "restore pages" in rollbook(folder, "restore")[1]
    assert rollbook(folder, "restore", "pages")[0] == 0
    assert sound(folder) == [*log, "play goes on"]


def test_a_page_that_no_backup_has(folder, rollbook):
    for path in (folder / "log/000001.json", *folder.glob("backups/*.zip")):
        path.unlink()
    before = files(folder)
    assert_plain(rollbook(folder, "restore", "pages"), "no backup has a sound copy")
    assert files(folder) == before


@pytest.mark.parametrize("system", SYSTEMS)
def test_any_edit_by_hand_is_either_reported_or_harmless(system, rollbook):
    shell = Shell(system, "" if system == "turbopulp" else "pips")
    examples = Path(__file__).parents[2] / "docs/examples"
    for name in (f"{system}-catalog.csv", f"{system}-characters.toml"):
        shell(f'import "{examples / name}"')
    hero = shell.session().view.characters[0]
    skill = shell.session().view.rules.rows(hero)[0].name
    shell("night start", f"roll {hero.name} {skill} +1", f"roll {hero.name} {skill} --blind")
    shell("roll 2d6", "undo")
    folder = shell.store.folder
    tables = json.loads((folder / "campaign.json").read_bytes())

    @settings(max_examples=settings().max_examples // 3, suppress_health_check=list(HealthCheck))
    @given(st.randoms(use_true_random=True))
    def check(chance):
        (folder / "campaign.json").write_text(json.dumps(spoiled(tables, chance)), encoding="utf-8")
        verdict, _ = rollbook(folder, "verify")
        commands = ("restore", "party", f"sheet {hero.name}", "log", f"roll {hero.name} {skill}")
        codes = [rollbook(folder, *command.split())[0] for command in commands]
        assert verdict in (0, 1)
        assert verdict or 1 not in codes

    check()
