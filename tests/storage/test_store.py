import json

import pytest
from tinydb import TinyDB

from domain.actions.talk import Note
from domain.errors import Refused
from domain.log import PAGE_SIZE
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


@pytest.mark.parametrize(
    ("count", "pages"),
    [(PAGE_SIZE - 1, 0), (PAGE_SIZE, 1), (PAGE_SIZE + 1, 1), (2 * PAGE_SIZE + 9, 2)],
)
def test_a_page_turns_when_it_is_full(tmp_path, count, pages):
    campaign(tmp_path, count)
    assert len(list(tmp_path.glob("log/*.json"))) == pages
    assert sound(tmp_path)[2:] == [f"note {at}" for at in range(count - 2)]


def test_a_full_page_is_never_written_again(tmp_path):
    store = campaign(tmp_path, PAGE_SIZE)
    before = (tmp_path / "log/000001.json").stat()
    notes(store, PAGE_SIZE + 1)
    after = (tmp_path / "log/000001.json").stat()
    assert (before.st_ino, before.st_mtime_ns) == (after.st_ino, after.st_mtime_ns)


def test_stock_tinydb_reads_every_file(tmp_path):
    paged = 2 * PAGE_SIZE
    do(campaign(tmp_path, paged), Note("Zoë"), Note("李"))
    found = {}
    for path in tmp_path.rglob("*.json"):
        with TinyDB(path, access_mode="r", encoding="utf-8") as db:
            found[path.name] = [each["number"] for each in db.table("log")]
            if path.name == "campaign.json":
                assert db.table("characters").get(doc_id=1)["name"] == "Mara"
                assert db.table("log").get(doc_id=paged + 2)["text"] == "李"
    assert found == {
        "000001.json": list(range(1, PAGE_SIZE + 1)),
        "000002.json": list(range(PAGE_SIZE + 1, paged + 1)),
        "campaign.json": [paged + 1, paged + 2],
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
    first, second = campaign(tmp_path, PAGE_SIZE - 1), Store(tmp_path)
    do(first, deed("deed one"))
    assert second.is_stale()
    do(second, deed("deed two"))
    assert sound(tmp_path)[PAGE_SIZE - 1 :: 2] == ["deed one", "deed two"]


def test_a_newer_format_is_left_alone(tmp_path, rollbook):
    folder = campaign(tmp_path / "c", PAGE_SIZE + 50).folder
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
