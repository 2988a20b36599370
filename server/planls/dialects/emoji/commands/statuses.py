"""The actions that read and change statuses."""

from planls.dialects.emoji.commands.arguments import (
    find_phase,
    find_task,
    find_title,
    names_of,
    parse_status,
)
from planls.dialects.emoji.commands.request import (
    RefusalError,
    ReplyStyle,
    Request,
    Result,
    value_result,
)
from planls.dialects.emoji.edits.basic import rederive, resealed, set_fields, set_mark
from planls.dialects.emoji.edits.transitions import move, resume_at, why_not_allowed
from planls.dialects.emoji.model.document import POINTERS
from planls.dialects.emoji.model.flavours import SPACED
from planls.dialects.emoji.model.marks import GREEN_TICK, Status
from planls.dialects.emoji.model.status_reasons import why
from planls.dialects.emoji.model.structure import Node
from planls.dialects.emoji.project.plan_dependencies import unfinished_plans
from planls.wording import all_of, quoted
from planls.workspace import Workspace


def _reply_mark(request: Request, status: Status, written: str = "") -> str:
    """The JSON script reports done as ✅, even where its plan has ☑."""
    if status is Status.DONE and request.style is ReplyStyle.JSON and request.flavour is SPACED:
        return GREEN_TICK
    return written or request.doc.structure.mark(status)


def shown_status(request: Request, node: Node, default_type: str = "emoji") -> str:
    """A node's own mark, in the form that `--type` asks for."""
    form = request.options.get("--type", default_type)
    if form not in ("emoji", "text", "TEXT"):
        raise RefusalError(f"--type takes emoji, text or TEXT, not {quoted(form)}")
    if node.written is None:
        return node.shape.mark
    if form == "emoji":
        return _reply_mark(request, node.written, node.shape.mark)
    return node.written.name if form == "TEXT" else node.written.name.lower()


def _status_result(request: Request, node: Node) -> Result:
    return value_result(shown_status(request, node), **names_of(node))


def get_plan_status(request: Request) -> Result:
    return _status_result(request, find_title(request))


def get_phase_status(request: Request, phase: str) -> Result:
    return _status_result(request, find_phase(request, phase))


def get_task_status(request: Request, task: str) -> Result:
    return _status_result(request, find_task(request, task))


def get_derived_mark(request: Request, phase: str | None = None) -> Result:
    whole = request.doc.structure if phase is None else find_phase(request, phase)
    return value_result(_reply_mark(request, whole.status))


def next_task(request: Request) -> Result:
    doc, structure = request.doc, request.doc.structure
    first_open = next((task for task in structure.tasks if task.status is not Status.DONE), None)
    if first_open is None:
        return value_result("NONE")
    task = resume_at(structure)
    if not (task and task.status is Status.DOING):
        if plans := unfinished_plans(Workspace(), doc, request.path):
            raise RefusalError(f"no task is free to start; the plan waits for {all_of(plans)}")
        if task is None:
            waiting = all_of(structure.waits_for(first_open))
            raise RefusalError(f"no task is free to start; {first_open.name} waits for {waiting}")
    line = f"{structure.mark(task.status)} {task.name} {doc.title(task).text}".rstrip()
    return value_result(line, **names_of(task))


def _confirmation(request: Request, node: Node, status: Status) -> Result:
    mark, names = _reply_mark(request, status), names_of(node)
    subject, noun = (f"{node.kind} {node.name}", node.name) if names else ("Plan", "plan")
    details = {"value": mark, **names}
    return Result(f"{subject} status set to {mark}", details, f"Set {noun} status to: {mark}")


def set_task_status(request: Request, name: str, mark: str) -> Result:
    doc, task, status = request.doc, find_task(request, name), parse_status(mark)
    if not request.force:
        starts = status is Status.DOING
        plans = unfinished_plans(Workspace(), doc, request.path) if starts else []
        if reason := why_not_allowed(doc.structure, task, status, plans):
            raise RefusalError(f"{reason}; --force overrides this")
    result = _confirmation(request, task, status)
    request.apply(move(doc, {task: status}))
    return result


def _set_derived_status(request: Request, node: Node, mark: str) -> Result:
    """A derived status cannot be chosen, so this succeeds only for the one that is right."""
    if parse_status(mark) is not node.status:
        raise RefusalError(f"{why(request.doc.structure, node)}; change its tasks instead")
    result = _confirmation(request, node, node.status)
    rederive_all(request)
    return result


def set_phase_status(request: Request, phase: str, mark: str) -> Result:
    return _set_derived_status(request, find_phase(request, phase), mark)


def set_plan_status(request: Request, mark: str) -> Result:
    return _set_derived_status(request, find_title(request), mark)


def set_all_statuses(request: Request, mark: str) -> Result:
    doc, status = request.doc, parse_status(mark)
    shown, structure = _reply_mark(request, status), doc.structure
    edits = [e for t in structure.tasks for e in set_mark(structure, doc.label(t).mark, status)]
    if request.flavour is SPACED:  # Its script clears the pointers too.
        edits += set_fields(doc, {name: "NONE" for name in POINTERS if name in doc.fields})
    request.finish(edits)
    return Result(f"All statuses set to {shown}", {"value": shown}, f"Set all statuses to: {shown}")


def rederive_all(request: Request) -> Result:
    if rederive(request.doc):
        request.finish()
    else:
        request.apply(resealed(request.doc, []))
    return Result("Re-derived every mark")
