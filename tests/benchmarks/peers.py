"""Each speed target, measured beside its peer in the same run."""

import gc
import os
import subprocess
import sys
from functools import partial
from itertools import chain
from pathlib import Path
from statistics import median

import msgspec
from tinydb import Query as Where
from tinydb import TinyDB

from domain.actions.rolls import RollDice
from domain.documents import to_document
from domain.search import Query, search
from domain.statistics.gathering import gather
from storage import library
from storage.pages import read_page
from storage.store import Store
from tests.benchmarks import ssh
from tests.benchmarks.campaigns import PLAYER, campaign
from tests.benchmarks.timing import medians, process_seconds, seconds, versus, within
from tests.terminal import ROLLBOOK, Terminal
from tui.session import Session
from tui.startup import GC_THRESHOLD

BARE_APP = (sys.executable, str(Path(__file__).with_name("bare_app.py")))
SIZE = (120, 36)
DOWN, UP, HOME, END = "\x1b[B", "\x1b[A", "\x1b[H", "\x1b[F"


def shell():
    """As a user runs it: the campaign is the last one used, in the platform's own data folder."""
    environment = {key: each for key, each in os.environ.items() if key != "ROLLBOOK_HOME"}
    environment["XDG_DATA_HOME"] = str(library.home().parent)

    def roll(size, *words, advancement="none"):
        folder = campaign("spheres", size, advancement)

        def measure():
            library.remember(folder)
            return process_seconds(ROLLBOOK, "roll", *words, env=environment)

        return measure

    peer = partial(process_seconds, Path(sys.executable).with_name("roll"), "4d6h3+2")
    check = ("mara voss", "sword")
    theirs, dice, usual, pips, new, large = medians(
        40,
        peer,
        roll("usual", "4d6kh3+2"),
        roll("usual", *check),
        roll("usual", *check, advancement="pips"),
        roll("new", *check),
        roll("large", *check),
    )
    versus("`roll 4d6kh3+2`, usual campaign", dice, "`dice`", theirs, 0.75, 0.5)
    versus("`roll mara sword`, usual campaign", usual, "`dice`", theirs, 0.75, 0.5)
    versus("The same, with pips", pips, "`dice`", theirs, 0.75, 0.5)
    versus("`roll mara sword`, large campaign", large, "new campaign", new, 1.25, 1.1)


def database():
    gc.set_threshold(GC_THRESHOLD)  # as the command does, and for the peer too
    store = Store(campaign("spheres", "large"))
    stock = library.home() / "stock.json"
    documents = {each.number: to_document(each) for each in Session.on(store).view.entries()}
    stock.write_bytes(msgspec.json.encode({"_default": documents}))
    sample = documents.popitem()[1]
    del documents

    def theirs(job):
        with TinyDB(stock, encoding="utf-8") as db:
            return seconds(lambda: job(db))

    def ours(job, member=""):
        read_page.cache_clear()
        return seconds(lambda: job(Session.on(Store(store.folder), member).view))

    def find(view):
        return len(list(chain.from_iterable(search(view, Query("rope")))))

    commits = [seconds(lambda: Session.on(store).do(RollDice("2d6"))) for _ in range(100)]
    has_rope = Where().note.test(lambda note: "rope" in note)
    insert, scan, *found = medians(
        5,
        lambda: theirs(lambda db: db.insert(sample)),
        lambda: theirs(lambda db: db.search(has_rope)),
        *(partial(ours, job, member) for job in (find, gather) for member in ("", PLAYER)),
    )
    versus("One commit, large campaign", median(commits), "TinyDB insert", insert, 1 / 100, 1 / 400)
    names = (
        f"{job} 100,000 entries, as {who}"
        for job in ("Search", "Statistics of")
        for who in ("GM", "player")
    )
    for name, time in zip(names, found, strict=True):
        versus(name, time, "TinyDB search", scan, 1, 0.5)


def app():
    ours = (ROLLBOOK, "-c", str(campaign("spheres", "large")))

    def start(command, text):
        with Terminal(*command, size=SIZE) as terminal:
            return terminal.seconds_to_bytes(text)

    times = medians(15, partial(start, ours, "Best skills"), partial(start, BARE_APP, "painted"))
    versus("Start to a painted party, large campaign", times[0], "bare app", times[1], 1.8, 1.4)

    with Terminal(*ours, size=SIZE) as table, Terminal(*BARE_APP, size=SIZE) as bare:
        table.wait_for("Best skills")
        bare.wait_for("painted")
        for what, page, peer, keys in (
            ("cursor move, party", "1", "one label", (DOWN, UP)),
            ("cursor move, sheet", "2", "one label", (DOWN, UP)),
            ("roll", "2", "one label", ("\r", "\r")),
            ("screen change", "1", "one label", ("2", "1")),
            ("log jump", "3", "one label", (HOME, END)),
            ("screen change", "1", "text screens", ("2", "1")),
            ("log jump", "3", "scrolled text", (HOME, END)),
        ):
            table.send(page)
            bare.send({"text screens": "t", "scrolled text": END}.get(peer, ""))
            presses = (
                partial(each.seconds_to_paint, key) for key in keys for each in (table, bare)
            )
            times = medians(20, *presses)
            versus(f"Key to paint: {what}", max(times[::2]), peer, max(times[1::2]), 3, 2)
        table.seconds_to_paint("/rope\r", quiet=1)
        table.seconds_to_paint("4", quiet=1)
        status = Path(f"/proc/{table.process.pid}/status").read_text(encoding="utf-8")
        peak = int(status.split("VmHWM:")[1].split()[0]) / 1024
        within("Peak memory of the app, after a search and statistics", peak, 120)


def hosting():
    found = ssh.measure(campaign("spheres", "usual"))
    for count in (8, 32):
        ours, theirs = (found[f"{kind}_p95_ms_{count}"] / 1000 for kind in ("ours", "stock"))
        what = f"Enter to the last of {count} SSH screens, p95"
        versus(what, ours, "RichLog and DataTable", theirs, 1 / 5, 1 / 10)
    within("Memory for each SSH player", found["mb_a_player"], 5)
    growth = found["mb_after_500_reconnects"] - found["mb_after_100_reconnects"]
    within("Growth from 100 to 500 reconnects", growth, 5)


_ODDS = {
    "ours": (
        "from domain.dice.notation import parse; from domain.dice.odds import distribution",
        "distribution(parse('{notation}'))",
    ),
    "icepool": ("from icepool import d", "d({sides}).pool({count}).highest({keep}).sum()"),
    "dyce": ("from dyce import H, P", "({count} @ P(H({sides}))).at(slice(-{keep}, None))"),
}
_SUMS = {"icepool": "{count} @ d({sides})", "dyce": "{count} @ H({sides})"}
#: A peer still working after this long is stopped, and counted as if it had finished.
PATIENCE = 20


def odds():
    """Each in a process of its own, as all three remember what they have worked out."""

    def once(library_name, **dice):
        imports, call = _ODDS[library_name]
        call = _SUMS.get(library_name, call) if dice["keep"] == dice["count"] else call
        timed = f"t = time.perf_counter(); {call.format(**dice)}; print(time.perf_counter() - t)"
        command = (sys.executable, "-W", "ignore", "-c", f"import time; {imports}; {timed}")
        try:
            return float(subprocess.check_output(command, timeout=PATIENCE, cwd=library.home()))
        except subprocess.TimeoutExpired:
            return PATIENCE

    for notation, count, sides, keep, rounds, must in (
        ("20d6", 20, 6, 20, 5, 1),
        ("10d10kh3", 10, 10, 3, 5, 1),
        ("100d100", 100, 100, 100, 1, 1 / 100),
    ):
        dice = {"notation": notation, "count": count, "sides": sides, "keep": keep}
        times = {name: median(once(name, **dice) for _ in range(rounds)) for name in _ODDS}
        ours, peer = times.pop("ours"), min(times, key=times.get)
        versus(f"Exact odds of `{notation}`", ours, peer, times[peer], must, min(must, 0.5))
