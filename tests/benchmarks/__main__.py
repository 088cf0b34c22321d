"""python -m tests.benchmarks [PART ...]: see docs/performance.md.

What is measured is a wheel with compiled bytecode, so this first installs one, and the peers,
in a temporary environment, and then runs itself there, away from the checkout. Linux only.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

PEERS = ("dice==4.0.0", "dyce", "icepool", "pyte")
BESIDE_PEERS = ("shell", "database", "app", "odds", "hosting")
OTHERS = ("sweep", "huge")


def install_and_run(parts):
    root = Path(__file__).parents[2]
    with tempfile.TemporaryDirectory() as scratch:
        python = f"{scratch}/venv/bin/python"
        subprocess.run([sys.executable, "-m", "venv", f"{scratch}/venv"], check=True)
        subprocess.run([python, "-m", "pip", "install", "-q", root, *PEERS], check=True)
        shutil.copytree(root / "tests", f"{scratch}/tests")
        command = [python, "-m", "tests.benchmarks", "--installed", *parts]
        home = {"ROLLBOOK_HOME": f"{scratch}/rollbook"}
        return subprocess.run(command, cwd=scratch, env=os.environ | home).returncode


def run(parts):
    from tests.benchmarks import peers, sweep, timing

    if beside := [part for part in parts if part in BESIDE_PEERS]:
        timing.heading("What", "Rollbook", "Peer", "Ratio", "Must, aim", "Verdict")
        for part in beside:
            getattr(peers, part)()
    if "sweep" in parts:
        sweep.sweep()
    if "huge" in parts:
        sweep.sweep(("large", "huge"), ["spheres"])


if __name__ == "__main__":
    words = sys.argv[1:]
    if words[:1] == ["--installed"]:
        run(words[1:])
    elif set(words) <= {*BESIDE_PEERS, *OTHERS}:
        sys.exit(install_and_run(words or BESIDE_PEERS))
    else:
        sys.exit(f"The parts are {', '.join(BESIDE_PEERS + OTHERS)}.")
