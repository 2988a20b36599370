"""Rules about how the task list is written."""

import re
from collections.abc import Iterator

from planls.dialects.base.protocol import Plan
from planls.dialects.base.rules import rule
from planls.dialects.kit.passages import Passage
from planls.dialects.kit.tasks import TaskState
from planls.dialects.speckit.model.ids import number_of
from planls.dialects.speckit.model.task_facts import GRAMMAR, SpecKitTask
from planls.dialects.speckit.model.tasks_file import BrokenTask, TasksFile
from planls.findings import Fix, Problem, Related, Severity
from planls.text import Edit, Span, line_around, whole_lines
from planls.wording import counted

_TOTAL = re.compile(
    r"(?i)(?<![^\r\n])[-*+|#> \t]*+(?:total tasks|총 (?:태스크|작업)(?: 수)?)"
    r"[* ]*+[:：|][* ]*+([0-9]{1,9})(?![0-9+~–-]|[.,][0-9])"
)
_BOX = re.compile(r"[-*+] \[.\] ")


@rule("duplicate-step-id", Severity.ERROR)
def duplicate_step_id(plan: Plan[TasksFile]) -> Iterator[Problem]:
    """Each task needs an id of its own.

    Agents, commits and issues refer to a task by its id, so one of the two gets skipped or done
    out of order. A summary under a `##` heading that is not a phase may repeat ids.

    Wrong:

    ```markdown
    - [ ] T001 Sum the lines
    - [ ] T001 Show the total
    ```

    Right:

    ```markdown
    - [ ] T001 Sum the lines
    - [ ] T002 Show the total
    ```
    """
    free_ids = plan.doc.free_ids()
    for first, task in plan.doc.repeats:
        line = plan.source.lines.position(first.offset).line
        message = f"The task on line {line} already has the id {task.id}, so one may be skipped. "
        if copy := _open_copy(first, task, plan.text):
            message += "Delete the open copy."
            fix = Fix("Delete the open copy", [Edit(whole_lines(plan.text, copy.span), "")])
        else:
            new = next(free_ids)
            message += f"Give this one the next free id, {new}."
            fix = Fix(f"Change to {new}", [Edit(task.name_span, new)])
        yield Problem(task.name_span, message, [fix], [Related(first.name_span, "The other task")])


def _open_copy(first: SpecKitTask, second: SpecKitTask, text: str) -> SpecKitTask | None:
    """Of two tasks that differ only in their boxes, the one to delete."""
    bodies = {text[task.name_span.start : task.span.end] for task in (first, second)}
    return next((t for t in (second, first) if t.unfinished), None) if len(bodies) == 1 else None


@rule("malformed-line", Severity.WARNING)
def malformed_line(plan: Plan[TasksFile]) -> Iterator[Problem]:
    """A task must begin with a bullet and a box: `- [ ]`.

    Without them it is not shown as a checkbox, and tools that count tasks miss it.

    Wrong:

    ```markdown
    - [ ] T001 Sum the lines
    -[ ] T002 Show the total
    ```

    Right:

    ```markdown
    - [ ] T001 Sum the lines
    - [ ] T002 Show the total
    ```
    """
    for broken in plan.doc.broken:
        line = broken.line
        if line["inside"] == "P":
            fault = "has `[P]` in place of its box"
        else:
            fault = "has a broken box" if line["bullet"] else "has no bullet before its box"
        fixed, fix = _repair(broken)
        message = f"{broken.id} {fault}, so it is not counted as a task. Write `{fixed}`."
        yield Problem(broken.span, message, [fix])


def _repair(broken: BrokenTask) -> tuple[str, Fix]:
    line, inside = broken.line, broken.line["inside"]
    box = f"{(line['bullet'] or '-')[0]} [{inside.strip()[0] if broken.ticked else ' '}] "
    # One space of indentation is what remains of a deleted bullet.
    start = line.start() if line["indent"] == " " else line.end("indent")
    edits = [Edit(Span(start, line.end("gap")).shift(broken.offset), box)]
    if inside != "P":
        return box + broken.id, Fix(f"Change to {box.strip()}", edits, safe=True)
    end = line.end() + 2 * line.string.startswith("**", line.end())
    edits.append(Edit(Span(end, end).shift(broken.offset), " [P]"))
    return f"{box}{broken.id} [P]", Fix("Add an open box, and move [P] after the id", edits)


@rule("stale-total", Severity.INFO)
def stale_total(plan: Plan[TasksFile]) -> Iterator[Problem]:
    """A `Total tasks:` line should give the number of tasks.

    It goes stale when tasks are added or removed. `T012a` and `T012b` may count as one task or as
    two. The rule is silent where the tasks cannot be counted for certain.

    Wrong:

    ```markdown
    - [ ] T001 Sum the lines

    **Total tasks**: 2
    ```

    Right:

    ```markdown
    - [ ] T001 Sum the lines

    **Total tasks**: 1
    ```
    """
    tasks = plan.doc
    totals = [(n, s.shift(b.offset)) for b in tasks.blocks for n, s in b.derive(_totals)]
    count = len(tasks.tasks)
    if len({stated for stated, _ in totals}) != 1 or totals[0][0] == count:
        return  # Several different totals are those of parts of the list.
    if not _can_be_counted(tasks) or totals[0][0] == len({number_of(t.id) for t in tasks.tasks}):
        return
    for stated, span in totals:
        if not any(g.span.holds(span.start) and len(g.tasks) == stated for g in tasks.groups):
            message = f"The file has {counted(count, 'task')}, not {stated}. Update the total."
            # A breakdown such as "12 (10 + 2 tests)" would no longer add up.
            rest = plan.text[span.end : line_around(plan.text, span.end).end]
            alone = not any(map(str.isdecimal, rest))
            fix = Fix(f"Change to {count}", [Edit(span, str(count))], safe=alone)
            yield Problem(span, message, [fix])


def _totals(passage: Passage) -> list[tuple[int, Span]]:
    return [(int(found[1]), Span(*found.span(1))) for found in _TOTAL.finditer(passage.visible)]


def _can_be_counted(tasks: TasksFile) -> bool:
    if not tasks.tasks or tasks.broken or len(tasks.by_id) < len(tasks.tasks):
        return False
    for task in tasks.tasks:
        if task.state is TaskState.SET_ASIDE or task.facts.covers or task.text.line["heading"]:
            return False
    headings_with_tasks = {task.heading.span.start if task.heading else 0 for task in tasks.tasks}
    heading = 0
    for block in tasks.blocks:
        heading = block.offset if block.value.heading else heading
        if heading in headings_with_tasks and block.derive(_has_box_without_id):
            return False
    return True


def _has_box_without_id(passage: Passage) -> bool:
    return any(_BOX.match(line) and not GRAMMAR.line.match(line) for _, line in passage.lines())


@rule("no-tasks", Severity.INFO)
def no_tasks(plan: Plan[TasksFile]) -> Iterator[Problem]:
    """A feature's `tasks.md` should hold tasks that planls can read.

    A task is a list item with a box and then an id. Tasks in any other form are not checked.

    Wrong:

    ```markdown
    ### T001 Sum the lines
    ```

    Right:

    ```markdown
    - [ ] T001 Sum the lines
    ```
    """
    if not plan.doc.tasks and not plan.doc.broken:
        yield Problem(
            line_around(plan.text, 0),
            "No line here has the form `- [ ] T001 …`, so no task was checked. "
            "Write each task that way.",
        )
