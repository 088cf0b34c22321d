"""Any words after a game-night command get a reply or a refusal, and tell a player no secret."""

import random

from domain.errors import Refused
from tests.game_night import ROLLS, every_system, seated

COMMANDS = "roll odds again call answer turns next track condition lift macro grid night recap"
WORDS = (
    'mara mara, odo party scene and , vs add drop end roll start all max hp zap wet = : * "" - +'
    " -1 +2 -zap 0 7 3/9 /0 1d6 -1d6 d x5 half ² ٣ -٣ --blind --remove --dice=3 --json --markdown"
)


@every_system
def test_any_words(system):
    shell, chance = seated(system), random.Random(1)
    shell("night start", "track party, zealot HP 5/9", "macro zap = 1d4")
    shell("turns party zealot 1d6", f"call {ROLLS[system]}", "condition zealot Wet -1")
    words, answered = [*WORDS.split(), *[ROLLS[system], "mara", "party"] * 4], 0
    for _ in range(500):
        line = " ".join(
            [chance.choice(COMMANDS.split()), *chance.choices(words, k=chance.randrange(5))]
        )
        member = chance.choice(("", "ada", "sam"))
        try:
            reply = shell(line, member=member)
            answered += 1
        except Refused as refusal:
            reply = str(refusal)
            assert "\n" not in reply, line
        assert not member or "Zealot" not in reply, line
    assert answered > 50
