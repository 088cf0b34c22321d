"""An import, as one action. It was worked out beforehand, so it holds up no one for long."""

from typing import NamedTuple

from attrs import evolve, frozen

from domain.actions.characters import admit
from domain.actions.draft import Draft
from domain.actions.settings import CatalogEdit, EditCatalog
from domain.campaign import Ruleset
from domain.character import Character
from domain.errors import Refused
from domain.text import name_key

_OVERTAKEN = "The campaign changed while the file was being read. Nothing was imported; try again."


class Arrival(NamedTuple):
    character: Character
    #: The character of the same name, whose place in the campaign it takes.
    replaces: Character | None
    #: What it has, or what differs.
    detail: str


@frozen
class Import:
    """Refused if what it was planned against has changed, so that it does what was previewed."""

    ruleset: Ruleset
    edits: tuple[CatalogEdit, ...]
    arrivals: tuple[Arrival, ...]

    def apply(self, draft: Draft) -> None:
        draft.require_gm("import")
        everyone = draft.campaign.characters.values()
        living = {name_key(each.name): each for each in everyone if not each.deleted}
        if draft.campaign.ruleset != self.ruleset or any(
            living.get(name_key(each.character.name)) != each.replaces for each in self.arrivals
        ):
            raise Refused(_OVERTAKEN)
        if self.edits:
            EditCatalog(self.edits).apply(draft)
        for character, replaced, detail in self.arrivals:
            if replaced is None:
                character = evolve(character, id=draft.next_number)
                admit(draft, character)
                draft.log("sheet", f"is imported: {detail}.", character=character)
            else:
                draft.put(character)
                # An NPC's old values were never the players' to see.
                text, was_npc = f"is replaced by an import: {detail}.", replaced.npc
                draft.log("sheet", text, character=character, audience="gm" if was_npc else None)
