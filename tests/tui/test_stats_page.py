import asyncio

import pytest
from attrs import evolve

from domain.log import PAGE_SIZE
from domain.view import View
from storage.pages import page_path, read_page
from tests.plots import visiting
from tests.shell import Shell


@pytest.fixture
def shell():
    shell = Shell()
    shell(
        "add Mara",
        'add "[/b]Odo"',
        "learn Mara Sword ml=50",
        "night start The Ford",
        "roll mara sword --dice 15",
        "night end",
        "set Mara Sword ml=60",
        "roll mara sword --dice 99",
        'roll "[/b]Odo" awareness --dice 100',
    )
    shell.seat("ann", "player", "Mara")
    return shell


def lengthen(shell, pages):
    """Add so many pages of one failed roll."""
    shell("roll mara sword --dice 99")
    with shell.store.transaction() as transaction:
        log = transaction.state.log
        numbers = range(log.last + 1, log.last + pages * PAGE_SIZE)
        copies = [evolve(log.entry(log.last), number=each) for each in numbers]
        transaction.state = transaction.state._replace(log=log.extended(copies))


async def test_an_empty_page_says_what_to_do():
    async with visiting(Shell(), "4") as visit:
        for _ in range(5):
            assert "yet. Roll" in visit.text
            await visit.press("right")


@pytest.mark.parametrize("size", [(80, 24), (140, 40), (40, 12)])
async def test_every_topic_has_a_plot(shell, size):
    async with visiting(shell, "4", size=size) as visit:
        for topic in ("characters", "skills", "nights", "growth", "dice"):
            assert visit.app.table.page.topic == topic
            assert size == (40, 12) or "└" in visit.text
            await visit.press("down", "right")


async def test_topics_and_filters_by_mouse(shell):
    async with visiting(shell, "4") as visit:
        assert "Mara 2 50% −0.1" in visit.text and "[/b]Odo 1 0%" in visit.text
        await visit.click_on("Growth")
        assert "Mara · Sword 60 +10" in visit.text
        await visit.click_on("Dice")
        assert "d100 typed 3 ? too few" in visit.text
        await visit.click_on("every night")
        await visit.press("down", "enter")
        assert "d100 typed 1 ? too few" in visit.text
        await visit.press("c", "o", "d", "enter")
        assert "Nothing to count. Press esc" in visit.text
        await visit.press("escape")
        assert "d100 typed 3" in visit.text


async def test_enter_looks_into_a_character(shell):
    async with visiting(shell, "4") as visit:
        await visit.press("down", "enter")
        assert "Mara · every night" in visit.text
        assert "Sword 2 50%" in visit.text and "Awareness 1" not in visit.text


async def test_undo_redo_and_a_new_name(shell):
    async with visiting(shell, "4") as visit:
        await visit.elsewhere("roll mara sword --dice 1")
        assert "All checks 4" in visit.text
        await visit.press("1")
        await visit.elsewhere("undo", "set Mara name=Mira")
        await visit.press("4")
        assert "All checks 3" in visit.text and "Mira 2 50%" in visit.text
        await visit.elsewhere(f"undo {shell.session().view.last - 1}")
        assert "All checks 4" in visit.text


async def test_a_player_follows_reveals_and_undos_that_they_cannot_see(shell):
    async with visiting(shell, "4", "ann") as visit:
        await visit.press("4")
        for member, command, checks in [
            ("", "roll mara sword --blind", 3),
            ("", "reveal", 4),
            ("", "undo", 3),
            ("ann", "roll mara sword --secret", 4),
            ("", "undo", 3),
        ]:
            await visit.elsewhere(command, member=member)
            assert f"All checks {checks}" in visit.text, command


async def test_the_players_view_drops_secrets_and_a_filter_that_names_one(shell):
    shell("add Spy --npc", "roll spy awareness --secret")
    async with visiting(shell, "4") as visit:
        await visit.press("c", "s", "p", "y", "enter")
        assert "Spy · every night" in visit.text
        await visit.press("v")
        assert "Spy" not in visit.text and "All checks 3" in visit.text
        await visit.press("v")
        assert "All checks 4" in visit.text


async def test_a_long_log_is_read_in_slices_and_only_once(shell, monkeypatch):
    lengthen(shell, 16)
    async with visiting(shell, "4") as visit:
        page = visit.app.table.page
        page.narrow(page.wanted)
        assert "Reading the log…" in visit.text and "6%" in visit.text
        await asyncio.sleep(0)
        await visit.elsewhere("roll mara sword")
        assert "All checks 4,004" in visit.text

        starts, chunks = [], View.chunks

        def watched(view, first=1, last=None, *, backward=False):
            starts.extend([] if backward else [first])
            return chunks(view, first, last, backward=backward)

        monkeypatch.setattr(View, "chunks", watched)
        await visit.elsewhere("roll mara sword", "say well done")
        assert "All checks 4,005" in visit.text
        assert min(starts) > 4000


async def test_a_damaged_page_is_reported(shell):
    lengthen(shell, 4)
    page_path(shell.store.folder, 2).write_bytes(b"{}")
    read_page.cache_clear()
    async with visiting(shell, "4", size=(140, 40)) as visit:
        assert "000002.json" in "".join(each.message for each in visit.app._notifications)
        assert "All checks" not in visit.text
