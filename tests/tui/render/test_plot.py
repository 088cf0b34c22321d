from hypothesis import given
from hypothesis import strategies as st

from tui.render.lines import line_width, plain
from tui.render.plot import Axis, Column, Curve, column_plot, curve_plot, percent_label


def drawn(lines):
    return [plain(each).rstrip() for each in lines]


def test_a_level_line_lies_on_its_tick():
    curve = Curve([(0, 20), (10, 20)], mark="A")
    assert drawn(curve_plot([curve], Axis("x", 0, 10), Axis("y", 0, 40), 18, 8)) == [
        "↑ y            x →",
        "40┤",
        "  │",
        "20┤⠤⠤⠤⠤⠤⠤⠤⠤⠤⠤⠤A⠤⠤⠤",
        "  │",
        " 0┤",
        "  └┬──────┬──────┬",
        "   0      5     10",
    ]


def test_a_column_ends_halfway_up_the_row_of_its_tick():
    columns = [Column("a", 4, level=2), Column("b", 2, marked=True), Column("c", 0, level=2)]
    assert drawn(column_plot(lambda most: columns, "x", Axis("y", 0, 0), 11, 7)) == [
        "↑ y     x →",
        "4┤▄▄",
        " │██",
        "2┤██╌▄▄ ╌╌╌",
        " │██ ██",
        "0└─┬──▲──┬─",
        "   a  b  c",
    ]


values = st.floats(-1e6, 1e6) | st.integers(-200, 200)
sizes = st.tuples(st.integers(30, 200), st.integers(6, 50))


@given(st.lists(values, min_size=1, max_size=20), sizes)
def test_any_curve_fits_and_shows_its_letter(heights, size):
    x, y = Axis("x", 0, len(heights) - 1), Axis("y", min(heights), max(heights))
    lines = curve_plot([Curve(list(enumerate(heights)), mark="A")], x, y, *size)
    assert (max(map(line_width, lines)), len(lines)) == size
    assert "".join(map(plain, lines)).count("A") == 1


@given(st.lists(st.floats(0, 100), min_size=1, max_size=60), sizes)
def test_any_columns_fit_and_none_is_lost(heights, size):
    offered = []

    def columns(most):
        offered[:] = [Column(str(at), each) for at, each in enumerate(heights[:most])]
        return [each._replace(style=f"column{each.label}") for each in offered]

    lines = column_plot(columns, "x", Axis("y", 0, 0, percent_label, 0.1), *size)
    assert (max(map(line_width, lines)), len(lines)) == size
    feet = {style for _, style in lines[-3] if style.startswith("column")}
    assert feet == {f"column{each.label}" for each in offered if each.value}
