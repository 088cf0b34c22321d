"""Campaigns on disk for the tests of storage, and ways to make the disk let them down."""

import errno
import io
import os
from contextlib import contextmanager

import pytest

from domain.actions.batch import Batch
from domain.actions.characters import AddCharacter
from domain.actions.settings import new_campaign
from domain.actions.talk import Note
from domain.actions.trackers import ChangeTracker, SetTracker
from storage.pages import read_page
from storage.store import Store
from storage.verify import problems

MARA = 1
DISK_CALLS = {io: ["open"], os: ["open", "fsync", "replace", "link", "unlink", "mkdir"]}


def do(store, *actions):
    with store.transaction() as transaction:
        return [entry for action in actions for entry in transaction.apply(action)]


def notes(store, count, word="note"):
    do(store, Batch(tuple(Note(f"{word} {at}") for at in range(count))))


def campaign(folder, entries=2):
    """Mara, a tracker that counts her deeds, and notes to make up the number of entries."""
    store = Store.create(folder, new_campaign("Test", "spheres"))
    do(store, AddCharacter("Mara"), SetTracker(MARA, "Deeds", 0))
    if entries > 2:
        notes(store, entries - 2)
    return store


def deed(text):
    """An action of two entries and a change, which would show if it were half done."""
    return Batch((Note(text), ChangeTracker(MARA, "Deeds", 1, 1)))


def entries(store):
    return [entry for chunk in store.state.log.chunks() for entry in chunk]


def sound(folder):
    """The text of every entry, read afresh from a campaign that must be whole."""
    read_page.cache_clear()
    store = Store(folder)
    assert list(problems(store)) == []
    log = entries(store)
    assert [entry.number for entry in log] == list(range(1, len(log) + 1))
    deeds = sum(entry.text.startswith("deed") for entry in log)
    assert deeds == sum(entry.text.startswith("Deeds +1") for entry in log)
    assert deeds == store.state.campaign.characters[MARA].trackers["Deeds"].value
    return [entry.text for entry in log]


def files(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != ".lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


class PowerCut(BaseException):
    """Nothing more reaches the disk, not even the tidying up."""


@contextmanager
def failing(step, *, for_good=False):
    """The disk is full at its `step`th call, counted from 0. Gives the calls that were made."""
    calls = []

    def guarded(real):
        def call(*arguments, **options):
            calls.append(real.__name__)
            if for_good and len(calls) > step:
                raise PowerCut
            if len(calls) == step + 1:
                raise OSError(errno.ENOSPC, "No space left on device")
            return real(*arguments, **options)

        return call

    with pytest.MonkeyPatch.context() as patch:
        for module, names in DISK_CALLS.items():
            for name in names:
                patch.setattr(module, name, guarded(getattr(module, name)))
        yield calls
