"""Changing a task's status: which moves are legal, and what else a move changes."""

from collections.abc import Iterator, Mapping, Sequence

from planls.dialects.emoji.edits.basic import (
    derived_marks,
    pointer_marks,
    pointer_text,
    set_fields,
    set_mark,
    stamped,
)
from planls.dialects.emoji.model.document import EmojiDocument
from planls.dialects.emoji.model.flavours import NodeKind
from planls.dialects.emoji.model.lines import CURRENT_PHASE, CURRENT_TASK
from planls.dialects.emoji.model.marks import Status
from planls.dialects.emoji.model.structure import Node, Structure
from planls.text import Edit
from planls.wording import all_of, one_of, quoted

_OPEN = (Status.QUESTION, Status.ERROR, Status.TODO)


def legal_moves(structure: Structure, task: Node, plans: Sequence[str] = ()) -> list[Status]:
    """The statuses that a task may go to, the likeliest first.

    `plans` are the unfinished plans in `Depends On`. No task can start while there is one.
    """
    moves = structure.flavour.moves[task.written] if task.written else ()
    return [
        to for to in moves if to is not Status.DOING or not (plans or structure.waits_for(task))
    ]


def has_status_action(doc: EmojiDocument, node: Node, plans: Sequence[str] = ()) -> bool:
    """Whether the editor offers any change of status on this node."""
    if node.kind is not NodeKind.TASK or not doc.is_editable:
        return False
    return node.written is Status.DONE or bool(legal_moves(doc.structure, node, plans))


def why_not_allowed(
    structure: Structure, task: Node, to: Status, plans: Sequence[str] = ()
) -> str | None:
    """Why a move is not legal, or None if it is. Keeping the present status is always legal."""
    if to is task.written or to in legal_moves(structure, task, plans):
        return None
    if task.written is None:
        return f"{task.name} has the unknown mark {quoted(task.shape.mark)}"
    moves = structure.flavour.moves[task.written]
    if to in moves:
        return f"{task.name} waits for {all_of([*plans, *structure.waits_for(task)])}"
    mark = structure.mark
    if not moves:
        return f"{task.name} is {mark(task.written)}, and a finished task cannot change its status"
    allowed = one_of(map(mark, moves))
    return f"{task.name} is {mark(task.written)} and may go to {allowed}, not {mark(to)}"


def move(doc: EmojiDocument, changes: Mapping[Node, Status]) -> list[Edit]:
    """Every edit for these status changes. The pointers follow the last change."""
    after = doc.structure.after(changes)
    edits = list(derived_marks(doc, after))
    current = None
    for task, status in changes.items():
        edits += set_mark(after, doc.label(task).mark, status)
        if status is Status.DOING:
            current = after.at[task.place]
        elif status is Status.DONE and task.status is not Status.DONE:
            current = _following(after, after.at[task.place])
    return stamped(doc, [*edits, *_pointers(doc, after, current)])


def _pointers(doc: EmojiDocument, structure: Structure, task: Node | None) -> Iterator[Edit]:
    targets = {CURRENT_PHASE: task and task.phase, CURRENT_TASK: task}
    for name, node in targets.items():
        if node and name in doc.fields:
            yield from set_fields(doc, {name: pointer_text(doc, structure, name, node)})
        else:
            yield from pointer_marks(doc, structure, [name])


def _following(structure: Structure, finished: Node) -> Node:
    """A running task, or an open one in this phase, a later one or an earlier one."""
    running = next((task for task in structure.tasks if task.status is Status.DOING), None)
    phases = structure.phases
    at = phases.index(finished.phase) if finished.phase else 0
    waiting = (
        task
        for phase in phases[at:] + phases[:at]
        for status in _OPEN
        for task in phase.tasks
        if task.status is status
    )
    return running or next(waiting, finished)


def next_to_start(structure: Structure, finishing: Node | None = None) -> Node | None:
    """The first ☐ task whose dependencies are done. `finishing` counts as done."""
    to_do = (task for task in structure.tasks if task.written is Status.TODO)
    return next((task for task in to_do if not structure.waits_for(task, finishing)), None)


def resume_at(structure: Structure) -> Node | None:
    """The first ⚙️ task, or else the first ❓, ❌ or ☐ task whose dependencies are done."""
    ranked = (
        task
        for status in (Status.DOING, *_OPEN)
        for task in structure.tasks
        if task.status is status
    )
    return next((t for t in ranked if t.status is Status.DOING or not structure.waits_for(t)), None)
