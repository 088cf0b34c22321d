"""Forms that end in a command, so that the app and the shell read names and numbers alike."""

from collections.abc import Callable, Sequence

from domain.fields import Field, Values
from domain.skills import known_skills
from tui.commands.dispatch import carry_out, parse
from tui.commands.values import Reply
from tui.commands.words import audience_words
from tui.desk import Desk
from tui.flows.dialogs import would_log
from tui.render.lines import plain
from tui.screens.form import Form, Typed
from tui.screens.sheet import SheetPage

AUDIENCE = Field("audience", "Seen as", "choice", "public", choices=("public", "secret", "blind"))
FACES = Field("dice", "Real dice", help="The faces, such as 37 or 6,7; leave empty to roll here")
NOTE = Field("note", "Note")


def who_field(desk: Desk, key: str = "who", default: str = "party") -> Field:
    names = ("party", *(each.name for each in desk.view.characters if each.active))
    hint = "Type party, names with commas between, or guards for Guard 1, Guard 2…"
    hint *= default == "party"
    return Field(key, "Who", default=default, choices=names, help=hint, required=True)


def skill_field(desk: Desk, key: str = "skill", label: str = "Skill") -> Field:
    skills = known_skills(desk.view.rules, desk.view.campaign.party)
    names = tuple(each.name for each in sorted(skills, key=lambda each: not each.near))
    hint = "Its first letters are enough; → completes"
    return Field(key, label, choices=names, help=hint, required=True)


def modifier_field(desk: Desk, key: str = "modifier") -> Field:
    hint = f"Such as {desk.view.rules.penalty_example}; leave empty for none"
    return Field(key, "Modifier", help=hint)


def open_sheet(desk: Desk) -> SheetPage | None:
    page = desk.app.table.page
    return page if isinstance(page, SheetPage) else None


def modifier_words(text: str) -> list[str]:
    """A bare number in a box called Modifier is a bonus."""
    return [f"+{word}" if word.isdigit() else word for word in text.split()]


def flag_words(values: Values) -> list[str]:
    words = [f"--{key}={values[key]}" for key in (FACES.key, NOTE.key) if values.given.get(key)]
    has_audience = AUDIENCE.key in values.fields
    return [*words, *(audience_words(values[AUDIENCE.key]) if has_audience else [])]


async def order(desk: Desk, words: Sequence[str]) -> Reply:
    return await desk.work(lambda session: carry_out(parse(session, words)))


async def fill_command(
    desk: Desk,
    title: str,
    fields: Sequence[Field],
    command: str,
    words: Callable[[Values], Sequence[str]],
    *,
    odds: bool = False,
    deed: str = "save",
) -> bool:
    """Whether it was carried out. Beforehand the form shows what it would log, or its `odds`."""

    def line_for(name: str, typed: Typed) -> list[str]:
        values = Values(fields, typed)
        return [name, *flag_words(values), "--", *words(values)]

    async def save(typed: Typed) -> None:
        await order(desk, line_for(command, typed))

    def rehearse(typed: Typed) -> str:
        session = desk.session.rehearsal()
        reply = carry_out(parse(session, line_for("odds" if odds else command, typed)))
        return plain(next(iter(reply.lines))) if odds else would_log(reply.entries)

    form = Form(title, fields, save, rehearse=rehearse, deed=deed)
    return await desk.app.push_screen_wait(form) is not None
