"""The text before, between and after tasks."""

import re
from dataclasses import dataclass
from functools import cached_property

from planls.dialects.gsd.model.task_schema import Body
from planls.schema.fields import fields_of
from planls.syntax.tags.parser import Element, ElementReader, Tag
from planls.text import Span

_REFERENCE = re.compile(
    r"^[ \t]*+(?:[-*] )?@((?=[^\s(]*/|\S+\.md\b)[^\s`'\"]*[\w\]])(?=\s|$)", re.M
)
_TASK_HEADING = re.compile(
    r"^(?:#{2,5} [^\n]{0,30}?|\*\*)(?:\b(?:tasks?|steps?|T-?\d+|tarefas?|tareas?|tâches?|aufgaben?"
    r"|задач\w*)\b|任务|任務|タスク|작업)",
    re.MULTILINE | re.IGNORECASE,
)


@dataclass
class Prose:
    text: str
    elements: list[Element]
    tags: list[Tag]

    def section(self, name: str) -> Element | None:
        return next((element for element in self.elements if element.name == name), None)

    @cached_property
    def references(self) -> list[Span]:
        """The paths of the `@path` lines in `<context>`."""
        contexts = (element.content for element in self.elements if element.name == "context")
        found = (line for span in contexts for line in _REFERENCE.finditer(self.text, *span))
        return [Span(*line.span(1)) for line in found]

    @cached_property
    def task_heading(self) -> Span | None:
        """The first Markdown heading that is written in place of a `<task>`."""
        found = _TASK_HEADING.search(self.text)
        return Span(*found.span()) if found else None


def read_prose(text: str) -> Prose:
    reader = ElementReader(text, ("feature", "features", "tasks"), fields_of(Body))
    elements = reader.elements(0, len(reader.tags), len(text))
    return Prose(text, elements, reader.tags)
