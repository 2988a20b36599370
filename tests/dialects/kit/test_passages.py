import pytest
from hypothesis import given
from hypothesis import strategies as st

from planls.dialects.kit.passages import (
    AT_HEADINGS_AND_TASKS,
    Skip,
    cut_passages,
    headings_of,
    section_spans,
)
from planls.syntax.blocks import BlockCache
from planls.syntax.markdown.lines import blank_out

HIDING = "# A\n```\n# in a fence\n```\n<!--\n## in a comment\n-->\n## B \ntext"
LINES = ["# A", "## B", "- [ ] task", "text", "", "```", "````", "~~~", "<!--", "-->", "`code`"]
LINES += ["long " * 500]


@pytest.mark.parametrize(
    ("skip", "titles"),
    [
        (Skip(), ["A", "B"]),
        (Skip(comments=False), ["A", "in a comment", "B"]),
        (Skip(fences=False, comments=False), ["A", "in a fence", "in a comment", "B"]),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_only_skipped_regions_hide_headings(skip, titles, newline):
    text = HIDING.replace("\n", newline)
    headings = list(headings_of(cut_passages(text, BlockCache(), skip)))
    assert [h.title for h in headings] == [h.title_span.of(text) for h in headings] == titles


@given(st.lists(st.sampled_from(LINES), max_size=14))
def test_the_passages_hide_what_the_whole_text_hides(lines):
    text = "\n".join(lines)
    blocks = cut_passages(text, BlockCache(), Skip(), AT_HEADINGS_AND_TASKS)
    assert "".join(block.value.visible for block in blocks) == blank_out(text)


def test_a_section_ends_at_the_next_heading_of_its_level_or_above():
    text = "## A\n### B\nb\n### C\n## D\n"
    headings = list(headings_of(cut_passages(text, BlockCache(), Skip())))
    assert [span.of(text) for span in section_spans(headings, len(text))] == [
        "## A\n### B\nb\n### C\n",
        "### B\nb\n",
        "### C\n",
        "## D\n",
    ]
