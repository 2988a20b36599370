"""Rules that check frontmatter keys and tag attributes against their schemas."""

import re
from collections.abc import Iterator
from dataclasses import replace

from planls.dialects.base.rules import rule
from planls.dialects.gsd.edits.scaffold import field_values
from planls.dialects.gsd.layout import place_of
from planls.dialects.gsd.model.document import GsdPlan
from planls.dialects.gsd.model.frontmatter import Header
from planls.dialects.gsd.model.prose import Prose
from planls.dialects.gsd.model.schema import PlanFrontmatter
from planls.dialects.gsd.model.task_schema import (
    ATTRIBUTES,
    TASK_TYPES,
    Body,
    Guidance,
    children_of,
    need_of,
)
from planls.dialects.gsd.model.tasks import Task
from planls.findings import Fix, Problem, Severity
from planls.schema.fields import fields_of
from planls.schema.validation import (
    SchemaError,
    SchemaErrorKind,
    absent_keys,
    validate,
    validate_entry,
)
from planls.syntax.blocks import in_each
from planls.syntax.tags.parser import Element, read_attributes, stands_alone
from planls.syntax.tree import Entry, Scalar
from planls.syntax.yaml.edits import set_scalar, spelt
from planls.syntax.yaml.frontmatter import Fragment
from planls.text import Edit
from planls.wording import all_of, distance, near_miss, one_of, quoted

_ERROR_KEYS = ("type", "wave", "autonomous", "gap_closure", "must_haves")
_FLAGS = {"yes": "true", "on": "true", "1": "true", "no": "false", "off": "false", "0": "false"}
_LISTS_OF_WORDS = ("depends_on", "files_modified", "files_deleted", "requirements", "exports")
_NONE = ("none", "null", "~", "n/a", "[]")
_UNDECIDED = re.compile(r"tb[acd]\b.*|todo\b(?![./]).*|unknown|pending|[?.…-]+", re.IGNORECASE)
_ONE_WORD = re.compile(r"[\w.@][\w./@()\[\]-]*")


def misspelt(header: Header, name: str) -> Entry | None:
    """The unknown key that was probably meant to be `name`."""
    unknown = (key for key in header.by_name if key not in fields_of(PlanFrontmatter))
    return header.entry(found) if (found := near_miss(name, unknown)) else None


def rename_key(entry: Entry, name: str) -> Fix:
    same = entry.name.lower().replace("-", "_") == name
    return Fix(f"Rename to {name}", [Edit(entry.key.inner, name)], safe=same)


@rule("missing-field", Severity.ERROR)
def missing_field(plan: GsdPlan) -> Iterator[Problem]:
    """A phase plan must have GSD's eight keys.

    They are `phase`, `plan`, `type`, `wave`, `depends_on`, `files_modified`, `autonomous` and
    `must_haves`. GSD's validator rejects a plan that lacks one. One finding lists all the absent
    keys, and its fix adds them. A quick plan needs none of them.

    Wrong:

    ```markdown
    ---
    phase: 01-cart
    plan: 01
    ---
    ```

    Right:

    ```markdown
    ---
    phase: 01-cart
    plan: 01
    type: execute
    wave: 1
    depends_on: []
    files_modified: [src/cart.ts]
    autonomous: true
    must_haves:
      truths: [A shopper sees the total]
    ---
    ```
    """
    header = plan.doc.header
    if not header.trusted or place_of(plan.path).quick:
        return
    absent = absent_keys(PlanFrontmatter, {*header.by_name, "requirements"})
    typos = {slot.name: typo for slot in absent if (typo := misspelt(header, slot.name))}
    new = [s for s in absent if s.name not in typos and not header.hidden_by_error(s.name)]
    names = [f"`{slot.name}`" for slot in absent if slot.name in typos or slot in new]
    if not names:
        return
    advice = [f"Is {quoted(typo.name)} meant to be `{name}`?" for name, typo in typos.items()]
    fixes = [rename_key(typo, name) for name, typo in typos.items()]
    if new:
        what = all_of(f"`{slot.name}`" for slot in new) if typos else "them" if new[1:] else "it"
        advice.append(f"Add {what}." if new[1:] else f"Add {what}, as {new[0].words}.")
        fixes += [_add_fields(plan, [slot.name for slot in new])] if header.editable else []
    yield Problem(
        header.bounds.opener if new else next(iter(typos.values())).key.span,
        f"The frontmatter has no {one_of(names)}, so GSD rejects the plan. {' '.join(advice)}",
        [_combined(fixes)] if fixes[1:] else fixes,
    )


def _add_fields(plan: GsdPlan, names: list[str]) -> Fix:
    def edits() -> list[Edit]:
        values = field_values(plan)
        return [plan.doc.header.add(name, values[name]) for name in names]

    return Fix(f"Add {all_of(names)}", edits)


def _combined(fixes: list[Fix]) -> Fix:
    return Fix(
        "; ".join(fix.title for fix in fixes),
        lambda: [change for fix in fixes for change in fix.changes()],
        safe=all(fix.safe for fix in fixes),
    )


def _faults(fragment: Fragment) -> list[SchemaError]:
    return [fault for entry in fragment.entries for fault in validate_entry(entry, PlanFrontmatter)]


def _invalid_in_key(fragment: Fragment, quick: bool, has_checkpoint: bool) -> Iterator[Problem]:
    for fault in _faults(fragment):
        node, name = fault.node, fault.steps[0]
        scalar = node if isinstance(node, Scalar) else None
        if fault.kind is SchemaErrorKind.UNKNOWN or (quick and scalar and scalar.text == "quick"):
            continue
        if fault.steps[1:] or name not in _ERROR_KEYS:
            yield replace(fault.problem, severity=Severity.INFO, fixes=_shape_fixes(fault))
        elif scalar and name in ("autonomous", "gap_closure"):
            yield _invalid_flag(fault.problem, scalar, name == "autonomous" and has_checkpoint)
        elif scalar and name == "type" and not near_miss(scalar.text, ["tdd"]):
            choices = ("execute", "tdd")
            fixes = [Fix(f"Change to {choice}", [set_scalar(scalar, choice)]) for choice in choices]
            yield replace(fault.problem, fixes=fixes)
        else:
            yield fault.problem


def _shape_fixes(fault: SchemaError) -> list[Fix]:
    node = fault.node
    if not (isinstance(node, Scalar) and node.text and fault.slot):
        return []
    if fault.slot.item:
        return _list_fixes(node, str(fault.steps[-1]))
    choices = sorted(fault.slot.choices, key=lambda choice: not node.text.startswith(choice))
    return [Fix(f"Change to {choice}", [set_scalar(node, choice)]) for choice in choices]


def _list_fixes(scalar: Scalar, key: str) -> list[Fix]:
    """GSD reads a lone value as a list of one, so brackets around one word change nothing."""
    value = scalar.text.strip()
    if _UNDECIDED.fullmatch(value) or scalar.quote not in ("", "'", '"'):
        return []
    if value.lower() in _NONE:
        return [Fix("Change to []", [Edit(scalar.span, "[]")], safe=key in _LISTS_OF_WORDS)]
    items = [item.strip() for item in value.split(",")] if key in _LISTS_OF_WORDS else [value]
    listed = ", ".join(spelt(item, scalar.quote, flow=True) for item in items if item)
    # A plain word such as `various` is not a path or an id, and brackets would hide that.
    is_item = key == "exports" or re.search(r"[\d./]", value) is not None
    is_item &= value.count("[") == value.count("]")
    safe = key in _LISTS_OF_WORDS and is_item and _ONE_WORD.fullmatch(value) is not None
    return [Fix("Make it a list", [Edit(scalar.span, f"[{listed}]")], safe=safe)]


def _invalid_flag(problem: Problem, scalar: Scalar, must_be_false: bool) -> Problem:
    typed = scalar.text.strip().lower()
    likeliest = _FLAGS.get(typed) or min(("true", "false"), key=lambda word: distance(typed, word))
    choices = ["false"] if must_be_false else sorted(("true", "false"), key=likeliest.__ne__)
    fixes = [Fix(f"Change to {c}", [set_scalar(scalar, c)], safe=c == typed) for c in choices]
    message = f"{problem.message} GSD compares the text, so no other spelling counts."
    return replace(problem, message=message, fixes=fixes)


def _attribute_faults(task: Task) -> Iterator[SchemaError]:
    for element in task.element.walk():
        if element.name in ATTRIBUTES and element.opener.ended:
            yield from validate(
                ATTRIBUTES[element.name], read_attributes(task.text, element.opener)
            )


def _invalid_in_task(task: Task) -> Iterator[Problem]:
    for fault in _attribute_faults(task):
        if fault.kind is SchemaErrorKind.INVALID:
            level = Severity.INFO if fault.steps == ("tdd",) else Severity.WARNING
            problem = fault.problem
            if fault.steps == ("type",) and (task.type in TASK_TYPES or not task.is_checkpoint):
                # GSD runs an unknown type as an ordinary task, so `auto` changes nothing.
                meant = f"Change to {task.type if task.type in TASK_TYPES else 'auto'}"
                problem = replace(
                    problem, fixes=sorted(problem.fixes, key=lambda f: f.title != meant)
                )
            yield replace(problem, severity=level)


def _unusable_runtime(header: Header, has_checkpoint: bool) -> Iterator[Problem]:
    runtime = header.scalar("executor_runtime")
    if runtime is None or not runtime.text.strip():
        return
    if not re.fullmatch(r"\w[\w-]*", runtime.text.strip(), re.ASCII):
        cause = "that is not a runtime's id. Write one such as `codex`"
    elif header.text_of("agent_hint"):
        cause = "beside `agent_hint`. Remove one of the two"
    elif has_checkpoint or header.text_of("autonomous") == "false":
        cause = "in a plan that stops for a person. Remove it"
    else:
        return
    message = f"GSD after 1.14 rejects an `executor_runtime` {cause}."
    yield Problem(runtime.span, message, severity=Severity.INFO, breaks_spec=True)


@rule("invalid-value", Severity.ERROR)
def invalid_value(plan: GsdPlan) -> Iterator[Problem]:
    """A field must hold a value of its type.

    It is an error in `type`, `wave`, `autonomous`, `gap_closure` and `must_haves`. GSD compares
    the flags as text, so `True` and `yes` do not count. An unknown task type, gate or rating is a
    warning, as is a `status` that is nearly `superseded`. A wrong shape elsewhere is an info.

    GSD after 1.14 rejects `executor_runtime` in a plan that has an `agent_hint`, a checkpoint or
    `autonomous: false`. GSD 1.14 ignores the key, so that is an info.

    Wrong:

    ```markdown
    ---
    gap_closure: True
    ---
    ```

    Right:

    ```markdown
    ---
    gap_closure: true
    ---
    ```
    """
    doc = plan.doc
    has_checkpoint = any(task.value.is_checkpoint for task in doc.tasks)
    yield from in_each(
        doc.header.blocks, _invalid_in_key, place_of(plan.path).quick, has_checkpoint
    )
    yield from in_each(doc.tasks, _invalid_in_task)
    yield from _unusable_runtime(doc.header, has_checkpoint)
    status = doc.header.scalar("status")
    if status and 0 < distance(status.text.strip(), "superseded") <= 2:
        yield Problem(
            status.span,
            f"GSD ignores the status {quoted(status.text)}, so this plan still runs and counts. "
            "Write `superseded`.",
            [Fix("Change to superseded", [set_scalar(status, "superseded")])],
            severity=Severity.WARNING,
        )


def _unknown_in_key(fragment: Fragment, present: frozenset[str]) -> Iterator[Problem]:
    for fault in _faults(fragment) if not fragment.mistake else ():
        meant = fault.slot if fault.kind is SchemaErrorKind.UNKNOWN else None
        if not meant or distance(str(fault.steps[-1]), meant.name) > 1 + len(meant.name) // 12:
            continue  # `max_lines` is a project's own key, not `min_lines` misspelt.
        # A required key that is misspelt is reported as missing.
        if fault.steps[1:] or not (meant.required or meant.name in present):
            yield fault.problem


def _unknown_in_task(task: Task) -> Iterator[Problem]:
    for fault in _attribute_faults(task):
        if fault.kind is SchemaErrorKind.UNKNOWN and fault.slot:
            yield fault.problem
    for name, slot in children_of(task.type).items():
        # `missing-task-element` reports a misspelt child that GSD's validator requires.
        optional = not slot.required or isinstance(need_of(slot), Guidance)
        if optional and (typo := task.misspelt(name)):
            yield _unknown_tag(typo, name)


def _unknown_tag(element: Element, name: str) -> Problem:
    message = f"GSD does not know `<{element.name}>`. Did you mean `<{name}>`?"
    return Problem(element.opener.name_span, message, [Task.rename(element, name)])


def _unknown_sections(prose: Prose) -> Iterator[Problem]:
    known = fields_of(Body)
    for element in prose.elements:
        if element.name not in known and stands_alone(prose.text, element.span.start):
            meant = near_miss(element.name, known)
            # `<contexts>` and `<content>` are a project's own sections, not `<context>` misspelt.
            own = element.name in (f"{meant}s", "content") or (meant and prose.section(meant))
            if meant and not own and distance(element.name, meant) <= 1:
                yield _unknown_tag(element, meant)


@rule("unknown-field", Severity.HINT)
def unknown_field(plan: GsdPlan) -> Iterator[Problem]:
    """A key, tag or attribute that is nearly a known one is probably misspelt.

    Projects add many of their own, so other unknown names are not reported.

    Wrong:

    ```markdown
    ---
    files_deletd: [src/legacy.ts]
    ---
    ```

    Right:

    ```markdown
    ---
    files_deleted: [src/legacy.ts]
    ---
    ```
    """
    header = plan.doc.header
    present = frozenset(header.by_name.keys() & fields_of(PlanFrontmatter).keys())
    yield from in_each(header.blocks, _unknown_in_key, present)
    yield from in_each(plan.doc.tasks, _unknown_in_task)
    yield from in_each(plan.doc.prose, _unknown_sections)
