import csv
import io
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from domain.errors import Refused
from storage.backups import list_backups
from tests.shell import Shell
from tui.commands.dispatch import carry_out, output, parse_line

EXAMPLES = Path(__file__).parents[3] / "docs/examples"
PARTY = "name,npc,STR,DEX,TCH,Recoil Longarm,Sword\nZoë,,12,10,15,x,71\nGuard,yes,13,,,,45\n"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")


@pytest.fixture
def shell():
    return Shell()


def imported(shell, text, flags="", name="file.csv", encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))
    return shell(f"import {name} {flags}")


def skills(shell, name):
    return {each["name"]: each["value"] for each in shell.json(f"sheet {name}")["skills"]}


def piped(shell, line, text, member=""):
    session = shell.session(member)
    session.read_input = io.BytesIO(text.encode()).read
    request = parse_line(session, line)
    return "\n".join(output(request, carry_out(request), colour=False))


@pytest.mark.parametrize(
    ("system", "expected"),
    [
        ("spheres", [("Mara", "Recoil Longarm", 36), ("Ilse", "Sword: Sabre", 81)]),
        ("prism", [("Noor", "Kayaking", 13), ("Harbour", "Bow", 25), ("Ines", "Diving", 36)]),
        ("tiers", [("Bran", "Sword", 55), ("Bran", "Basic Melee", 20), ("Aldith", "Axe", 43)]),
        ("turbopulp", [("Rex", "Daring", 6), ("Lola", "Daring", 5), ("Rex", "Mesmerism", 3)]),
    ],
)
def test_the_examples(system, expected):
    shell, paths = Shell(system), sorted(EXAMPLES.glob(f"{system}-*"))
    assert len(paths) == 4
    for path in paths:
        assert shell.json(f'import "{path}" --replace')["imported"]
    assert [(who, what, skills(shell, who)[what]) for who, what, _ in expected] == expected


@pytest.mark.parametrize(
    "text",
    [
        PARTY,
        "\ufeff" + PARTY.replace("\n", "\r\n"),
        PARTY.replace("\n", "\r"),
        "sep=;\n" + PARTY.replace(",", ";").replace("71", "71,00").replace("yes", "WAHR"),
        PARTY.replace(",", "\t"),
        "Our party\nName:,Frost\n,,,\n" + PARTY.replace("\nGuard", "\n,,\n\nGuard"),
        PARTY.replace("name", "NAME ").replace("Sword", "sword").replace("STR", "Strength"),
        PARTY.replace(",", ", ").replace("\n", ",,\n"),
        PARTY + "Total,,25,10,15,,116\n",
        PARTY.replace("Sword", "Sword,Eye colour").replace("71", "71,grey"),
        "character,npc,str,tch,skill,ml\nZoë,,12,15,Sword,71\nGuard,y,,,sword,45\n"
        "zoe,,,,Recoil Longarm",
    ],
)
def test_a_spreadsheet_reads_the_same_however_it_was_saved(shell, text):
    imported(shell, text)
    party = shell.json("party")["characters"]
    assert [(each["name"], each["npc"]) for each in party] == [("Zoë", False), ("Guard", True)]
    assert skills(shell, "zoe").items() >= {"Sword": 71, "Recoil Longarm": 36}.items()


def test_another_encoding_is_named_and_never_guessed(shell):
    with pytest.raises(Refused, match=r"not UTF-8 text \(line 2\).*--encoding"):
        imported(shell, PARTY, encoding="cp1252")
    assert "Zoë" in imported(shell, PARTY, "--encoding cp1252", encoding="cp1252")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Title\n\n" + PARTY.replace("13", "130"), r"Row 5, column C \(STR\): STR is a whole"),
        (PARTY.replace("45", "#REF!"), r"Row 3, column G \(Sword\): ml is a whole"),
        (PARTY.replace("Sword", "Swrod"), r"Row 1, column G \(Swrod\): Did you mean Sword"),
        (PARTY.replace("DEX", "Strength"), r"Row 1, column D .* repeats column C"),
        (PARTY.replace("Guard", "ZOE"), r"Row 3, column A .* twice; see also row 2"),
        (PARTY.replace("Guard", ""), r"Row 3, column A .* at least one letter"),
        (PARTY.replace("Guard", "Guard, the"), r"Row 3, column H: This column has no heading"),
        (PARTY.replace("Guard", '"Guard'), r"Row 3: A quotation mark"),
        ("skill,stats\nA,STR STR STR\nB,STR STR LUCK\n", r"Row 3, column B \(stats\): B: No char"),
        ("STR,DEX\n1,2\n", "no header row"),
    ],
)
def test_an_error_names_its_place_and_nothing_is_imported(shell, text, message):
    with pytest.raises(Refused, match=message):
        imported(shell, text)
    assert shell.store.state.log.last == 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('name = "A"\nSTR = = 1', "line 2, column 7"),
        ('[[character]]\nname = "A"\nSTRR = 1', r"Character 1 \(A\), strr: No field"),
        ('name = "A"\ntrackers = { HP = { maximun = 3 } }', "Did you mean maximum"),
        ('name = "A"\ntrackers = { HP = "9/3" }', "from 0 to 3"),
        ('name = "A"\nsheet = { skills = { Sword = { oml = 99 } } }', "oml is a whole number"),
        ('system = "tiers"\nname = "A"', "this campaign is Spheres"),
    ],
)
def test_errors_in_toml(shell, text, message):
    with pytest.raises(Refused, match=message):
        imported(shell, text, name="file.toml")


def test_skills_that_contradict_each_other_are_refused_in_either_order():
    shell = Shell("tiers")
    for columns in (
        "Metalworking,Weapon Creation and Repair\nA,1,3",
        "Weapon Creation and Repair,Metalworking\nA,3,1",
    ):
        with pytest.raises(Refused, match=r"Row 2.*Metalworking"):
            imported(shell, f"name,{columns}")


def test_a_table_of_unclear_kind_is_refused():
    with pytest.raises(Refused, match="change the heading name to stat or category"):
        imported(Shell("prism"), "name,label\nL,Luck")


def test_an_outsize_file_is_refused(shell):
    with pytest.raises(Refused, match="limit of 20 MB"):
        imported(shell, "name\n" + " " * 20_000_000)


def test_an_import_is_previewed_backed_up_and_undone_as_one(shell):
    assert "there would be 2 added" in imported(shell, PARTY, "--dry-run")
    assert (shell.store.state.log.last, list_backups(shell.store.folder)) == (0, [])
    imported(shell, PARTY)
    assert [each["character"] for each in shell.records("log")] == ["Zoë", "Guard"]
    assert [(each.reason, each.entries) for each in list_backups(shell.store.folder)] == [
        ("import", 0)
    ]
    shell("undo")
    assert shell.json("party")["characters"] == []


def test_a_taken_name_needs_consent_and_keeps_its_secrets(shell):
    shell("add Guard --npc STR=9 gm-notes=traitor", "add Zoe")
    shell.seat("ada", "player", "Zoe")
    text = "name,STR\nguard,14\nZoë,11"
    with pytest.raises(Refused, match=r"Row 2.*overwrite guard and Zoë.*--replace"):
        imported(shell, text)
    assert "STR 9 → 14" in imported(shell, text, "--replace")
    assert shell.json("sheet guard").items() >= {"npc": True, "gm_notes": "traitor"}.items()
    assert "guard" not in shell("log", member="ada").lower()
    assert "Zoë" in shell("roll dodge", member="ada")


def test_a_catalog_goes_to_a_spreadsheet_and_back():
    shell = Shell("tiers")
    shell("add Bran MIG=30 FIG=40", "set Bran Sword level=0", 'catalog skill Bow notes="=1+1"')
    shell("export catalog")
    assert "nothing to change" in shell("import test-skills.csv")
    text = Path("test-skills.csv").read_text("utf-8").replace("Sword,2/4/8,FIG", "Sword,2/4/8,MIG")
    assert "Sword 40 → 30" in imported(shell, text, "--replace")


@pytest.fixture
def played(shell):
    shell("add Mara gm-notes=heiress", "learn Mara Sword ml=71", "add Wraith --npc")
    shell('roll mara sword -10 --dice 15 -m "=1+1"', "roll 3d6 --dice 1,2,6 --secret -m ambush")
    shell.seat("ada", "player", "Mara")
    shell.seat("gwen", "gm")
    return shell


def test_the_log_has_every_face_and_modifier(played):
    played("export log --gm", "export log --gm --out log.jsonl")
    with Path("test-log.csv").open(encoding="utf-8-sig", newline="") as file:
        check, dice = [row for row in csv.DictReader(file) if row["kind"] == "roll"]
    assert (check["dice"], check["modifiers"], check["target"]) == ("15", "modifier -10", "61")
    assert (check["note"], dice["dice"], dice["total"]) == ("'=1+1", "1 2 6", "9")
    records = map(json.loads, Path("log.jsonl").read_text("utf-8").splitlines())
    assert list(records) == played.records("log --all")


@pytest.mark.parametrize("what", ["log", "log --format jsonl", "character --all", "sheet --all"])
def test_the_players_view_is_the_default(played, what):
    secrets = re.compile("heiress|Wraith|ambush")
    assert not secrets.search(played(f"export {what} --out -"))
    assert secrets.search(played(f"export {what} --out - --gm"))
    with pytest.raises(Refused, match="Only the GM"):
        played(f"export {what} --gm", member="ada")


def test_a_hidden_npc_is_exported_only_for_the_gm(played):
    with pytest.raises(Refused, match="--gm"):
        played("export sheet wraith")
    with pytest.raises(Refused, match="No character"):
        played("export sheet wraith", member="ada")


def test_an_export_overwrites_only_when_told_and_never_the_campaign(played):
    Path("mara.toml").write_text("mine", encoding="utf-8")
    with pytest.raises(Refused, match="--force"):
        played("export character mara")
    assert Path("mara.toml").read_text("utf-8") == "mine"
    played("export character mara --force")
    assert "Sword" in Path("mara.toml").read_text("utf-8")
    with pytest.raises(Refused, match="own files"):
        played(f'export log --force --out "{played.store.folder / "campaign.json"}"')


def test_over_ssh_only_standard_input_and_output_work(played):
    Path("party.csv").write_text(PARTY, encoding="utf-8")
    for line in ("import party.csv", "export log --out x.csv", "export campaign", "run party.csv"):
        with pytest.raises(Refused, match=r"SSH|own terminal"):
            played(line, member="gwen")
    with pytest.raises(Refused, match="Only the GM"):
        piped(played, "import -", PARTY, "ada")
    assert "2 added" in piped(played, "import -", PARTY, "gwen")
    text = played("export character mara", member="ada")
    assert [path.name for path in Path().iterdir()] == ["party.csv"]
    assert "no value changes" in piped(played, "import - --replace", text, "gwen")
    assert played.json("sheet mara")["gm_notes"] == "heiress"


@pytest.mark.parametrize("what", ["character mara", "sheet mara", "log"])
def test_standard_output_has_the_same_text_as_a_file(played, what):
    played('set mara notes="one\n\n  two 李"')
    played(f"export {what} --out file")
    assert played(f"export {what} -") + "\n" == Path("file").read_text("utf-8")


def test_a_run_may_import_but_not_export(shell):
    Path("party.csv").write_text(PARTY, encoding="utf-8")
    with pytest.raises(Refused, match=r"Line 2.*Nothing was saved"):
        piped(shell, "run -", "import party.csv\nexport log")
    assert "Critical success" in piped(shell, "run -", "import party.csv\rroll zoe sword --dice 15")


MARKUP = "<script>document.title='run'</script><img src=x>"


def test_markup_in_a_sheet_is_only_text(shell):
    shell(f'add "{MARKUP}" notes="{MARKUP}" player="{MARKUP}" language="{MARKUP}"')
    page = shell("export sheet party -")
    assert not re.search("<script|<img", page)
    assert page.count("&lt;script&gt;") == 5


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_a_long_sheet_prints_on_one_page(shell, tmp_path):
    shell(f'add Mara notes="{MARKUP}"')
    names = [each.name for each in shell.session().view.rules.listings() if not each.needs_subject]
    piped(shell, "run -", "\n".join(f'set Mara "{name}" ml=40' for name in names[::4]))
    shell("export sheet mara")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
    flags += (
        " disable-component-update disable-sync print-to-pdf=mara.pdf" + " no-sandbox" * is_root
    )
    command = [
        "chromium",
        *(f"--{flag}" for flag in flags.split()),
        f"--user-data-dir={tmp_path}/b",
    ]
    page = Path("mara.html").resolve().as_uri()
    subprocess.run([*command, page], check=True, capture_output=True, timeout=120)
    printed = Path("mara.pdf").read_bytes()
    assert len(re.findall(rb"/Type\s*/Page\b", printed)) == 1
    assert b"/Title (Mara)" in printed
