"""Completion in the frontmatter and in tags. It goes by the text, which is half typed as a rule."""

import re
from collections.abc import Iterable, Iterator

from planls.assist import Completion, CompletionKind
from planls.dialects.gsd.decisions import decisions_of
from planls.dialects.gsd.layout import place_of
from planls.dialects.gsd.parse import GsdPlan
from planls.dialects.gsd.phase import phase_of
from planls.dialects.gsd.requirements import register_of, section_of
from planls.dialects.gsd.scaffold import field_values
from planls.dialects.gsd.schema import PlanFrontmatter
from planls.dialects.gsd.tag_completion import complete_in_tags
from planls.dialects.paths import complete_path
from planls.schema.fields import Slot
from planls.schema.help import complete_keys, complete_values
from planls.syntax.yaml_cursor import cursor_in
from planls.text import Span, line_around
from planls.wording import clip

_PATH_KEYS = ("files_modified", "files_deleted", "path", "from", "to")
_LONGEST_WORD = 300


def complete(plan: GsdPlan, offset: int) -> Iterable[Completion]:
    header = plan.doc.header
    content = header.bounds.content
    # Frontmatter that is not closed yet ends with the last line that looks like YAML.
    reach = content.end if header.trusted else line_around(plan.text, content.end).end + 1
    if header.present and content.start <= offset < reach:
        return _in_frontmatter(plan, offset)
    return complete_in_tags(plan, offset) or _in_text(plan, offset)


def _in_frontmatter(plan: GsdPlan, offset: int) -> Iterable[Completion]:
    cursor = cursor_in(plan.text, plan.doc.header.bounds.content, offset)
    slot = Slot(PlanFrontmatter).at(cursor.steps) if cursor else None
    if cursor is None or slot is None:
        return ()
    span, text = cursor.span, plan.text
    if slot.model and not cursor.after_key:
        form = "{}" if text.startswith(":", span.end) else "{}: "
        return complete_keys(slot, span, cursor.siblings, form)
    form = " {}" if text[span.start - 1] in ":-" else "{}"
    if slot.name in ("depends_on", "coupling_justified"):
        return _siblings(plan, span, form)
    if cursor.steps in (["phase"], ["plan"], ["wave"]):
        value = field_values(plan)[slot.name]
        return [Completion(span, value, CompletionKind.VALUE, text=form.format(value))]
    if slot.name == "requirements":
        return _requirements(plan, span, form)
    if slot.name in _PATH_KEYS and form == "{}":
        return _paths(plan, span, offset)
    return complete_values(slot, span, form)


def _reference(span: Span, name: str, detail: str, form: str = "{}") -> Completion:
    return Completion(span, name, CompletionKind.REFERENCE, clip(detail), text=form.format(name))


def _siblings(plan: GsdPlan, span: Span, form: str) -> Iterator[Completion]:
    phase = phase_of(plan)
    others = (t for t in plan.doc.header.dependencies if not t.span.touches(span))
    listed = {phase.names.find(token.text) for token in others}
    for member in phase.scheduled:
        if member.place.id and member.place.path != plan.path and member not in listed:
            yield _reference(span, member.id, member.doc.objective, form)


def _requirements(plan: GsdPlan, span: Span, form: str) -> Iterator[Completion]:
    """The phase's own come first."""
    place = place_of(plan.path)
    section, register = section_of(plan.files, place), register_of(plan.files, place)
    defined = register.defined if register else {}
    listed = {s.text for s in plan.doc.header.items("requirements") if not s.span.touches(span)}
    for name in dict.fromkeys([*(section.ids if section else ()), *defined]):
        if name not in listed:
            yield _reference(span, name, defined[name].text if name in defined else "", form)


def _paths(plan: GsdPlan, span: Span, offset: int) -> Iterable[Completion]:
    root = place_of(plan.path).project or next(iter(plan.roots), None)
    return complete_path(plan.files, root, plan.text[span.start : offset], span) if root else ()


def _in_text(plan: GsdPlan, offset: int) -> Iterable[Completion]:
    before = plan.text[max(offset - _LONGEST_WORD, 0) : offset]
    word = re.split(r"[\s,>`(]", before)[-1]
    span = Span(offset - len(word), offset)
    if word.startswith("@"):
        return _paths(plan, Span(span.start + 1, offset), offset)
    if re.fullmatch(r"D\d*-[\w.-]*", word):
        decisions = decisions_of(plan.files, place_of(plan.path).folder).values()
        return [_reference(span, decision.id, decision.text) for decision in decisions]
    for block in plan.doc.tasks:
        lists = (c for c in block.value.element.children if c.name in ("files", "read_first"))
        if any(child.content.shift(block.offset).holds(offset) for child in lists):
            return _paths(plan, span, offset)
    return ()
