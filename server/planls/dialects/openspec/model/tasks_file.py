"""A change's `tasks.md`, counted as OpenSpec counts it."""

import re

from planls.dialects.kit.passages import Skip
from planls.dialects.kit.tasks import Checklist, TaskGrammar, TaskState, nest_by_indent
from planls.syntax.blocks import BlockCache
from planls.text import Source

BULLET = r"(?:[-*+]|[0-9]{1,9}+[.)])"

# The box holds at most one UTF-16 unit, so most emoji are too long. `[A](…)` is a link.
_TASK = re.compile(
    rf"\s*+{BULLET}\s*+"
    r"\[(?P<mark>\s++(?=\])|\s*+[^\]\s\U00010000-\U0010ffff]?+\s*+(?!\][(\[]))\]\s*+"
    r"(?:(?P<id>[0-9]++(?:\.[0-9]++)++[A-Za-z]*+)(?:\s++|$))?(?P<title>.*)"
)


def _state(line: re.Match[str]) -> TaskState:
    return TaskState.DONE if line["mark"].strip() in ("x", "X") else TaskState.OPEN


_GRAMMAR = TaskGrammar(
    _TASK, _state, lambda line, text: None, ticks="xX", skip=Skip(fences=False, comments=False)
)


class TasksFile(Checklist[None]):
    def __init__(self, source: Source, cache: BlockCache) -> None:
        super().__init__(source, cache, _GRAMMAR)
        nest_by_indent(self.tasks)
        # Fences are not skipped, so a later `# ...` is most often a shell comment.
        self.headings[1:] = [heading for heading in self.headings[1:] if heading.level > 1]
