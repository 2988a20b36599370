"""An emoji plan as `planls status` and the editor's views draw it."""

import re
from collections.abc import Iterator

from planls.dialects.base.overview import Overview, Part, State
from planls.dialects.base.protocol import Plan
from planls.dialects.emoji.edits.transitions import next_to_start, resume_at
from planls.dialects.emoji.model.document import EmojiDocument
from planls.dialects.emoji.model.flavours import NodeKind
from planls.dialects.emoji.model.lines import CURRENT_TASK
from planls.dialects.emoji.model.marks import Status
from planls.dialects.emoji.model.structure import Node, Structure
from planls.dialects.emoji.project.plan_dependencies import links, summary
from planls.text import Location
from planls.wording import all_of, clip, counted

_STATES = {
    Status.QUESTION: State.QUESTION,
    Status.DOING: State.RUNNING,
    Status.ERROR: State.BLOCKED,
    Status.DONE: State.DONE,
}
_NOTE = r"^[ \t]*+(?:[-*+] ++)?\**+(?:{})\**+:\**+(.*)"
_REPORTED = {
    "Blockers and errors": re.compile(_NOTE.format("blockers?|errors?|resolved"), re.I | re.M),
    "Left open": re.compile(_NOTE.format("questions?|open questions?|todo|follow-up"), re.I | re.M),
}


def overview(plan: Plan[EmojiDocument]) -> Overview:
    doc, structure = plan.doc, plan.doc.structure
    title = doc.title(structure.title).text if structure.title else ""
    found = links(doc, plan.path)
    others = ((link, summary(plan.files, link.path)) for link in found)
    waiting = [
        link.written.text
        for link, other in others
        if (other.status is not Status.DONE if other else plan.files.kind(link.path) is None)
    ]
    following = resume_at(structure)
    current = doc.pointed_at(CURRENT_TASK)
    current = current if current and current.status is Status.DOING else following
    paths = [link.path for link in found]
    return Overview(
        "plans",
        plan.path,
        title or plan.path.name,
        _STATES.get(structure.status, State.WAITING if waiting else State.READY),
        structure.progress,
        [_part(plan, node) for node in structure.parts if node.phase is None],
        depends_on=paths,
        current=_titled(doc, current) if current else "",
        notes=list(_report(plan) if structure.status is Status.DONE else _standing(doc, waiting)),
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


def _state(structure: Structure, node: Node) -> State:
    if node.status in _STATES:
        return _STATES[node.status]
    to_do = (task for task in node.tasks if task.status is Status.TODO)
    tasks_wait = node.tasks and all(map(structure.waits_for, to_do))
    return State.WAITING if structure.waits_for(node) or tasks_wait else State.READY


def _part(plan: Plan[EmojiDocument], node: Node) -> Part:
    structure, entry = plan.doc.structure, plan.doc.entry(node)

    return Part(
        _id(plan.doc, node),
        entry.title.text,
        Location(plan.source, entry.label.span),
        _state(structure, node),
        node.progress if node.kind is NodeKind.PHASE else "",
        depends_on=[target.name for target in _targets(structure, node)],
        parts=[_part(plan, task) for task in node.tasks],
    )


def _id(doc: EmojiDocument, node: Node) -> str:
    """A number that is there twice is told apart by its place."""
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


def _standing(doc: EmojiDocument, waiting: list[str]) -> Iterator[str]:
    structure = doc.structure
    if waiting:
        yield f"Waits for: {all_of(waiting)}"
    headings = {Status.DOING: "Running", Status.QUESTION: "Questions", Status.ERROR: "Blocked"}
    for status, heading in headings.items():
        if structure.tally[status]:
            yield f"{heading}: {all_of(t.name for t in structure.tasks if t.status is status)}"
    if following := next_to_start(structure):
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
