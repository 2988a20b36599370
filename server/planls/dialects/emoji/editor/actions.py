"""What the editor offers at the cursor and in code lenses."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from planls.dialects.base.protocol import Plan
from planls.dialects.base.symbols import Lens
from planls.dialects.emoji.edits.basic import action_title, rederive, refactoring
from planls.dialects.emoji.edits.new_plan import new_plan
from planls.dialects.emoji.edits.numbering import captured_by_renumbering, misnumbered, renumber
from planls.dialects.emoji.edits.restructure import add_phase, add_task, next_task_number
from planls.dialects.emoji.edits.transitions import legal_moves, move, next_to_start
from planls.dialects.emoji.model.document import EmojiDocument
from planls.dialects.emoji.model.flavours import NodeKind
from planls.dialects.emoji.model.lines import CURRENT_TASK
from planls.dialects.emoji.model.marks import Status
from planls.dialects.emoji.model.structure import Node, Structure
from planls.dialects.emoji.project.plan_dependencies import unfinished_plans
from planls.findings import ActionKind, Fix
from planls.text import Edit, Source, Span
from planls.wording import all_of, clip


def actions(plan: Plan[EmojiDocument], selection: Span) -> Iterator[Fix]:
    doc = plan.doc
    if not doc.is_editable:
        return
    node, field = doc.node_at(selection.start), doc.field_at(selection.start)
    task = doc.pointed_at(CURRENT_TASK) if field and field.name == CURRENT_TASK else node
    if task and task.kind is NodeKind.TASK:
        plans = unfinished_plans(plan.files, doc, plan.path)
        yield from _legal(doc, task, plans)
        yield from _forced(doc, task, plans)
    if node or field or not doc.structure.parts:
        yield from _layout(doc, node)


def _legal(doc: EmojiDocument, task: Node, plans: Sequence[str]) -> Iterator[Fix]:
    structure = doc.structure
    for to in legal_moves(structure, task, plans):
        yield _single(doc, task, to)
        if to is Status.DONE and not plans and (following := next_to_start(structure, task)):
            title = f"{structure.mark(to)} Finish {task.name} and start the next task, "
            title += following.shape.number
            yield _action(doc, title, {task: to, following: Status.DOING})


def _single(doc: EmojiDocument, task: Node, to: Status) -> Fix:
    title = f"{doc.structure.mark(to)} {_verb(task, to).format(task.name)}"
    if to is Status.DONE and task.phase and _returns_to_todo(doc.structure, task, task.phase):
        title += f" ({task.phase.name} returns to {Status.TODO})"
    return _action(doc, title, {task: to})


def _verb(task: Node, to: Status) -> str:
    if to is Status.DOING:
        return {Status.QUESTION: "Resume {}", Status.ERROR: "Retry {}"}.get(task.status, "Start {}")
    others = {Status.QUESTION: "Raise a question on {}", Status.ERROR: "Mark {} as failed"}
    return others.get(to, "Finish {}")


def _returns_to_todo(structure: Structure, task: Node, phase: Node) -> bool:
    left = phase.tally - Counter([task.status]) + Counter([Status.DONE])
    return structure.flavour.derive(left) is Status.TODO


def _action(
    doc: EmojiDocument,
    title: str,
    changes: Mapping[Node, Status],
    kind: ActionKind = ActionKind.STATUS,
) -> Fix:
    return Fix(action_title(doc, title), lambda: move(doc, changes), kind=kind)


def _forced(doc: EmojiDocument, task: Node, plans: Sequence[str]) -> Iterator[Fix]:
    if task.status is Status.DONE:
        title = f"Reopen {task.name} (back to {Status.TODO})"
        yield _action(doc, title, {task: Status.TODO}, ActionKind.REFACTOR)
    elif task.status is not Status.DOING and (waiting := [*plans, *doc.structure.waits_for(task)]):
        title = f"Start {task.name} early, without waiting for {all_of(waiting)}"
        yield _action(doc, title, {task: Status.DOING}, ActionKind.REFACTOR)


def _layout(doc: EmojiDocument, node: Node | None) -> Iterator[Fix]:
    structure = doc.structure
    phase = node if node and node.kind is NodeKind.PHASE else node and node.phase
    if phase:
        title = f"Add Task {next_task_number(phase)}"
        yield refactoring(doc, title, lambda: add_task(doc, phase))
    if node is None or node.kind is not NodeKind.TASK:
        yield refactoring(doc, f"Add Phase {len(structure.phases) + 1}", lambda: add_phase(doc))
        if structure.phases and rederive(doc):
            yield refactoring(doc, "Re-derive every mark", lambda: rederive(doc))
    if structure.derive(misnumbered) and not structure.derive(captured_by_renumbering):
        yield refactoring(doc, "Renumber phases and tasks", lambda: renumber(doc))


def lenses(plan: Plan[EmojiDocument]) -> Iterator[Lens]:
    """Above each task that can be finished or started now, or that waits only for other plans."""
    doc = plan.doc
    if not doc.is_editable:
        return
    plans = unfinished_plans(plan.files, doc, plan.path)
    for task, to in doc.structure.derive(_next_steps):
        if plans and to is Status.DOING:
            yield Lens(doc.entry(task).line, f"Waiting for {all_of(plans)}")
        else:
            fix = _single(doc, task, to)
            yield Lens(doc.entry(task).line, fix.title, fix)


def _next_steps(structure: Structure) -> Iterator[tuple[Node, Status]]:
    for task in structure.tasks:
        for to in legal_moves(structure, task):
            if to in (Status.DOING, Status.DONE):
                yield task, to


def scaffold(source: Source) -> Iterator[Fix]:
    text = new_plan(clip(source.path.parent.name) or "New plan")
    edit = Edit(Span(0, len(source.text)), text)
    yield Fix("Begin an emoji-status plan", [edit], kind=ActionKind.REFACTOR)
