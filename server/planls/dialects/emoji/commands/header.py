"""The actions that create a plan, and that read and set its title and header fields."""

from collections.abc import Sequence
from datetime import datetime

from planls.dialects.emoji.commands.arguments import (
    find_phase,
    find_task,
    find_title,
    one_line,
    parse_title,
)
from planls.dialects.emoji.commands.request import (
    RefusalError,
    ReplyStyle,
    Request,
    Result,
    value_result,
)
from planls.dialects.emoji.edits.basic import (
    now,
    pointer_text,
    resealed,
    set_fields,
    set_value,
    stamped,
)
from planls.dialects.emoji.edits.new_plan import commented_header, sealed_header
from planls.dialects.emoji.model.document import is_unset
from planls.dialects.emoji.model.flavours import COLON, SPACED, Flavour
from planls.dialects.emoji.model.lines import CURRENT_TASK, DEPENDS_ON, UPDATED
from planls.dialects.emoji.model.references import Token
from planls.dialects.emoji.project.plan_dependencies import links_in, plan_cycle
from planls.text import Edit, Span
from planls.wording import quoted
from planls.workspace import Workspace


def create(request: Request, title: str, *plans: str) -> Result:
    if request.source.text.strip():
        raise RefusalError(f"{request.path} exists already, and is never overwritten")
    title, is_colon = parse_title(title), request.style is ReplyStyle.CHANGES
    depends_on = _plan_list(request, plans, COLON if is_colon else SPACED)
    header = (commented_header if is_colon else sealed_header)(title, depends_on)
    request.apply([Edit(Span(0, len(request.source.text)), header)])
    return Result(f"Created plan: {title}", {"path": request.written_path})


def _plan_list(request: Request, plans: Sequence[str], flavour: Flavour) -> str:
    """The value for `Depends On`, unless it would make a cycle."""
    listed = flavour.separator.join(filter(None, map(str.strip, plans)))
    value = one_line(listed or "NONE", "the list of plans")
    links = links_in(Token(Span(0, len(value)), value), request.path)
    if not request.force and (cycle := plan_cycle(Workspace(), request.path, links)):
        raise RefusalError(f"that would make the cycle {cycle.route}")
    return value


def get_title(request: Request) -> Result:
    return value_result(request.doc.title(find_title(request)).text)


def get_field(name: str, request: Request) -> Result:
    if name not in request.doc.fields:
        raise RefusalError(f"the plan has no {name} field")
    may_be_empty = name != DEPENDS_ON
    return value_result(request.doc.fields[name].value.text or ("" if may_be_empty else "NONE"))


def _confirmation(subject: str, noun: str, value: str) -> Result:
    return Result(f"{subject} set to: {value}", {"value": value}, f"Set {noun} to: {value}")


def _set_field(request: Request, name: str, value: str) -> Result:
    doc = request.doc
    request.apply((resealed if name == UPDATED else stamped)(doc, set_fields(doc, {name: value})))
    subject = "Dependencies" if name == DEPENDS_ON else name.capitalize()
    return _confirmation(subject, name.lower(), value)


def set_title(request: Request, title: str) -> Result:
    doc, title = request.doc, parse_title(title)
    request.apply(stamped(doc, [set_value(doc, doc.title(find_title(request)), title)]))
    return _confirmation("Title", "plan title", title)


def set_depends_on(request: Request, *plans: str) -> Result:
    # A forgotten argument must not clear the list. Only the compact flavour's script allows none.
    if not plans and request.style is not ReplyStyle.SENTENCE:
        raise RefusalError("give the paths of the plans, or NONE")
    return _set_field(request, DEPENDS_ON, _plan_list(request, plans, request.flavour))


def set_time(name: str, request: Request, time: str | None = None) -> Result:
    time = now() if time is None else time.strip()
    try:
        datetime.fromisoformat(one_line(time, "the time"))
    except ValueError:
        raise RefusalError(f"{quoted(time)} is not an ISO 8601 time, such as {now()}") from None
    return _set_field(request, name, time)


def set_pointer(name: str, request: Request, written: str) -> Result:
    """The pointer gets its target's own mark, whichever mark was given."""
    if is_unset(written.strip()):
        return _set_field(request, name, "NONE")
    doc, node = request.doc, (find_task if name == CURRENT_TASK else find_phase)(request, written)
    return _set_field(request, name, pointer_text(doc, doc.structure, name, node))
