"""What a purchase, or a plan of several, would do."""

from domain.systems.values import Offer, Plan
from tui.render.lines import Line, fitted, line, name_cell, width_of, wrapped

_SHORTEST_NAME = 16


def effects_within(offer: Offer, width: int) -> str:
    """As many whole effects as fit after a gap."""
    counts = range(len(offer.effects), 0, -1)
    texts = ("  " + " · ".join(offer.effects[:count]) for count in counts)
    return next((text for text in texts if width_of(text) <= width), "")


def offer_lines(offer: Offer, width: int, *, warn: bool) -> list[Line]:
    paragraphs = ((offer.warning * warn, "mixed"), (" · ".join(offer.effects), ""))
    return [piece for each in paragraphs if each[0] for piece in wrapped([each], width)]


def plan_lines(plan: Plan, width: int) -> list[Line]:
    """A line for each purchase, and then their warnings."""
    offers = plan.offers
    labels = max(width_of(each.label) for each in offers) + 1
    costs = max(width_of(each.cost) for each in offers) + 2
    first_effects = max(width_of("".join(each.effects[:1])) for each in offers) + 2
    room = width - labels - costs
    longest = max(width_of(each.skill) for each in offers)
    names = min(longest, max(room - first_effects, _SHORTEST_NAME), max(room, 1))
    lines = [
        [
            *name_cell(each.skill, names),
            *fitted(line(each.label, "bold"), labels, right=True),
            *fitted(line(each.cost, "accent"), costs, right=True),
            (effects_within(each, room - names), "dim"),
        ]
        for each in offers
    ]
    warnings = (line(f"{each.skill}: {each.warning}", "mixed") for each in offers if each.warning)
    return [*lines, *(piece for each in warnings for piece in wrapped(each, width))]
