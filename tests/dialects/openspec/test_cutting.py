import re

from hypothesis import given
from hypothesis import strategies as st

from planls.dialects.openspec.model.cutting import cut_blocks
from planls.syntax.blocks import BlockCache

LINES = ["## A", "### Requirement: B", "#### C", "text", "", "```", "  ````", "~~~", "```js", "``"]


def headings_outside_fences(lines):
    fence = None
    for line in lines:
        marker = re.match(r"\s*(```+|~~~+)", line)
        if fence is None and marker:
            fence = marker[1]
        elif fence is None and line.startswith("#"):
            yield line
        elif fence and marker and marker[1].startswith(fence) and line.strip() == marker[1]:
            fence = None


@given(st.lists(st.lists(st.sampled_from(LINES), max_size=25)), st.sampled_from(["\n", "\r\n"]))
def test_cached_blocks_have_the_headings_that_a_line_by_line_reading_finds(versions, end):
    cache = BlockCache()
    for lines in versions:
        cache.begin()
        text = end.join(lines)
        blocks = [block.value for block in cut_blocks(text, cache).blocks]
        assert "".join(block.text for block in blocks) == text
        found = [
            line.of(block.text)
            for block in blocks
            for line in (block.line, *(heading.line for heading in block.headings))
            if line.end
        ]
        assert found == list(headings_outside_fences(lines))


def test_an_edit_parses_only_its_own_block_again():
    cache, text = BlockCache(), "".join(f"### Requirement: {n}\n```\n## x\n```\n" for n in range(9))
    before = [block.value for block in cut_blocks(text, cache).blocks]
    cache.begin()
    after = [block.value for block in cut_blocks(text.replace(": 4", ": four"), cache).blocks]
    assert [block.name for block in after if block not in before] == ["four"]
