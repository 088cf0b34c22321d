import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tui.render.lines import clipped, fitted, line, line_width, plain, shortened

WORDS = st.lists(st.sampled_from(["HP", "12/120", "vs", "101", "李四", "−10", "Zoë"]), min_size=1)


@given(WORDS, st.integers(1, 30))
def test_a_clipped_line_shows_no_number_that_was_not_there(words, width):
    text = " ".join(words)
    shown = plain(clipped(line(text), width))
    assert set(re.findall(r"\d+", shown)) <= set(re.findall(r"\d+", text))
    assert line_width(fitted(line(text), width)) == width


@pytest.mark.parametrize(
    ("name", "width", "shown"),
    [
        ("Ice Wraith 2", 12, "Ice Wraith 2"),
        ("Ice Wraith 2", 10, "Ice Wra… 2"),
        ("Ice Wraith 12", 10, "Ice Wr… 12"),
        ("Ice Wraith Lord", 10, "Ice Wrait…"),
    ],
)
def test_a_shortened_name_keeps_the_number_of_its_copy(name, width, shown):
    assert shortened(name, width) == shown
