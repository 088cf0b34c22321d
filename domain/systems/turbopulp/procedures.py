"""What can be done to a TurboPulp sheet."""

from attrs import evolve

from domain.arithmetic import percent
from domain.dice.source import Dice
from domain.errors import Refused
from domain.fields import Field, Values
from domain.systems.turbopulp.ranks import (
    ADVANCE_LIMIT,
    FAIR,
    POOR,
    SPECTACULAR,
    in_words,
    rank_name,
    rank_number,
)
from domain.systems.turbopulp.sheet import Hero, with_ranks
from domain.systems.turbopulp.system import VICTORY, TurboPulp
from domain.systems.values import Edited, Offer, Procedure
from domain.text import counted, listed


class Procedures:
    def __init__(self, rules: TurboPulp) -> None:
        self.rules = rules

    def all(self) -> list[Procedure]:
        return [
            Procedure(
                "train",
                "Take an advance or place a rank",
                "held",
                self.train_form,
                self.train,
                example="train Rex Tinkering [RANK]",
            ),
            Procedure("set", "Edit a skill", "held", self.set_form, self.set, gm_only=True),
            Procedure("award", "Award advances", "none", self.award_form, self.award, gm_only=True),
        ]

    def train_form(self, character: Hero, name: str) -> tuple[Field, ...]:
        choices = tuple(map(rank_name, self._open_ranks(character)))
        return (
            (Field("rank", "New rank", "choice", choices[0], choices=choices),) if choices else ()
        )

    def train(self, character: Hero, name: str, values: Values, dice: Dice) -> Edited:
        if obstacle := self._obstacle(character, name):
            raise Refused(obstacle)
        rank, sheet = rank_number(values["rank"]), character.sheet
        deed = "places a starting rank"
        if not self.rules.to_place(character):
            deed = "takes an advance"
            sheet = evolve(sheet, advances=sheet.advances - 1, taken=rank - POOR, unplaced=())
        changed = with_ranks(evolve(character, sheet=sheet), {name: rank})
        left = self.rules.unspent(changed)
        step = f"{name} {rank_name(sheet.rank(name))} → {values['rank']}"
        return Edited(changed, f"{deed}: {step}.{f' Left: {left}.' if left else ''}")

    def _open_ranks(self, character: Hero) -> tuple[int, ...]:
        """The starting ranks still to place, or else the one that the next advance grants."""
        if unplaced := self.rules.to_place(character):
            return unplaced
        # On a sheet that the GM has raised, an advance that would lift nothing is passed over.
        rank = max(FAIR + character.sheet.taken, self.rules.lowest_rank(character) + 1)
        return (rank,) if rank <= SPECTACULAR else ()

    def _lowest_skills(self, character: Hero) -> list[str]:
        lowest = self.rules.lowest_rank(character)
        return [skill for skill in self.rules.skills if character.sheet.rank(skill) == lowest]

    def _obstacle(self, character: Hero, name: str) -> str:
        if not self._open_ranks(character):
            return f"{character.name} can advance no further; the last advance is Spectacular."
        if not (self.rules.to_place(character) or character.sheet.advances):
            return f"{character.name} has no advance to take; the GM awards them."
        if name not in (lowest := self._lowest_skills(character)):
            return (
                f"A new rank replaces the lowest, {rank_name(self.rules.lowest_rank(character))},"
                f" and {name} is {rank_name(character.sheet.rank(name))}; choose {listed(lowest)}."
            )
        return ""

    def offers(self, character: Hero, name: str) -> list[Offer]:
        held, obstacle = character.sheet.rank(name), self._obstacle(character, name)
        return [
            Offer(
                name,
                label=f"{rank_name(held)} → {rank_name(rank)}",
                cost="a starting rank" if self.rules.to_place(character) else "1 advance",
                values={"rank": rank_name(rank)},
                effects=self._effects(held, rank),
                warning=obstacle,
                allowed=not obstacle,
            )
            for rank in self._open_ranks(character)
            if rank > held
        ]

    def _effects(self, held: int, rank: int) -> tuple[str, ...]:
        ratings = (self.rules.rating(held), self.rules.rating(rank))
        return (
            "Success " + " → ".join(percent(self.rules.chance(each)) for each in ratings),
            "Victory " + " → ".join(percent(self.rules.odds(each)[VICTORY]) for each in ratings),
        )

    def advice(self, character: Hero) -> list[str]:
        ranks, lowest = self._open_ranks(character), listed(self._lowest_skills(character))
        if self.rules.to_place(character):
            return [f"Place {in_words(ranks)}: choose from {lowest}."]
        if ranks:
            return [f"The next advance makes {lowest} {in_words(ranks)}."]
        return ["There is no advance after Spectacular."]

    def set_form(self, character: Hero, name: str) -> tuple[Field, ...]:
        field = self.rules.rank_field(character, name)
        return (field._replace(key="rank", label="Rank", group="", gm_only=True),)

    def set(self, character: Hero, name: str, values: Values, dice: Dice) -> Edited:
        if not values.given:
            raise Refused("Give rank=… to set.")
        changed = with_ranks(character, {name: rank_number(values["rank"])})
        return Edited(changed, f"{name}: {values.fields['rank'].default} → {values['rank']}.")

    def award_form(self, character: Hero, name: str) -> tuple[Field, ...]:
        return (Field("amount", "Advances", "number", "", 1, ADVANCE_LIMIT, required=True),)

    def award(self, character: Hero, name: str, values: Values, dice: Dice) -> Edited:
        amount, sheet = values.number("amount"), character.sheet
        room = max(ADVANCE_LIMIT - sheet.taken - sheet.advances, 0)
        if amount > room:
            raise Refused(
                f"There are {ADVANCE_LIMIT} advances, Fair to Spectacular;"
                f" {character.name} can be awarded {room or 'no'} more."
            )
        sheet = evolve(sheet, advances=sheet.advances + amount)
        text = f"is awarded {counted(amount, 'advance')}, {sheet.advances} to take."
        return Edited(evolve(character, sheet=sheet), text)
