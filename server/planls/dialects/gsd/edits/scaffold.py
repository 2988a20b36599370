"""New text for a plan: frontmatter, tasks and their children."""

from collections.abc import Iterator

from planls.dialects.gsd.layout import place_of, plan_number
from planls.dialects.gsd.model.document import GsdPlan
from planls.dialects.gsd.model.task_schema import children_of, need_of
from planls.dialects.gsd.model.tasks import Task
from planls.dialects.gsd.project.phase import member_of
from planls.dialects.gsd.project.planning_folder import own_phase_number
from planls.syntax.yaml.edits import spelt
from planls.text import Edit, indent_at, insert, line_around

PLACEHOLDER = "TODO: "


def field_values(plan: GsdPlan) -> dict[str, str]:
    """YAML for each required key, worked out from the plan's path and tasks."""
    place, tasks = place_of(plan.path), [block.value for block in plan.doc.tasks]
    scheduled = member_of(plan)
    paths = dict.fromkeys(file.path for task in tasks for file in task.files if file.written)
    in_phase = place.planning and place.folder != place.planning
    has_feature = any(block.value.section("feature") for block in plan.doc.prose)
    return {
        "phase": spelt(place.folder.name if in_phase else own_phase_number(place) or "01"),
        "plan": plan_number(place) or "01",
        "type": "tdd" if has_feature else "execute",
        "wave": str(scheduled[0].waves.get(scheduled[1], 1) if scheduled else 1),
        "depends_on": "[]",
        "files_modified": "".join(f"\n  - {spelt(path)}" for path in paths) or "[]",
        "autonomous": "false" if any(task.is_checkpoint for task in tasks) else "true",
        "must_haves": "\n  truths: []",
    }


def new_frontmatter(plan: GsdPlan) -> str:
    return frontmatter_text(field_values(plan))


def frontmatter_text(values: dict[str, str]) -> str:
    lines = (f"{key}: {value}".replace(" \n", "\n") for key, value in values.items())
    return "---\n" + "\n".join(lines) + "\n---\n\n"


def new_child(task_type: str, name: str) -> str:
    need = need_of(children_of(task_type)[name])
    return f"<{name}>{PLACEHOLDER}{need.prompt if need else ''}</{name}>"


def add_children(task: Task, names: list[str], indent: str) -> Iterator[Edit]:
    """Insert each child after the one that usually precedes it. `indent` is the task's."""
    text, order = task.text, list(children_of(task.type))
    first = next(iter(task.element.children), None)
    on_own_lines = first is None or line_around(text, first.span.start).start > 0
    lead = "\n" + (indent_at(text, first.span.start) if first else f"{indent}  ")
    for name in sorted(names, key=order.index):
        if name == "options" and task.options:
            yield insert(task.options[0][1].span.start, f"<options>{lead * on_own_lines}")
            yield insert(task.options[-1][1].span.end, f"{lead * on_own_lines}</options>")
            continue
        earlier = (task.element.child(other) for other in reversed(order[: order.index(name)]))
        previous = next((child for child in earlier if child and child.closer), None)
        at = previous.span.end if previous else task.anchor.end
        yield insert(at, lead * on_own_lines + new_child(task.type, name))


def decision_before(text: str, offset: int) -> Edit:
    """A decision checkpoint above the task that begins at `offset`."""
    lines = [
        '<task type="checkpoint:decision" gate="blocking">',
        "  <name>Confirm the next step, which cannot be undone</name>",
        f"  {new_child('checkpoint:decision', 'decision')}",
        "  <options>",
        '    <option id="proceed"><name>Go ahead</name></option>',
        '    <option id="stop"><name>Stop and plan again</name></option>',
        "  </options>",
        '  <resume-signal>Answer "proceed" or "stop"</resume-signal>',
        "</task>",
    ]
    indent = indent_at(text, offset)
    return insert(offset, f"\n{indent}".join(lines) + f"\n\n{indent}")
