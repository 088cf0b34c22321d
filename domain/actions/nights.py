"""Starting and ending a game night."""

from attrs import evolve, frozen

from domain.actions.calls import CloseCall
from domain.actions.draft import Draft
from domain.actions.growth import release_growth
from domain.campaign import Night
from domain.errors import Refused
from domain.text import NAME_LIMIT, clean_line


@frozen
class StartNight:
    title: str = ""

    def apply(self, draft: Draft) -> None:
        draft.require_gm("start a game night")
        if number := draft.campaign.night:
            raise Refused(f"Game night {number} is still going on; `night end` ends it.")
        number, title = len(draft.campaign.nights) + 1, clean_line(self.title, "title", NAME_LIMIT)
        _put(draft, number, Night(title, draft.next_number))
        draft.log("night", f"Game night {number} begins{f': {title}' if title else '.'}")


@frozen
class EndNight:
    """An open call closes and growth that waited on hidden rolls happens, as part of the night.

    The turn order stays, for a table may stop in the middle of a fight.
    """

    def apply(self, draft: Draft) -> None:
        draft.require_gm("end a game night")
        number = draft.campaign.night
        if not number:
            raise Refused("No game night is going on; `night start TITLE` begins one.")
        if draft.campaign.scene.call:
            CloseCall().apply(draft)
        release_growth(draft, draft.campaign.waiting)
        _put(draft, number, draft.campaign.nights[number]._replace(last=draft.next_number))
        draft.log("night", f"Game night {number} ends.")


def _put(draft: Draft, number: int, night: Night) -> None:
    draft.campaign = evolve(draft.campaign, nights={**draft.campaign.nights, number: night})
