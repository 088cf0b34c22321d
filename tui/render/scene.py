"""The turn order and the GM's call as lines. Each is empty when there is nothing going on."""

from domain.calls import Answer, answers, awaited, awaited_from, called_for
from domain.character import Character
from domain.entry import Roll
from domain.text import listed
from domain.turns import acting, in_order
from domain.view import View
from tui.render.entries import outcome_line
from tui.render.lines import Line, joined, line, table


def order_line(view: View) -> Line:
    """`Round 2 · ▸ Mara · Odo · Guard`, from whose turn it is, so that a cut loses the least."""
    scene = view.campaign.scene
    if not scene.order:
        return []
    order, present = [each for each, _ in in_order(view.campaign)], acting(view.campaign)
    start = next((at for at, each in enumerate(order) if each is present), 0)
    names = [_name(each, present) for each in (*order[start:], *order[:start])]
    gm = [] if present else line("▸ GM", "bold accent")
    return joined([line(f"Round {scene.round}", "title"), gm, *names], " · ")


def order_lines(view: View) -> list[Line]:
    """The whole order from the top, with the rolls behind it."""
    scene, present = view.campaign.scene, acting(view.campaign)
    if not scene.order:
        return []
    rows = [
        [[("" if each is present else "  ", ""), *_name(each, present)], line(turn.score, "dim")]
        for each, turn in in_order(view.campaign)
    ]
    whose = f"{present.name}'s turn" if present else "the GM's turn"
    return [[(f"Round {scene.round}", "title"), (f" · {whose}", "")], *table(rows)]


def _name(character: Character, present: Character | None) -> Line:
    if character is present:
        return line(f"▸ {character.name}", "bold accent")
    return line(character.name, "secret" if character.npc and not character.shown else "")


def call_line(view: View) -> Line:
    """`Awareness −10 · blind · waiting for Odo`."""
    call = view.campaign.scene.call
    if call is None:
        return []
    waiting = listed((each.name for each in awaited(view.campaign)), "and", most=4)
    is_prompt = awaited_from(view) and not view.seat.is_gm
    parts = [
        line(called_for(call), "title"),
        line("" if call.audience == "public" else call.audience, "secret"),
        line(call.note, "italic"),
        line(
            f"waiting for {waiting}" if waiting else "all have rolled",
            "accent" if is_prompt else "dim",
        ),
    ]
    return joined(parts, " · ")


def call_lines(view: View) -> list[Line]:
    """The call, and under it each answer as far as this seat may see it."""
    call = view.campaign.scene.call
    if call is None:
        return []
    gathered = answers(view, call)
    rows = [[line(f"  {each.character.name}", "bold"), *_cells(view, each)] for each in gathered]
    return [call_line(view), *table(rows)]


def _cells(view: View, answer: Answer) -> list[Line]:
    if answer.entry is None:
        return [line("rolled", "secret") if answer.answered else line("waiting", "dim")]
    roll = answer.entry.roll or Roll()
    return [
        line(roll.working),
        outcome_line(view.rules, roll.outcome),
        line("typed" * roll.typed, "dim"),
    ]
