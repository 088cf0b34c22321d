"""Writing out a macro among the words of a roll."""

from collections.abc import Sequence

from domain.macros import expanded
from domain.names import matches
from domain.view import character_names
from tui.commands.subjects import NAME_WORDS
from tui.session import Session


def without_macro(session: Session, words: Sequence[str]) -> Sequence[str]:
    """`[NAME] MACRO [MODIFIERS]` as the roll that it stands for; other words as they are."""
    view, default = session.view, session.default_character()
    if not (view.campaign.macros or any(each.macros for each in view.characters)):
        return words
    if written := expanded(view.campaign, default, words):
        is_own = default and written != expanded(view.campaign, None, words)
        return [default.name, *written] if default and is_own else written
    by_name = {each.name: each for each in view.characters}
    names = [character_names(each) for each in by_name.values()]
    for length in range(min(len(words) - 1, NAME_WORDS), 0, -1):
        for found in matches(" ".join(words[:length]), names):
            if written := expanded(view.campaign, by_name[found.name], words[length:]):
                return [*words[:length], *written]
    return words
