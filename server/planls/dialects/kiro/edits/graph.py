"""Changes to the task dependency graph. Their spans count from the start of its JSON text."""

from collections.abc import Iterator
from itertools import pairwise

from planls.dialects.kiro.model.graph import Graph, WaveEntry, task_list, wave_id
from planls.dialects.kit.lists import remove_item
from planls.syntax.json.edits import literal
from planls.syntax.tree import Node, Object, Scalar
from planls.text import LINE_END, Edit, indent_at, insert


def repair(graph: Graph) -> tuple[list[Edit], bool]:
    """Make each wave an object with a numeric `id`, and quote the task numbers.

    The flag says that the order of the waves is beyond doubt.
    """
    written = [_written_number(wave) for wave in graph.waves]
    known = [number for number in written if number is not None]
    ascending = all(earlier < later for earlier, later in pairwise(known))
    if len(known) < len(written) or not ascending:
        first = written[0] or 0
        known = list(range(first, first + len(written)))
    edits = [e for wave, n in zip(graph.waves, known, strict=True) for e in _set_id(graph, wave, n)]
    edits += (Edit(e.node.span, literal(e.id)) for e in graph.entries if not e.is_text)
    return edits, ascending


def _written_number(wave: Node) -> int | None:
    """From `"id": 2`, `"id": "2"` or `"wave": 2`."""
    node = (wave.get("id") or wave.get("wave")) if isinstance(wave, Object) else None
    text = str(node.value) if isinstance(node, Scalar) else ""
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None


def _set_id(graph: Graph, wave: Node, number: int) -> Iterator[Edit]:
    if not isinstance(wave, Object):
        yield insert(wave.span.start, f'{{ "id": {number}, "tasks": ')
        yield insert(wave.span.end, " }")
    elif present := wave.get("id"):
        if present.span.of(graph.text) != str(number):
            yield Edit(present.span, str(number))
    elif (other := wave.entry("wave")) and other.value.span.of(graph.text) == str(number):
        yield Edit(other.key.inner, "id")
    else:
        first = wave.entries[0].span.start
        yield insert(first, f'"id": {number},{_gap(graph, wave.span.start, first)}')


def add_wave(graph: Graph, index: int, task: str) -> list[Edit]:
    """A wave with one task, before the wave at `index`. The graph must be sound."""
    ids = [id for wave in graph.waves if (id := wave_id(wave))]
    number = graph.number_of(index - 1) + 1 if index else graph.number_of(0)
    new = f'{{ "id": {number}, "tasks": [{literal(task)}] }}'
    first = graph.waves[0].span.start
    gap = _gap(graph, graph.key.span.start if graph.key else 0, first)
    later = [Edit(id.span, str(number + n)) for n, id in enumerate(ids[index:], 1)]
    if index == 0:
        return [insert(first, f"{new},{gap}"), *later]
    # Rewriting the id before it makes any two of these fixes overlap, so they are applied in turn.
    same = Edit(ids[index - 1].span, ids[index - 1].span.of(graph.text))
    return [same, insert(graph.waves[index - 1].span.end, f",{gap}{new}"), *later]


def remove_entry(graph: Graph, entry: WaveEntry) -> Edit:
    tasks = task_list(graph.waves[entry.wave])
    spans = [item.span for item in tasks.items] if tasks else [entry.node.span]
    return remove_item(spans, spans.index(entry.node.span))


def _gap(graph: Graph, opener: int, item: int) -> str:
    """The white space that this list puts before an item."""
    on_its_own_line = LINE_END.search(graph.text, opener, item)
    return f"\n{indent_at(graph.text, item)}" if on_its_own_line else " "
