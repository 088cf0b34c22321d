"""The turn order and the GM's call as lines. Each is empty when there is nothing going on."""

from collections import Counter
from collections.abc import Sequence

from domain.calls import Answer, answers, awaited, awaited_from, called_for
from domain.character import Character
from domain.entry import Roll
from domain.text import NAME_LIMIT, listed
from domain.turns import acting, in_order
from domain.view import View
from tui.render.entries import outcome_line
from tui.render.lines import Line, joined, line, line_width, shortened, table

#: The widths that names are cut to, in turn, until they all fit on a line.
_NAME_WIDTHS = (2 * NAME_LIMIT, 16, 12, 9)
_ACTING_WIDTH = 24
_SHORTEST_NOTE = 12


def order_line(view: View, width: int | None = None) -> Line:
    """`Round 2 · ▸ Mara · Odo · Guard`, from whose turn it is, so that a cut loses the least."""
    scene, present = view.campaign.scene, acting(view.campaign)
    if not scene.order:
        return []
    names = [_name(each, present) for each in view.turns_to_come if each is not present]
    whose = present.name if present else "GM"
    whose = whose if width is None else shortened(whose, _ACTING_WIDTH)
    head = joined([line(f"Round {scene.round}", "title"), line(f"▸ {whose}", "bold accent")], " · ")
    return joined([head, *names], " · ") if width is None else _within(width, head, names, " · ")


def _within(width: int, head: Line, names: Sequence[Line], separator: str) -> Line:
    """Each of `names` starts with a name. They are cut while they differ; then the last ones go."""
    names = shown = names[:width]
    for most in _NAME_WIDTHS:
        cut = [[(shortened(name, most), style), *rest] for (name, style), *rest in names]
        if len({each[0][0] for each in cut}) < len(cut):
            break
        shown = cut
        if line_width(whole := joined([head, *shown], separator)) <= width:
            return whole
    more = line(f"{separator}…", "dim")
    for name in shown:
        longer = joined([head, name], separator)
        if line_width(longer) + line_width(more) > width:
            return [*head, *more]
        head = longer
    return head


def order_lines(view: View) -> list[Line]:
    """The whole order from the top, with the rolls behind it."""
    scene, present = view.campaign.scene, acting(view.campaign)
    if not scene.order:
        return []
    rows = [
        [[("" if each is present else "  ", ""), *_name(each, present)], line(turn.score, "dim")]
        for each, turn in in_order(view.campaign)
    ]
    then = "".join(f", then {each.name}'s" for each in view.turns_to_come[:1])
    whose = f"{present.name}'s turn" if present else f"the GM's turn{then}"
    return [[(f"Round {scene.round}", "title"), (f" · {whose}", "")], *table(rows)]


def _name(character: Character, present: Character | None) -> Line:
    if character is present:
        return line(f"▸ {character.name}", "bold accent")
    return line(character.name, "secret" if character.is_hidden else "")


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


def call_strip(view: View, width: int) -> Line:
    """`Roll Awareness −10  Mara ✓  Odo …`, and the call's note where there is room for it."""
    call = view.campaign.scene.call
    if call is None:
        return []
    is_prompt = awaited_from(view) and not view.seat.is_gm
    title = line(f" Roll {called_for(call)} ", "badge" if is_prompt else "title")
    head = joined([title, line(call.audience.replace("public", ""), "secret")])
    gathered = answers(view, call)
    names = _first_names([each.character.name for each in gathered])
    results = [
        [(name, ""), (" ", ""), *_sign(view, each)]
        for name, each in zip(names, gathered, strict=True)
    ]
    spans = _within(width, head, results, "  ")
    has_room = line_width(spans) + 2 + min(len(call.note), _SHORTEST_NOTE) <= width
    return joined([spans, line(call.note if has_room else "", "italic")])


def _first_names(names: Sequence[str]) -> list[str]:
    """A name stays whole where another starts with the same word."""
    firsts = [name.split()[0] for name in names]
    uses = Counter(firsts)
    return [first if uses[first] == 1 else name for first, name in zip(firsts, names, strict=True)]


def _sign(view: View, answer: Answer) -> Line:
    if answer.entry is None:
        return line("?", "secret") if answer.answered else line("…", "dim")
    outcome = view.rules.outcome((answer.entry.roll or Roll()).outcome)
    return line(outcome.sign, outcome.tone)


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
