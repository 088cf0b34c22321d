"""`condition` and `lift`."""

import re
from collections.abc import Mapping, Sequence

from domain.actions.batch import Batch
from domain.actions.conditions import SCENE, LiftCondition, SetCondition
from domain.character import Condition
from domain.checks import flat_amount, is_modifier
from domain.errors import Refused
from domain.names import Named, matches, resolve, same_name
from domain.text import name_key
from domain.view import View
from tui.commands.groups import leading_groups, read_skills, take_group
from tui.commands.values import Reply, Request, logged
from tui.render.lines import line, table
from tui.render.sheets import conditions_line


def condition(request: Request) -> Reply:
    session, view = request.session, request.session.view
    if not request.words:
        return _listed(view)
    holders, rest = _take_holders(view, request.words)
    found = re.fullmatch(
        r"(?is)(.*?\S) ?([-+−–]) ?([0-9]+)(?: (?:(?:on|to|for) )?(.+))?", " ".join(rest)
    )
    if not found:
        example = view.rules.penalty_example
        if word := next((each for each in rest[1:] if is_modifier(view.rules, each)), ""):
            raise Refused(
                f"A condition is a flat amount, such as {example}; give {word} with each roll."
            )
        raise request.misuse(
            f"Give the condition's name and its modifier, such as `Wounded {example}`."
        )
    name, sign, size, scope = found.groups("")
    # The scene's conditions are public, so they name only skills that the table knows of.
    sheets = [view.campaign.characters[id] for id in holders if id != SCENE] or view.campaign.party
    skills = read_skills(view, sheets, scope.split())
    actions = (SetCondition(id, name, flat_amount(sign + size), skills) for id in holders)
    return logged(session, session.do(Batch(tuple(actions))))


def lift(request: Request) -> Reply:
    view, text = request.session.view, request.text("a condition's name")
    held = _in_force(view)
    has_holder = request.words[0].lower() == "scene" or any(leading_groups(view, request.words))
    if has_holder and not matches(text, [*map(Named, _names(held))]):
        holders, rest = _take_holders(view, request.words)
        held, text = {id: held[id] for id in holders if id in held}, " ".join(rest)
    if not held:
        raise Refused("There is no such condition to lift; `condition` lists them.")
    if not text:
        raise request.misuse("Name the condition, or say `all`.")
    names = _names(held)
    lifted = names if text.lower() == "all" else [resolve(text, names, "condition")]
    actions = (
        LiftCondition(id, name) for id in held for name in held[id] if same_name(name, lifted)
    )
    return logged(request.session, request.session.do(Batch(tuple(actions))))


def _take_holders(view: View, words: Sequence[str]) -> tuple[list[int], Sequence[str]]:
    if words[0].lower() == "scene":
        return [SCENE], words[1:]
    group, rest = take_group(view, words)
    return [each.id for each in group], rest


def _in_force(view: View) -> dict[int, Mapping[str, Condition]]:
    held = {SCENE: view.campaign.scene.conditions} | {
        each.id: each.conditions for each in view.characters
    }
    return {id: conditions for id, conditions in held.items() if conditions}


def _names(held: Mapping[int, Mapping[str, Condition]]) -> list[str]:
    """Each name once, however it is spelled from one holder to the next."""
    return list({name_key(name): name for each in held.values() for name in each}.values())


def _listed(view: View) -> Reply:
    held = _in_force(view)
    names = {each.id: each.name for each in view.characters}
    rows = [[line(names.get(id, "Scene"), "bold"), conditions_line(held[id])] for id in held]
    records = (
        {"character": names.get(id), "name": name, **each._asdict()}
        for id in held
        for name, each in held[id].items()
    )
    nothing = line(
        f"No conditions. Try `condition NAME Wounded {view.rules.penalty_example}`.", "dim"
    )
    return Reply(table(rows) or [nothing], records)
