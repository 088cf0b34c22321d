"""The statistics as the JSON that scripts read. These keys are a promise."""

from domain.records import Record
from domain.statistics.fairness import Histogram
from domain.statistics.gathering import Statistics
from domain.statistics.tally import Tally
from domain.systems.protocol import System


def statistics_record(rules: System, statistics: Statistics) -> Record:
    names = statistics.names
    return {
        **_tally_record(rules, statistics.overall()),
        "characters": [
            {"character": names[id], **_tally_record(rules, tally)}
            for id, tally in statistics.by_character().items()
        ],
        "skills": [
            {"skill": skill, **_tally_record(rules, tally)}
            for skill, tally in statistics.by_skill().items()
        ],
        "nights": [
            {"night": number or None, **_tally_record(rules, tally)}
            for number, tally in statistics.by_night().items()
        ],
        "growth": [
            {
                "character": names[id],
                "skill": skill,
                "values": [
                    {"id": each.number, "night": each.night or None, "value": each.value}
                    for each in course.milestones
                ],
                "now": course.now,
            }
            for (id, skill), course in statistics.growth().items()
        ],
        "dice": [_die_record(each) for each in statistics.dice()],
    }


def _tally_record(rules: System, tally: Tally) -> Record:
    counts, luck = tally.outcomes, tally.luck()
    return {
        "checks": tally.checks,
        "successes": tally.successes,
        "outcomes": {each.name: counts[each.name] for each in rules.outcomes},
        "luck": luck and {**luck._asdict(), "verdict": luck.verdict},
    }


def _die_record(histogram: Histogram) -> Record:
    test = histogram.fairness()
    return {
        "die": histogram.die.name,
        "typed": histogram.typed,
        "rolls": histogram.rolls,
        "mean": histogram.mean,
        "faces": {str(face): count for face, count in sorted(histogram.counts.items())},
        "rolls_needed": histogram.rolls_needed,
        "fairness": test and {**test._asdict(), "suspicious": test.suspicious},
        "verdict": histogram.verdict,
    }
