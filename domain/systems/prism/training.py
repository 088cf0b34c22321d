"""Buying Training in one skill: what the chart allows, and what each purchase would do."""

from functools import cached_property

from attrs import evolve

from domain.errors import Refused
from domain.systems.prism.reckoning import CUSP, Reckoning, chart_column, cusps_passed
from domain.systems.prism.sheet import Adventurer, Purchase, with_dp, with_skill
from domain.systems.values import Offer
from domain.text import listed

CHILDHOOD_APTITUDE = 4
NOTHING = Purchase(0, 0)


def genre_obstacle(reckoning: Reckoning, name: str) -> str:
    definition, rules = reckoning.definition(name), reckoning.rules
    if rules.in_genre(definition):
        return ""
    return (
        f"{name} is a skill of the {listed(definition.genres)} genre, and this campaign is"
        f" {listed(rules.options.items('genre'), 'and')}. It can still be rolled."
    )


def subject_obstacle(reckoning: Reckoning, name: str) -> str:
    if ":" in name or name in reckoning.character.sheet.skills:
        return ""
    needed = reckoning.definition(name).needs_subject
    return f'{name} needs a specialization, as in "{name}: SUBJECT".' if needed else ""


class Training:
    """One skill in the open period. A purchase already made in it is replaced, never added to."""

    def __init__(self, reckoning: Reckoning, name: str, category: str = "") -> None:
        self.reckoning, self.name = reckoning, name
        self.rules, self.character = reckoning.rules, reckoning.character
        self.skill = evolve(reckoning.skill(name), category=category or reckoning.category(name))
        self.period = self.character.sheet.period
        self.made = self.skill.purchases.get(self.period, NOTHING)
        #: The Training that the period began with, and the DP that this skill can have.
        self.start = self.skill.training - self.made.gain
        self.budget = self.character.sheet.dp + self.made.dp

    @cached_property
    def difficulty(self) -> int:
        """What the purchase is priced at."""
        childhood = self.period == 1 and self.rules.options.flag("childhood")
        aptitude = CHILDHOOD_APTITUDE if childhood else self.reckoning.aptitude(self.skill.category)
        return aptitude + self.reckoning.definition(self.name).diff + cusps_passed(self.start)

    @cached_property
    def chart(self) -> list[Purchase]:
        prices = self.rules.purchase_chart[chart_column(self.difficulty)]
        return [Purchase(dp, gain) for dp, gain in prices.items()]

    @cached_property
    def obstacle(self) -> str:
        """Why nothing can be bought, if that is so."""
        if self.skill.quick:
            return f"{self.name} has a quick SV; the GM can set its training=… instead."
        if not self.budget:
            return f"{self.character.name} has no DP; the GM awards a development period."
        if self.budget < self.chart[0].dp:
            return f"{self._cheapest}, and {self.character.name} has {self.budget} DP for it."
        return genre_obstacle(self.reckoning, self.name) or subject_obstacle(
            self.reckoning, self.name
        )

    @property
    def _cheapest(self) -> str:
        return f"At Difficulty {self.difficulty}, {self.name} costs at least {self.chart[0].dp} DP"

    def choices(self) -> list[Purchase]:
        """Every purchase that can be made now, taking back the one made included."""
        affordable = (
            [] if self.obstacle else [each for each in self.chart if each.dp <= self.budget]
        )
        return [each for each in (NOTHING, *affordable) if each != self.made]

    @property
    def allowed(self) -> str:
        affordable = [each for each in self.chart if each.dp <= self.budget]
        prices = (f"{each.dp} (+{each.gain})" for each in affordable)
        return self.obstacle or f"Spend {listed(prices, most=len(affordable))} DP."

    def choose(self, dp: int | None, gain: int | None) -> Purchase:
        """The purchase with this price, this gain, or both."""
        wanted = (
            each
            for each in (NOTHING, *self.chart)
            if dp in (None, each.dp) and gain in (None, each.gain)
        )
        purchase = next(wanted, None)
        if purchase == NOTHING and self.made != NOTHING and (dp, gain) != (None, None):
            return NOTHING
        if self.obstacle:
            raise Refused(self.obstacle)
        if purchase == NOTHING:
            raise Refused(f"Give dp=… for {self.name}. {self.allowed}")
        if purchase is None:
            asked = (f"of +{gain}" * (gain is not None), f"for {dp} DP" * (dp is not None))
            raise Refused(
                f"At Difficulty {self.difficulty} the chart has no purchase"
                f" {' '.join(filter(None, asked))}. {self.allowed}"
            )
        if purchase.dp > self.budget:
            raise Refused(
                f"{self.character.name} has {self.budget} DP for {self.name} in this period,"
                f" not {purchase.dp}. {self.allowed}"
            )
        return purchase

    def after(self, purchase: Purchase) -> Adventurer:
        purchases = {**self.skill.purchases, self.period: purchase}
        skill = evolve(
            self.skill,
            training=self.start + purchase.gain,
            purchases={period: each for period, each in purchases.items() if each != NOTHING},
        )
        return with_dp(with_skill(self.character, self.name, skill), self.budget - purchase.dp)

    @cached_property
    def _values_now(self) -> dict[str, int]:
        touched = (self.name, *self.reckoning.recipients(self.name))
        return {name: self.reckoning.sv(name) for name in touched}

    def effects(self, purchase: Purchase) -> tuple[str, ...]:
        """On the skill's own SV, then on that of each recipient that it moves."""
        after = Reckoning(self.rules, self.after(purchase))
        moves = {name: (sv, after.sv(name)) for name, sv in self._values_now.items()}
        old, new = moves.pop(self.name)
        others = (f"{name} SV {was} → {now}" for name, (was, now) in moves.items() if was != now)
        return (f"SV {old} → {new}", *others)

    def cusp_warning(self, purchase: Purchase) -> str:
        passed, reached = cusps_passed(self.start), cusps_passed(self.start + purchase.gain)
        if passed == reached:
            return ""
        before = self.reckoning.aptitude(self.skill.category) + passed
        before += self.reckoning.definition(self.name).diff
        return (
            f"Crosses the cusp at {CUSP * reached}:"
            f" Difficulty {before} → {before + reached - passed}."
        )

    def offer(self, purchase: Purchase) -> Offer:
        training = f"Training {self.start + purchase.gain}"
        if purchase == NOTHING:
            label, cost = f"Take back, to {training}", f"{self.made.dp} DP back"
        elif self.made == NOTHING:
            label, cost = f"+{purchase.gain}, to {training}", f"{purchase.dp} DP"
        else:
            label = f"Redo as +{purchase.gain}, to {training}"
            cost = f"{purchase.dp} DP, not {self.made.dp}"
        closes = (f"closes period {self.period}",) if purchase.dp == self.budget else ()
        effects = self.effects(purchase) + closes
        values = {"dp": str(purchase.dp)}
        return Offer(self.name, label, cost, values, effects, self.cusp_warning(purchase))

    def offers(self) -> list[Offer]:
        # Taking back comes last, so that it is never where the cursor starts.
        offers = [self.offer(each) for each in sorted(self.choices(), key=NOTHING.__eq__)]
        if self.obstacle:
            dp, gain = self.chart[0]
            label = f"+{gain}, to Training {self.start + gain}"
            offers.append(
                Offer(self.name, label, f"{dp} DP", {"dp": str(dp)}, (), self.obstacle, False)
            )
        return offers
