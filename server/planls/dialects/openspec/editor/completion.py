"""Completion of requirement names, whole requirements, section titles, scenarios and flags."""

import re
from collections.abc import Iterator
from dataclasses import replace

from planls.assist import Completion, CompletionKind
from planls.dialects.base.protocol import Plan
from planls.dialects.openspec.editor.hover import KEY_DOCS, SECTION_DOCS
from planls.dialects.openspec.edits.sections import content_end, rename_pair
from planls.dialects.openspec.layout import specs_in
from planls.dialects.openspec.model.blocks import BlockText, Operation
from planls.dialects.openspec.model.delta import Delta
from planls.dialects.openspec.model.main_spec import MainSpec
from planls.dialects.openspec.model.metadata import DEFAULT_SCHEMA, FLAGS, Metadata
from planls.dialects.openspec.model.proposal import Proposal
from planls.dialects.openspec.model.specs import Placed, SpecFile
from planls.dialects.openspec.project.capability import Capability
from planls.dialects.openspec.project.change import Change, change_name
from planls.dialects.openspec.project.merge import scenarios_not_in
from planls.text import LINE_END, Span, line_around
from planls.wording import counted

_MOST_NAMES = 50
"""Each item may hold a whole requirement, so a large spec's list is narrowed by what is typed."""

_BEFORE_NAME = re.compile(
    r"(?P<lead>[ \t]*+[-*+]?+[ \t]*+(?:(?P<side>FROM|TO):[ \t]*+)?+(?P<tick>`?+))"
    r"###[ \t]*+(?i:requirement):(?P<gap>[ \t]*+)"
)
_BEFORE_OLD_HEADING = re.compile(r"[ \t]*+[-*+]?+[ \t]*+FROM:(?P<gap>[ \t]*+)(?=[`# ]*+$)")
_HEADING_START = re.compile(r"(?:(#{1,4}+)[ \t]*+[A-Za-z ]*+:?+[ \t]*+)?")
_NO_BODY = re.compile(r"\s*+(?:\Z|#{2,3}(?!#))")
_BEFORE_CAPABILITY = re.compile(r" ?[-*+][ \t]++(?:\*\*)?`(?=[\w./-]*+$)")
_NAME_END = re.compile(r"[\w./-]*+")
_STEPS = "- **WHEN** ${%d:something happens}\n- **THEN** ${%d:the outcome}"
_SCENARIO = "#### Scenario: ${1:Name}\n" + _STEPS % (2, 3)
_REQUIREMENT = (
    "### Requirement: ${1:Name}\nThe system SHALL ${2:do something}.\n\n"
    "#### Scenario: ${3:Name}\n" + _STEPS % (4, 5)
)


def complete_delta(plan: Plan[Delta], offset: int) -> Iterator[Completion]:
    line = _line_outside_fences(plan.doc, offset)
    if line is None:
        return
    typed = plan.text[line.start : offset]
    # The line itself may be a half-typed `##` heading, so the section is that of the line above.
    section = plan.doc.section_at(max(line.start - 1, 0))
    operation = section.operation
    if before := _BEFORE_NAME.match(typed):
        yield from _complete_name(plan, operation, line, offset, before)
    elif operation is Operation.RENAMED and (before := _BEFORE_OLD_HEADING.match(typed)):
        span, gap = Span(line.start + before.end(), line.end), " " * (not before["gap"])
        for item, _ in _names(plan, operation, span, ""):
            heading = f"`### Requirement: {item.label}`"
            yield replace(item, label=heading, text=gap + heading)
    elif start := _HEADING_START.fullmatch(line.of(plan.text)):
        level = len(start[1] or "")
        if level in (0, 3):
            yield from _complete_entry(plan, operation, line)
        holder = section.block_at(max(line.start - 1, 0))
        if level in (0, 4) and holder.name and operation in (Operation.ADDED, Operation.MODIFIED):
            yield from _lost_scenarios(plan, holder, line)
            yield _snippet(line, "#### Scenario:", _SCENARIO)
        if level <= 2:
            for each in reversed(Operation):
                yield Completion(line, each.heading, CompletionKind.KEY, doc=SECTION_DOCS[each])


def _line_outside_fences(document: SpecFile, offset: int) -> Span | None:
    line = line_around(document.source.text, offset)
    holder = document.section_at(offset).block_at(offset)
    inside = line.shift(-holder.offset)
    return line if inside.of(holder.block.visible) == inside.of(holder.block.text) else None


def _snippet(line: Span, label: str, text: str) -> Completion:
    return Completion(line, label, CompletionKind.SNIPPET, text=text, snippet=True)


def _complete_name(
    plan: Plan[Delta], operation: Operation | None, line: Span, offset: int, before: re.Match[str]
) -> Iterator[Completion]:
    """After `### Requirement:`, in a heading, a bullet or a `FROM:` line."""
    fits = {
        Operation.MODIFIED: not before["lead"],
        Operation.REMOVED: not before["side"],
        Operation.RENAMED: before["side"] == "FROM",
    }
    if operation is None or not fits.get(operation):
        return
    span = Span(line.start + before.end(), line.end)
    gap = " " * (not before["gap"])
    with_body = operation is Operation.MODIFIED and _NO_BODY.match(plan.text, line.end)
    for item, block in _names(plan, operation, span, plan.text[span.start : offset]):
        body = _below_heading(block) if with_body else ""
        yield replace(item, text=f"{gap}{item.label}{before['tick']}{body}")


def _complete_entry(
    plan: Plan[Delta], operation: Operation | None, line: Span
) -> Iterator[Completion]:
    """On an empty line or after `###`: a whole entry of the kind that the section takes."""
    if operation is Operation.ADDED:
        yield _snippet(line, "### Requirement:", _REQUIREMENT)
    elif operation is Operation.RENAMED:
        for item, _ in _names(plan, operation, line, ""):
            name = re.sub(r"[$}\\]", r"\\\g<0>", item.label)
            pair = rename_pair(name, f"${{1:{name}}}")
            yield replace(item, label=f"- FROM: {item.label}", text=pair, snippet=True)
    elif operation:
        with_body = operation is Operation.MODIFIED and _NO_BODY.match(plan.text, line.end)
        for item, block in _names(plan, operation, line, ""):
            heading = f"### Requirement: {item.label}"
            body = _below_heading(block) if with_body else ""
            yield replace(item, label=heading, text=heading + body)


def _below_heading(block: BlockText) -> str:
    end = content_end(block.text, Span(0, len(block.text)))
    return LINE_END.sub("\n", block.text[line_around(block.text, 0).end : end])


def _names(
    plan: Plan[Delta], operation: Operation, span: Span, typed: str
) -> Iterator[tuple[Completion, BlockText]]:
    """The requirements that an entry can name, except those that the delta has dealt with."""
    delta = plan.doc
    available = _available(plan, after_renames=operation is not Operation.RENAMED)
    entries = delta.entries if operation is Operation.RENAMED else (*delta.written, *delta.removed)
    used = {
        each.name
        for each in entries
        if each.operation is not Operation.MODIFIED or operation is not Operation.RENAMED
        if each.name in available and not each.line.touches(span)
    }
    words = typed.lower().split()
    names = [name for name in available if name not in used]
    more = len(names) > _MOST_NAMES
    if more and words:
        names = [name for name in names if all(word in name.lower() for word in words)]
    for name in names[:_MOST_NAMES]:
        requirement = available[name]
        detail = counted(len(requirement.block.scenarios), "scenario")
        if change := change_name(requirement.source.path):
            detail += f", added by {change}"
        yield Completion(span, name, CompletionKind.REFERENCE, detail, more=more), requirement.block


def _available(plan: Plan[Delta], *, after_renames: bool) -> dict[str, Placed]:
    """The main spec's requirements in order, then those that other live changes add."""
    capability = Capability.of(plan.files, plan.path)
    if capability is None:
        return {}
    main = capability.main_spec
    found = {each.block.name: each for each in main.requirements} if main else {}
    for entries in capability.entries(plan.path).values():
        for each in entries:
            if each.operation is Operation.ADDED and each.holder.source is not plan.doc.source:
                found.setdefault(each.name, each.holder)
    for old, new in plan.doc.renames if after_renames else ():
        if old.name in found:
            found[new.name] = found.pop(old.name)
    return found


def _lost_scenarios(plan: Plan[Delta], holder: Placed, line: Span) -> Iterator[Completion]:
    current = _available(plan, after_renames=True).get(holder.name)
    if current is None:
        return
    text = current.block.text
    for each in scenarios_not_in(current.block, holder.block.scenario_names)[:_MOST_NAMES]:
        whole = LINE_END.sub("\n", text[each.span.start : content_end(text, each.span)])
        label = whole.partition("\n")[0]
        yield Completion(line, label, CompletionKind.REFERENCE, "in the main spec", text=whole)


def complete_main_spec(plan: Plan[MainSpec], offset: int) -> Iterator[Completion]:
    line = _line_outside_fences(plan.doc, offset)
    if line and (start := _HEADING_START.fullmatch(line.of(plan.text))):
        level = len(start[1] or "")
        if level in (0, 3):
            yield _snippet(line, "### Requirement:", _REQUIREMENT)
        if level in (0, 4):
            yield _snippet(line, "#### Scenario:", _SCENARIO)


def complete_capability(plan: Plan[Proposal], offset: int) -> Iterator[Completion]:
    start = line_around(plan.text, offset).start
    before, change = (
        _BEFORE_CAPABILITY.match(plan.text[start:offset]),
        Change.of(plan.files, plan.path),
    )
    if not (before and change and plan.doc.lists_capabilities_at(offset)):
        return
    rest = _NAME_END.match(plan.text, offset)
    span = Span(start + before.end(), rest.end() if rest else offset)
    details = dict.fromkeys(change.deltas, "has a delta")
    for name, _ in specs_in(plan.files, change.root):
        details.setdefault(name, "main spec")
    for name, detail in details.items():
        yield Completion(span, name, CompletionKind.REFERENCE, detail)


def complete_key(plan: Plan[Metadata], offset: int) -> Iterator[Completion]:
    line = line_around(plan.text, offset)
    if re.fullmatch(r"\w*", line.of(plan.text)):
        present = {entry.name for entry in plan.doc.root.entries if not entry.span.touches(line)}
        values = {"schema": DEFAULT_SCHEMA, **dict.fromkeys(FLAGS, "true")}
        for key, doc in KEY_DOCS.items():
            if key not in present:
                text = f"{key}: {values.get(key, '')}"
                yield Completion(line, key, CompletionKind.KEY, doc=doc, text=text)
