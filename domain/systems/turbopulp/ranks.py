"""The ladder of ranks. A rank's number is its place on it, from 1."""

from collections.abc import Iterable

from domain.text import listed

#: The names are the game's; the lines are ours.
LADDER = {
    "Abysmal": "Hopeless unless someone lends a hand.",
    "Terrible": "Worse than a beginner, and it shows.",
    "Poor": "Never taught: as able as any passer-by.",
    "Fair": "Knows the basics and is still learning.",
    "Good": "Could earn a steady living at it.",
    "Great": "The one whom colleagues come to ask.",
    "Superb": "Gifted and practised; known across the city.",
    "Spectacular": "Has only a handful of equals alive.",
    "Legendary": "The history books will have a chapter.",
    "Mythical": "Does what no mortal should be able to.",
}
RANKS = tuple(LADDER)
ABYSMAL, POOR, FAIR, SPECTACULAR, MYTHICAL = 1, 3, 4, 8, 10
#: One for each rank from Fair to Spectacular.
ADVANCE_LIMIT = SPECTACULAR - POOR


def rank_name(rank: int) -> str:
    return RANKS[rank - 1]


def rank_number(name: str) -> int:
    return RANKS.index(name) + 1


def ranks_between(lowest: int, highest: int) -> tuple[str, ...]:
    return RANKS[lowest - 1 : highest]


def in_words(ranks: Iterable[int]) -> str:
    return listed(map(rank_name, ranks), "and")
