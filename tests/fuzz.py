"""python -m tests.fuzz ROUNDS [SEED]: mangled input for each of our parsers, under hard caps.

Only `Refused` may come out. Passing the cap on memory raises MemoryError, and one input passing
the cap on processor time ends the run with that input printed. Unix only.
"""

import contextlib
import os
import resource
import signal
import sys
import tempfile
from pathlib import Path
from random import Random

from domain.actions.settings import CatalogEdit, EditCatalog
from domain.errors import Refused
from domain.systems.registry import SYSTEMS
from storage.exchange.importing import preview
from tui.commands.dispatch import carry_out, output, parse_line
from tui.commands.table import COMMANDS
from tui.demo.build import open_demo
from tui.session import Session

MEMORY_BYTES = 1 << 30
SECONDS_AN_INPUT = 10
ROOT = Path(__file__).parent.parent
DICE = ["4d6kh3+2", "6x4d6dl1", "(1d6+1)*2/3", "5d10!>=8", "2d6r1ro2[fire] # note", "d%-4dF"]
SPLINTERS = [*"()[]{}=:,;/\\\"'#!<>*+-.\n\t\0\x1b 09dx", "999999999", "李", "\ud800", "½", "1/0"]


def mangled(text, chance):
    for _ in range(chance.randint(1, 4)):
        start = chance.randint(0, len(text))
        end = min(start + chance.choice((0, 1, 1, 3, 12)), len(text))
        piece = chance.choice([chance.choice(SPLINTERS), text[start:end], text[: end - start], ""])
        text = text[:start] + piece * chance.choice((1, 1, 1, 1, 2, 40, 900)) + text[end:]
    return text


def targets(system):
    """For each parser: sound inputs, and a way to give it one with nothing saved."""
    session = Session.on(open_demo(system))
    rules = session.view.rules
    script = (ROOT / "tui" / "demo" / f"{system}.txt").read_text(encoding="utf-8").splitlines()
    examples = (ROOT / "docs" / "examples").rglob("*.*")
    files = [path for path in examples if system in path.as_posix()]

    def command(text):
        request = parse_line(session.rehearsal(), text, bare_rolls=True)
        if request.command.where == "anywhere" and request.command.name not in ("run", "import"):
            list(output(request, carry_out(request), colour=True))

    def catalog(kind, name, key):
        return lambda text: session.rehearsal().do(
            EditCatalog((CatalogEdit(kind, name, {key: text}),))
        )

    def reader(name):
        return lambda text: preview(session.view, text.encode(errors="surrogatepass"), name)

    yield [f"{verb} {each}" for each in DICE for verb in ("roll", "odds")], command
    yield [each for each in script if each.split(" ")[0] in COMMANDS], command
    for kind, entries in rules.catalog.items():
        for name, entry in list(entries.items())[:1]:
            yield from (([text], catalog(kind, name, key)) for key, text in entry.items())
    yield from (([path.read_text(encoding="utf-8")], reader(path.name)) for path in files)


def overdue(*_):
    raise SystemExit(f"An input took over {SECONDS_AN_INPUT} seconds.")


def fuzz(rounds, seed):
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    signal.signal(signal.SIGPROF, overdue)
    chance, tried = Random(seed), 0
    for system in SYSTEMS:
        for sound, give in targets(system):
            for _ in range(rounds * min(len(sound), 8)):
                text = mangled(chance.choice(sound), chance)
                signal.setitimer(signal.ITIMER_PROF, SECONDS_AN_INPUT)
                try:
                    with contextlib.suppress(Refused):
                        give(text)
                except BaseException:
                    print(f"{system}: {text!a:.2000}", file=sys.stderr)
                    raise
                tried += 1
    print(f"{tried} inputs")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["ROLLBOOK_HOME"] = home
        fuzz(int(sys.argv[1]), " ".join(sys.argv[2:]))
