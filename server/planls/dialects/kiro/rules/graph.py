"""Rules about the task dependency graph and `_Depends:_` lines."""

import re
from collections.abc import Iterator
from functools import partial

from planls.dialects.base.protocol import Plan
from planls.dialects.base.rules import rule
from planls.dialects.kiro.edits.graph import add_wave, remove_entry, repair
from planls.dialects.kiro.model.conflicts import conflicts
from planls.dialects.kiro.model.graph import Graph, WaveEntry, wave_id
from planls.dialects.kiro.model.task_line import KiroTask, is_struck_out
from planls.dialects.kiro.model.tasks_file import TasksFile
from planls.dialects.kit.lists import remove_item
from planls.findings import Fix, Problem, Related, Severity
from planls.syntax.tree import Array
from planls.text import Edit, Span, line_around
from planls.wording import all_of, clip, quoted

_WAVE = '`{"id": 0, "tasks": ["1.1"]}`'
_CHECKPOINT = re.compile(r"(?i)\bcheckpoint\b|检查点|チェックポイント|체크포인트")


@rule("json-syntax", Severity.ERROR)
def json_syntax(plan: Plan[TasksFile]) -> Iterator[Problem]:
    """The task dependency graph must be valid JSON.

    Otherwise Kiro cannot read the waves.

    Wrong:

    ````markdown
    - [ ] 1. Sum the lines

    ## Task Dependency Graph

    ```json
    {"waves": [{"id": 0, "tasks": ["1",]}]}
    ```
    ````

    Right:

    ````markdown
    - [ ] 1. Sum the lines

    ## Task Dependency Graph

    ```json
    {"waves": [{"id": 0, "tasks": ["1"]}]}
    ```
    ````
    """
    if plan.doc.graph:
        graph, offset = plan.doc.graph
        yield from (problem.shift(offset) for problem in graph.syntax_errors)


@rule("invalid-value", Severity.ERROR)
def invalid_value(plan: Plan[TasksFile]) -> Iterator[Problem]:
    """Each wave must be an object with a numeric `id` and a list of task numbers in quotes.

    With no waves, or a wave that is a bare list, Kiro's task runner stops: that is an error. With
    a wave that lacks a numeric `id`, or a task number without quotes, Kiro is reported to ignore
    the graph and run one task at a time: that is a warning. So are a task in two waves, and a
    `Task Dependency Graph` section without a `json` fence.

    Wrong:

    ````markdown
    - [ ] 1. Sum the lines

    ## Task Dependency Graph

    ```json
    {"waves": [["1"]]}
    ```
    ````

    Right:

    ````markdown
    - [ ] 1. Sum the lines

    ## Task Dependency Graph

    ```json
    {"waves": [{"id": 0, "tasks": ["1"]}]}
    ```
    ````
    """
    tasks = plan.doc
    if tasks.graph:
        graph, offset = tasks.graph
        if not graph.syntax_errors:
            found = [] if graph.sound else [_unsound(graph)]
            yield from (problem.shift(offset) for problem in found)
            yield from (problem.shift(offset) for problem in _in_two_waves(graph))
    elif tasks.graph_heading:
        yield Problem(
            tasks.graph_heading.title_span,
            "This section has no `json` fence, so Kiro finds no waves in it. "
            f'Add one that holds `"waves"`, a list of objects such as {_WAVE}.',
            severity=Severity.WARNING,
        )


def _unsound(graph: Graph) -> Problem:
    first_line = line_around(graph.text, graph.root.span.start).trimmed(graph.text)
    span = graph.key.key.span if graph.key else first_line
    if not graph.waves:
        return Problem(span, f'Kiro needs `"waves"`, with at least one wave such as {_WAVE}.')
    fixes = []
    if graph.readable:
        edits, safe = repair(graph)
        fixes.append(Fix("Write the waves as Kiro expects them", edits, safe))
    advice = f"Write each wave as {_WAVE}."
    if any(isinstance(wave, Array) for wave in graph.waves):
        return Problem(
            span, f"A wave is a bare list, which stops Kiro's task runner. {advice}", fixes
        )
    if not graph.readable:
        fault = "has no `tasks` list of task numbers"
    elif all(map(wave_id, graph.waves)):
        fault = "has a task number without quotes"
    else:
        fault = "has no numeric `id`"
    message = f"A wave {fault}, so Kiro may ignore the graph and run one task at a time. {advice}"
    return Problem(span, message, fixes, severity=Severity.WARNING)


def _in_two_waves(graph: Graph) -> Iterator[Problem]:
    for entry in graph.entries if len(graph.by_id) < len(graph.entries) else ():
        if (first := graph.by_id[entry.id]).wave != entry.wave:
            yield Problem(
                entry.node.inner,
                f"Task {clip(entry.id)} is already in an earlier wave, so it may run twice. "
                "Keep it in one wave.",
                related=[Related(first.node.inner, "The earlier wave")],
                severity=Severity.WARNING,
            )


@rule("unknown-dependency", Severity.WARNING)
def unknown_dependency(plan: Plan[TasksFile]) -> Iterator[Problem]:
    """A wave or a `_Depends:_` line must name tasks that exist.

    A number that no task has is usually left over from a task that was removed or renumbered.

    Wrong:

    ```markdown
    - [ ] 1. Sum the lines
    - [ ] 2. Show the total
      - _Depends: 3_
    ```

    Right:

    ```markdown
    - [ ] 1. Sum the lines
    - [ ] 2. Show the total
      - _Depends: 1_
    ```
    """
    tasks = plan.doc
    if not tasks.tasks:
        return  # `no-tasks` names the cause.
    for (items, _), offset in tasks.dependencies:
        spans = [item.span for item in items]
        for index, item in enumerate(items):
            for id, span in item.ends:
                if id not in tasks.known_numbers:
                    edit = remove_item(spans, index) if items[1:] else Edit(span, "none")
                    fixes = [] if item.ends[1:] else [Fix(f"Remove {id}", [edit])]
                    message = (
                        f"There is no task {id} to depend on. Correct the number or remove it."
                    )
                    yield Problem(span, message, fixes).shift(offset)
    if tasks.graph and tasks.graph.graph.readable:
        graph, offset = tasks.graph
        for entry in graph.entries:
            if entry.id not in tasks.known_numbers:
                yield Problem(
                    entry.node.span,
                    f"This wave names {quoted(entry.id)}, but no task has that number. "
                    "Correct the number or remove it.",
                    [Fix(f"Remove {clip(entry.id)}", [remove_entry(graph, entry)])],
                ).shift(offset)


@rule("unscheduled-task", Severity.WARNING)
def unscheduled_task(plan: Plan[TasksFile]) -> Iterator[Problem]:
    """Where there is a graph, each open, required sub-task must be in a wave.

    Otherwise it is left out when Kiro runs the waves. Top-level tasks and checkpoints need no
    wave, and a sub-task needs none if its parent has one.

    Wrong:

    ````markdown
    - [ ] 1. Totals
      - [ ] 1.1 Sum the lines
      - [ ] 1.2 Show zero

    ## Task Dependency Graph

    ```json
    {"waves": [{"id": 0, "tasks": ["1.1"]}]}
    ```
    ````

    Right:

    ````markdown
    - [ ] 1. Totals
      - [ ] 1.1 Sum the lines
      - [ ] 1.2 Show zero

    ## Task Dependency Graph

    ```json
    {"waves": [{"id": 0, "tasks": ["1.1", "1.2"]}]}
    ```
    ````
    """
    tasks = plan.doc
    if tasks.graph is None or not tasks.graph.graph.readable:
        return
    graph, offset = tasks.graph
    after = -1
    for task in tasks.tasks:
        if task in tasks.wave_of:
            after = tasks.wave_of[task]
        elif _needs_a_wave(tasks, task):
            add = partial(add_wave, graph, after + 1, task.id)
            yield Problem(
                task.name_span,
                f"Task {task.id} is in no wave of the graph, so it is left out when the waves are "
                "run. Add it to one.",
                [Fix(f"Add a wave for {task.id}", add, offset=offset)] if graph.sound else [],
            )


def _needs_a_wave(tasks: TasksFile, task: KiroTask) -> bool:
    if task.done or task.children or "." not in task.id or task in tasks.optional:
        return False
    titles = (each.title for each in (task, *task.ancestors()))
    return not (is_struck_out(task) or any(map(_CHECKPOINT.search, titles)))


@rule("wave-file-conflict", Severity.WARNING)
def wave_file_conflict(plan: Plan[TasksFile]) -> Iterator[Problem]:
    """The tasks of one wave must write different files.

    They run at the same time, so one may overwrite the other's work. A task writes a path that it
    has in backticks after `Create`, `Update`, `Modify`, `Edit`, `Extend` or `in`.

    Wrong:

    ````markdown
    - [ ] 1. Sum the lines in `src/cart.ts`
    - [ ] 2. Apply coupons in `src/cart.ts`

    ## Task Dependency Graph

    ```json
    {"waves": [{"id": 0, "tasks": ["1", "2"]}]}
    ```
    ````

    Right:

    ````markdown
    - [ ] 1. Sum the lines in `src/cart.ts`
    - [ ] 2. Apply coupons in `src/cart.ts`

    ## Task Dependency Graph

    ```json
    {"waves": [{"id": 0, "tasks": ["1"]}, {"id": 1, "tasks": ["2"]}]}
    ```
    ````
    """
    if plan.doc.graph is None:
        return
    graph, offset = plan.doc.graph
    for path, writers in conflicts(plan.doc):
        last = writers[-1]
        message = (
            f"Tasks {all_of(task.id for task in writers)} {'all' if writers[2:] else 'both'} write "
            f"{quoted(path)}, but one wave runs them at the same time. "
            f"Move {last.id} to a later wave."
        )
        move = partial(_move_to_new_wave, graph, graph.by_id[last.id])
        fix = Fix(f"Give {last.id} a wave of its own", move, offset=offset)
        for task in writers:
            other = writers[task is writers[0]]
            related = Related(_place_of(path, other), f"{other.id} also writes it")
            yield Problem(_place_of(path, task), message, [fix], [related])


def _place_of(path: str, task: KiroTask) -> Span:
    return task.facts.writes[path].shift(task.offset)


def _move_to_new_wave(graph: Graph, entry: WaveEntry) -> list[Edit]:
    return [remove_entry(graph, entry), *add_wave(graph, entry.wave + 1, entry.id)]
