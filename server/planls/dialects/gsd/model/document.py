"""A GSD plan as blocks: its frontmatter keys, its tasks, and the prose between them."""

import re
from dataclasses import dataclass
from functools import cached_property

from planls.dialects.base.protocol import Plan
from planls.dialects.gsd.model.frontmatter import Header
from planls.dialects.gsd.model.prose import Prose, read_prose
from planls.dialects.gsd.model.tasks import Task, read_task
from planls.limits import MAX_TASKS, InputTooLargeError
from planls.syntax.blocks import Block, BlockCache, Key
from planls.syntax.tags.blocks import element_spans
from planls.syntax.yaml.frontmatter_bounds import find_frontmatter
from planls.text import Source, Span, line_around

_HEADER = Key[Header]("header")
_LONE_CR = re.compile(r"\r(?!\n)")


@dataclass
class GsdDocument:
    source: Source
    header: Header
    tasks: list[Block[Task]]
    prose: list[Block[Prose]]

    @cached_property
    def objective(self) -> str:
        """The first paragraph of `<objective>`."""
        for block in self.prose:
            if "<objective" in block.text and (section := block.value.section("objective")):
                text = section.content.of(block.text).replace("\r", "").strip()
                return " ".join(text.partition("\n\n")[0].split())
        return ""

    def indent_of(self, task: Block[Task]) -> str:
        before = self.source.text[max(task.offset - 16, 0) : task.offset]
        return before[len(before.rstrip(" \t")) :]

    @property
    def anchor(self) -> Span:
        """What to underline for the plan as a whole: its `plan:` line, or else its first line."""
        entry = self.header.field("plan")
        return entry.span if entry else line_around(self.source.text, 0)


GsdPlan = Plan[GsdDocument]


def parse(source: Source, cache: BlockCache) -> GsdDocument:
    # The readers end lines at LF. Replacing a lone CR keeps every offset the same.
    text = _LONE_CR.sub("\n", source.text) if "\r" in source.text else source.text
    bounds = find_frontmatter(text)
    header = cache.get(_HEADER)
    if header is None or header.bounds != bounds or not text.startswith(header.text):
        header = Header(text[: bounds.end], bounds, cache)
        cache.set(_HEADER, header)
    spans = element_spans(text, bounds.end, "task", "action")
    if len(spans) > MAX_TASKS:
        raise InputTooLargeError(f"This plan has more than {MAX_TASKS:,} tasks, the limit.")
    tasks = [cache.block(read_task, span.of(text), span.start) for span in spans]
    edges = [bounds.end, *(edge for span in spans for edge in span), len(text)]
    gaps = (Span(*gap) for gap in zip(edges[::2], edges[1::2], strict=True))
    prose = [
        cache.block(read_prose, gap.of(text), gap.start) for gap in gaps if gap.of(text).strip()
    ]
    return GsdDocument(source, header, tasks, prose)
