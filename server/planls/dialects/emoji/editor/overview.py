"""An emoji plan as `planls status` and the editor's views show it."""

import re
from collections.abc import Iterator, Sequence

from planls.dialects.base.overview import Overview, Part, State
from planls.dialects.base.protocol import Plan
from planls.dialects.emoji.edits.transitions import has_status_action, next_to_start, resume_at
from planls.dialects.emoji.model.document import EmojiDocument
from planls.dialects.emoji.model.flavours import NodeKind
from planls.dialects.emoji.model.lines import CURRENT_TASK
from planls.dialects.emoji.model.marks import Status
from planls.dialects.emoji.model.structure import Node, Structure
from planls.dialects.emoji.project.plan_dependencies import links, unfinished_plans
from planls.text import Location
from planls.wording import all_of, clip, counted

_STATES = {
    Status.QUESTION: State.QUESTION,
    Status.DOING: State.RUNNING,
    Status.ERROR: State.BLOCKED,
    Status.DONE: State.DONE,
}
_NOTE = r"^[ \t]*+(?:[-*+] ++)?\**+(?:{})\**+:\**+(.*)"
_NOTE_FOR = {
    Status.ERROR: re.compile(_NOTE.format("blockers?|errors?"), re.I | re.M),
    Status.QUESTION: re.compile(_NOTE.format("questions?|open questions?"), re.I | re.M),
}
_REPORTED = {
    "Blockers and errors": re.compile(_NOTE.format("blockers?|errors?|resolved"), re.I | re.M),
    "Left open": re.compile(_NOTE.format("questions?|open questions?|todo|follow-up"), re.I | re.M),
}


def overview(plan: Plan[EmojiDocument]) -> Overview:
    doc, structure = plan.doc, plan.doc.structure
    title = doc.title(structure.title).text if structure.title else ""
    plans = unfinished_plans(plan.files, doc, plan.path)
    paths = [link.path for link in links(doc, plan.path)]
    following = resume_at(structure)
    if plans and following and following.status is Status.TODO:
        following = None
    current = doc.pointed_at(CURRENT_TASK)
    current = current if current and current.status is Status.DOING else following
    state = _STATES.get(structure.status, State.WAITING if plans else State.READY)
    needs = f"needs {all_of(plans)}" if state is State.WAITING else ""
    return Overview(
        "plans",
        plan.path,
        title or plan.path.name,
        state,
        structure.progress,
        [_part(plan, node, plans) for node in structure.parts if node.phase is None],
        depends_on=paths,
        current=_current(doc, current) if current else "",
        reason=needs or _stuck_tasks(structure.tasks, structure.status),
        notes=list(_report(plan) if structure.status is Status.DONE else _notes(doc, plans)),
        data={
            "title": title,
            "flavour": doc.flavour.name,
            "status": structure.status.name.lower(),
            "done": structure.tally[Status.DONE],
            "tasks": len(structure.tasks),
            "depends_on": paths,
            "next": following and following.shape.number,
            "phases": [_data(doc, phase) for phase in structure.phases],
        },
    )


def _status(doc: EmojiDocument, node: Node, plans: list[str]) -> tuple[State, str]:
    """A node's state and the reason for it. `plans` are the unfinished plans in `Depends On`."""
    if node.status in _NOTE_FOR and node.kind is NodeKind.TASK:
        note = _NOTE_FOR[node.status].search(doc.text, *doc.entry(node).span)
        plain = "marked as failed" if node.status is Status.ERROR else "needs an answer"
        return _STATES[node.status], (note and clip(note[1])) or plain
    if node.status in _STATES:
        return _STATES[node.status], _stuck_tasks(node.tasks, node.status)
    if awaited := [*plans, *doc.structure.waits_for(node)]:
        return State.WAITING, f"needs {all_of(awaited)}"
    to_do = [task for task in node.tasks if task.status is Status.TODO]
    if to_do and all(map(doc.structure.waits_for, to_do)):
        return _status(doc, to_do[0], plans)
    return State.READY, ""


def _stuck_tasks(tasks: Sequence[Node], status: Status) -> str:
    """Names the tasks that give a phase or a plan this status, if it is a failure or a question."""
    names = all_of(task.name for task in tasks if task.status is status)
    if not names or status not in _NOTE_FOR:
        return ""
    return f"{names} failed" if status is Status.ERROR else f"asked in {names}"


def _part(plan: Plan[EmojiDocument], node: Node, plans: list[str]) -> Part:
    doc, entry = plan.doc, plan.doc.entry(node)
    state, reason = _status(doc, node, plans)
    return Part(
        _id(doc, node),
        entry.title.text,
        Location(plan.source, entry.label.span),
        state,
        node.progress if node.kind is NodeKind.PHASE else "",
        depends_on=[target.name for target in _targets(doc.structure, node)],
        parts=[_part(plan, task, plans) for task in node.tasks],
        reason=reason,
        can_change_status=has_status_action(doc, node, plans),
    )


def _current(doc: EmojiDocument, task: Node) -> str:
    words = {Status.DOING: "running", Status.QUESTION: "has a question", Status.ERROR: "failed"}
    heading = f"{task.name} {words.get(task.status, 'ready')}"
    return ": ".join(filter(None, [heading, clip(doc.title(task).text)]))


def _id(doc: EmojiDocument, node: Node) -> str:
    """A repeated number gets its offset added, so that the id is unique."""
    repeated = doc.structure.named[node.name] is not node
    return f"{node.name} (at {doc.entry(node).span.start})" if repeated else node.name


def _targets(structure: Structure, node: Node) -> list[Node]:
    return [target for _, _, target in structure.dependencies.get(node, ()) if target]


def _data(doc: EmojiDocument, node: Node) -> dict[str, object]:
    data: dict[str, object] = {
        "id": node.shape.number,
        "title": doc.title(node).text,
        "status": node.status.name.lower(),
        "depends_on": [target.shape.number for target in _targets(doc.structure, node)],
    }
    if node.kind is NodeKind.PHASE:
        data["tasks"] = [_data(doc, task) for task in node.tasks]
    return data


def _titled(doc: EmojiDocument, node: Node) -> str:
    return f"{node.name} {clip(doc.title(node).text)}".rstrip()


def _notes(doc: EmojiDocument, plans: list[str]) -> Iterator[str]:
    structure = doc.structure
    if plans:
        yield f"Waits for: {all_of(plans)}"
    headings = {Status.DOING: "Running", Status.QUESTION: "Questions", Status.ERROR: "Blocked"}
    for status, heading in headings.items():
        if structure.tally[status]:
            yield f"{heading}: {all_of(t.name for t in structure.tasks if t.status is status)}"
    if not plans and (following := next_to_start(structure)):
        yield f"Next: {_titled(doc, following)}"


def _report(plan: Plan[EmojiDocument]) -> Iterator[str]:
    """A plan keeps no history, so blockers and open questions come from notes under its tasks."""
    doc, structure = plan.doc, plan.doc.structure
    tasks, phases = counted(len(structure.tasks), "task"), counted(len(structure.phases), "phase")
    yield f"Completed: {tasks} in {phases}."
    for phase in structure.phases:
        yield f"  {_titled(doc, phase)}"
    for heading, pattern in _REPORTED.items():
        noted = [
            f"  {task.name}: {clip(found[1], 200)}"
            for task in structure.tasks
            for found in pattern.finditer(doc.text, *doc.entry(task).span)
        ]
        yield f"{heading}:{'' if noted else ' none noted.'}"
        yield from noted
    yield f"Plan file: {plan.path}"
