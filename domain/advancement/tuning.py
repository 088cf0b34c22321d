"""The lab's question and constants, as they have been turned away from the campaign's own."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from math import floor, log10

from attrs import Factory, frozen

from domain.advancement.lab import Comparison, compare, lab_fields, read_question
from domain.advancement.registry import RULES, rule_for
from domain.campaign import Ruleset
from domain.fields import Field, Values

_PLACES = 6


@frozen
class Tuning:
    ruleset: Ruleset
    #: Only what differs from the campaign's options and the usual question.
    changed: Mapping[str, str] = Factory(dict)

    @cached_property
    def values(self) -> Values:
        return Values(lab_fields(self.ruleset.rules, self.ruleset.options), self.changed)

    def fields_of(self, rule: str) -> list[Field]:
        """All that bears on one rule's forecast."""
        constants = (field.key for field in RULES[rule].fields)
        share = ("share",) if rule == "trends" else ()
        keys = ("from", "to", *constants, *share, "checks", "seed")
        return [self.values.fields[key] for key in keys]

    def options_for(self, rule: str) -> dict[str, str]:
        """What to set for the campaign to play the rule as it is tuned."""
        keys = [field.key for field in RULES[rule].fields if field.key in self.changed]
        switch = {} if rule == self.ruleset.advancement else {"advancement": rule}
        return switch | {key: self.changed[key] for key in keys}

    def under(self, ruleset: Ruleset) -> "Tuning":
        """The same values in a campaign whose options have changed."""
        usual = Tuning(ruleset).values
        changed = {key: text for key, text in self.changed.items() if text != usual[key]}
        return Tuning(ruleset, changed)

    def with_values(self, typed: Mapping[str, str]) -> "Tuning":
        """Refused at once where the values do not fit together."""
        values = Values(self.values.fields.values(), {**self.changed, **typed})
        read_question(values)
        for rule in RULES:
            rule_for(rule, self.ruleset.options | values.given, self.ruleset.rules)
        return Tuning(self.ruleset, values.given).under(self.ruleset)

    def stepped(self, key: str, steps: int) -> "Tuning":
        """A number moves in its second figure, as 250 to 260; a choice moves to its neighbour."""
        field, text = self.values.fields[key], self.values[key]
        if field.choices:
            at = field.choices.index(text) + steps
            return self.with_values({key: field.choices[at % len(field.choices)]})
        value = min(max(float(Fraction(text) + steps * _step(field)), field.low), field.high)
        return self.with_values({key: f"{value:.{_PLACES}f}".rstrip("0").rstrip(".")})

    def compare(self) -> Comparison:
        return compare(self.ruleset.rules, self.ruleset.options, self.changed)


def _step(field: Field) -> Fraction:
    size = Fraction(field.default) or Fraction(1, 100)
    finest = 0 if field.kind == "number" else -_PLACES
    return Fraction(10) ** max(floor(log10(size)) - 1, finest)
