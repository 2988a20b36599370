import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from planls.limits import MAX_MARKDOWN_LINES, InputTooLargeError
from planls.syntax.blocks import BlockCache
from planls.syntax.markdown.blocks import cut
from planls.syntax.markdown.parser import read_markdown

BOUNDARY = re.compile(r"\n(?=## |- )")


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_headings_and_items_have_offsets(newline):
    text = "# 🚀 One #\n\n- a\n  - b\nlazy\n\n- c\n\nTwo\n---\n##\n".replace("\n", newline)
    found = read_markdown(text)
    assert [(h.level, h.text.of(text)) for h in found.headings] == [
        (1, "🚀 One"),
        (2, "Two"),
        (2, ""),
    ]
    items = [(i.depth, i.span.of(text).replace(newline, "|")) for i in found.items]
    assert items == [(0, "- a|  - b|lazy"), (1, "  - b|lazy"), (0, "- c")]


@pytest.mark.parametrize(
    ("text", "closed", "left_open"),
    [
        ("```sh\nx\n```", True, False),
        ("```\n```\n", True, False),
        ("```", False, True),
        ("```\n  ", False, True),
        ("````\n```\n", False, True),
        ("~~~\n```", False, True),
        ("- a\n  ```\n  x\n- b\n", False, False),
        ("<step>\n```\n\n# x\n```\n", True, False),
    ],
)
def test_a_fence_knows_whether_it_is_closed(text, closed, left_open):
    found = read_markdown(text)
    assert [fence.closed for fence in found.fences] == [closed]
    assert (found.left_open is not None) == left_open
    assert not found.headings


def test_comments_hide_structure_and_code_hides_comments():
    text = "<!-- a\n\n# no\n```\n-->\n# yes <!-- b -->\n`<!-- c -->`\n```\n<!-- d\n```\n"
    found = read_markdown(text)
    assert [c.span.of(text) for c in found.comments] == ["<!-- a\n\n# no\n```\n-->", "<!-- b -->"]
    assert found.prose(text).split() == ["#", "yes", "`<!--", "c", "-->`"]
    assert len(found.prose(text)) == len(text)


def test_a_deep_list_does_not_hide_what_follows():
    text = "".join(f"{'  ' * depth}- x\n" for depth in range(60)) + "# After\n"
    assert [h.text.of(text) for h in read_markdown(text).headings] == ["After"]


def test_too_many_lines_are_refused():
    with pytest.raises(InputTooLargeError):
        cut("\n" * (MAX_MARKDOWN_LINES + 1), BlockCache(), BOUNDARY, read_markdown)


PIECES = ["## H", "- a", "```", "  ```", "````", "~~~", "<!--", "  <!--", "-->", "x -->", "> ```"]
PIECES += ["", " ", "    code", "  - b", "<!-- c -->", "text <!--", "``` x"]


@given(st.lists(st.sampled_from(PIECES), max_size=25), st.sampled_from(["\n", "\r\n"]))
@example(["  ```", "## H", "```", "## H"], "\n")
@example(["- a", "  ```", "## H", "<!--", "## H", "-->", "- a"], "\r\n")
def test_blocks_read_as_the_whole_text_does(lines, newline):
    text = newline.join(lines)
    whole, pieces = read_markdown(text), cut(text, BlockCache(), BOUNDARY, read_markdown)
    assert [h.span.shift(b.offset) for b in pieces.blocks for h in b.value.headings] == [
        h.span for h in whole.headings
    ]
    assert [i.span.shift(b.offset) for b in pieces.blocks for i in b.value.items] == [
        i.span for i in whole.items
    ]
    assert (pieces.never_closed is None) == (whole.left_open is None)
