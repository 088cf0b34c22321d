import pytest

from domain.dice.spotting import starts_like_dice


@pytest.mark.parametrize(
    "text",
    [
        *("2d6+3 fire", "d%", "-1d4", "(1d6+1)*2", "10 + d6", "6x4d6kh3", "4dF", "dfkh1", "D 20"),
        *(" 3 d 8", "−d4", "３ｄ６", "2 x (d6)", "(2+3) * d6", "4[str]+d8", "\u200bd6"),
        *("1d0", "2d6kq", "3d", "1.5d6", "4dFq", "6×4d6"),
    ],
)
def test_notation_is_spotted_even_when_malformed(text):
    assert starts_like_dice(text)


@pytest.mark.parametrize(
    "text",
    [
        *("", "dex x5", "dodge", "sword -10", "-10", "Dfar", "dfé", "d", "d -10", "3+4"),
        *("2 sword", "2 dodge", "2 2d6", "2 d", "mara 2d6", "(" * 50_000, "1+" * 50_000),
    ],
    ids=lambda text: text[:12],
)
def test_names_and_checks_are_not_dice(text):
    assert not starts_like_dice(text)
