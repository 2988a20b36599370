"""The outline and lenses of `spec.md` and `plan.md`."""

from collections.abc import Iterator

from planls.dialects.base.protocol import Plan
from planls.dialects.base.symbols import Item, ItemKind, Lens
from planls.dialects.kit.outline import heading_outline
from planls.dialects.kit.tasks import progress
from planls.dialects.speckit.model.spec_file import PlanFile, SpecFile
from planls.dialects.speckit.model.task_facts import SpecKitTask
from planls.dialects.speckit.project.feature import Feature
from planls.text import Location, Span
from planls.wording import clip, counted


def plan_outline(plan: Plan[PlanFile]) -> list[Item]:
    return heading_outline(plan.doc.headings, len(plan.text))


def spec_outline(plan: Plan[SpecFile]) -> list[Item]:
    spec = plan.doc
    details = {lens.span.start: lens.title for lens in spec_lenses(plan)}
    items = [
        Item(clip(f"{id} {text}"), ItemKind.NOTE, span, id_span, details.get(span.start, ""))
        for id, text, id_span, span, _ in spec.requirements
        if plan.text[span.start] != "#"
    ]
    return heading_outline(spec.headings, len(plan.text), items, details)


def spec_lenses(plan: Plan[SpecFile]) -> Iterator[Lens]:
    """A lens appears only if the task list uses story labels, or cites requirements, at all."""
    feature = Feature.of(plan.files, plan.path)
    tasks = feature.tasks
    if tasks is None:
        return
    stories = {s.heading.span: feature.tasks_of_story(s.id) for s in plan.doc.stories.values()}
    citing = {r.span: feature.tasks_citing(r.id) for r in plan.doc.requirement_by_id.values()}

    def lens(span: Span, title: str, found: list[SpecKitTask]) -> Lens:
        return Lens(span, title, places=[Location(tasks.source, t.name_span) for t in found])

    for span, found in stories.items() if any(stories.values()) else ():
        yield lens(span, progress(found) if found else "no tasks", found)
    for span, found in citing.items() if any(citing.values()) else ():
        yield lens(span, f"cited by {counted(len(found), 'task')}", found)
