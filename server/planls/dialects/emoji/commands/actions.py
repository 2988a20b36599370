"""The actions of `planls plan`, under the names and with the arguments that `plan.sh` has."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from planls.dialects.emoji.edits import basic
from planls.dialects.emoji.edits.restructure import commented_header
from planls.dialects.emoji.edits.transitions import move, resume_at, why_not_allowed
from planls.dialects.emoji.model.document import POINTERS, EmojiDocument, is_unset
from planls.dialects.emoji.model.flavours import NodeKind
from planls.dialects.emoji.model.lines import (
    CREATED,
    CURRENT_PHASE,
    CURRENT_TASK,
    DEPENDS_ON,
    UPDATED,
)
from planls.dialects.emoji.model.marks import Status, status_meant
from planls.dialects.emoji.model.references import Token, leading_reference
from planls.dialects.emoji.model.status_reasons import why
from planls.dialects.emoji.model.structure import Node
from planls.dialects.emoji.project.plan_dependencies import links_in, plan_cycle
from planls.text import LINE_END, Edit, Span
from planls.wording import all_of, one_of, quoted
from planls.workspace import Workspace


class RefusalError(Exception):
    """The action is not carried out. The message says why."""


class Request(NamedTuple):
    path: Path
    doc: EmojiDocument
    force: bool = False


class Read(NamedTuple):
    arguments: str
    """As the usage line shows them. One in brackets may be left out."""
    summary: str
    run: Callable[..., str]


class Write(NamedTuple):
    arguments: str
    summary: str
    run: Callable[..., list[Edit]]


def _node(doc: EmojiDocument, kind: NodeKind, written: str) -> Node:
    """By `Task 2.3`, `Phase 2 - Task 2.3` or `2.3`."""
    written = written.strip()
    spelt_out = f"{kind.value} {written}" if written[:1].isdigit() else written
    reference = leading_reference(spelt_out, kind)
    if reference is None:
        example = "Task 2.3" if kind is NodeKind.TASK else "Phase 2"
        raise RefusalError(f'{quoted(written)} names no {kind.value.lower()}; write "{example}"')
    names = tuple(label.name for label in reference.labels)
    node = doc.structure.resolve(names)
    if node is None:
        raise RefusalError(f"the plan has no {' - '.join(names)}")
    if node.name in doc.structure.twins:
        raise RefusalError(f"the plan has {node.name} more than once; renumber it first")
    return node


def _title(doc: EmojiDocument) -> Node:
    if doc.structure.title is None:
        raise RefusalError("the plan has no title line")
    return doc.structure.title


def _status(written: str) -> Status:
    status = written.strip() and status_meant(written.strip())
    if not status:
        words = (each.name.lower() for each in Status)
        raise RefusalError(f"{quoted(written)} is no status; use {one_of([*Status, *words])}")
    return status


def _one_line(text: str, what: str) -> str:
    if not text.strip() or LINE_END.search(text.strip()):
        raise RefusalError(f"{what} must be one line of text")
    return text.strip()


def _get_field(name: str, request: Request) -> str:
    if name not in request.doc.fields:
        raise RefusalError(f"the plan has no {name} field")
    return request.doc.fields[name].value.text or ("NONE" if name == DEPENDS_ON else "")


def _get_title(request: Request) -> str:
    return request.doc.entry(_title(request.doc)).title.text


def _get_status(kind: NodeKind, request: Request, name: str = "") -> str:
    node = _title(request.doc) if kind is NodeKind.PLAN else _node(request.doc, kind, name)
    return node.shape.mark or Status.TODO


def _get_derived(request: Request, phase: str | None = None) -> str:
    whole = request.doc.structure if phase is None else _node(request.doc, NodeKind.PHASE, phase)
    return request.doc.structure.mark(whole.status)


def _next(request: Request) -> str:
    doc, structure = request.doc, request.doc.structure
    if task := resume_at(structure):
        return f"{structure.mark(task.status)} {task.name} {doc.title(task).text}".rstrip()
    if stuck := next((task for task in structure.tasks if task.status is not Status.DONE), None):
        waiting = all_of(structure.waits_for(stuck))
        raise RefusalError(f"no task is free to start; {stuck.name} waits for {waiting}")
    return "NONE"


def _set_task_status(request: Request, name: str, mark: str) -> list[Edit]:
    task, status = _node(request.doc, NodeKind.TASK, name), _status(mark)
    if not request.force and (reason := why_not_allowed(request.doc.structure, task, status)):
        raise RefusalError(f"{reason}; --force overrides this")
    return move(request.doc, {task: status})


def _set_phase_status(request: Request, name: str, mark: str) -> list[Edit]:
    phase = _node(request.doc, NodeKind.PHASE, name)
    if _status(mark) is not phase.status:
        raise RefusalError(f"{why(request.doc.structure, phase)}; change its tasks instead")
    return _rederive(request)


def _rederive(request: Request) -> list[Edit]:
    changes = basic.rederive(request.doc)
    return (basic.stamped if changes else basic.resealed)(request.doc, changes)


def _set_title(request: Request, title: str) -> list[Edit]:
    doc, old = request.doc, request.doc.entry(_title(request.doc)).title
    return basic.stamped(doc, [basic.set_value(doc, old, _one_line(title, "the title"))])


def _dependencies(request: Request, written: str) -> str:
    value = _one_line(written.strip() or "NONE", "the list of plans")
    found = links_in(Token(Span(0, len(value)), value), request.path)
    if not request.force and (cycle := plan_cycle(Workspace(), request.path, found)):
        raise RefusalError(f"that would make the cycle {cycle.route}")
    return value


def _set_depends_on(request: Request, written: str) -> list[Edit]:
    values = {DEPENDS_ON: _dependencies(request, written)}
    return basic.stamped(request.doc, basic.set_fields(request.doc, values))


def _set_pointer(name: str, request: Request, written: str) -> list[Edit]:
    """The mark is always the target's own, whichever one was given."""
    doc, value = request.doc, "NONE"
    if not is_unset(written.strip()):
        value = basic.pointer_text(doc, doc.structure, name, _node(doc, POINTERS[name], written))
    return basic.stamped(doc, basic.set_fields(doc, {name: value}))


def _update_timestamp(request: Request) -> list[Edit]:
    return basic.resealed(request.doc, basic.set_fields(request.doc, {UPDATED: basic.now()}))


def _create(request: Request, title: str, depends_on: str = "NONE") -> list[Edit]:
    if request.doc.text.strip():
        raise RefusalError(f"{request.path} exists already, and is never overwritten")
    header = commented_header(_one_line(title, "the title"), _dependencies(request, depends_on))
    return [Edit(Span(0, len(request.doc.text)), header)]


def _getter(name: str) -> Read:
    return Read("", f"print {name}", partial(_get_field, name))


def _pointer_setter(name: str) -> Write:
    return Write(POINTERS[name].name, f"set {name}", partial(_set_pointer, name))


COMMANDS: dict[str, Read | Write] = {
    "create": Write("TITLE [DEPENDS_ON]", "write a new plan's header", _create),
    "next": Read("", "print the task to resume at, or NONE when all are done", _next),
    "set-task-status": Write("TASK STATUS", "move a task", _set_task_status),
    "set-phase-status": Write("PHASE STATUS", "confirm a derived mark", _set_phase_status),
    "rederive-all": Write("", "correct every derived mark", _rederive),
    "set-plan-title": Write("TITLE", "set the title", _set_title),
    "set-depends-on": Write("DEPENDS_ON", f"set {DEPENDS_ON}", _set_depends_on),
    "set-current-phase": _pointer_setter(CURRENT_PHASE),
    "set-current-task": _pointer_setter(CURRENT_TASK),
    "update-timestamp": Write("", f"set {UPDATED} to now", _update_timestamp),
    "get-plan-title": Read("", "print the title", _get_title),
    "get-depends-on": _getter(DEPENDS_ON),
    "get-created": _getter(CREATED),
    "get-updated": _getter(UPDATED),
    "get-current-phase": _getter(CURRENT_PHASE),
    "get-current-task": _getter(CURRENT_TASK),
    "get-plan-status": Read("", "print the plan's mark", partial(_get_status, NodeKind.PLAN)),
    "get-phase-status": Read("PHASE", "print a phase's mark", partial(_get_status, NodeKind.PHASE)),
    "get-task-status": Read("TASK", "print a task's mark", partial(_get_status, NodeKind.TASK)),
    "derive-plan-emoji": Read("", "print the mark that the plan should have", _get_derived),
    "derive-phase-emoji": Read("PHASE", "print the mark that a phase should have", _get_derived),
}
