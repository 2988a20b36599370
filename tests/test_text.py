import pytest
from hypothesis import given
from hypothesis import strategies as st

from planls.text import Edit, LineIndex, Span, apply_edits, insert, line_around

TEXT = st.text("ab\r\n\u2028🚀", max_size=12)


@given(TEXT, TEXT, TEXT, TEXT)
def test_an_edited_index_equals_a_fresh_one(before, old, after, new):
    edited = LineIndex(before + old + after).edited(Span(len(before), len(before + old)), new)
    assert edited.starts == LineIndex(before + new + after).starts


def test_only_the_editors_line_ends_count():
    text = "a\u2028b\fc\r\nd\re\n"
    lines = LineIndex(text)
    assert [lines.span(n).of(text) for n in range(len(lines))] == ["a\u2028b\fc", "d", "e", ""]
    assert line_around(text, text.index("e")).of(text) == "e"


def test_insertions_keep_their_order_and_overlaps_are_refused():
    assert apply_edits("ad", [insert(1, "b"), insert(1, "c")]) == "abcd"
    with pytest.raises(ValueError, match="overlap"):
        apply_edits("abc", [Edit(Span(0, 2), ""), Edit(Span(1, 3), "")])
