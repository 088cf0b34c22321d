"""Chains of prerequisites. Nothing here recurses, so a chain may be as long as the catalog."""

from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter

from domain.errors import Refused
from domain.systems.tiers.catalog import Definition

_LONGEST_CYCLE_SHOWN = 8


def learning_order(definitions: Mapping[str, Definition]) -> dict[str, int]:
    """Each skill's place in an order that puts prerequisites first. A cycle is refused."""
    graph = {name: each.prerequisites for name, each in definitions.items()}
    try:
        return {name: place for place, name in enumerate(TopologicalSorter(graph).static_order())}
    except CycleError as error:
        cycle = error.args[1][::-1]
        if len(cycle) > _LONGEST_CYCLE_SHOWN:
            cycle[_LONGEST_CYCLE_SHOWN - 2 : -1] = ["…"]
        raise Refused(f"Prerequisites cannot go in a circle: {' needs '.join(cycle)}.") from error


def levels_needed(definitions: Mapping[str, Definition], skill: str, level: int) -> dict[str, int]:
    """The least level of each skill that `skill` at `level` rests on: itself, then the nearest."""
    needed: dict[str, int] = {}
    queue = [(skill, level)]
    for name, wanted in queue:
        if wanted > needed.get(name, -1):
            needed[name] = wanted
            for each in definitions[name].prerequisites:
                queue.append((each, min(wanted, definitions[each].cost.top)))
    return needed
