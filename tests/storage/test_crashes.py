"""Writers that die, and writers that crowd. ROLLBOOK_KILLS=1000 makes the full run."""

import json
import multiprocessing
import os
import shutil
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random

import pytest

from domain.actions.talk import Note
from domain.log import PAGE_SIZE
from storage.archive import open_archive
from storage.backups import list_backups, take_backup
from storage.errors import StorageError
from storage.format import load
from storage.restoring import restore_backup
from storage.store import Store
from tests.storage.campaigns import PowerCut, campaign, deed, do, failing, notes, sound

KILLS = int(os.environ.get("ROLLBOOK_KILLS", "30"))
KILLS_A_CAMPAIGN = 10


def write_until_killed(folder, seed, pipe):
    chance, store = Random(seed), Store(folder)
    for step in count():
        doing = chance.choice(["commit", "commit", "commit", "page turn", "backup"])
        pipe.send((doing, None))
        text = f"deed {seed}.{step}"
        if doing == "backup":
            take_backup(folder, store.stored)
            continue
        room = 250 - len(store.state.log.newest) if doing == "page turn" else 0
        with store.transaction() as transaction:
            transaction.apply(deed(text))
            for _ in range(room):
                transaction.apply(Note("filler"))
            pipe.send((f"{doing}, writing", None))
        pipe.send(("between actions", text))


def require_whole(backup):
    with open_archive(backup.path) as archive:
        stored = load(backup.path, archive.main_file())
        assert all(archive.page(*each) for each in enumerate(stored.checksums, 1))


@pytest.mark.skipif(os.name == "nt", reason="needs fork")
def test_a_kill_at_any_moment_loses_nothing_that_was_shown(tmp_path):
    chance, context, moments = Random(1), multiprocessing.get_context("fork"), Counter()
    folder, shown = tmp_path / "c", set()
    for kill in range(KILLS):
        if kill % KILLS_A_CAMPAIGN == 0:
            shutil.rmtree(folder, ignore_errors=True)
            campaign(folder, 490)
            shown.clear()
        reader, writer = context.Pipe(duplex=False)
        child = context.Process(target=write_until_killed, args=(folder, kill, writer))
        child.start()
        writer.close()
        # Waiting for a message and then a moment more lands kills in the writing, at any speed.
        messages = [reader.recv() for _ in range(chance.randint(1, 8))]
        time.sleep(chance.uniform(0, 0.012) * chance.random())
        child.kill()
        child.join()
        assert child.exitcode == -9
        with reader, suppress(EOFError):
            while True:
                messages.append(reader.recv())
        moments[messages[-1][0]] += 1
        shown |= {text for _, text in messages if text}

        deeds = [text for text in sound(folder) if text.startswith("deed")]
        assert shown <= set(deeds)
        assert len(deeds) == len(set(deeds))
        for backup in list_backups(folder)[:2]:
            require_whole(backup)
    print(dict(moments))


@pytest.mark.parametrize("for_good", [False, True], ids=["full disk", "power cut"])
@pytest.mark.parametrize("length", [10, PAGE_SIZE - 1], ids=["commit", "page turn and backup"])
def test_a_failure_at_each_step_of_a_commit(tmp_path, length, for_good):
    original = campaign(tmp_path / "original", length).folder
    outcomes = set()
    for step in count():
        folder = shutil.copytree(original, tmp_path / str(step))
        store, said = Store(folder), "That was saved"
        with failing(step, for_good=for_good) as calls:
            try:
                do(store, deed("deed tried"))
            except (StorageError, PowerCut) as error:
                said = str(error)
        is_saved = "deed tried" in sound(folder)
        outcomes.add(is_saved)
        assert for_good or is_saved == said.startswith("That was saved"), (calls, said)
        do(store, deed("deed after"))
        assert len(sound(folder)) == length + 2 + 2 * is_saved
        if len(calls) <= step:
            break
    assert outcomes == {True, False}


@pytest.mark.parametrize("for_good", [False, True], ids=["full disk", "power cut"])
def test_a_failure_at_each_step_of_a_restore(tmp_path, for_good):
    """The two histories differ in a full page, so several files must change as one."""
    store = campaign(tmp_path / "original")
    fork = take_backup(store.folder, store.stored)
    notes(store, PAGE_SIZE, "one way")
    one_way, wanted = sound(store.folder), restore_backup(store.folder, fork.number).kept
    notes(store, PAGE_SIZE + 1, "another way")
    another_way, outcomes = sound(store.folder), []
    for step in count():
        folder = shutil.copytree(store.folder, tmp_path / str(step))
        with failing(step, for_good=for_good) as calls, suppress(StorageError, PowerCut):
            restore_backup(folder, wanted.number)
        found = sound(folder)
        assert found in (one_way, another_way)
        outcomes.append(found == one_way)
        if found == one_way:
            restore_backup(folder, list_backups(folder)[0].number)
            assert sound(folder) == another_way
        if len(calls) <= step:
            break
    assert set(outcomes) == {False, True}


def test_eight_shells_writing_at_once(tmp_path):
    start = PAGE_SIZE - 10
    folder = campaign(tmp_path / "c", start).folder
    command = [sys.executable, "-c", "from tui.shell import main; main()", "-c", str(folder)]

    def shell(writer):
        for turn in range(3):
            words = ["note", f"shell {writer}.{turn}", "--json"]
            root = Path(__file__).parents[2]
            done = subprocess.run([*command, *words], cwd=root, capture_output=True, check=True)
            yield json.loads(done.stdout)

    with ThreadPoolExecutor(8) as pool:
        shown = [record for each in pool.map(list, map(shell, range(8))) for record in each]
    log = sound(folder)
    assert sorted(record["id"] for record in shown) == list(range(start + 1, start + 25))
    assert [log[record["id"] - 1] for record in shown] == [record["text"] for record in shown]
    assert len(log) == start + 24
