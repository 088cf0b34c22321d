"""Words that could be taken for something other than what was meant are refused."""

import pytest

from domain.errors import Refused
from tests.shell import Shell
from tui.commands.words import split_line


@pytest.fixture
def shell(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shell = Shell()
    shell("add Mara", "add Odo", "add Guard --npc", "add 'Rat 10'")
    shell("learn mara recoil longarm ml=60", "call mara, odo awareness", "roll 2d6")
    return shell


REFUSALS = {
    "set mara language elvish ml=40": "unclear after Language: Native",
    "learn mara area knowlege": "unclear after Area Knowledge",
    "specialize mara recoil longram rifle": "unclear after Recoil Longarm",
    "learn odo sword 5": "unclear after Sword",
    "track mara odo hp 10/10": "comma before odo",
    "condition mara rats Wounded -10": "comma before rats",
    "turns 1d10 guard": "name who rolls before",
    "turns end --dice 3": "--dice goes only",
    "again x5": "dice take",
    "roll rat 1 awareness": "No skill",
    "roll guard stealth -m --secret": "-m takes NOTE",
    "roll guard stealth -s": "mean --secret",
    "note -gm the duke lies": "mean --gm",
    "note —gm the duke lies": "mean --gm",
    "add Ogre -npc": "mean --npc",
    "add Ogre --npc npc=no": "not both",
    "add Cy DEX 10": "Write DEX=10",
    "add Cy DEX = 10": "no space before",
    "add Cy language=" + "x" * 75: "limit is 80",
    "call roll --blind": "--blind goes only",
    "call end --secret": "--secret goes only",
    "catalog skill Axe oml=2 --remove": "--remove goes only",
    "export log rolls.txt": "with --out",
    "export character Mara --all --gm": "--all goes only",
    "export campaign --night 3": "--night goes only",
    "import a\0b": "null character",
    "rollbook " * 3000 + "party": "No command",
}


@pytest.mark.parametrize("line", REFUSALS, ids=lambda line: ascii(line[:40]))
def test_an_unclear_line_is_refused_and_changes_nothing(shell, tmp_path, line):
    before = shell.store.state
    with pytest.raises(Refused, match=REFUSALS[line]):
        shell(line)
    assert shell.store.state is before
    assert [path.name for path in tmp_path.iterdir()] == ["home"]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("learn mara area knowledge Paris", "learns Area Knowledge: Paris"),
        ("learn mara lang Elvish", "learns Language: Elvish"),
        ("set mara biology Botany ml=40", "learns Biology: Botany"),
        ("specialize mara rcl Rifle", "Recoil Longarm: Rifle"),
        ('condition mara "Guard up" +10', "has Guard up"),
        ("condition mara Guard +10", "has Guard:"),
        ("track mara, odo hp 5", "Odo  hp 5"),
        ("say -- -json is a flag", "-json is a flag"),
        ("roll 2d6 -m=--secret", "--secret"),
        ("roll rat awareness", "Rat 10"),
    ],
)
def test_the_clear_way_to_say_it(shell, line, said):
    assert said in shell(line)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("""a "b c" d='e f' “g h”""", ["a", "b c", "d=e f", "g h"]),
        ("""O'Neil's 'tis "a 'b c'""", ["O'Neil's", """tis "a 'b c"""]),
        ('''"a "b 'c d' x=""''', ['''a "b 'c d' x="''']),
        ("""“a “b 'c d' x="" e""", ["“a", "“b", "c d", "x=", "e"]),
    ],
)
def test_a_quote_counts_only_around_a_whole_word(line, words):
    assert split_line(line) == words
