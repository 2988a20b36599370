"""A change's overview: its steps, and the code that it reuses or adds."""

from pathlib import Path

from planls.dialects.base.overview import Overview, Part
from planls.dialects.paqad.layout import bundle_of, is_record_path
from planls.dialects.paqad.model.document import PaqadPlan
from planls.syntax.json.elements import Elements
from planls.syntax.json.parser import text_of
from planls.text import Location
from planls.wording import all_of, clip, counted
from planls.workspace import Workspace

SECTION = "changes"


def unit(files: Workspace, path: Path) -> Path:
    return path.parent if is_record_path(path) else path


def overview(plan: PaqadPlan) -> Overview:
    doc, bundle = plan.doc, bundle_of(plan.path)
    title = text_of(doc.json.root, "title") or (bundle.slug if bundle else plan.path.name)
    kind = "record" if doc.is_record else "template"
    reused, new = _texts(doc.reusing, "symbol"), _texts(doc.constructs, "name")
    searches = _texts(doc.json.elements("reuse", "consulted"), "query")
    steps = _steps(plan)
    listed = {"Searched for": searches, "Reuses": reused, "Adds": new}
    return Overview(
        SECTION,
        unit(plan.files, plan.path),
        clip(title),
        state=None,
        progress=f"{kind}, {counted(len(steps), 'step')}, {len(reused)} reused, {len(new)} new",
        parts=steps,
        notes=[f"{verb} {all_of(map(clip, names))}" for verb, names in listed.items() if names],
        data={
            "kind": kind,
            "title": title,
            "summary": text_of(doc.json.root, "summary"),
            "steps": [
                {key: text_of(step, key) or None for key in ("id", "description", "module")}
                for step in doc.steps.nodes
            ],
            "reuse": {"consulted": searches, "reusing": reused, "new_constructs": new},
        },
    )


def _texts(elements: Elements, key: str) -> list[str]:
    return [text for node in elements.nodes if (text := text_of(node, key))]


def _steps(plan: PaqadPlan) -> list[Part]:
    parts: dict[str, Part] = {}
    for position, step in enumerate(plan.doc.steps.nodes):
        name = clip(text_of(step, "id"), 20)
        name = name if name and name not in parts else f"{name}#{position + 1}"
        detail = ", ".join(filter(None, (text_of(step, k) for k in ("module", "classification"))))
        location = Location(plan.source, plan.doc.steps.span_of(position))
        parts[name] = Part(name, clip(text_of(step, "description")), location, detail=clip(detail))
    return list(parts.values())
