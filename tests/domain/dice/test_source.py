import pytest

from domain.dice.source import (
    D00,
    D10,
    D100,
    FUDGE,
    RandomDice,
    Tray,
    TypedDice,
    die_named,
    numbered,
)
from domain.errors import Refused

D6 = numbered(6)


@pytest.mark.parametrize("die", [D6, D100, D00, FUDGE, numbered(7)])
def test_a_die_is_found_again_by_its_name(die):
    assert die_named(die.name) == die


@pytest.mark.parametrize("seed", [None, 5])
@pytest.mark.parametrize(("die", "faces"), [(D6, {1, 2, 3, 4, 5, 6}), (FUDGE, {-1, 0, 1})])
def test_random_dice_show_every_face_and_no_other(seed, die, faces):
    dice = RandomDice(seed)
    assert {dice.roll(die) for _ in range(500)} == faces


def test_only_seeded_dice_repeat_themselves():
    def faces(dice):
        return [dice.roll(D100) for _ in range(20)]

    assert faces(RandomDice(0)) == faces(RandomDice(0)) != faces(RandomDice(1))
    assert faces(RandomDice()) != faces(RandomDice())


@pytest.mark.parametrize(
    ("typed", "die", "face"),
    [
        *[("00", D100, 100), ("00", D00, 0), ("07", D100, 7), ("0", D10, 10)],
        *[("+", FUDGE, 1), ("-", FUDGE, -1), ("−1", FUDGE, -1), ("0", FUDGE, 0)],
    ],
)
def test_faces_are_read_as_real_dice_print_them(typed, die, face):
    assert TypedDice(typed).roll(die) == face


@pytest.mark.parametrize("typed", ["0", "7", "-1", "+", "six", "2.5", "9" * 5000])
def test_a_face_that_the_die_lacks_is_refused(typed):
    with pytest.raises(Refused, match="not a face of a d6"):
        TypedDice(typed).roll(D6)


def test_typed_faces_must_be_used_up_exactly():
    dice = TypedDice(" 1, 2;3 4 ")
    assert [dice.roll(D6) for _ in range(3)] == [1, 2, 3]
    with pytest.raises(Refused, match="takes 3, not 4"):
        dice.finish()
    dice.roll(D6)
    dice.finish()
    with pytest.raises(Refused, match="needs another d10"):
        dice.roll(D10)


def test_a_tray_remembers_each_face_and_its_die():
    tray = Tray(TypedDice("5 -"))
    assert [tray.roll(D6), tray.roll(FUDGE)] == tray.faces == [5, -1]
    assert tray.dice == ["d6", "dF"]


def test_a_long_face_is_cut_short_in_its_refusal():
    with pytest.raises(Refused, match=r"^9{39}… is not a face of a d6 \(1 to 6\)\.$"):
        TypedDice("9" * 5000).roll(numbered(6))
