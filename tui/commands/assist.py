"""Help while a command is being typed: what it would do, and how it might go on."""

from collections.abc import Iterable, Sequence

from domain.character import Character
from domain.errors import Refused
from domain.names import Named
from domain.skills import rollable_names
from domain.text import fold
from tui.commands.dispatch import all_commands, carry_out, parse_line
from tui.commands.subjects import with_character
from tui.commands.table import COMMANDS
from tui.render.lines import Line, line
from tui.session import Session

#: No name is looked for further back than this many words.
_NAME_WORDS = 6


def preview(session: Session, text: str) -> Line:
    """A roll's target and odds, another command's usage, or why it would be refused."""
    if text.split()[-1:] == ["--dice"]:
        return line("Type the faces that came up, such as 37 or 6,7, and press Enter.", "dim")
    try:
        request = parse_line(session, text, bare_rolls=True)
        command = request.command
        if command.name in ("roll", "odds") and request.words:
            return next(iter(carry_out(request._replace(command=COMMANDS["odds"])).lines))
    except Refused as refusal:
        return line(str(refusal), "dim")
    return [(f"{command.name} {command.usage}", "bold"), (f"  {command.summary}", "dim")]


def completions(session: Session, text: str, *, bare_rolls: bool = True) -> list[str]:
    """Whole lines that carry `text` on to the end of a name, likeliest first."""
    words = text.lstrip().split(" ")
    found: dict[str, None] = {}
    for start in range(max(len(words) - _NAME_WORDS, 0), len(words)):
        typed = " ".join(words[start:])
        stem = text[: len(text) - len(typed)]
        before = [word for word in words[:start] if word]
        names = _names_after(session, before, typed) if before or bare_rolls else ()
        for name in names if before else (*names, *all_commands(session)):
            if fold(name).startswith(fold(typed)) and len(name) > len(typed):
                rest = name[len(typed) :]
                found[stem + typed + (rest.lower() if typed.islower() else rest)] = None
    return list(found)


def _names_after(session: Session, before: Sequence[str], typed: str) -> Iterable[str]:
    commands = all_commands(session)
    command = commands.get(before[0].lower()) if before else None
    if command and command.prose:
        return ()
    if typed.startswith("-"):
        return (flag.name for flag in (command or COMMANDS["roll"]).flags if typed[:2] == "--")
    if command and command.name == "help":
        return commands
    view = session.view
    words = list(before[1:] if command else before)
    if "vs" in words:
        words = words[len(words) - words[::-1].index("vs") :]
    names = []
    if not words:
        names += [each.name for each in sorted(view.characters, key=lambda each: not each.active)]
    if character := _named(session, words):
        skills: list[Named] = rollable_names(view.rules, character)
        names += [*character.macros, *(each.name for each in skills)]
    return names


def _named(session: Session, words: Sequence[str]) -> Character | None:
    """The character that the words name, with no word left over."""

    def nothing_more(character: Character, rest: Sequence[str]) -> Character:
        if rest or not session.view.has_sheet(character):
            raise Refused("")
        return character

    if [word.lower() for word in words] == ["party"]:
        return next(iter(session.view.campaign.party), None)
    try:
        return with_character(session, words, nothing_more)
    except Refused:
        return None
