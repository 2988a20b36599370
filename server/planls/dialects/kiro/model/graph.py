"""The task dependency graph: a JSON fence in `tasks.md` that puts the tasks in waves."""

from functools import cached_property
from typing import NamedTuple

from planls.dialects.kit.passages import Passage
from planls.syntax.json.parser import parse
from planls.syntax.markdown.lines import find_regions
from planls.syntax.tree import Array, Node, Object, Scalar
from planls.text import LINE_END, Span


class WaveEntry(NamedTuple):
    id: str
    node: Scalar
    wave: int
    """The index of its wave."""

    @property
    def is_text(self) -> bool:
        return isinstance(self.node.value, str)


class Graph:
    """It is cached with its passage. Its spans count from the start of the JSON text."""

    def __init__(self, text: str, start: int) -> None:
        self.text = text
        self.start = start
        """Where the JSON text begins in its passage."""
        document = parse(text)
        self.syntax_errors = document.problems
        self.root = document.root
        self.key = self.root.entry("waves") if isinstance(self.root, Object) else None
        listed = self.key.value if self.key else None
        self.waves: list[Node] = listed.items if isinstance(listed, Array) else []

    @cached_property
    def entries(self) -> list[WaveEntry]:
        """A number is taken as it was typed, so that `1.10` is not `1.1`."""
        return [
            WaveEntry(item.text if item.quote else item.span.of(self.text), item, index)
            for index, wave in enumerate(self.waves)
            if (tasks := task_list(wave))
            for item in tasks.items
            if isinstance(item, Scalar)
        ]

    @cached_property
    def by_id(self) -> dict[str, WaveEntry]:
        """The first entry for each task."""
        return {entry.id: entry for entry in reversed(self.entries)}

    def number_of(self, index: int) -> int:
        """What to call the wave at `index`: its `id`, or else the index."""
        id = wave_id(self.waves[index])
        return id.value if id and isinstance(id.value, int) else index

    @cached_property
    def readable(self) -> bool:
        """Whether it is clear which tasks each wave holds."""
        lists = [task_list(wave) for wave in self.waves]
        plain = all(each and all(isinstance(item, Scalar) for item in each.items) for each in lists)
        return bool(lists) and plain and not self.syntax_errors

    @cached_property
    def sound(self) -> bool:
        """Whether Kiro will follow it."""
        numbered = all(wave_id(wave) for wave in self.waves)
        return self.readable and numbered and all(entry.is_text for entry in self.entries)


def task_list(wave: Node) -> Array | None:
    tasks = wave.get("tasks") if isinstance(wave, Object) else wave
    return tasks if isinstance(tasks, Array) else None


def wave_id(wave: Node) -> Scalar | None:
    """The wave's `id`, if that is a number."""
    id = wave.get("id") if isinstance(wave, Object) else None
    return id if isinstance(id, Scalar) and type(id.value) in (int, float) else None


def first_json_fence(passage: Passage) -> Graph | None:
    return next((Graph(span.of(passage.text), span.start) for span in _json_fences(passage)), None)


def fence_with_waves(passage: Passage) -> Graph | None:
    spans = (span for span in _json_fences(passage) if '"waves"' in span.of(passage.text))
    graph = next((Graph(span.of(passage.text), span.start) for span in spans), None)
    return graph if graph and graph.entries else None


def _json_fences(passage: Passage) -> list[Span]:
    """The text between the markers of each."""
    text, found = passage.text, []
    for fence in find_regions(text):
        if fence.kind == "fence" and fence.info.lower().split()[:1] == ["json"]:
            line_end = LINE_END.search(text, *fence.span)
            start = line_end.end() if line_end else fence.span.end
            body = text[start : fence.span.end]
            body = body.rstrip(fence.marker[0]) if fence.closed else body
            found.append(Span(start, start + len(body.rstrip())))
    return found
