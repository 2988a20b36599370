"""Completion in the frontmatter and in tags. It reads the text, which is usually half typed."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from planls.assist import Completion, CompletionKind
from planls.dialects.gsd.editor.repository import complete_repository_path, complete_script
from planls.dialects.gsd.editor.tag_completion import complete_in_tags, task_snippet
from planls.dialects.gsd.edits.scaffold import field_values, frontmatter_text
from planls.dialects.gsd.layout import place_of
from planls.dialects.gsd.model.document import GsdPlan
from planls.dialects.gsd.model.schema import PlanFrontmatter
from planls.dialects.gsd.project.decisions import decisions_of
from planls.dialects.gsd.project.phase import phase_of
from planls.dialects.gsd.project.requirements import requirement_index, section_of
from planls.schema.fields import SchemaField, fields_of
from planls.schema.help import complete_keys, complete_values
from planls.syntax.yaml.cursor import Cursor, cursor_in
from planls.text import Span, line_around
from planls.wording import clip

_PATH_KEYS = ("files_modified", "files_deleted", "path", "from", "to")
_KEYS_WITH_VALUES = (
    *_PATH_KEYS,
    *("phase", "plan", "wave", "depends_on", "coupling_justified", "requirements"),
)
_EMPTY_PLAN = re.compile(r"([A-Za-z]{0,20}+)\s*+")
_BARE_KEY = re.compile(r"(\w+):(?: +#.*)?")
_SNIPPET_SYNTAX = re.compile(r"[$}\\]")
_LONGEST_WORD = 300
_FIRST_ITEM = {"depends_on": '["{}"]', "coupling_justified": '["{}"]', "requirements": "[{}]"}
_QUOTED = re.compile(r""""[^"]*"|'[^']*'|(["'])""")
_BLOCK_LEAD = re.compile(r" *+(?:- ++(?:[\w-]++: ++)?+|[\w-]++: ++)(?!\[)")
_DECISION = re.compile(r"(?<![\w.-])D\d*-[\w.-]*\Z")
_REST_OF_ID = re.compile(r"(?:\.?[\w-])*")
_REST_OF_PATH = re.compile(r"(?:\.*[\w@+~$/-]|\[[\w.]*\]|\(\w*\)/)*")


def complete(plan: GsdPlan, offset: int) -> Iterable[Completion]:
    header = plan.doc.header
    content = header.bounds.content
    if begun := _EMPTY_PLAN.fullmatch(plan.text):
        on_first_line = offset <= begun.end(1)
        return [_skeleton(plan, Span(*begun.span(1)))] if on_first_line else ()
    # Frontmatter that is not closed yet ends with the last line that looks like YAML.
    reach = content.end if header.trusted else line_around(plan.text, content.end).end + 1
    if header.present and content.start <= offset < reach:
        return _in_frontmatter(plan, offset)
    return complete_in_tags(plan, offset) or complete_script(plan, offset) or _in_text(plan, offset)


def _in_frontmatter(plan: GsdPlan, offset: int) -> Iterable[Completion]:
    cursor = cursor_in(plan.text, plan.doc.header.bounds.content, offset)
    slot = SchemaField(PlanFrontmatter).at(cursor.steps) if cursor else None
    if cursor is None or slot is None:
        return ()
    span, text = cursor.span, plan.text
    if slot.model and not cursor.after_key:
        return _keys(plan, slot, cursor)
    line = text[line_around(text, offset).start : offset]
    opening = next((found for found in _QUOTED.finditer(line) if found[1]), None)
    if not opening and line.rstrip().endswith(('"', "'", "]")):
        return ()  # The value is closed already.
    form = "{}" if opening else _form(text, cursor, slot)
    if slot.name in ("depends_on", "coupling_justified"):
        return _siblings(plan, span, form)
    if cursor.steps in (["phase"], ["plan"], ["wave"]):
        value = field_values(plan)[slot.name]
        return [Completion(span, value, CompletionKind.VALUE, text=form.format(value))]
    if slot.name == "requirements":
        return _requirements(plan, span, form)
    if slot.name in _PATH_KEYS:
        # Outside a list in brackets, spaces and brackets are part of a path.
        lead = opening or _BLOCK_LEAD.match(line)
        start = offset - len(line) + lead.end() if lead else span.start
        return (replace(p, text=form.format(p.label)) for p in _paths(plan, start, offset))
    return complete_values(slot, span, form)


def _skeleton(plan: GsdPlan, span: Span) -> Completion:
    values = {key: _SNIPPET_SYNTAX.sub(r"\\\g<0>", v) for key, v in field_values(plan).items()}
    values |= {"files_modified": "\n  - $1", "requirements": "[$2]"}
    values["must_haves"] = '\n  truths:\n    - "$3"'
    ordered = {key: values[key] for key in fields_of(PlanFrontmatter) if key in values}
    body = f"<objective>\n$4\n</objective>\n\n<tasks>\n{task_snippet('auto', 5)}\n</tasks>\n"
    text = frontmatter_text(ordered) + body
    detail = "frontmatter, an objective and a task"
    return Completion(span, "plan", CompletionKind.SNIPPET, detail, text=text, snippet=True)


def _keys(plan: GsdPlan, slot: SchemaField, cursor: Cursor) -> Iterator[Completion]:
    span, text = cursor.span, plan.text
    if text.startswith(":", span.end):
        yield from complete_keys(slot, span, cursor.siblings)
        return
    if not cursor.steps and (parent := _mapping_without_keys(plan, span.start)):
        for key in complete_keys(parent, span, ()):
            yield _with_value_start(key, parent, "  ")
        if parent.required:
            return
    for key in complete_keys(slot, span, cursor.siblings):
        # Editors differ in how they indent a second line, which only matters below the top level.
        yield _with_value_start(key, slot, "" if not cursor.steps else None)


def _mapping_without_keys(plan: GsdPlan, offset: int) -> SchemaField | None:
    """The key above the cursor, such as `must_haves:`, if it takes keys and has none yet."""
    text, header = plan.text, plan.doc.header
    above = text[header.bounds.content.start : offset].rstrip()
    found = _BARE_KEY.fullmatch(above, line_around(above, len(above)).start)
    slot = fields_of(PlanFrontmatter).get(found[1]) if found else None
    below = text[line_around(text, offset).end : header.bounds.content.end].lstrip("\r\n")
    return slot if slot and slot.model and not below.startswith(" ") else None


def _with_value_start(key: Completion, parent: SchemaField, indent: str | None) -> Completion:
    """Add the colon, and reopen the list if there is something to choose next."""
    slot = parent.keys[key.label]
    if slot.model and indent is not None:
        return replace(key, text=f"{indent}{key.label}:\n{indent}  ", opens_next=True)
    has_values = bool(slot.choices) or slot.name in _KEYS_WITH_VALUES
    return replace(key, text=f"{indent or ''}{key.label}: ", opens_next=has_values)


def _form(text: str, cursor: Cursor, slot: SchemaField) -> str:
    """How to write a value at the cursor. The first item of a list begins the list too."""
    gap = " " * (text[cursor.span.start - 1] in ":-")
    if slot.item is None:
        return gap + "{}"
    if not cursor.after_key:
        return "- {}"
    return gap + _FIRST_ITEM[slot.name] if slot.name in _FIRST_ITEM else "\n  - {}"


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
    """The requirement ids that the plan does not list yet, those of its phase first."""
    place = place_of(plan.path)
    section, index = section_of(plan.files, place), requirement_index(plan.files, place)
    defined = index.defined if index else {}
    listed = {s.text for s in plan.doc.header.items("requirements") if not s.span.touches(span)}
    for name in dict.fromkeys([*(section.ids if section else ()), *defined]):
        if name not in listed:
            yield _reference(span, name, defined[name].text if name in defined else "", form)


def _word(text: str, start: int, offset: int, rest: re.Pattern[str]) -> Span:
    """The word that begins at `start`, including its part after the cursor."""
    found = rest.match(text, offset, offset + _LONGEST_WORD)
    return Span(start, found.end() if found else offset)


def _paths(plan: GsdPlan, start: int, offset: int) -> Iterable[Completion]:
    root = place_of(plan.path).project or next(iter(plan.roots), None)
    span = _word(plan.text, start, offset, _REST_OF_PATH)
    return complete_repository_path(plan, root, plan.text[start:offset], span) if root else ()


def _in_text(plan: GsdPlan, offset: int) -> Iterable[Completion]:
    before = plan.text[max(offset - _LONGEST_WORD, 0) : offset]
    word = re.split(r"""[\s,>`"']""", before)[-1].lstrip("([*")
    start = offset - len(word)
    if word.startswith("@"):
        return _paths(plan, start + 1, offset)
    if begun := _DECISION.search(word):
        span = _word(plan.text, start + begun.start(), offset, _REST_OF_ID)
        if decisions := decisions_of(plan.files, place_of(plan.path).folder).values():
            return [_reference(span, decision.id, decision.text) for decision in decisions]
    for block in plan.doc.tasks:
        lists = (c for c in block.value.element.children if c.name in ("files", "read_first"))
        if any(child.content.shift(block.offset).holds(offset) for child in lists):
            return _paths(plan, start, offset)
    return ()
