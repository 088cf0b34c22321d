"""Every `sh` block of the manual runs as written, and every link leads somewhere."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.terminal import ROLLBOOK
from tui import tools
from tui.commands.table import COMMANDS
from tui.keys import usual_keys

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(page):
    return page.read_text(encoding="utf-8")


def script_of(page):
    return "".join(re.findall(r"(?ms)^```sh\n(.*?)^```", text_of(page)))


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize("page", filter(script_of, PAGES), ids=lambda page: page.name)
def test_the_commands_run(page, tmp_path):
    shutil.copytree(ROOT / "docs" / "examples", tmp_path / "docs" / "examples")
    done = subprocess.run(
        ["bash", "-exo", "pipefail", "-c", script_of(page)],
        cwd=tmp_path,
        env=os.environ | {"PATH": f"{Path(ROLLBOOK).parent}{os.pathsep}{os.environ['PATH']}"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr[-600:]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", text_of(page))
    assert [each for each in targets if not (page.parent / each).exists()] == []


def test_every_command_and_key_is_in_the_manual():
    commands, keys = (text_of(ROOT / "docs" / name) for name in ("commands.md", "keys.md"))
    assert [name for name in COMMANDS if f"`{name}" not in commands] == []
    ids = (action for section in ("table", *tools.PAGES) for action in usual_keys(section))
    assert [each for each in ids if f"`{each}`" not in keys] == []
