import pytest

from domain.dice.notation import parse
from domain.dice.rolling import roll
from domain.dice.source import TypedDice
from domain.errors import Refused


def rolled(text, faces):
    dice = TypedDice(faces)
    result = roll(parse(text), dice)
    dice.finish()
    return result


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("3d8 - 2", "1 5 8", 12),
        ("d12+-3", "2", -1),
        ("-2d4", "1 4", -5),
        ("d%", "00", 100),
        ("d%", "09", 9),
        ("3dF+2", "- - 0", 0),
        ("2+d6*3", "4", 14),
        ("(2+d6)*3", "4", 18),
        ("20-d6-d4", "6 1", 13),
        ("2d8/3", "8 3", 3),
        ("-d8/2", "5", -3),
        ("2d20kl1", "17 4", 4),
        ("3d8kh7", "1 2 3", 6),
        ("4d8 dh1", "8 8 2 1", 11),
        ("5d8dl2dh1", "5 1 8 2 7", 12),
        ("2d4!+d20", "4 1 4 2 19", 30),
        ("2d10!>=9", "9 8 10 1", 28),
        ("2d4!kh2", "4 1 3", 7),
        ("2d8r<3", "2 3 1 2 8", 11),
        ("2d8r1r8", "8 1 1 4 5", 9),
        ("2d8ro<3", "2 1 1 7", 8),
        ("d1ro1", "1 1", 1),
        ("d6r1!", "1 6 1 2", 8),
        ("4d6r1kh3", "1 2 3 4 5", 12),
        ("4d10>7", "7 8 10 1", 2),
        ("4d10<7", "7 6 10 1", 2),
        ("4d10<=7+1", "7 6 10 1", 4),
        ("3d6=6", "6 5 6", 2),
        ("2d10>=8!", "10 3 8", 2),
        ("3d10kl2>=8", "10 3 8", 1),
    ],
)
def test_totals(text, faces, total):
    assert rolled(text, faces).total == total


@pytest.mark.parametrize(
    ("text", "faces", "working"),
    [
        ("3d8kh2+1 axe", "7 2 5", "3d8kh2 [7, 2 dropped, 5] + 1"),
        ("2d4r1!", "1 4 2 3", "2d4r1! [1 rerolled, 4 exploded, 2, 3]"),
        ("d4!kl1", "4 2", "1d4!kl1 [4 exploded and dropped, 2]"),
        ("d6!>4", "5 4", "1d6!>4 [5 exploded, 4; exploding on 5 or more]"),
        ("d6ro<3", "2 1", "1d6ro<3 [2 rerolled, 1; rerolling 2 or less]"),
        ("3d10>7", "7 8 2", "3d10>7 [7, 8, 2; counting 8 or more; 1 success]"),
        ("-(d4[/b]+1)*2", "3", "-(1d4 [3] [/b] + 1) * 2"),
    ],
)
def test_the_working_shows_every_face_and_its_fate(text, faces, working):
    assert rolled(text, faces).working == working


def test_repeats_have_a_total_each():
    result = rolled("2x2d6+1", "1 2 6 5")
    assert (result.totals, result.total) == ((4, 12), 16)
    assert result.working == "4 (2d6 [1, 2] + 1), 12 (2d6 [6, 5] + 1)"


def test_hundreds_of_dice_are_abridged():
    working = rolled("500d6dl100", "5 " * 400 + "1 " * 100).working
    assert working == f"500d6dl100 [{'5, ' * 59}5 and 440 more (100 dropped); sum 2000]"


def test_a_roll_has_ten_thousand_draws_over_all_its_repeats():
    assert rolled("2xd2!", ("2 " * 4999 + "1 ") * 2).total == 19_998
    with pytest.raises(Refused, match="10,000 draws"):
        rolled("2xd2!", ("2 " * 5000 + "1 ") * 2)
