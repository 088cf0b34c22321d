"""Properties of import and export: a round trip changes nothing, and any file is safe to try."""

import csv
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
import tomli_w
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.actions.characters import EditCharacter
from domain.actions.conditions import SetCondition
from domain.actions.macros import SetMacro
from domain.actions.rolls import RollCheck
from domain.actions.sheets import Develop
from domain.actions.trackers import SetTracker
from domain.advancement.registry import RULES
from domain.consistency import check_campaign
from domain.errors import Refused
from domain.systems.registry import SYSTEMS
from storage.exchange.exporting import export_characters, export_sheets
from storage.exchange.importing import preview
from storage.exchange.output import csv_lines, file_name, unguarded, write_export
from tests.storage.spoiling import spoiled
from tests.table import Table

EXAMPLES = Path(__file__).parents[2] / "docs/examples"
fewer = settings(max_examples=settings().max_examples // 4)


def load(table, content, name):
    table.do(preview(table.view(), content, name).action)


def example_table(system, advancement=""):
    table = Table(system, advancement)
    for path in sorted(EXAMPLES.glob(f"{system}-*")):
        load(table, path.read_bytes(), path.name)
    return table


def exported(table):
    view = table.view()
    return "".join(export_characters(view, view.characters).chunks)


def any_action(table, chance, text):
    rules, character = table.rules, chance.choice(table.view().characters)
    held = [row.name for row in rules.rows(character)]
    skill = chance.choice(
        chance.choice([held, held, [each.name for each in rules.listings()]]) or ["?"]
    )
    procedure = chance.choice(rules.procedures())
    is_held = any(row.name == skill and not row.within for row in rules.rows(character))
    form = procedure.form(character, skill) if is_held or procedure.takes != "held" else ()
    values = {
        field.key: chance.choice(field.choices or ["1", "2", "4", "55", text])
        for field in form
        if (field.required and not field.default) or chance.random() < 1 / len(form)
    }
    profile = chance.choice(["notes", "gm-notes", "player", "npc", "shown", "retired", "name"])
    offers = [each for each in rules.offers(character, skill) if each.allowed] if is_held else []
    return chance.choice(
        [
            *[RollCheck(character.id, skill)] * 4,
            *[Develop(procedure.verb, character.id, skill, values)] * 4 * bool(form),
            *[Develop(each.verb, character.id, skill, each.values) for each in offers[:2]],
            EditCharacter(character.id, {profile: chance.choice(["yes", text])}),
            SetTracker(character.id, text, chance.randrange(9), chance.choice([None, 9])),
            SetCondition(
                character.id, text, chance.randint(-9, 9), (skill,)[: chance.randrange(2)]
            ),
            SetMacro(character.id, chance.choice(["hit", "zap"]), skill, ("+1",)),
        ]
    )


@pytest.mark.parametrize("system", SYSTEMS)
@fewer
@given(chance=st.randoms(use_true_random=True), texts=st.lists(st.text(max_size=12), min_size=1))
def test_characters_import_again_unchanged_after_any_play(system, chance, texts):
    table = example_table(system, "" if system == "turbopulp" else chance.choice(list(RULES)))
    for _ in range(80):
        with suppress(Refused):
            table.do(any_action(table, chance, chance.choice(texts)))
    elsewhere = Table(system)
    for target in (elsewhere, table):
        before = table.view().characters
        load(target, exported(table).encode(), "party.toml")
        after = target.view().characters
        assert [evolve(each, id=0) for each in after] == [evolve(each, id=0) for each in before]
        assert list(map(target.rules.rows, after)) == list(map(table.rules.rows, before))


def try_to_load(table, content, name):
    """A file is refused in one line, or gives a campaign that is sound and can be shown."""
    state = table.state
    try:
        load(table, content, name)
    except Refused as refusal:
        assert len(str(refusal)) < 2000
    else:
        check_campaign(table.campaign)
        view = table.view()
        assert "".join(export_sheets(view, view.characters).chunks)
        load(table, exported(table).encode(), "again.toml")
    table.state = state


@pytest.mark.parametrize("system", SYSTEMS)
def test_spoiled_files_give_only_clean_refusals(system):
    table = example_table(system)
    documents = [
        tomllib.loads(path.read_text("utf-8")) for path in EXAMPLES.glob(f"{system}*.toml")
    ]
    documents += [tomllib.loads(exported(table))] * 2
    sheets = [path.read_text("utf-8") for path in sorted(EXAMPLES.glob(f"{system}*.csv"))]
    scraps = st.sampled_from([*'",;\t\n\r\0=-:/#', "", "skill", "name", "9" * 30]) | st.text(
        max_size=3
    )

    @settings(max_examples=settings().max_examples // 2)
    @given(st.randoms(use_true_random=True), scraps)
    def check(chance, scrap):
        document = spoiled(chance.choice(documents), chance)
        try_to_load(table, tomli_w.dumps(document).encode(), "spoiled.toml")
        text = chance.choice(sheets)
        at = chance.randrange(len(text))
        text = text[:at] + scrap + text[at + chance.choice([0, 1, 9]) :]
        try_to_load(table, text.encode(errors="surrogatepass"), "spoiled.csv")

    check()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("deep.toml", "a = " + "[" * 100_000),
        ("dots.toml", "a." * 500_000 + "a = 1"),
        ("digits.toml", 'name = "A"\nSTR = 0x' + "f" * 100_000),
        ("wide.csv", "name" + ",x" * 100_000),
        ("long.csv", "name\n" + "x" * 1_000_000),
        ("many.csv", "name\n" + "x\n" * 6000),
    ],
    ids=lambda value: value[:10],
)
def test_outsize_files_are_refused(name, content):
    with pytest.raises(Refused):
        load(Table("spheres"), content.encode(), name)


def test_a_plan_is_refused_once_the_campaign_has_moved_on():
    table, steps = Table("spheres"), []
    plan = preview(table.view(), b"name\nMara\nOdo", "a.csv", report=lambda *at: steps.append(at))
    assert steps == [(1, 2), (2, 2)]
    table.add("Odo")
    with pytest.raises(Refused, match="try again"):
        table.do(plan.action)


@given(st.text('=+-@;a1 "\n,', max_size=8))
def test_no_cell_is_a_formula_under_either_separator(text):
    lines = list(csv_lines([["first", text]]))
    (row,) = csv.reader(lines)
    assert unguarded(row[1]) == text
    for cell in row[1].replace("\n", ";").split(";"):
        assert not cell.strip(' "').startswith(tuple("=+-@")) or cell[1:].isdigit()


@pytest.mark.parametrize(
    ("title", "name"),
    [("../../Zoë O'Neil", "zoe-oneil"), ("CON", "con-export"), ("$<>", "export"), ("-rf", "rf")],
)
def test_default_file_names_are_safe(title, name):
    assert file_name(title, "toml") == Path(f"{name}.toml")


def test_an_export_that_fails_leaves_the_old_file(tmp_path):
    def chunks():
        yield "half"
        raise Refused("No.")

    write_export(tmp_path / "a.txt", ["whole"])
    with pytest.raises(Refused):
        write_export(tmp_path / "a.txt", chunks(), overwrite=True)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"whole"]
