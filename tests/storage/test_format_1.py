"""Campaigns frozen as format 1 wrote them. Never remake them: every later version opens them."""

import json
import shutil
from pathlib import Path

import pytest

from domain.documents import to_document
from domain.systems.registry import SYSTEMS
from storage.store import Store
from storage.verify import problems
from tests.shell import Shell

FROZEN = Path(__file__).with_name("format_1")
#: The rules' worked values, which each campaign was given.
WORKED = {
    "spheres": ("Ann", "Recoil Longarm", 36),
    "prism": ("Ann", "Kayaking", 13),
    "tiers": ("Ann", "Sword", 55),
    "turbopulp": ("Ann", "Daring", 6),
}


@pytest.fixture(params=SYSTEMS)
def folder(request, tmp_path):
    return shutil.copytree(FROZEN / request.param, tmp_path / request.param)


def contains(opened, stored):
    """A later version may know more than was stored, but never less."""
    if isinstance(stored, dict):
        return all(key in opened and contains(opened[key], each) for key, each in stored.items())
    return opened == stored


def test_everything_stored_is_there_once_opened(folder):
    files = [*sorted(folder.glob("log/*.json")), folder / "campaign.json"]
    tables = [json.loads(path.read_bytes()) for path in files]
    head = tables[-1]["campaign"]["1"]
    assert head.pop("format") == 1 and len(tables) > 1

    store = Store(folder)
    campaign, log = store.state
    entries = {str(each.number): each for chunk in log.chunks() for each in chunk}
    opened = to_document(campaign, defaults=True)
    assert contains(opened, head | {"characters": tables[-1]["characters"]})
    assert all(contains(to_document(entries, defaults=True), each["log"]) for each in tables)
    assert list(problems(store)) == []


def test_play_goes_on_and_what_was_done_then_can_be_undone_now(folder):
    shell = Shell()
    shell.store = Store(folder)
    name, skill, value = WORKED[folder.name]
    assert {"name": skill, "value": value}.items() <= next(
        each for each in shell.json(f"sheet {name}")["skills"] if each["name"] == skill
    ).items()
    assert shell.json(f"sheet {name}")["trackers"]["HP"]["value"] == 7
    shell("undo", f"roll {name} {skill}")
    assert shell.json(f"sheet {name}")["trackers"]["HP"]["value"] == 10
    assert "[GM]" not in shell("log --all", member="ada")
