"""Rules about which tasks run together, and in what order."""

from collections.abc import Iterator
from itertools import pairwise

from planls.dialects.base.protocol import Plan
from planls.dialects.base.rules import rule
from planls.dialects.kit.ordering import spell_cycle
from planls.dialects.speckit.edits.tasks import remove_parallel_marks
from planls.dialects.speckit.model.conflicts import conflicts
from planls.dialects.speckit.model.dependencies import Edge
from planls.dialects.speckit.model.ids import number_of
from planls.dialects.speckit.model.task_facts import SpecKitTask
from planls.dialects.speckit.model.tasks_file import TasksFile
from planls.findings import Fix, Problem, Related, Severity
from planls.text import Edit, Span
from planls.wording import all_of, distance, quoted

_MOST_IDS_COMPARED = 200


@rule("wave-file-conflict", Severity.WARNING)
def wave_file_conflict(plan: Plan[TasksFile]) -> Iterator[Problem]:
    """Tasks that are marked `[P]` together must write different files.

    `[P]` says that a task may run at the same time as the `[P]` tasks next to it. If two agents
    then edit one file, one may overwrite the other's work. A heading, a task without `[P]` or a
    paragraph between two tasks keeps them apart. Done tasks count only under `--all`.

    To keep the marks, add a line that names the tasks and says that they may run in "parallel" in
    the "same file".

    Wrong:

    ```markdown
    - [ ] T001 [P] Test an empty cart in tests/test_total.py
    - [ ] T002 [P] Test a full cart in tests/test_total.py
    ```

    Right:

    ```markdown
    - [ ] T001 [P] Test an empty cart in tests/test_total.py
    - [ ] T002 Test a full cart in tests/test_total.py
    ```
    """
    for path, writers in conflicts(plan.doc, with_done=plan.all):
        first, second, *others = writers
        yield Problem(
            _parallel_mark(second),
            f"{all_of(task.id for task in writers)} {'all' if others else 'both'} write "
            f"{quoted(path)}, but `[P]` lets them run at the same time. "
            f"Keep `[P]` on {first.id} only.",
            [remove_parallel_marks(writers[1:])],
            [Related(_parallel_mark(t), f"{t.id} also writes it") for t in (first, *others)],
        )


@rule("parallel-dependency", Severity.INFO)
def parallel_dependency(plan: Plan[TasksFile]) -> Iterator[Problem]:
    """A `[P]` task should not depend on a task that it may run together with.

    `[P]` promises that the task waits for nothing that is unfinished.

    Wrong:

    ```markdown
    - [ ] T001 [P] Sum the lines in src/total.py
    - [ ] T002 [P] Show the total in src/view.py (depends on T001)
    ```

    Right:

    ```markdown
    - [ ] T001 [P] Sum the lines in src/total.py
    - [ ] T002 Show the total in src/view.py (depends on T001)
    ```
    """
    edges = plan.doc.dependencies.outside_cycles
    reported = None
    for run in plan.doc.runs if edges else ():
        for task in filter(edges.__contains__, run):
            inside = (e for e in edges[task] if run[0].offset <= e.needs.offset < task.offset)
            if edge := next((edge for edge in inside if _is_pending(edge, plan)), None):
                if reported is None:
                    shared = conflicts(plan.doc, with_done=plan.all)
                    reported = {each for _, writers in shared for each in writers[1:]}
                if task in reported:
                    continue  # `wave-file-conflict` asks for the same change.
                yield Problem(
                    _parallel_mark(task),
                    f"{task.id} depends on {edge.needs.id}, but `[P]` lets them run at the same "
                    f"time. Remove `[P]` from {task.id}.",
                    [remove_parallel_marks([task])],
                    [Related(edge.needs.name_span, f"{task.id} needs this task")],
                    breaks_spec=True,
                )


@rule("unknown-dependency", Severity.ERROR)
def unknown_dependency(plan: Plan[TasksFile]) -> Iterator[Problem]:
    """A dependency must name a task of this file.

    A dependency is a list of ids after `depends on`, `Dependencies:`, `requires`, `blocked by` or
    `(after`, in a task's first paragraph or at the start of one of its indented lines.

    Wrong:

    ```markdown
    - [ ] T001 Sum the lines
    - [ ] T002 Show the total (depends on T010)
    ```

    Right:

    ```markdown
    - [ ] T001 Sum the lines
    - [ ] T002 Show the total (depends on T001)
    ```
    """
    tasks = plan.doc
    broken = {line.id for line in tasks.broken}
    for task, id, span in tasks.dependencies.unresolved:
        if id in broken:
            continue
        written = span.of(plan.text)
        message = f"{task.id} depends on {quoted(written)}, but there is no such task. "
        if written == id and (nearest := _nearest_earlier_id(tasks, task, id)):
            fix = Fix(f"Change to {nearest}", [Edit(span, nearest)])
            yield Problem(span, f"{message}Did you mean {nearest}?", [fix])
        else:
            yield Problem(span, f"{message}Correct the id or remove it.")


@rule("forward-dependency", Severity.WARNING)
def forward_dependency(plan: Plan[TasksFile]) -> Iterator[Problem]:
    """A task must come after the tasks that it depends on.

    Spec Kit runs the list from top to bottom. Done tasks count only under `--all`.

    Wrong:

    ```markdown
    - [ ] T001 Show the total (depends on T002)
    - [ ] T002 Sum the lines
    ```

    Right:

    ```markdown
    - [ ] T002 Sum the lines
    - [ ] T001 Show the total (depends on T002)
    ```
    """
    for task, edges in plan.doc.dependencies.outside_cycles.items():
        later = [e for e in edges if e.needs.offset > task.offset and _is_pending(e, plan)]
        if later:
            needed = list(dict.fromkeys(edge.needs for edge in later))
            last = max(needed, key=lambda each: each.offset)
            yield Problem(
                later[0].span,
                f"{task.id} depends on {all_of(each.id for each in needed)}, further down the "
                f"list, so it would run too early. Move it below {last.id}.",
                related=[Related(last.name_span, f"{task.id} needs this task")],
            )


@rule("dependency-cycle", Severity.ERROR)
def dependency_cycle(plan: Plan[TasksFile]) -> Iterator[Problem]:
    """Tasks must not wait for each other.

    No task in a cycle can ever start.

    Wrong:

    ```markdown
    - [ ] T001 Sum the lines (depends on T002)
    - [ ] T002 Show the total (depends on T001)
    ```

    Right:

    ```markdown
    - [ ] T001 Sum the lines
    - [ ] T002 Show the total (depends on T001)
    ```
    """
    dependencies = plan.doc.dependencies
    for cycle, _ in dependencies.cycles:
        first, *others = (
            next(edge for edge in dependencies.edges[task] if edge.needs is needed)
            for task, needed in pairwise(cycle)
        )
        yield Problem(
            first.span,
            f"{first.task.id} waits for itself, so it can never start: "
            f"{spell_cycle(task.id for task in cycle)}. Remove one of these dependencies.",
            related=[Related(e.span, f"{e.task.id} depends on {e.needs.id}") for e in others],
        )


@rule("premature-start", Severity.WARNING)
def premature_start(plan: Plan[TasksFile]) -> Iterator[Problem]:
    """A task should not be done while a task that it depends on is open.

    Either a tick is missing, or the work was done without something that it needed.

    Wrong:

    ```markdown
    - [ ] T001 Sum the lines
    - [X] T002 Show the total (depends on T001)
    ```

    Right:

    ```markdown
    - [X] T001 Sum the lines
    - [X] T002 Show the total (depends on T001)
    ```
    """
    for task, edges in plan.doc.dependencies.outside_cycles.items():
        if task.done and (pending := [edge for edge in edges if edge.needs.unfinished]):
            needed = list(dict.fromkeys(edge.needs for edge in pending))
            names = all_of(each.id for each in needed)
            yield Problem(
                pending[0].span,
                f"{task.id} is done, but it depends on {names}, which "
                f"{'are' if needed[1:] else 'is'} still open. Finish {names}, or reopen {task.id}.",
                related=[Related(needed[0].name_span, f"{needed[0].id} is open")],
            )


def _parallel_mark(task: SpecKitTask) -> Span:
    return task.facts.parallel.shift(task.offset) if task.facts.parallel else task.name_span


def _is_pending(edge: Edge, plan: Plan[TasksFile]) -> bool:
    """Whether the order of the two tasks still matters."""
    return all(task.unfinished or (plan.all and task.done) for task in (edge.task, edge.needs))


def _nearest_earlier_id(tasks: TasksFile, task: SpecKitTask, id: str) -> str | None:
    """Only earlier tasks are offered, since a later one would be a forward dependency."""
    number = number_of(id)
    named = {dependency.first for dependency in task.facts.dependencies}
    index = tasks.tasks.index(task)
    above = tasks.tasks[max(index - _MOST_IDS_COMPARED, 0) : index]
    earlier = (each.id for each in above if each.id not in named)

    def remoteness(other: str) -> tuple[bool, int, int]:
        gap = abs(number_of(other) - number)
        return gap > 0, distance(id, other), gap

    return min(earlier, key=remoteness, default=None)
