import pytest
from attrs import evolve

from domain.actions.rolls import RollDice
from domain.actions.undo import Reveal, Undo
from domain.campaign import Night
from domain.errors import Refused
from domain.log import PAGE_SIZE, Log
from domain.members import Member
from domain.statistics.gathering import Statistics, gather
from domain.view import View
from tests.table import Table


def change(table, **changes):
    table.state = table.state._replace(campaign=evolve(table.campaign, **changes))


@pytest.fixture
def table():
    table = Table("spheres", "pips", pips_needed=2)
    for name in ("Mara", "Odo"):
        table.add(name)
        table.develop("learn", name, "Sword", ml=50)
    change(table, members={"ann": Member("player", (table["Mara"].id,))})
    return table


def checks(tallies):
    return {key: tally.checks for key, tally in tallies.items()}


def test_outcomes_by_character_skill_and_night(table):
    mara, odo = table["Mara"].id, table["Odo"].id
    table.roll("Mara", "Sword", faces="15")
    first = table.view().last + 1
    change(table, nights={1: Night("The ford", first)})
    table.roll("Odo", "Sword", faces="72")
    last = table.roll("Odo", "Awareness", faces="100").number
    change(table, nights={1: Night("The ford", first, last)})
    table.roll("Odo", "Sword", faces="73")

    statistics = gather(table.view())
    assert statistics.overall().outcomes == {
        "critical success": 1,
        "marginal failure": 2,
        "critical failure": 1,
    }
    assert list(checks(statistics.by_character()).items()) == [(odo, 3), (mara, 1)]
    assert checks(statistics.by_skill()) == {"Sword": 3, "Awareness": 1}
    assert checks(statistics.by_night()) == {0: 2, 1: 2}
    assert statistics.names == {mara: "Mara", odo: "Odo"}
    assert statistics.by_skill()["Sword"].luck() == (3, 1, 1.5, 0.5)
    assert checks(gather(table.view(), night=1).by_character()) == {odo: 2}
    assert checks(gather(table.view(), odo, night=0).by_skill()) == {"Sword": 1}
    with pytest.raises(Refused, match="no game night 2"):
        gather(table.view(), night=2)


def test_undone_rolls_count_only_once_redone(table):
    table.roll("Mara", "Sword", faces="15")
    (undo,) = table.do(Undo())
    nothing = gather(table.view())
    assert (nothing.overall().checks, nothing.dice(), nothing.growth()) == (0, [], {})
    table.do(Undo(undo.number))
    assert gather(table.view()).overall().successes == 1


def test_growth_follows_gains_and_training(table):
    rolls = [table.roll("Mara", "Sword", faces="1") for _ in range(3)]
    table.develop("set", "Mara", "Sword", ml=60)
    trained = table.roll("Mara", "Sword", faces="99")
    table.roll("Mara", "Sword", faces="1", audience="secret")
    released = table.do(Reveal())[-1]
    line = gather(table.view()).growth()[table["Mara"].id, "Sword"]
    assert [(each.number, each.value) for each in line.milestones] == [
        (rolls[0].number, 50),
        (rolls[1].number, 51),
        (trained.number, 60),
        (released.number, 61),
    ]


def test_growth_ends_at_what_the_sheet_says_though_no_roll_has_shown_it(table):
    table.roll("Mara", "Sword", faces="99")
    table.roll("Mara", "DEX", "x5", faces="99")
    table.develop("set", "Mara", "Sword", ml=64)
    ((key, course),) = gather(table.view()).growth().items()
    assert (key, course.now, course.gain) == ((table["Mara"].id, "Sword"), 64, 14)


def test_a_skill_keeps_its_history_once_it_is_off_the_sheet(table):
    table.roll("Mara", "Sword", faces="99")
    table.develop("forget", "Mara", "Sword")
    (course,) = gather(table.view()).growth().values()
    assert (course.now, [each.value for each in course.milestones]) == (None, [50])


def test_dice_are_kept_apart_by_kind_and_by_who_threw_them(table):
    for faces in ("3 3 20", "3 5 1"):
        table.do(RollDice("2d6+d20", faces=faces))
    generated = table.do(RollDice("d6"))[0].roll.total
    counts = {(each.die.name, each.typed): each.counts for each in gather(table.view()).dice()}
    assert counts == {
        ("d6", True): {3: 3, 5: 1},
        ("d20", True): {20: 1, 1: 1},
        ("d6", False): {generated: 1},
    }


def test_a_player_learns_nothing_hidden(table):
    table.add("Guard", npc="yes")
    table.add("Spy", npc="yes")
    table.roll("Guard", "Awareness", faces="5")
    table.roll("Spy", "Awareness", faces="6", audience="secret")
    table.roll("Mara", "Sword", member="ann", audience="blind")

    seen = gather(table.view("ann"))
    assert list(seen.names.values()) == ["Guard"]
    assert seen.overall().outcomes == {"critical success": 1}
    assert (seen.overall().luck(), seen.growth()) == (None, {})
    assert [each.counts for each in seen.dice()] == [{5: 1}]
    assert gather(table.view()).overall().luck().checks == 3


def test_a_long_log_is_read_a_page_at_a_time(table):
    roll = table.roll("Mara", "Sword", faces="99")

    def page(number):
        return [evolve(roll, number=(number - 1) * PAGE_SIZE + 1 + n) for n in range(PAGE_SIZE)]

    log = Log(page, 4, (), table.state.log.marks)
    statistics = Statistics(View(table.campaign, log, table.campaign.seat("")))
    progress = [(done, statistics.overall().checks) for done in statistics.read()]
    assert progress == [(pages / 4, pages * PAGE_SIZE) for pages in (1, 2, 3, 4)]
    assert [len(line.milestones) for line in statistics.growth().values()] == [1]
