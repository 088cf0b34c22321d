"""Tab, in the command bar and in each real shell that is installed here."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.terminal import Terminal
from tui.commands.endings import completions

PATH = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
#: A player chooses this name, and no shell may obey it.
TRAP = "Tam $(touch owned)"
SHELLS = {
    "bash": (["--norc", "-i"], 'eval "$(rollbook completion bash)"'),
    "zsh": (["-fi"], 'autoload compinit; compinit -uD; eval "$(rollbook completion zsh)"'),
    "fish": (["-Ni"], "rollbook completion fish | source"),
}


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("mar", "mara"),
        ("mara recoil l", "mara recoil longarm"),
        ("roll mara sword vs od", "roll mara sword vs odo"),
        ("call party awar", "call party awareness"),
        ("track mara arr", "track mara arrows"),
        ("lift mara wou", "lift mara wounded"),
        ("night e", "night end"),
        ("options typed-d", "options typed-dice="),
        ("options typed-dice=n", "options typed-dice=no"),
        ("log --skill rec", 'log --skill "recoil longarm"'),
        ("log --kind ro", "log --kind roll"),
        ('sheet "ma', 'sheet "mara"'),
        ("roll mara sword --sec", "roll mara sword --secret"),
    ],
)
def test_the_bar_completes_what_fits_there(frost, typed, expected):
    frost("track mara Arrows 20", "condition mara Wounded -10")
    assert completions(frost.session(), typed)[0] == expected


def test_nothing_hidden_is_offered_to_a_player(frost):
    frost.seat("ben", "player", "Odo")
    frost("track wraith Souls 3", "condition wraith Spectral +5", "macro wraith wail = 2d6")
    frost("learn wraith Language: Zzyx", "add Wren --npc", "delete wren")
    lines = ("wra", "recover wr", "log --character wr", "lift spe", "track wraith so", "wraith wai")
    for typed in (*lines, "grid language: z", "use fr"):
        assert completions(frost.session(), typed), typed
        assert completions(frost.session("ben"), typed) == [], typed


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("shell", SHELLS)
def test_tab_in_a_real_shell(frost, shell, tmp_path, monkeypatch):
    if not shutil.which(shell):
        pytest.skip(f"needs {shell}")
    frost(f'add "{TRAP}"')
    monkeypatch.chdir(tmp_path)
    Path("roster.csv").write_text("name\nWren\n", encoding="utf-8")
    options, set_up = SHELLS[shell]
    # Opening the terminal anew makes it the controlling one, without which fish will not start.
    command = ("sh", "-c", 'exec "$@" <"$(tty)"', "sh", shell, *options)
    with Terminal(*command, size=(120, 50), PATH=PATH, HOME=str(tmp_path)) as terminal:
        for typed, printed in (
            (f"{set_up}; echo rea''dy", "ready"),
            ("rollbook -c fro\t od\t mar\t recoil l\t", "target 36"),
            ('rollbook odds "Tam \t dodge', f"{TRAP} · Dodge"),
            ("rollbook import rost\t", "Wren"),
        ):
            terminal.send(f"{typed}\r")
            terminal.wait_for(printed)
    assert not Path("owned").exists()


@pytest.mark.skipif(not shutil.which("pwsh"), reason="needs PowerShell")
def test_tab_in_powershell(frost):
    frost(f'add "{TRAP}"')
    script = """
        rollbook completion powershell | Out-String | Invoke-Expression
        foreach ($line in 'rollbook od', 'rollbook roll mara recoil l', 'rollbook sheet "Tam "') {
            (TabExpansion2 $line $line.Length).CompletionMatches.CompletionText
        }
    """
    printed = subprocess.check_output(
        ["pwsh", "-NoProfile", "-Command", script], env=os.environ | {"PATH": PATH}, text=True
    )
    assert printed.splitlines() == ["odds", "longarm", f"'{TRAP}'"]
