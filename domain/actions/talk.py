"""Words in the log: table talk and notes."""

from attrs import frozen

from domain.actions.draft import Draft
from domain.errors import Refused
from domain.text import clean_line


@frozen
class Say:
    text: str

    def apply(self, draft: Draft) -> None:
        draft.log("talk", _some_text(self.text))


@frozen
class Note:
    """A part of the campaign's story."""

    text: str
    for_gm: bool = False

    def apply(self, draft: Draft) -> None:
        draft.require_player("add notes")
        if self.for_gm:
            draft.require_gm("add GM notes")
        draft.log("note", _some_text(self.text), audience="gm" if self.for_gm else "public")


def _some_text(text: str) -> str:
    if line := clean_line(text):
        return line
    raise Refused("Give some text.")
