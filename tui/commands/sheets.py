"""Commands that change a sheet through the system's procedures."""

from collections.abc import Iterator, Mapping, Sequence

from domain.actions.batch import Batch
from domain.actions.characters import EditCharacter
from domain.actions.draft import Action
from domain.actions.sheets import Develop, procedure_for, skill_for
from domain.character import Character
from domain.errors import Refused
from domain.fields import Field
from domain.skills import held_skills, split_subject
from domain.systems.values import Offer
from domain.text import excerpt, name_key
from domain.view import View
from tui.commands.subjects import require_sheet, with_character
from tui.commands.values import Reply, Request, logged
from tui.commands.words import quoted, take_pairs
from tui.render.lines import Line, joined, line, table


def develop(request: Request) -> Reply:
    session, (words, values) = request.session, take_pairs(request.words)
    verb, faces = request.command.name, request.flags.get("dice")
    procedure_for(session.view.rules, verb)
    action = with_character(
        session, words, lambda who, rest: _develop(session.view, verb, who, rest, values, faces)
    )
    return logged(session, session.do(action))


def _develop(
    view: View,
    verb: str,
    character: Character,
    words: Sequence[str],
    values: Mapping[str, str],
    faces: str | None = None,
) -> Develop:
    """The longest run of words that names a skill is the skill; any left fill the first field."""
    require_sheet(view, character)
    procedure = procedure_for(view.rules, verb)
    if procedure.takes == "none":
        lengths = [0]
    else:
        lengths = [*range(len(words), 0, -1)] if 0 < len(words) < 20 else [len(words)]
    refusal = None
    for length in lengths:
        try:
            skill = skill_for(view.rules, procedure, character, " ".join(words[:length]), values)
        except Refused as error:
            refusal = refusal or error
            continue
        if rest := " ".join(words[length:]):
            first = next(iter(procedure.form(character, skill)), None)
            if (
                first is None
                or first.key in values
                or (first.kind == "number" and refusal and rest[0].isalpha())
            ):
                raise refusal or Refused(f'"{excerpt(rest)}" is one value too many.')
            if _needs_key(verb, first, skill, words[:length]):
                raise Refused(
                    f'"{excerpt(rest)}" is unclear after {skill}.'
                    " Write the skill in full, and each value as KEY=VALUE."
                )
            values = {first.key: rest, **values}
        return Develop(verb, character.id, skill, values, faces)
    raise refusal or Refused("Name a skill.")


def _needs_key(verb: str, field: Field, skill: str, typed: Sequence[str]) -> bool:
    """Whether bare words after a skill could well mean something other than this field."""
    if field.gm_only or (verb == "set" and field.default):
        return True
    # After `area`, the word `knowlege` is no subject.
    given, whole = name_key(" ".join(typed)).split(), name_key(split_subject(skill)[0]).split()
    return field.kind == "text" and 0 < len(given) < len(whole) and whole[0].startswith(given[0])


def set_values(request: Request) -> Reply:
    session, (words, values) = request.session, take_pairs(request.words)
    if not values:
        raise request.misuse("Give at least one KEY=VALUE.")

    def read_rest(character: Character, rest: Sequence[str]) -> Action:
        if rest:
            return _develop(session.view, "set", character, rest, values)
        return EditCharacter(character.id, values)

    return logged(session, session.do(with_character(session, words, read_rest)))


def award(request: Request) -> Reply:
    session, (words, values) = request.session, take_pairs(request.words)
    if [word.lower() for word in words[:1]] != ["party"]:
        return develop(request)
    view = session.view
    if not view.campaign.party:
        raise Refused("The party has no characters yet.")
    awards = (_develop(view, "award", each, words[1:], values) for each in view.campaign.party)
    return logged(session, session.do(Batch(tuple(awards))))


def offers(request: Request) -> Reply:
    view = request.session.view
    rules = view.rules

    def read_rest(character: Character, rest: Sequence[str]) -> tuple[Character, list[Offer]]:
        require_sheet(view, character)
        if rest:
            any_skill = procedure_for(rules, "train")._replace(takes="any")
            skill = skill_for(rules, any_skill, character, " ".join(rest), {})
            return character, list(rules.offers(character, skill))
        each_skill = (rules.offers(character, row.name) for row in held_skills(rules, character))
        return character, [each[0] for each in each_skill if each]

    character, found = with_character(request.session, request.words, read_rest)
    record = {
        "name": character.name,
        "unspent": rules.unspent(character),
        "offers": [each._asdict() for each in found],
    }
    return Reply(_offer_lines(view, character, found), [record])


def _offer_lines(view: View, character: Character, found: Sequence[Offer]) -> Iterator[Line]:
    rules = view.rules
    yield [(character.name, "title"), (f" · {rules.unspent(character) or 'nothing to spend'}", "")]
    yield from _offer_table(found)
    for plan in rules.plans(character):
        yield line(f"Plan: {plan.label}", "title")
        yield from ([("  ", ""), *each] for each in _offer_table(plan.offers))
    for advice in rules.advice(character):
        yield line(advice, "dim")


def _offer_table(found: Sequence[Offer]) -> list[Line]:
    return table(
        [
            [
                line(each.skill),
                line(each.label, "bold" if each.allowed else "dim"),
                line(each.cost, "accent"),
                line(" ".join(f"{key}={quoted(text)}" for key, text in each.values.items()), "dim"),
                joined([line("; ".join(each.effects)), line(each.warning, "mixed")]),
            ]
            for each in found
        ]
    )
