import json

import pytest
from tinydb import TinyDB

from domain.actions.talk import Note
from domain.errors import Refused
from domain.systems.registry import SYSTEMS
from storage.errors import StorageError
from storage.store import Store
from tests.shell import Shell
from tests.storage.campaigns import campaign, deed, do, entries, files, notes, sound


@pytest.mark.parametrize("system", SYSTEMS)
def test_reopening_gives_the_same_campaign(system):
    shell = Shell(system)
    shell(
        "add Zoë notes=李", "add Guard --npc --roll", "roll 4d6kh3 --secret", "award zoe 2", "undo"
    )
    reopened = Store(shell.store.folder)
    assert reopened.state.campaign == shell.store.state.campaign
    assert entries(reopened) == entries(shell.store)


@pytest.mark.parametrize(("count", "pages"), [(249, 0), (250, 1), (251, 1), (625, 2)])
def test_a_page_turns_at_every_five_hundred_entries(tmp_path, count, pages):
    campaign(tmp_path, count)
    assert len(list(tmp_path.glob("log/*.json"))) == pages
    assert sound(tmp_path)[2:] == [f"note {at}" for at in range(count - 2)]


def test_a_full_page_is_never_written_again(tmp_path):
    store = campaign(tmp_path, 500)
    before = (tmp_path / "log/000001.json").stat()
    notes(store, 600)
    after = (tmp_path / "log/000001.json").stat()
    assert (before.st_ino, before.st_mtime_ns) == (after.st_ino, after.st_mtime_ns)


def test_stock_tinydb_reads_every_file(tmp_path):
    do(campaign(tmp_path, 500), Note("Zoë"), Note("李"))
    found = {}
    for path in tmp_path.rglob("*.json"):
        with TinyDB(path, access_mode="r", encoding="utf-8") as db:
            found[path.name] = [each["number"] for each in db.table("log")]
            if path.name == "campaign.json":
                assert db.table("characters").get(doc_id=1)["name"] == "Mara"
                assert db.table("log").get(doc_id=502)["text"] == "李"
    assert found == {
        "000001.json": list(range(1, 251)),
        "000002.json": list(range(251, 501)),
        "campaign.json": [501, 502],
        "previous.json": [],
    }


def test_a_refusal_saves_none_of_its_transaction(tmp_path):
    store = campaign(tmp_path)
    before = files(tmp_path)
    with pytest.raises(Refused):
        do(store, deed("deed"), Note(""))
    assert files(tmp_path) == before
    assert store.state.log.last == 2


def test_a_writer_builds_on_what_another_wrote(tmp_path):
    first, second = campaign(tmp_path, 499), Store(tmp_path)
    do(first, deed("deed one"))
    assert second.is_stale()
    do(second, deed("deed two"))
    assert sound(tmp_path)[499::2] == ["deed one", "deed two"]


def test_a_newer_format_is_left_alone(tmp_path, rollbook):
    folder = campaign(tmp_path / "c", 300).folder
    tables = json.loads((folder / "campaign.json").read_bytes())
    tables["campaign"]["1"]["format"] = 2
    (folder / "campaign.json").write_text(json.dumps(tables), encoding="utf-8")
    before = files(folder)
    with pytest.raises(StorageError, match="newer Rollbook"):
        Store(folder)
    for words in (["roll", "d6"], ["restore", "1"]):
        code, said = rollbook(folder, *words)
        assert (code, "Upgrade Rollbook" in said) == (1, True)
    assert files(folder) == before
