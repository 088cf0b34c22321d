"""Playing a demo's script into a campaign.

A script is commands, as `rollbook run` reads them. A line `... 40` stands for forty everyday
checks, so that the log and the statistics have something in them.
"""

import re
import time
from pathlib import Path
from random import Random

from domain.actions.rolls import RollCheck
from domain.actions.settings import new_campaign
from domain.dice.source import RandomDice
from domain.names import resolve
from domain.skills import best_skills
from domain.systems.registry import SYSTEMS
from storage import library
from storage.store import Store
from tui.commands.scripts import run_lines
from tui.session import Session

SEED = 11
_WEEK = 7 * 24 * 60 * 60
_BETWEEN_ACTIONS = 95


class _Clock:
    """A game night a week, the last of them a few hours ago."""

    def __init__(self, now: float, nights: int) -> None:
        self._start = self._time = now - nights * _WEEK - 4 * 60 * 60

    def next_week(self) -> None:
        self._start = self._time = self._start + _WEEK

    def __call__(self) -> float:
        self._time += _BETWEEN_ACTIONS
        return self._time


def open_demo(system: str, now: float | None = None) -> Store:
    """The demo as it was left, or a fresh one. It becomes the campaign that commands use."""
    system = resolve(system, SYSTEMS, "system")
    folder = library.named_folder(f"demo {system}")
    exists = library.is_campaign(folder)
    store = Store(folder) if exists else Store.create(folder, new_campaign("Demo", system))
    script = (Path(__file__).parent / f"{system}.txt").read_text(encoding="utf-8")
    clock = _Clock(now or time.time(), script.count("\nnight start"))
    session = Session(lambda: store, dice=RandomDice(SEED), clock=clock)
    with session.batch():
        if not session.view.last:
            _play(session, script, clock)
    library.remember(store.folder)
    return store


def _play(session: Session, script: str, clock: _Clock) -> None:
    chooser = Random(SEED)
    for text in script.splitlines():
        if text.startswith("night start"):
            clock.next_week()
        if everyday := re.fullmatch(r"\.\.\. (\d+)", text):
            for _ in range(int(everyday[1])):
                session.do(_everyday_check(session, chooser))
        else:
            run_lines(session, [text])


def _everyday_check(session: Session, chooser: Random) -> RollCheck:
    view = session.view
    character = chooser.choice(view.campaign.party)
    skill = chooser.choice(best_skills(view.rules, character, 7))
    steps = chooser.choice((0, 0, 0, 0, 0, -1, -2, -2, 1, 2))
    modifiers = (f"{steps * view.rules.modifier_step:+}",) if steps else ()
    return RollCheck(character.id, skill.name, modifiers)
