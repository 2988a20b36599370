"""Hover text for requirements, delta sections, capabilities, task boxes and flags."""

from collections import Counter
from collections.abc import Iterator

from planls.assist import Hover
from planls.dialects.base.protocol import Plan
from planls.dialects.openspec.model.blocks import BlockText, Operation
from planls.dialects.openspec.model.delta import Delta, Entry
from planls.dialects.openspec.model.main_spec import MainSpec
from planls.dialects.openspec.model.metadata import RETIRE_CAPABILITIES, SKIP_SPECS, Metadata
from planls.dialects.openspec.model.specs import Placed
from planls.dialects.openspec.model.tasks_file import TasksFile
from planls.dialects.openspec.project.capability import Capability
from planls.dialects.openspec.project.change import Change, change_name, read
from planls.dialects.openspec.project.merge import scenarios_not_in
from planls.text import Span
from planls.wording import all_of, clip, counted

_LONGEST_EXCERPT = 4_000

SECTION_DOCS = {
    Operation.ADDED: (
        "Archiving appends these requirements to the main spec, and creates the spec if there is "
        "none. Each needs an unused name, text and a scenario."
    ),
    Operation.MODIFIED: (
        "Archiving replaces each requirement of the same name in the main spec with the whole "
        "block here, so keep every scenario. After a rename, use the new name."
    ),
    Operation.REMOVED: (
        "Archiving deletes these requirements from the main spec. Only their names are read."
    ),
    Operation.RENAMED: (
        "Archiving renames a requirement for each `FROM:` and `TO:` pair, before it applies the "
        "other sections."
    ),
}
KEY_DOCS = {
    "schema": "The workflow that the change follows. `spec-driven` is built in.",
    "created": "The day on which the change was started, as `YYYY-MM-DD`.",
    SKIP_SPECS: "`true` says that the change has no deltas, so that `openspec validate` passes it.",
    RETIRE_CAPABILITIES: (
        "`true` lets archiving delete a main spec whose last requirement this change removes."
    ),
}


def hover_section(plan: Plan[Delta], offset: int) -> Hover | None:
    section = plan.doc.section_at(offset)
    if section.operation is None or not section.head.line.holds(offset):
        return None
    title = f"{section.operation} Requirements"
    return Hover(section.head.line, title, doc=SECTION_DOCS[section.operation])


def counterpart(plan: Plan[Delta], entry: Entry) -> Placed | Entry | None:
    """What an entry acts on: a requirement in the main spec, or another change's entry for it."""
    capability = Capability.of(plan.files, plan.path)
    if capability is None:
        return None
    main, name = capability.main_spec, plan.doc.name_before(entry)
    if main and (found := main.by_name.get(name) or main.by_name.get(entry.name)):
        return found
    return None if entry.operation is Operation.ADDED else capability.provider(name, plan.path)


def hover_entry(plan: Plan[Delta], entry: Entry) -> Hover | None:
    found, capability = counterpart(plan, entry), Capability.of(plan.files, plan.path)
    if capability is None:
        return None
    entries = capability.entries(plan.path).get(plan.doc.name_before(entry), [])
    others = [each for each in entries if each.holder.source.path != plan.path]
    notes = [f"Also {changes_to(others)}."] if others else []
    block = None
    if found is None:
        where = "new" if entry.operation is Operation.ADDED else "not in the main spec"
    elif isinstance(found, Entry):
        where = f"from the change {change_name(found.holder.source.path)}"
        block = None if found.listed else found.holder.block
    else:
        where, block = f"in the main spec of {capability.name}", found.block
    if block and entry.operation is Operation.MODIFIED:
        notes[:0] = _scenario_changes(block, entry.holder.block)
    return Hover(
        entry.name_span,
        clip(entry.name),
        [entry.operation.lower(), where],
        notes=notes,
        excerpt=_shortened(block.content) if block else "",
        language="markdown",
    )


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_EXCERPT else f"{text[:_LONGEST_EXCERPT]}…"


def _scenario_changes(before: BlockText, after: BlockText) -> Iterator[str]:
    lost = [each.name for each in scenarios_not_in(before, after.scenario_names)]
    added = [each.name for each in scenarios_not_in(after, before.scenario_names)]
    kept = list((Counter(before.scenario_names) - Counter(lost)).elements())
    for label, names in (("kept", kept), ("added", added), ("lost", lost)):
        if names:
            yield f"Scenarios {label}: {all_of(map(clip, names))}."


def changes_to(entries: list[Entry]) -> str:
    """Such as "modified by add-tax and removed by drop-cart"."""
    phrases = (f"{e.operation.lower()} by {change_name(e.holder.source.path)}" for e in entries)
    return all_of(dict.fromkeys(phrases))


def hover_requirement(plan: Plan[MainSpec], requirement: Placed) -> Hover:
    capability = Capability.of(plan.files, plan.path)
    entries = capability.entries().get(requirement.name) if capability else None
    return Hover(
        requirement.name_span,
        clip(requirement.name),
        [counted(len(requirement.block.scenarios), "scenario")],
        notes=[f"To be {changes_to(entries)}." if entries else "No live change touches it."],
    )


def hover_capability(change: Change, name: str, span: Span) -> Hover:
    path = change.deltas.get(name)
    delta = read(change.files, path, Delta) if path else None
    main = Capability(change.files, change.root, name).main_spec
    size = counted(len(main.requirements), "requirement") if main else ""
    facts = [f"{size} in the main spec" if main else "no main spec yet"]
    if delta is None:
        return Hover(span, name, facts, notes=["This change has no delta for it."])
    renamed = [old for old, _ in delta.renames]
    notes = [
        f"{entries[0].operation.capitalize()}: {all_of(clip(each.name) for each in entries)}."
        for entries in (delta.added, delta.modified, delta.removed, renamed)
        if entries
    ]
    return Hover(span, name, facts, notes=notes)


def hover_box(plan: Plan[TasksFile], offset: int) -> Hover | None:
    task = plan.doc.task_above(offset)
    if task is None:
        return None
    box = task.box_span
    if not box.holds(offset):
        return None
    unusual = not task.done and task.mark.strip()
    doc = "OpenSpec counts only `x` and `X` as done, so this task is open." if unusual else ""
    return Hover(box, clip(box.of(plan.text)), [task.state], doc)


def hover_key(plan: Plan[Metadata], offset: int) -> Hover | None:
    for entry in plan.doc.root.entries:
        if entry.key.span.holds(offset) and entry.name in KEY_DOCS:
            return Hover(entry.key.span, entry.name, doc=KEY_DOCS[entry.name])
    return None
