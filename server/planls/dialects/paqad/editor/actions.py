"""The action that extracts a template from a record, since a record must not be edited."""

import json
from collections.abc import Iterator
from itertools import count

from planls.dialects.base.symbols import Lens
from planls.dialects.paqad.layout import bundle_of
from planls.dialects.paqad.model.document import PaqadPlan, root_of
from planls.dialects.paqad.model.schema import Template
from planls.findings import ActionKind, CreateFile, Fix
from planls.schema.fields import fields_of
from planls.schema.json_checks import blank
from planls.syntax.tree import Object, plain
from planls.text import Span


def actions(plan: PaqadPlan, selection: Span) -> Iterator[Fix]:
    root = plan.doc.json.root
    if plan.doc.is_record and plan.source.on_disk and isinstance(root, Object):
        title = "Extract a template from this record"
        yield Fix(title, lambda: [_template(plan, root)], kind=ActionKind.REFACTOR)


def lenses(plan: PaqadPlan) -> Iterator[Lens]:
    start = plan.doc.json.root.span.start
    top = Span(start, start + 1)
    return (Lens(top, action.title, action) for action in actions(plan, top))


def _template(plan: PaqadPlan, root: Object) -> CreateFile:
    slots = fields_of(Template)
    template = {entry.name: plain(entry.value) for entry in root.entries if entry.name in slots}
    template.setdefault("reuse", blank(slots["reuse"]))
    bundle = bundle_of(plan.path)
    stem = f"{bundle.slug}-plan-template" if bundle else "plan-template"
    paths = (root_of(plan) / f"{stem}{f'-{n}' * (n > 1)}.json" for n in count(1))
    free = next(path for path in paths if not plan.files.kind(path))
    return CreateFile(free, json.dumps(template, indent=2, ensure_ascii=False) + "\n")
