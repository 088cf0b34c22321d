"""The names that fit at each place in a command, as far as this seat knows them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import get_args

from domain.actions.characters import character_fields
from domain.actions.members import seat_fields
from domain.actions.settings import catalog_fields, catalog_kind, setting_fields
from domain.advancement.lab import lab_fields
from domain.advancement.registry import RULES
from domain.advancement.tables import TABLES
from domain.character import Character
from domain.checks import is_modifier
from domain.entry import Kind
from domain.errors import Refused
from domain.fields import Field
from domain.macros import macros_for
from domain.members import ROLES
from domain.search import outcome_choices
from domain.skills import known_skills, rollable_names
from domain.systems.registry import SYSTEMS
from domain.view import View
from storage.exchange.exporting import LOG_FORMS
from storage.library import known_campaigns
from tui.commands.dispatch import all_commands
from tui.commands.groups import leading_groups
from tui.commands.subjects import only_character, with_character
from tui.commands.table import COMMANDS, PROCEDURE
from tui.commands.values import Command, Flag
from tui.session import Session


def command_names(session: Session) -> Iterator[str]:
    yield from COMMANDS
    yield from all_commands(session)


def flag_values(session: Session, flag: Flag) -> Iterable[str]:
    match flag.name:
        case "--campaign":
            return (each.name for each in known_campaigns())
        case "--character":
            return _character_names(session.view)
        case "--skill":
            return _skill_names(session.view, session.view.characters)
        case "--outcome":
            return outcome_choices(session.view)
        case "--night":
            return map(str, session.view.campaign.nights)
    fixed: dict[str, Iterable[str]] = {
        "--system": SYSTEMS,
        "--advancement": RULES,
        "--kind": get_args(Kind),
        "--role": ROLES,
        "--table": TABLES,
        "--format": LOG_FORMS,
    }
    return fixed.get(flag.name, ())


def fields_after(session: Session, command: Command, words: Sequence[str]) -> Sequence[Field]:
    """What the command takes as KEY=VALUE after these words."""
    if "KEY=VALUE" not in command.usage:
        return ()
    view = session.view
    match command.name, [word for word in words if "=" not in word]:
        case "options", _:
            return setting_fields(view.campaign)
        case "lab", _:
            return lab_fields(view.rules, view.campaign.ruleset.options)
        case "members", [_, *_]:
            return seat_fields(view.campaign)
        case "catalog", [kind, _, *_]:
            return catalog_fields(view.rules, catalog_kind(view.rules, kind), "")
        case "add", [_, *_]:
            return character_fields(view.rules)
        case "set", [_, *_] as name:
            character = only_character(session, name)
            return character_fields(view.rules, character) if view.has_sheet(character) else ()
    return ()


def names_after(session: Session, command: Command, words: Sequence[str]) -> Iterator[str]:
    """The names that could start after these words."""
    if not words:
        yield from _first_names(session, command)
    match command.name, [word.lower() for word in words]:
        case "roll" | "odds", lowered:
            side = words[len(words) - lowered[::-1].index("vs") :] if "vs" in lowered else words
            yield from _rolls_after(session, side)
        case "turns", ["add", *_]:
            yield from _rolls_after(session, words[1:])
        case "call" | "turns", [first, *_] if first != "drop":
            yield from _rolls_after(session, words)
        case ("turns", ["drop"]) | ("export", ["character" | "sheet"]):
            yield from (*_character_names(session.view), "party")
        case "stats", ["characters" | "growth"]:
            yield from _character_names(session.view)
        case "export", ["catalog"]:
            yield from (each.plural for each in session.view.rules.catalog_kinds)
        case "catalog", [kind]:
            yield from session.view.rules.catalog[catalog_kind(session.view.rules, kind).id]
        case "track", _:
            yield from (name for each in _named(session, words) for name in each.trackers)
        case "lift", ["scene"]:
            yield from (*session.view.campaign.scene.conditions, "all")
        case "lift", [_, *_] if named := _named(session, words):
            yield from (*(name for each in named for name in each.conditions), "all")
        case "lab", _:
            yield from RULES
        case _ if _takes_any_skill(session, command, words):
            yield from _skill_names(session.view, session.view.characters)
        case name, _ if "SKILL" in command.usage and (
            command.handler == PROCEDURE or name in ("set", "offers")
        ):
            yield from _skill_names(session.view, _named(session, words))


def _first_names(session: Session, command: Command) -> Iterator[str]:
    """What can stand right after the command's name."""
    if command.name not in ("track", "host"):  # theirs come later, or are flags
        yield from re.findall(r"\b[a-z]+\b", command.usage.replace("NAME|party |", ""))
    match command.name:
        case "help":
            yield from command_names(session)
        case "use":
            yield from (each.name for each in known_campaigns())
        case "demo":
            yield from SYSTEMS
        case "members" | "invite" | "revoke":
            yield from session.view.campaign.members
        case "catalog":
            yield from (each.plural for each in session.view.rules.catalog_kinds)
        case "recover":
            everyone = session.view.campaign.characters.values()
            yield from (each.name for each in everyone if each.deleted)
        case "lift":
            yield from session.view.campaign.scene.conditions
            yield from (name for each in session.view.characters for name in each.conditions)
    starts_with_name = re.match(r"\[*(NAME|WHO)\b(?!\|PATH)", command.usage)
    if starts_with_name and command.name not in ("add", "recover"):
        yield from _character_names(session.view)
    if "WHO" in command.usage or command.name in ("roll", "odds"):
        yield "party"
    if command.name in ("call", "turns"):
        yield from _rolls_after(session, ["party"])


def _takes_any_skill(session: Session, command: Command, words: Sequence[str]) -> bool:
    last = "".join(words[-1:])
    if command.name == "condition":
        return last.endswith(",") or is_modifier(session.view.rules, last)
    if command.name == "grid":
        return not last or last.endswith(",")
    return command.name == "macro" and last == "="


def _rolls_after(session: Session, words: Sequence[str]) -> Iterator[str]:
    view = session.view
    if not words or words[-1].endswith(",") or words[-1] == "and":
        yield from _character_names(view)
    named = _named(session, words)
    for character in named:
        yield from macros_for(view.campaign, character)
    yield from () if words else view.campaign.macros
    yield from _skill_names(view, named)


def _character_names(view: View) -> list[str]:
    return [each.name for each in sorted(view.characters, key=lambda each: not each.active)]


def _skill_names(view: View, who: Sequence[Character]) -> list[str]:
    """Those on their sheets first, and then the catalog's."""
    who = list(filter(view.has_sheet, who))
    if len(who) == 1:
        return [each.name for each in rollable_names(view.rules, who[0])]
    known = known_skills(view.rules, who) if who else []
    return [each.name for each in sorted(known, key=lambda each: not each.near)]


def _named(session: Session, words: Sequence[str]) -> list[Character]:
    """Those whom the words name, with no word left over."""

    def nothing_more(character: Character, rest: Sequence[str]) -> Character:
        if rest:
            raise Refused("")
        return character

    with suppress(Refused):
        return [with_character(session, words, nothing_more)]
    with suppress(Refused):
        return next((group for group, rest in leading_groups(session.view, words) if not rest), [])
    return []
