"""A system's procedures in the app: each is a form, after a skill is picked where it takes one."""

from collections.abc import Sequence

from domain.actions.batch import Batch
from domain.actions.sheets import Develop, procedure_for, skill_for
from domain.character import Character
from domain.errors import Refused
from domain.fields import Field
from domain.skills import held_skills
from domain.text import clean_name
from tui.desk import Desk
from tui.flows.dialogs import fill, pick
from tui.screens.form import Form, Typed
from tui.screens.picker import Option
from tui.screens.sheet import SheetPage
from tui.screens.train import TrainDialog


async def perform(desk: Desk, character: Character, verb: str, skill: str = "") -> bool:
    desk.require_control(character)
    procedure = procedure_for(desk.view.rules, verb)
    skill = "" if procedure.takes == "none" else skill
    title = " · ".join(filter(None, (procedure.title, character.name, skill)))
    fields = procedure.form(character, skill)
    if verb == "award":
        return await _award(desk, title, fields, [character])
    is_edit = verb == "set" and any(row.name == skill for row in desk.view.rules.sheet(character))
    typed = await fill(
        desk,
        title,
        fields,
        lambda typed: Develop(verb, character.id, skill, typed) if typed or not is_edit else None,
    )
    return typed is not None


async def _award(
    desk: Desk, title: str, fields: Sequence[Field], characters: Sequence[Character]
) -> bool:
    """The form opens on an amount and shows what it would do. The command has no default."""
    amount, *rest = fields
    usual = str(desk.view.rules.usual_award)

    def action(typed: Typed) -> Batch:
        values = {amount.key: usual} | typed
        return Batch(tuple(Develop("award", each.id, "", values) for each in characters))

    typed = await fill(desk, title, [amount._replace(default=usual), *rest], action, deed="award")
    return typed is not None


async def learn(desk: Desk, character: Character, skill: str = "") -> None:
    desk.require_control(character)
    rules = desk.view.rules
    held = {row.name for row in held_skills(rules, character)}
    house = " (house values)" * rules.house_values
    options = [
        Option(each.name, each.name, f"{each.group} · {each.summary}")
        for each in sorted(rules.listings(), key=lambda each: each.name)
        if each.name not in held
    ]
    if rules.defining_keys or rules.has_subjects:
        options.append(Option(":", "Another skill…", "A subject, a variant, or one of your own"))
    chosen = skill or await pick(desk, f"Learn a skill{house} · {character.name}", options)
    if chosen == ":":
        chosen = await _name_skill(desk, character)
    if chosen and await perform(desk, character, "learn", chosen):
        table = desk.app.table
        table.redraw()
        learned = {row.name for row in held_skills(rules, desk.picked or character)} - held
        if learned and isinstance(table.page, SheetPage):
            table.page.select(chosen if chosen in learned else learned.pop())


async def _name_skill(desk: Desk, character: Character) -> str:
    async def check(typed: Typed) -> None:
        clean_name(typed.get("skill", ""), "skill's name")

    field = Field("skill", "Skill", help="A new name, or one such as Area Knowledge: Paris")
    typed = await desk.app.push_screen_wait(Form("Another skill", [field], check, deed="go on"))
    if typed is None:
        return ""
    rules = desk.view.rules
    defined = dict.fromkeys(rules.defining_keys, "")
    return skill_for(rules, procedure_for(rules, "learn"), character, typed["skill"], defined)


async def more(desk: Desk, character: Character, skill: str) -> None:
    desk.require_control(character)
    options = [
        Option(each.verb, each.title, character.name if each.takes == "none" else skill)
        for each in desk.view.rules.procedures()
        if each.verb != "learn"
        and (skill or each.takes == "none")
        and (desk.may("gm") or not each.gm_only)
    ]
    if not options:
        raise Refused("There is nothing more to do with this row.")
    if verb := await pick(desk, character.name, options):
        await perform(desk, character, verb, skill)


async def train(desk: Desk, character: Character, skill: str) -> None:
    await desk.app.push_screen_wait(TrainDialog(desk, character, skill))


async def award_party(desk: Desk) -> None:
    party, procedure = desk.view.campaign.party, procedure_for(desk.view.rules, "award")
    if not party:
        raise Refused("The party has no characters yet.")
    await _award(desk, f"{procedure.title} · the whole party", procedure.form(party[0], ""), party)
