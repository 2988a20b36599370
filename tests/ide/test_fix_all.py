from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from planls.ide.fix_all import differences
from planls.text import Edit, Source, Span, apply_edits

texts = st.lists(st.sampled_from(["a", "b", "\n", "\r\n", "\r", "🥖"]), max_size=14).map("".join)


def between(old, new):
    return differences(Source(Path("a"), old), Source(Path("a"), new))


@given(texts, texts)
def test_the_edits_give_the_new_text_and_split_no_line_end(old, new):
    edits = between(old, new)
    assert apply_edits(old, edits) == new
    assert all(
        old[max(edge - 1, 0) : edge + 1] != "\r\n" or not edge for e in edits for edge in e.span
    )


def test_only_the_characters_that_differ_are_touched():
    edits = between("wave: 1\nsame\nplan: 2\n", "wave: 3\nsame\nplan: 4\n")
    assert edits == [Edit(Span(6, 7), "3"), Edit(Span(19, 20), "4")]
