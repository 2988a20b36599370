"""`get-plan`: the whole plan as data. The two scripts that have it use different keys."""

import re

from planls.dialects.emoji.commands.arguments import find_title
from planls.dialects.emoji.commands.request import RefusalError, ReplyStyle, Request, Result
from planls.dialects.emoji.commands.statuses import shown_status
from planls.dialects.emoji.model.lines import CREATED, FIELDS, UPDATED
from planls.dialects.emoji.model.structure import Node
from planls.dialects.emoji.project.plan_dependencies import links
from planls.syntax.markdown.lines import scan_lines
from planls.wording import quoted

_SUB_BULLET = re.compile(r"[ \t]++[-*+] (.*)")

_Data = dict[str, object]


def get_plan(request: Request, view: str = "") -> Result:
    """A step of a batch may give `list` or `tree` as a plain word."""
    if view not in ("", "list", "tree"):
        raise RefusalError(f"get-plan takes --list or --tree, not {quoted(view)}")
    as_tree = view == "tree" or "--tree" in request.options
    build = _compact_data if request.style is ReplyStyle.SENTENCE else _spaced_data
    title = request.doc.title(find_title(request)).text
    return Result(f"Plan: {title}", {"data": build(request, as_tree)})


def _field(request: Request, name: str) -> str:
    field = request.doc.fields.get(name)
    return (field.value.text if field else "") or ("" if name in (CREATED, UPDATED) else "NONE")


def _dependencies(task: Node) -> list[str]:
    return [" - ".join(names) for names in task.shape.needs]


def _sub_bullets(request: Request, task: Node) -> list[str]:
    lines = scan_lines(request.doc.entry(task).span.of(request.doc.text))
    found = (_SUB_BULLET.match(line.text) for line in list(lines)[1:])
    return [bullet[1].strip() for bullet in found if bullet]


def _spaced_data(request: Request, as_tree: bool) -> object:
    doc, title = request.doc, find_title(request)

    def describe(node: Node) -> _Data:
        return {
            "id": node.name,
            "emoji": shown_status(request, node),
            "title": doc.title(node).text,
        }

    plan: _Data = {"title": doc.title(title).text, "emoji": shown_status(request, title)}
    plan |= {name.lower().replace(" ", "_"): _field(request, name) for name in FIELDS}
    items: list[_Data] = []
    for phase in doc.structure.phases:
        tasks = {t: describe(t) | {"dependencies": _dependencies(t)} for t in phase.tasks}
        if as_tree:
            nested = [data | {"sub_bullets": _sub_bullets(request, t)} for t, data in tasks.items()]
            items.append(describe(phase) | {"tasks": nested})
        else:
            items.append({"type": "phase", **describe(phase)})
            items += ({"type": "task", "phase_id": phase.name, **data} for data in tasks.values())
    return plan | {"phases" if as_tree else "items": items}


def _compact_data(request: Request, as_tree: bool) -> object:
    doc = request.doc

    def describe(node: Node) -> _Data:
        status = shown_status(request, node, "text")
        return {"id": node.name, "title": doc.title(node).text, "status": status}

    plan = describe(find_title(request)) | {
        "id": request.written_path,
        "created": _field(request, CREATED),
        "updated": _field(request, UPDATED),
        "depends_on": [link.written.text for link in links(doc, request.path)],
    }
    items: list[_Data] = []
    for phase in doc.structure.phases:
        tasks = [describe(task) | {"depends_on": _dependencies(task)} for task in phase.tasks]
        if as_tree:
            items.append(describe(phase) | {"tasks": tasks})
        else:
            items.append({"type": "phase", **describe(phase)})
            items += ({"type": "task", "phase": phase.name, **task} for task in tasks)
    return {"plan": plan | {"phases": items}} if as_tree else [{"type": "plan", **plan}, *items]
