import zipfile

import pytest

from domain.errors import Refused
from domain.log import PAGE_SIZE
from domain.members import Member
from storage import archive, backups, library
from storage.errors import StorageError
from storage.store import Store, locked
from tests.shell import Seated, Shell
from tests.storage.campaigns import entries, files, notes
from tui.shell import run

ADA = Member("player", (1,), keys=("ssh-ed25519 AAAA",), code_hash="abc")


@pytest.fixture
def shell(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shell = Shell()
    shell("add Mara")
    return shell


def listing(shell):
    return [(each["reason"], each["entries"]) for each in shell.records("restore")]


def test_each_game_night_starts_with_a_backup_and_old_ones_are_pruned(shell):
    shell("backup")
    for _ in range(12):
        shell("night start", "night end")
    assert listing(shell) == [*(("night", 2 * night) for night in range(12, 2, -1)), ("manual", 1)]
    assert "start of game night 12" in shell("restore")


def test_others_can_write_while_a_backup_is_taken(shell, monkeypatch):
    write_archive = backups.write_archive

    def interrupted(*arguments):
        notes(Store(shell.store.folder), 1)
        write_archive(*arguments)

    monkeypatch.setattr(backups, "write_archive", interrupted)
    shell("night start")
    assert (listing(shell), Store(shell.store.folder).state.log.last) == ([("night", 2)], 3)


def test_a_backup_that_fails_does_not_stop_play(shell, monkeypatch, caplog):
    monkeypatch.setattr("storage.store.LOCK_SECONDS", 0.01)
    with locked(shell.store.folder / "backups"):
        shell("night start")
    assert Store(shell.store.folder).state.campaign.night == 1
    assert "not backed up" in caplog.text


def test_routine_backups_thin_out_as_the_campaign_grows(shell, monkeypatch):
    monkeypatch.setattr(backups, "QUICK_PAGES", 3)
    for _ in range(4):
        notes(shell.store, PAGE_SIZE)
    assert listing(shell) == [("routine", pages * PAGE_SIZE + 1) for pages in (3, 2, 1)]


def test_a_page_newer_than_every_backup_can_still_be_put_back(shell, monkeypatch):
    monkeypatch.setattr(backups, "QUICK_PAGES", 1)
    notes(shell.store, PAGE_SIZE)
    notes(shell.store, 2 * PAGE_SIZE)
    folder, before = shell.store.folder, entries(shell.store)
    assert listing(shell) == [("routine", PAGE_SIZE + 1)]
    (folder / "log/000002.json").unlink()
    (folder / "log/000003.json").write_bytes(b"{}")
    shell("restore pages")
    assert shell.json("verify")["ok"] and entries(shell.store) == before
    shell("backup")
    assert not list(folder.glob("backups/log/*"))


def test_a_restore_keeps_what_it_replaces_and_others_follow_it(shell):
    shell("backup")
    notes(shell.store, PAGE_SIZE + 100)
    other = Store(shell.store.folder)
    before = entries(other)
    kept = shell.json("restore 1")["kept"]["number"]
    notes(other, 1, "after")
    assert [entry.text for entry in entries(other)[1:]] == ["after 0"]
    shell(f"restore {kept}")
    assert entries(shell.store) == before
    assert shell.json("verify")["ok"]


def test_a_restore_never_lets_a_revoked_member_back_in(shell):
    shell.session().do(Seated("ada", ADA))
    shell("backup", "revoke ada")
    shell.session().do(Seated("ben", ADA))
    shell("restore 1")
    assert shell.store.state.campaign.members == {"ben": ADA}
    (shell.store.folder / "campaign.json").unlink()
    assert "Invite again: ada" in shell("restore 1")
    assert shell.store.state.campaign.members == {"ada": Member("player", (1,))}


def test_a_damaged_backup_is_marked_and_never_restored(shell):
    shell("backup")
    path = backups.list_backups(shell.store.folder)[0].path
    path.write_bytes(path.read_bytes()[:200])
    before = files(shell.store.folder)
    assert "damaged" in shell("restore")
    with pytest.raises(StorageError, match="Nothing was changed"):
        shell("restore 1")
    assert files(shell.store.folder) == before


@pytest.mark.parametrize("line", ["backup", "restore", "restore 1"])
def test_backups_are_for_the_hosts_own_terminal(shell, line):
    shell.seat("gwen", "gm")
    with pytest.raises(Refused, match="own terminal"):
        shell(line, member="gwen")


@pytest.mark.parametrize(("flags", "keys"), [([], ()), (["--keep-keys"], ADA.keys)])
def test_a_campaign_moves_as_one_file_and_lets_no_one_in(shell, flags, keys):
    shell.session().do(Seated("ada", ADA))
    notes(shell.store, PAGE_SIZE + 100)
    shell("export campaign")
    assert run(["new", "moved", "--from", "test.zip", *flags]) == 0
    moved = Store(library.last_used())
    assert (moved.folder.name, entries(moved)) == ("moved", entries(shell.store))
    assert moved.state.campaign.characters == shell.store.state.campaign.characters
    assert moved.state.campaign.members == {"ada": Member("player", (1,), keys)}
    assert run(["new", "moved", "--from", "test.zip"]) == 2


def test_only_the_campaigns_own_files_are_unpacked(shell, tmp_path):
    shell("export campaign")
    with zipfile.ZipFile("test.zip", "a") as zipped:
        for name in ("../stray", "log/../../stray", str(tmp_path / "stray")):
            zipped.writestr(name, "stray")
    assert run(["new", "./deep/moved", "--from", "test.zip"]) == 0
    assert list(tmp_path.rglob("stray")) == []


@pytest.mark.parametrize("fault", ["FILE_LIMIT", "TOTAL_LIMIT", "no page", "not a zip"])
def test_a_file_that_is_not_sound_makes_no_campaign(shell, tmp_path, monkeypatch, capsys, fault):
    notes(shell.store, PAGE_SIZE + 100)
    shell("export campaign")
    if fault == "no page":
        with zipfile.ZipFile("test.zip", "w") as zipped:
            zipped.write(shell.store.folder / "campaign.json", "campaign.json")
    elif fault == "not a zip":
        (tmp_path / "test.zip").write_bytes(b"name\nMara\n")
    else:
        monkeypatch.setattr(archive, fault, 1000)
    assert run(["new", "./moved", "--from", "test.zip"]) == 1
    assert "cannot be used as a campaign" in capsys.readouterr().err
    assert not (tmp_path / "moved").exists()
