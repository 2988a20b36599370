"""What a comment in a plan covers, and where a new one can go without changing the plan."""

import re
from functools import cached_property
from typing import Any, NamedTuple

from planls.dialects.base.protocol import Dialect, Plan
from planls.dialects.base.symbols import Item, ItemKind
from planls.syntax.markdown.comments import markdown_regions, yaml_comments, yaml_scalars
from planls.syntax.yaml.frontmatter_bounds import find_frontmatter
from planls.text import Edit, Span, indent_at, insert

_NOT_BLANK = re.compile(r"\S")
_NON_BLANK_LINE = re.compile(r"(?<![^\r\n])[^\S\r\n]*+(\S[^\r\n]*)")


class _Row(NamedTuple):
    """A line that is not blank."""

    start: int
    depth: int
    end: int
    lead: str
    """Its first character."""


class CommentScope:
    def __init__(self, dialect: Dialect[Any], plan: Plan[Any]) -> None:
        self._dialect, self._plan, self._text = dialect, plan, plan.text
        self._bounds = find_frontmatter(plan.text)
        self._yaml = self._bounds.content
        self._regions = markdown_regions(plan.text, self._yaml)

    @cached_property
    def comments(self) -> list[Span]:
        """All comments, in order. The frontmatter is searched only if it mentions planls."""
        matters = "planls:" in self._yaml.of(self._text)
        in_yaml = yaml_comments(self._text, self._yaml) if matters else ()
        return sorted([*in_yaml, *self._regions.comments])

    def covered_by(self, comment: Span) -> Span:
        """The block that starts on the next line, or on its own line when it follows text."""
        line = self._line(comment.start)
        if comment.start in self._text_starts:
            line = self._line(self._next_text[comment.start])
        ends = (self._indented_ends.get(line.start, 0), self._outlined_ends.get(line.start, 0))
        return Span(line.start, max(line.end, *ends))

    @cached_property
    def _next_text(self) -> dict[int, int]:
        """Maps each comment's start to the next text that is not a comment."""
        found: dict[int, int] = {}
        for comment in reversed(self.comments):
            after = self._first_non_blank(comment.end)
            found[comment.start] = found.get(after, after)
        return found

    @cached_property
    def _rows(self) -> list[_Row]:
        lines = _NON_BLANK_LINE.finditer(self._text)
        return [_Row(m.start(), m.start(1) - m.start(), m.end(), m[1][0]) for m in lines]

    @cached_property
    def _text_starts(self) -> set[int]:
        return {row.start + row.depth for row in self._rows}

    @cached_property
    def _indented_ends(self) -> dict[int, int]:
        """Maps each line's start to the end of the last line that is nested under it."""
        ends: dict[int, int] = {}
        below: list[_Row] = []
        for row in reversed(self._rows):
            if row.lead == "#" and self._in_yaml(row.start):
                continue
            ends[row.start] = row.end
            while below and self._belongs(below[-1], row):
                ends[row.start] = ends[below.pop().start]
            below.append(row)
        return ends

    def _belongs(self, row: _Row, head: _Row) -> bool:
        if row.depth != head.depth:
            return row.depth > head.depth
        if self._in_yaml(row.start):  # A key's list may have the same indentation as the key.
            return row.lead == "-" and head.lead != "-"
        return row.lead == head.lead == "|"

    @cached_property
    def _outlined_ends(self) -> dict[int, int]:
        """Maps a line's start to the end of the longest outline item or fence that starts on it."""
        spans = [*(item.span for item in self._items), *self._regions.fences]
        by_end = sorted(spans, key=lambda span: span.end)
        # An item may end just after a line end, where the next block starts.
        return {self._line(span.start).start: span.end - 1 for span in by_end}

    def ignore_comment(self, rule: str, offset: int) -> Edit:
        """Insert a comment above the block at `offset` or, if none fits there, for the file."""
        text = self._text
        if self._in_yaml(offset):
            line = self._outside(yaml_scalars(text, self._yaml), offset)
            return insert(line.start, f"{indent_at(text, line.start)}# planls: ignore {rule}\n")
        if offset < self._bounds.end:
            opener = self._line(self._bounds.opener.start)
            return insert(opener.end, f"\n# planls: ignore-file {rule}")
        line = self._outside(self._closed_blocks(offset), offset)
        top = self._first_non_blank(0)
        if line.start <= top and text.startswith(
            "#", top
        ):  # Tools expect the title on the first line.
            return insert(self._line(top).end, f"\n<!-- planls: ignore-file {rule} -->")
        # An ignore comment skips blank lines and other comments, so it cannot cover them.
        verb = "ignore-file" if line.of(text).strip()[:4] in ("", "<!--") else "ignore"
        return insert(line.start, f"{indent_at(text, line.start)}<!-- planls: {verb} {rule} -->\n")

    def _closed_blocks(self, offset: int) -> list[Span]:
        """The blocks whose meaning would change if a comment were put inside them."""
        around = [item for item in self._items if item.span.start <= offset < item.span.end]
        tasks = [item.span for item in around if item.kind in (ItemKind.TASK, ItemKind.CHECKPOINT)]
        tags = sorted(item.span for item in around if self._text[item.span.start] == "<")
        tables = (Span(r.start, self._indented_ends[r.start]) for r in self._rows if r.lead == "|")
        return [*(tasks or tags[-1:]), *tables, *self._regions.fences, *self._regions.comments]

    def _outside(self, blocks: list[Span], offset: int) -> Span:
        """The nearest line at or above `offset` that starts inside none of the blocks."""
        line = self._line(offset)
        for block in sorted(blocks, reverse=True):
            if block.start < line.start < block.end:
                line = self._line(block.start)
        return line

    @cached_property
    def _items(self) -> list[Item]:
        items = list(self._dialect.outline(self._plan))
        for item in items:
            items += item.children
        return items

    def _in_yaml(self, offset: int) -> bool:
        return self._yaml.start <= offset < self._yaml.end

    def _line(self, offset: int) -> Span:
        lines = self._plan.source.lines
        return lines.span(lines.line_at(offset))

    def _first_non_blank(self, offset: int) -> int:
        found = _NOT_BLANK.search(self._text, offset)
        return found.start() if found else len(self._text)
