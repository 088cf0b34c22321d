"""What can be done to a Prism sheet."""

from functools import partial
from typing import Literal

from attrs import evolve

from domain.dice.source import Dice
from domain.errors import Refused
from domain.fields import Field, Values
from domain.names import same_name
from domain.skills import move_progress, skill_to_learn, split_subject, with_subject
from domain.systems.prism.catalog import read_categories
from domain.systems.prism.causes import AMOUNT, read_cause, with_cause
from domain.systems.prism.editing import (
    category_field,
    is_defined,
    require_listed,
    skill_fields,
    written,
)
from domain.systems.prism.periods import PERIOD_DP
from domain.systems.prism.reckoning import Reckoning
from domain.systems.prism.remarks import unknown_donors
from domain.systems.prism.sheet import Adventurer, with_dp, with_skill
from domain.systems.prism.system import Prism
from domain.systems.prism.training import NOTHING, Training, genre_obstacle, subject_obstacle
from domain.systems.values import Edited, Procedure
from domain.text import listed, signed

Cause = Literal["ability", "weakness", "misc"]

_CAUSES: dict[Cause, tuple[str, str]] = {
    "ability": ("Note an ability", "Ines Sea legs amount=10 skills=Sailing,Diving"),
    "weakness": ("Note a weakness", "Ines Vertigo amount=-15 skills=Wallclimbing"),
    "misc": ("Note an item or circumstance", "Ines Fine compass amount=5 skills=Sailing"),
}


class Procedures:
    def __init__(self, rules: Prism) -> None:
        self.rules = rules

    def all(self) -> list[Procedure]:
        return [
            Procedure(
                "learn",
                "Learn a skill",
                "any",
                self.learn_form,
                self.learn,
                example="learn Ines Fletching [category=OU]",
            ),
            Procedure(
                "train",
                "Buy Training",
                "any",
                self.train_form,
                self.train,
                example="train Ines Sailing dp=4",
            ),
            Procedure("set", "Edit a skill", "any", self.set_form, self.set, gm_only=True),
            Procedure("forget", "Remove a skill", "held", _no_form, self.forget, gm_only=True),
            Procedure(
                "award",
                "Award a development period",
                "none",
                self.award_form,
                self.award,
                gm_only=True,
            ),
            Procedure(
                "forfeit",
                "Forfeit the rest of a period",
                "none",
                _no_form,
                self.forfeit,
                gm_only=True,
                example="forfeit Ines",
            ),
            *(
                Procedure(
                    verb,
                    title,
                    "none",
                    self.cause_form,
                    partial(self.note_cause, verb),
                    gm_only=True,
                    example=f"{verb} {example}",
                )
                for verb, (title, example) in _CAUSES.items()
            ),
        ]

    def learn_form(self, character: Adventurer, name: str) -> tuple[Field, ...]:
        reckoning = Reckoning(self.rules, character)
        category, *rest = skill_fields(reckoning, name)
        if split_subject(name)[1]:
            return (category, *rest)
        subject = Field("subject", "Specialization", help="Such as Paris, or 20th Century")
        if is_defined(reckoning, name) and reckoning.definition(name).needs_subject:
            return (subject, category, *rest)
        return (category, subject, *rest)

    def learn(self, character: Adventurer, name: str, values: Values, dice: Dice) -> Edited:
        if values.given.get("subject"):
            name = with_subject(name, values["subject"])
        if held := same_name(name, character.sheet.skills):
            raise Refused(f"{character.name} already has {held}; train or set it.")
        reckoning = Reckoning(self.rules, character)
        if is_defined(reckoning, name) and (obstacle := genre_obstacle(reckoning, name)):
            raise Refused(obstacle)
        return self._added(reckoning, name, values)

    def _added(self, before: Reckoning, name: str, values: Values) -> Edited:
        if is_defined(before, name) and (obstacle := subject_obstacle(before, name)):
            raise Refused(obstacle)
        after = Reckoning(self.rules, written(before, name, values))
        text = (
            f"learns {name} as {after.category(name)}:"
            f" Difficulty {after.difficulty(name)}, SV {after.sv(name)}."
        )
        return Edited(after.character, " ".join((text, *unknown_donors(after, name))))

    def set_form(self, character: Adventurer, name: str) -> tuple[Field, ...]:
        return skill_fields(Reckoning(self.rules, character), name)

    def set(self, character: Adventurer, name: str, values: Values, dice: Dice) -> Edited:
        before = Reckoning(self.rules, character)
        if name not in character.sheet.skills:
            return self._added(before, name, values)
        if not values.given:
            raise Refused(f"Give {listed((f'{key}=…' for key in values.fields), most=20)} to set.")
        after = Reckoning(self.rules, written(before, name, values))
        given = ", ".join(f"{key} {values[key] or 'none'}" for key in values.given)
        text = f"{name}: {given}; SV {before.sv(name)} → {after.sv(name)}."
        return Edited(after.character, " ".join((text, *unknown_donors(after, name))))

    def forget(self, character: Adventurer, name: str, values: Values, dice: Dice) -> Edited:
        sheet = character.sheet
        refund = sheet.skills[name].purchases.get(sheet.period, NOTHING).dp
        text = f"loses {name} (SV {Reckoning(self.rules, character).sv(name)})"
        skills = {key: skill for key, skill in sheet.skills.items() if key != name}
        character = with_dp(
            evolve(character, sheet=evolve(sheet, skills=skills)), sheet.dp + refund
        )
        back = f", and has {refund} DP back" if refund else ""
        return Edited(move_progress(character, name), f"{text}{back}.")

    def train_form(self, character: Adventurer, name: str) -> tuple[Field, ...]:
        reckoning = Reckoning(self.rules, character)
        return (
            Field("dp", "DP to spend", "number", "", 0, help=Training(reckoning, name).allowed),
            Field("gain", "Or Training to gain", "number", "", 0, aliases=("points",)),
            category_field(reckoning, name),
        )

    def train(self, character: Adventurer, name: str, values: Values, dice: Dice) -> Edited:
        reckoning = Reckoning(self.rules, character)
        training = Training(reckoning, name, self._category(reckoning, name, values))
        dp, gain = (values.number(key) if key in values else None for key in ("dp", "gain"))
        purchase = training.choose(dp, gain)
        changed = training.after(purchase)
        if purchase == NOTHING:
            deed = f"takes back {training.made.dp} DP from {name}"
        elif training.made == NOTHING:
            deed = f"trains {name} for {purchase.dp} DP"
        else:
            deed = f"redoes {name} for {purchase.dp} DP in place of {training.made.dp}"
        points = f"Training {training.skill.training} → {changed.sheet.skills[name].training}"
        sentences = (
            f"{deed}: {', '.join((points, *training.effects(purchase)))}.",
            training.cusp_warning(purchase),
            self._standing(character, changed),
        )
        return Edited(changed, " ".join(filter(None, sentences)))

    def _category(self, reckoning: Reckoning, name: str, values: Values) -> str:
        """The category is open to choice until a period ends with Training in the skill."""
        wanted = read_categories(values["category"], self.rules.aptitudes)
        require_listed(name, wanted, reckoning.definition(name).categories)
        category, present = reckoning.best_category(wanted), reckoning.category(name)
        if category != present and Training(reckoning, name).start:
            raise Refused(f"{name} has been trained as {present}; only the GM can set another.")
        return category

    def _standing(self, before: Adventurer, after: Adventurer) -> str:
        period = before.sheet.period
        if after.sheet.period == period:
            return f"{after.sheet.dp} DP left."
        unspent = self.rules.unspent(after)
        return f"Period {period} is closed{f'; next, {unspent}' if unspent else ''}."

    def award_form(self, character: Adventurer, name: str) -> tuple[Field, ...]:
        return (PERIOD_DP._replace(aliases=("dp",)),)

    def award(self, character: Adventurer, name: str, values: Values, dice: Dice) -> Edited:
        sheet, dp = character.sheet, values.number("amount")
        period = sheet.periods + 1
        sheet = evolve(
            sheet, periods=period, left={**sheet.left, period: dp}, acquired=sheet.acquired + dp
        )
        waits = f", to open once period {period - 1} is spent" if sheet.period < period else ""
        return Edited(
            evolve(character, sheet=sheet), f"is awarded {dp} DP as period {period}{waits}."
        )

    def forfeit(self, character: Adventurer, name: str, values: Values, dice: Dice) -> Edited:
        if not character.sheet.left:
            raise Refused(f"{character.name} has no open development period.")
        changed = with_dp(character, 0)
        return Edited(
            changed, f"forfeits {character.sheet.dp} DP. {self._standing(character, changed)}"
        )

    def cause_form(self, character: Adventurer, name: str) -> tuple[Field, ...]:
        return (
            Field("cause", "Cause", required=True, help="such as Keen eyes"),
            AMOUNT._replace(help="such as 10; 0 takes it away"),
            Field(
                "skills", "Skills", aliases=("skill",), help="Empty for those it already bears on"
            ),
        )

    def note_cause(
        self, verb: Cause, character: Adventurer, name: str, values: Values, dice: Dice
    ) -> Edited:
        """Write one cause against several skills. Any that is not on the sheet goes onto it."""
        cause, amount = read_cause(values["cause"]), values.number("amount")
        amount = -abs(amount) if verb == "weakness" else amount
        before, skills = Reckoning(self.rules, character), character.sheet.skills
        column = {
            each: skills[each].misc if verb == "misc" else skills[each].traits for each in skills
        }
        bearing = [each for each in skills if same_name(cause, column[each])]
        named = [skill_to_learn(self.rules, character, each) for each in values.items("skills")]
        names = list(dict.fromkeys(named)) or bearing
        if not names:
            raise Refused(f"{cause} bears on no skill of {character.name}'s yet; give skills=….")
        for each in names:
            if obstacle := subject_obstacle(before, each):
                raise Refused(obstacle)
            if not amount and each not in bearing:
                raise Refused(f"{cause} does not bear on {character.name}'s {each}.")
            causes = with_cause(column.get(each, {}), cause, amount)
            skill = evolve(before.skill(each), category=before.category(each))
            skill = evolve(skill, misc=causes) if verb == "misc" else evolve(skill, traits=causes)
            character = with_skill(character, each, skill)
        after = Reckoning(self.rules, character)
        moves = listed((f"{each} {before.sv(each)} → {after.sv(each)}" for each in names), "and")
        deed = f"has {cause} {signed(amount)}" if amount else f"loses {cause}"
        return Edited(character, f"{deed}: {moves}.")


def _no_form(character: Adventurer, name: str) -> tuple[Field, ...]:
    return ()
