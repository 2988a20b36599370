"""Rules about the title, the header fields and the checksum."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime

from planls.dialects.base.protocol import Plan
from planls.dialects.base.rules import rule
from planls.dialects.emoji.edits.basic import (
    now,
    pointer_text,
    repair,
    replacement,
    resealed,
    set_fields,
)
from planls.dialects.emoji.edits.joined_fields import separate_fields
from planls.dialects.emoji.edits.new_plan import add_title
from planls.dialects.emoji.edits.restructure import add_phase, add_task
from planls.dialects.emoji.edits.transitions import resume_at
from planls.dialects.emoji.model.document import PLACEHOLDERS, POINTERS, EmojiDocument
from planls.dialects.emoji.model.flavours import NodeKind
from planls.dialects.emoji.model.lines import (
    CREATED,
    CURRENT_TASK,
    DEPENDS_ON,
    FIELDS,
    UPDATED,
    Field,
    Lines,
)
from planls.dialects.emoji.model.references import Label
from planls.dialects.emoji.model.schema_access import header_field
from planls.findings import Fix, Problem, Related, Severity
from planls.text import Edit
from planls.wording import all_of, clip, one_of, quoted

_LOOSE_TIME = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:\D{1,4}(\d\d?):(\d\d)(?::(\d\d))?)?")


@rule("missing-field", Severity.ERROR)
def missing_field(plan: Plan[EmojiDocument]) -> Iterator[Problem]:
    """A plan needs its title, five header fields, and a titled phase with a task.

    The format's scripts refuse to change a plan that lacks any of these.

    Wrong:

    ```markdown
    # ☐ Plan: Search

    **Depends On:** NONE
    ```

    Right:

    ```markdown
    # ☐ Plan: Search

    **Depends On:** NONE
    **Created:** 2026-04-02T08:30:00Z
    **Updated:** 2026-04-02T08:30:00Z
    **Current Phase:** ☐ Phase 1
    **Current Task:** ☐ Task 1.1

    ## ☐ Phase 1 Index

    - ☐ Task 1.1 Split titles into words
    ```
    """
    doc = plan.doc
    if doc.reflowed:
        yield _reflowed(doc, doc.reflowed)
        return
    yield from _missing_titles(doc)
    if absent := [name for name in FIELDS if name not in doc.fields]:
        names = one_of(f"`{doc.flavour.field_prefix(name)}`" for name in absent)
        message = f"The header has no {names} line. The format requires all five fields."
        yield Problem(doc.head, message, [_fill(doc, "Add", absent)])
    yield from _misspelt_fields(doc)
    yield from _missing_body(doc)


def _reflowed(doc: EmojiDocument, first: Field) -> Problem:
    fix = repair(doc, "Separate the fields", lambda: separate_fields(doc, first), safe=True)
    return Problem(
        first.value.span,
        "Several fields share this line, so the scripts see only the first. A formatter that "
        "rewraps prose does this. Give each field its own paragraph.",
        [fix],
    )


def _misspelt_fields(doc: EmojiDocument) -> Iterator[Problem]:
    right = (Edit(f.prefix.span, doc.flavour.field_prefix(f.name)) for f in doc.fields.values())
    if edits := sorted(edit for edit in right if edit.text != edit.span.of(doc.text)):
        span, text, _ = edits[0]
        message = f"The scripts do not see {quoted(span.of(doc.text))} as a field. "
        message += f"Write `{text}`{', and the other fields likewise' if edits[1:] else ''}."
        yield Problem(span, message, [repair(doc, f"Change to {text}", edits.copy, safe=True)])


def _missing_titles(doc: EmojiDocument) -> Iterator[Problem]:
    structure = doc.structure
    if structure.title is None:
        line = doc.flavour.prefix(NodeKind.PLAN, structure.mark(structure.status)) + "Title"
        message = f"The plan has no title line, so the scripts reject it. Begin with `{line}`."
        yield Problem(doc.head, message, [repair(doc, "Add a title line", lambda: add_title(doc))])
    for index, block in enumerate(doc.blocks):
        for at, label in block.derive(_untitled):
            if (index, at) in structure.at:
                subject = "The plan" if label.kind is NodeKind.PLAN else clip(label.name)
                message = f"{subject} has no title. Say in a few words what it achieves."
                yield Problem(label.span.shift(block.offset), message)


def _untitled(lines: Lines) -> list[tuple[int, Label]]:
    entries = enumerate(lines.entries)
    return [
        (at, e.label) for at, e in entries if e.label.kind is not NodeKind.TASK and not e.title.text
    ]


def _missing_body(doc: EmojiDocument) -> Iterator[Problem]:
    structure = doc.structure
    if not structure.phases and not doc.is_bare_header:
        heading = doc.flavour.prefix(NodeKind.PHASE, "☐", "1") + "Title"
        message = (
            f"The plan has no phase, so it can never be done. Put its tasks under `{heading}`."
        )
        fixes = [] if structure.tasks else [repair(doc, "Add Phase 1", lambda: add_phase(doc))]
        yield Problem(doc.head, message, fixes)
    elif structure.phases and not structure.tasks:
        first = structure.phases[0]
        line = doc.flavour.prefix(NodeKind.TASK, "☐", "1.1") + "Title"
        message = f"The plan has no task, so it can never be done. Add one, as `{line}`."
        fix = repair(doc, "Add a task", lambda: add_task(doc, first))
        yield Problem(doc.label(first).span, message, [fix])


def _fill(doc: EmojiDocument, verb: str, names: list[str]) -> Fix:
    return repair(doc, f"{verb} {all_of(names)}", lambda: set_fields(doc, _defaults(doc, names)))


def _defaults(doc: EmojiDocument, names: Iterable[str]) -> dict[str, str]:
    structure = doc.structure
    last = structure.tasks[-1] if structure.tasks else None
    task = doc.pointed_at(CURRENT_TASK) or resume_at(structure) or last
    values = {DEPENDS_ON: "NONE"}
    for name in POINTERS:
        node = task if name == CURRENT_TASK else task and task.phase
        values[name] = pointer_text(doc, structure, name, node) if node else "NONE"
    return {name: values.get(name) or now() for name in names}


@rule("invalid-value", Severity.WARNING)
def invalid_value(plan: Plan[EmojiDocument]) -> Iterator[Problem]:
    """Header fields must be filled in, and times must be ISO 8601.

    An agent that resumes a plan begins with its header. An empty `Depends On` counts as `NONE`.

    Wrong:

    ```markdown
    # ☐ Plan: Search

    **Created:** last Tuesday
    ```

    Right:

    ```markdown
    # ☐ Plan: Search

    **Created:** 2026-04-02T08:30:00Z
    ```
    """
    doc = plan.doc
    values = {name: field.value.text for name, field in doc.fields.items()}
    unfilled = [name for name in FIELDS if values.get(name) in PLACEHOLDERS]
    if values.get(DEPENDS_ON) == "":
        unfilled.remove(DEPENDS_ON)
    if unfilled and not doc.is_bare_header:
        first, *others = (doc.fields[name] for name in unfilled)
        message = f"{all_of(unfilled)} {'are' if others else 'is'} not filled in, so an agent "
        message += "that resumes the plan lacks that information. Give each field a value."
        related = [Related(field.prefix.span, "Not filled in either") for field in others]
        span = first.value.span if first.value.text else first.prefix.span
        yield Problem(span, message, [_fill(doc, "Fill in", unfilled)], related)
    for name in (CREATED, UPDATED):
        if name in values and name not in unfilled and not _is_time(values[name]):
            slot, value = header_field(name), doc.fields[name].value
            message = f"{name} must be {slot.words}, such as {slot.example}, "
            fix = _fill(doc, "Reset", [name])
            if time := _time_meant(value.text):
                fix = replacement(doc, f"Change to {time}", Edit(value.span, time))
            yield Problem(value.span, f"{message}not {quoted(value.text)}.", [fix])


def _time_meant(text: str) -> str | None:
    if found := _LOOSE_TIME.search(text):
        year, month, day, hour, minute, second = (int(part or 0) for part in found.groups())
        with suppress(ValueError):
            return f"{datetime(year, month, day, hour, minute, second).isoformat()}Z"
    return None


def _is_time(text: str) -> bool:
    try:
        datetime.fromisoformat(text)
    except ValueError:
        return False
    return True


@rule("checksum-mismatch", Severity.WARNING)
def checksum_mismatch(plan: Plan[EmojiDocument]) -> Iterator[Problem]:
    """The checksum that ends a plan must match its text.

    The scripts of the two `Plan ➖` flavours update the checksum on every write, and complain when
    it does not match. Updating it is called resealing. planls reseals when it changes a status.

    Wrong:

    ```markdown
    # ☐ Plan ➖ Search
    <!-- checksum: 0123456789abcdef -->
    ```

    Right:

    ```markdown
    # ☐ Plan ➖ Search
    <!-- checksum: ba0c53e9ca3d093f -->
    ```
    """
    doc = plan.doc
    if doc.checksum and doc.edited_by_hand:
        yield Problem(
            doc.checksum.span,
            "The checksum does not match the text: the plan was edited by hand or reformatted, "
            "and the format's scripts will complain. Review the change, then reseal the plan.",
            [Fix("Reseal a plan that was edited by hand", lambda: resealed(doc, []))],
        )
