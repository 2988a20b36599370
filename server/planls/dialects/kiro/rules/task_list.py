"""Rules about how the tasks are written and marked."""

import re
from collections.abc import Iterator

from planls.dialects.base.protocol import Plan
from planls.dialects.base.rules import rule
from planls.dialects.kiro.edits import marks
from planls.dialects.kiro.model.task_line import MARKS, KiroTask, is_struck_out
from planls.dialects.kiro.model.tasks_file import TasksFile
from planls.dialects.kit.task_editor import set_mark
from planls.findings import Fix, Problem, Related, Severity
from planls.text import Edit, Span, insert, line_around
from planls.wording import all_of, quoted

_TASK_HEADING = re.compile(r"(?i)\W{0,9}(?:\[.\]\W{0,9})?Task [0-9]")
_OTHER_TICKS = "✓✔✅☑√"


@rule("invalid-status", Severity.ERROR)
def invalid_status(plan: Plan[TasksFile]) -> Iterator[Problem]:
    """A task must begin with `- [ ]`, `- [~]`, `- [-]` or `- [x]`.

    Kiro rejects any other mark or bullet, a capital `X` included.

    Wrong:

    ```markdown
    - [X] 1. Sum the lines
    ```

    Right:

    ```markdown
    - [x] 1. Sum the lines
    ```
    """
    for task in plan.doc.tasks:
        bullet, mark = task.text.line.group("bullet", "mark")
        if bullet == "-" and mark in MARKS:
            continue
        start = task.group_span("bullet").start
        span = Span(start, task.box_span.end)
        meant = _meant_marks(task)
        fixes = [
            Fix(f"Change to - [{new}]", [Edit(span, f"- [{new}]")], safe=len(meant) == 1)
            for new in meant
        ]
        advice = (
            "Write `- [ ]` (not started), `- [-]` (in progress) or `- [x]` (done)."
            if meant[1:]
            else f"Write `- [{meant[0]}]`."
        )
        written = f"`{span.of(plan.text)}`" if mark != "`" else "that box"
        yield Problem(span, f"Kiro does not accept {written} for task {task.id}. {advice}", fixes)


def _meant_marks(task: KiroTask) -> str:
    """The marks that the author may have meant, the likeliest first."""
    if task.mark in MARKS:
        return task.mark
    if task.done or not task.mark.strip():
        return "x" if task.done else " "
    if task.mark[0] in _OTHER_TICKS:
        return "x -"
    return "- x" if task.mark in "/>." else " -x"


@rule("malformed-line", Severity.WARNING)
def malformed_line(plan: Plan[TasksFile]) -> Iterator[Problem]:
    """A task must be written as `- [ ] 1. Title`, or `- [ ]* 1.1 Title` if it is optional.

    With a missing dot or space, or a star in another place, Kiro may not see the task or may not
    treat it as optional.

    Wrong:

    ```markdown
    - [ ] 1. Totals
      - [ ] 1.1* Test the sum
    ```

    Right:

    ```markdown
    - [ ] 1. Totals
      - [ ]* 1.1 Test the sum
    ```
    """
    for task in plan.doc.tasks:
        line = task.text.line
        before, after, dot, early, late = line.group(
            "before_box", "after_box", "dot", "early_star", "late_star"
        )
        spaced = before[:1] == after[:1] == " "
        if spaced and (dot or "." in task.id) and not (early or late):
            continue
        faults, edits = [], list[Edit]()
        if early or late:
            faults.append("its star must come straight after the box")
            edits += [] if line["star"] else [marks.make_optional(task)]
            edits += marks.remove_stars(task)[bool(line["star"]) :]
        if not spaced:
            faults.append("its box needs a plain space on each side")
            gaps = (group for group in ("before_box", "after_box") if line[group][:1] != " ")
            edits += (Edit(task.group_span(group), " ") for group in gaps)
        if not (dot or "." in task.id):
            faults.append("its number needs a dot")
            edits.append(insert(task.name_span.end, "."))
        star = line["star"] or ("*" if early or late else "")
        right = f"- [{_meant_marks(task)[0]}]{star} {task.id}{dot if '.' in task.id else '.'}"
        end = task.group_span("late_star" if late else "dot").end
        yield Problem(
            Span(task.group_span("bullet").start, end),
            f"Kiro may misread task {task.id}: {all_of(faults)}. Write `{right}`.",
            [Fix(f"Change to {right}", edits, safe=True)],
        )


@rule("stale-status", Severity.WARNING)
def stale_status(plan: Plan[TasksFile]) -> Iterator[Problem]:
    """A parent task is done when its required sub-tasks are.

    A ticked parent hides a required sub-task that is still open. If you meant to skip that
    sub-task, make it optional with a star: `- [ ]*`. A parent that is still open after all its
    sub-tasks is only an info.

    Wrong:

    ```markdown
    - [x] 1. Totals
      - [x] 1.1 Sum the lines
      - [ ] 1.2 Show zero
    ```

    Right:

    ```markdown
    - [ ] 1. Totals
      - [x] 1.1 Sum the lines
      - [ ] 1.2 Show zero
    ```
    """
    tasks = plan.doc
    for task in tasks.tasks:
        if not task.children or is_struck_out(task):
            continue
        if _only_lacks_its_tick(task):
            yield Problem(
                task.box_span,
                f"Every sub-task of task {task.id} is done, but it is not ticked. Tick it.",
                [Fix(f"Mark {task.id} as done", [set_mark(task, "x")], safe=True)],
                severity=Severity.INFO,
            )
        elif task.done and (pending := [t for t in tasks.required(task.children) if _is_open(t)]):
            yield _done_too_early(tasks, task, pending)


def _only_lacks_its_tick(task: KiroTask) -> bool:
    return not task.done and bool(task.children) and all(child.done for child in task.children)


def _is_open(task: KiroTask) -> bool:
    return not (task.done or _only_lacks_its_tick(task) or is_struck_out(task))


def _done_too_early(tasks: TasksFile, task: KiroTask, pending: list[KiroTask]) -> Problem:
    names = all_of(child.id for child in pending)
    subject, them = (
        (f"sub-tasks {names} are", "them") if pending[1:] else (f"sub-task {names} is", "it")
    )
    return Problem(
        task.box_span,
        f"Task {task.id} is ticked, but its required {subject} not done and may be overlooked. "
        f"Reopen {task.id}, or finish {them}, or make {them} optional with `- [ ]*`.",
        [
            Fix(f"Reopen {task.id}", [set_mark(task, " ")]),
            Fix(f"Mark {names} as done", lambda: marks.finish(tasks, pending)),
        ],
        [Related(child.box_span, f"{child.id} is not done") for child in pending],
    )


@rule("no-tasks", Severity.INFO)
def no_tasks(plan: Plan[TasksFile]) -> Iterator[Problem]:
    """Tasks must be numbered checkboxes, not headings.

    Kiro offers to start only the lines that have the form `- [ ] 1. Title`.

    Wrong:

    ```markdown
    ## Task 1: Sum the lines
    ```

    Right:

    ```markdown
    - [ ] 1. Sum the lines
    ```
    """
    tasks = plan.doc
    heading = next((h for h in tasks.headings if _TASK_HEADING.match(h.title)), None)
    # A heading may also be a note about a task, or a caption above it.
    if heading and not any("." not in task.id for task in tasks.tasks):
        yield Problem(
            heading.span,
            f"{quoted(heading.title)} is a heading, so Kiro will not offer to start it. "
            "Write each task as `- [ ] 1. Title`.",
            breaks_spec=True,
        )
    elif not tasks.tasks:
        yield Problem(
            line_around(plan.text, 0),
            "No line here has the form `- [ ] 1. Title`, so Kiro has no task to start. "
            "Write each task that way.",
            breaks_spec=True,
        )
