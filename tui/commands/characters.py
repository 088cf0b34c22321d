"""Commands that make and remove characters."""

from itertools import pairwise

from domain.actions.characters import AddCharacter, CopyCharacter, DeleteCharacter, RecoverCharacter
from domain.errors import Refused
from domain.names import same_name
from domain.text import excerpt
from tui.commands.values import Reply, Request, logged, whole_number
from tui.commands.words import take_pairs


def add(request: Request) -> Reply:
    words, values = take_pairs(request.words)
    if not words:
        raise request.misuse("Give the character's name.")
    keys = {stat.key for stat in request.session.view.rules.stats()}
    for key, value in pairwise(words[1:]):
        if key.upper() in keys and value.lstrip("+-").isdigit():
            raise request.misuse(f"Write {key}={excerpt(value)}, or put the name in quotes.")
    if "npc" in request.flags:
        if values.get("npc", "yes") != "yes":
            raise request.misuse("Give --npc or npc=, not both.")
        values["npc"] = "yes"
    action = AddCharacter(" ".join(words), values, rolled="roll" in request.flags)
    return logged(request.session, request.session.do(action))


def copy(request: Request) -> Reply:
    view, name, count = request.session.view, request.text("a character's name"), 1
    stem, _, last = name.rpartition(" ")
    # `copy Guard 2` copies Guard 2 if there is one; `x2` is always a count.
    is_name = same_name(name, (each.name for each in view.characters))
    if stem and last.removeprefix("x").isdigit() and not is_name:
        name, count = stem, whole_number(last.removeprefix("x"), "The number of copies")
    action = CopyCharacter(view.character_named(name).id, request.flags.get("as", ""), count)
    return logged(request.session, request.session.do(action))


def delete(request: Request) -> Reply:
    character = request.session.view.character_named(request.text("a character's name"))
    return logged(request.session, request.session.do(DeleteCharacter(character.id)))


def recover(request: Request) -> Reply:
    view = request.session.view
    deleted = [each for each in view.campaign.characters.values() if each.deleted]
    if not deleted:
        raise Refused("There is no deleted character to recover.")
    character = view.character_named(request.text("a deleted character's name"), deleted)
    return logged(request.session, request.session.do(RecoverCharacter(character.id)))
