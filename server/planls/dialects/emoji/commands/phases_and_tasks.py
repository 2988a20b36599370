"""The actions that add, retitle, remove and sort phases and tasks, and change dependencies."""

import re
from collections.abc import Callable, Iterable

from planls.dialects.emoji.commands.arguments import (
    find_node,
    find_phase,
    find_task,
    names_of,
    one_line,
    parse_reference,
    parse_title,
)
from planls.dialects.emoji.commands.request import RefusalError, ReplyStyle, Request, Result
from planls.dialects.emoji.edits import restructure
from planls.dialects.emoji.edits.basic import pointer_text, set_fields, set_value
from planls.dialects.emoji.edits.dependencies import add_dependency, removal_edit
from planls.dialects.emoji.model.cycles import nodes_on_cycles, task_cycles
from planls.dialects.emoji.model.document import PLACEHOLDERS
from planls.dialects.emoji.model.flavours import DASH, NodeKind
from planls.dialects.emoji.model.lines import CURRENT_PHASE, CURRENT_TASK
from planls.dialects.emoji.model.marks import Status
from planls.dialects.emoji.model.structure import Dependency, Node, Structure
from planls.dialects.kit.ordering import spell_cycle
from planls.text import Edit
from planls.wording import clip, quoted

_NEW_ID = re.compile(rf"\s*+(Phase|Task)\s++([0-9][0-9.]*+)(?::?\s*+{DASH}|:?\s|\Z|(.))", re.I)
_NUMBER = {
    NodeKind.PHASE: re.compile("[1-9][0-9]{0,8}"),
    NodeKind.TASK: re.compile(r"[0-9]{1,9}\.[1-9][0-9]{0,8}"),
}


def _split_new_id(request: Request, kind: NodeKind, written: str) -> tuple[str, str]:
    """The number that an argument gives to a new phase or task, if any, and the rest of it."""
    found = _NEW_ID.match(written)
    if found is None or found[1].title() != kind:
        return "", written
    if found[3] or not _NUMBER[kind].fullmatch(found[2]):
        raise RefusalError(f"{quoted(written)} does not begin with one {kind.lower()} number")
    if f"{kind} {found[2]}" in request.doc.structure.named:
        raise RefusalError(f"the plan already has {kind} {found[2]}")
    return found[2], written[found.end() :].strip()


def _after_highest(nodes: Iterable[Node]) -> int:
    """A gap is never filled, since an old note or dependency may still use that number."""
    numbers = (node.shape.number.rpartition(".")[2] for node in nodes)
    return 1 + max((int(n) for n in numbers if _NUMBER[NodeKind.PHASE].fullmatch(n)), default=0)


def _finish_without_new_cycle(request: Request, edits: Iterable[Edit]) -> None:
    before = {node.name for node in nodes_on_cycles(request.doc.structure)}
    request.finish(edits)
    for cycle, group in () if request.force else request.doc.structure.derive(task_cycles):
        if any(node.name not in before for node in group):
            route = spell_cycle(clip(node.name) for node in cycle)
            raise RefusalError(f"that would make the cycle {route}")


def add_phase(request: Request, first: str, *more: str) -> Result:
    doc = request.doc
    number, title = _split_new_id(request, NodeKind.PHASE, first)
    number, description = number or str(_after_highest(doc.structure.phases)), ""
    # The compact flavour's script takes a description after the title.
    if title and more and (request.style is ReplyStyle.SENTENCE or DASH in first):
        description, more = " ".join(more).strip(), ()
    name = f"Phase {number}"
    title = parse_title(" ".join([title, *more]).strip() or (name if first.strip() else ""))
    text = doc.flavour.prefix(NodeKind.PHASE, Status.TODO, number) + title
    if description:
        text += "\n" + one_line(description, "the description")
    _finish_without_new_cycle(request, restructure.add_phase(doc, text))
    after = request.doc
    if (
        len(after.structure.parts) != len(doc.structure.parts) + 1
        or after.blocks[-1].value.left_open
    ):
        raise RefusalError("the description must be plain text, not a task, heading or code fence")
    sentence = f"Added {name} ({title}) with status {Status.TODO}"
    return Result(f"Added {name}: {title}", {"phase": name, "title": title}, sentence)


def add_task(request: Request, written_phase: str, first: str, *more: str) -> Result:
    phase = find_phase(request, written_phase)
    number, title = _split_new_id(request, NodeKind.TASK, first)
    number = number or f"{phase.shape.number}.{_after_highest(phase.tasks)}"
    name, title = f"Task {number}", parse_title(" ".join([title, *more]))
    if not number.startswith(f"{phase.shape.number}."):
        raise RefusalError(f"{name} does not belong in {phase.name}")
    _finish_without_new_cycle(request, restructure.add_task(request.doc, phase, number, title))
    if added := request.doc.structure.named.get(name):
        title = request.doc.title(added).text  # Without the dependencies that it came with.
        if not request.doc.structure.tasks[1:]:
            _fill_empty_pointers(request, added)
    details = {"phase": phase.name, "task": name, "title": title}
    sentence = f"Added {name} {title} to {phase.name} with status {Status.TODO}"
    return Result(f"Added {name}: {title}", details, sentence)


def _fill_empty_pointers(request: Request, task: Node) -> None:
    """`FILE create` leaves the pointers empty, which is a finding once the plan has a task."""
    doc = request.doc
    values = {
        name: pointer_text(doc, doc.structure, name, node)
        for name, node in {CURRENT_PHASE: task.phase, CURRENT_TASK: task}.items()
        if node and name in doc.fields and doc.fields[name].value.text in PLACEHOLDERS
    }
    if values:
        request.finish(set_fields(doc, values))


def _retitle(
    find: Callable[[Request, str], Node], request: Request, written: str, title: str = ""
) -> Result:
    if not title:
        written, _, title = written.partition(DASH)
    doc, node = request.doc, find(request, written)
    title = title and parse_title(title)
    old = doc.title(node)
    lacks_dash = doc.flavour.dashed and DASH not in doc.entry(node).line.of(doc.text)
    edit = set_value(doc, old, f"{DASH} {title}" if lacks_dash else title)
    _finish_without_new_cycle(request, [edit] if title else [])
    sentence = f"Updated {node.name} description to: {title or 'unchanged'}"
    return Result(f"Updated {node.name}", {**names_of(node), "title": title or old.text}, sentence)


def update_phase(request: Request, phase: str, title: str = "") -> Result:
    return _retitle(find_phase, request, phase, title)


def update_task(request: Request, task: str, title: str = "") -> Result:
    return _retitle(find_task, request, task, title)


def drop_dependencies(
    request: Request, select: Callable[[Structure], Iterable[Dependency]]
) -> list[Dependency]:
    """Remove the selected dependencies. Returns those left because they are part of a sentence."""
    while True:
        doc = request.doc
        selected = list(select(doc.structure))
        # One for each task at a time, since two removals from one list would overlap.
        edits = {each.owner: edit for each in selected if (edit := removal_edit(doc, each))}
        if not edits:
            return selected
        request.apply(edits.values())


def _drop_or_refuse(request: Request, matches: Callable[[Dependency], bool]) -> None:
    for left in drop_dependencies(request, lambda s: filter(matches, s.all_dependencies())):
        raise RefusalError(
            f"{left.owner.name} names {clip(left.names[-1])} in a sentence, not in a list with "
            "commas; edit that line first"
        )


def _remove(request: Request, node: Node) -> Result:
    """Also remove the dependencies on it, and clear the pointers to it. Other numbers stay."""
    names = {
        each.name for each in (node, *node.tasks) if request.doc.structure.named[each.name] is each
    }
    request.apply([restructure.remove(request.doc, node)])
    _drop_or_refuse(request, lambda each: each.names[-1] in names and each.target is None)
    pointers = request.doc.pointers.items()
    cleared = {name: "NONE" for name, pointer in pointers if pointer.target.name in names}
    request.finish(set_fields(request.doc, cleared))
    return Result(f"Removed {node.name}", names_of(node))


def remove_phase(request: Request, phase: str) -> Result:
    return _remove(request, find_phase(request, phase))


def remove_task(request: Request, task: str) -> Result:
    return _remove(request, find_task(request, task))


def _dependency_name(request: Request, written: str) -> str:
    return parse_reference(request.doc, NodeKind.TASK, written).target.name


def add_task_dependency(request: Request, written_task: str, written: str) -> Result:
    doc, task = request.doc, find_task(request, written_task)
    name, is_json = _dependency_name(request, written), request.style is ReplyStyle.JSON
    if any(names[-1] == name for names in task.shape.needs):
        if not is_json:
            raise RefusalError(f"{task.name} already depends on {name}")
        return Result(f"Dependency already exists: {written}", status="warning")
    # Callers of the JSON script may add the task in a later step.
    is_future = is_json and name not in doc.structure.named
    target = None if is_future else find_node(doc, NodeKind.TASK, written)
    home = (
        target.phase.name
        if target and target.phase
        else name.replace("Task", "Phase").partition(".")[0]
    )
    reference = name if task.phase and home == task.phase.name else f"{home} - {name}"
    _finish_without_new_cycle(request, [add_dependency(doc, task, reference)])
    details = {**names_of(task), "dependency": written}
    if is_future:
        details["warning"] = f"The plan has no {name} yet, so {task.name} cannot start."
    message = f"Added dependency '{written}' to {task.name}"
    return Result(message, details, f"Added dependency: {task.name} -> {written}")


def remove_task_dependency(request: Request, written_task: str, written: str) -> Result:
    task, name = find_task(request, written_task), _dependency_name(request, written)
    if all(names[-1] != name for names in task.shape.needs):
        raise RefusalError(f"{task.name} does not depend on {clip(name)}")
    _drop_or_refuse(request, lambda each: (each.owner.name, each.names[-1]) == (task.name, name))
    request.finish()
    message = f"Removed dependency '{written}' from {task.name}"
    return Result(message, names_of(task), f"Removed dependency: {task.name} -> {written}")


def sort_tasks(request: Request) -> None:
    doc = request.doc
    request.apply(e for p in doc.structure.phases for e in restructure.sort_by_number(doc, p.tasks))


def sort(request: Request) -> Result:
    sort_tasks(request)
    request.finish(restructure.sort_by_number(request.doc, request.doc.structure.phases))
    return Result("Phases and tasks sorted")
