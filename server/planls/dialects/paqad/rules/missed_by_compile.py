"""Mistakes that the compile lets through."""

import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from posixpath import normpath

from planls.dialects.base.rules import rule
from planls.dialects.kit.paths import resolve
from planls.dialects.paqad.model.document import PaqadPlan, root_of
from planls.dialects.paqad.project.documents import decisions
from planls.findings import Fix, Problem, Related, Severity
from planls.schema.json_checks import PLACEHOLDER
from planls.syntax.json.edits import add_element, change_to
from planls.syntax.json.parser import string, strings, text_of
from planls.syntax.tree import Node, Object, Scalar, walk
from planls.wording import clip, near_miss, quoted

_NUMBERED = re.compile(r"D-[0-9]+")
_OUTSIDE = re.compile(r"/|~/|[A-Za-z]:/|\.\.(?:/|$)")


@rule("duplicate-step-id", Severity.WARNING)
def duplicate_step_id(plan: PaqadPlan) -> Iterator[Problem]:
    """Each step should have an id of its own.

    Wrong:

    ```json
    {"steps": [{"id": "S1", "description": "Sort"}, {"id": "S1", "description": "Test"}]}
    ```

    Right:

    ```json
    {"steps": [{"id": "S1", "description": "Sort"}, {"id": "S2", "description": "Test"}]}
    ```
    """
    steps = plan.doc.steps
    ids = steps.each(_id)
    taken = set(ids)
    if len(taken) == len(ids):
        return
    first: dict[str, int] = {}
    for position, name in enumerate(ids):
        if not name or first.setdefault(name, position) == position:
            continue
        stem = name.rstrip("0123456789")
        free = next(new for n in count(position + 1) if (new := f"{stem}{n}") not in taken)
        taken.add(free)
        again, earlier = (string(steps.item(at), "id") for at in (position, first[name]))
        if again and earlier:
            message = f"An earlier step is also {quoted(name)}. Give this one another id."
            related = [Related(earlier.span, "The earlier step")]
            yield Problem(again.span, message, [change_to(again, free)], related)


def _id(step: Node) -> str:
    return text_of(step, "id")


@rule("unknown-decision", Severity.WARNING)
def unknown_decision(plan: PaqadPlan) -> Iterator[Problem]:
    """An entry of `decisions` should be the id of a decision in `.paqad/decisions/`.

    In a project without that folder, only the form `D-…` is checked.

    Wrong:

    ```json
    {"decisions": ["D-13"]}
    ```

    ```json .paqad/decisions/resolved/D-12.json
    {"title": "Which date comes first?"}
    ```

    Right:

    ```json
    {"decisions": ["D-12"]}
    ```
    """
    named = plan.doc.texts("decisions")
    known = plan.files.derive(decisions, root_of(plan)) if named else None
    for name in named:
        if not name.text.startswith("D-") and name.text not in (known or ()):
            message = f"{quoted(name.text)} is not a decision's id. Write one of the form `D-…`."
        elif known is not None and name.text not in known:
            message = (
                f"`.paqad/decisions/` has no {quoted(name.text)}. Correct the id, or remove it."
            )
        else:
            continue
        meant = near_miss(name.text, known or ())
        # `D-13` is not a misspelling of `D-12`.
        if meant and _NUMBERED.fullmatch(name.text) and _NUMBERED.fullmatch(meant):
            meant = None
        yield Problem(name.span, message, [change_to(name, meant)] if meant else [])


@rule("unresolved-decision", Severity.INFO)
def unresolved_decision(plan: PaqadPlan) -> Iterator[Problem]:
    """A plan should depend only on decisions that have been made.

    A pending decision is an info. One that expired unanswered is a warning.

    Wrong:

    ```json
    {"decisions": ["D-12"]}
    ```

    ```json .paqad/decisions/pending/D-12.json
    {"title": "Which date comes first?"}
    ```

    Right:

    ```json
    {"decisions": []}
    ```
    """
    named = plan.doc.texts("decisions")
    known = plan.files.derive(decisions, root_of(plan)) if named else None
    for name in named:
        state = known[name.text].state if known and name.text in known else None
        if state == "pending":
            message = f"{quoted(name.text)} is still pending. Answer it before the work begins."
            yield Problem(name.span, message)
        elif state == "expired":
            message = f"{quoted(name.text)} expired unanswered. Ask it again, or remove it."
            yield Problem(name.span, message, severity=Severity.WARNING)


@rule("unlisted-module", Severity.INFO)
def unlisted_module(plan: PaqadPlan) -> Iterator[Problem]:
    """Where a plan lists its modules, the list should hold every step's module.

    Wrong:

    ```json
    {"steps": [{"module": "rooms"}], "modules_touched": ["guests"]}
    ```

    Right:

    ```json
    {"steps": [{"module": "rooms"}], "modules_touched": ["guests", "rooms"]}
    ```
    """
    listed = {module.text for module in plan.doc.texts("modules_touched")}
    used = plan.doc.steps.each(_module) if listed else []
    for name in sorted(set(used) - listed - {""}):
        if module := string(plan.doc.steps.item(used.index(name)), "module"):
            edit = add_element(plan.text, plan.doc.json.elements("modules_touched"), name)
            fixes = [Fix(f"Add {clip(name)} to modules_touched", [edit])]
            if meant := near_miss(name, listed):
                fixes.insert(0, change_to(module, meant))
            message = f"`modules_touched` lacks {quoted(name)}, which this step changes. Add it."
            yield Problem(module.span, message, fixes)


def _module(step: Node) -> str:
    return text_of(step, "module")


@rule("path-outside-project", Severity.WARNING)
def path_outside_project(plan: PaqadPlan) -> Iterator[Problem]:
    """A step's files should be written from the project's root, and stay inside it.

    paqad matches them against the project's own patterns, and an absolute path never matches those.

    Wrong:

    ```json
    {"steps": [{"files": ["../src/rooms.ts"]}]}
    ```

    Right:

    ```json
    {"steps": [{"files": ["src/rooms.ts"]}]}
    ```
    """
    return plan.doc.steps.problems(_outside, root_of(plan))


def _outside(step: Node, root: Path) -> list[Problem]:
    problems = []
    for file in strings(step.get("files") if isinstance(step, Object) else None):
        if _OUTSIDE.match(normpath(file.text.replace("\\", "/"))):
            # By parts, since `Path.relative_to` is quadratic in their number.
            parts, depth = resolve(root, file.text).parts, len(root.parts)
            inside = root.is_absolute() and parts[:depth] == root.parts and "~" not in file.text
            fixes = [change_to(file, "/".join(parts[depth:]))] if inside and parts[depth:] else []
            message = (
                f"{quoted(file.text)} is not relative to the project's root. Correct the path."
            )
            problems.append(Problem(file.span, message, fixes))
    return problems


@rule("unfilled-placeholder", Severity.INFO)
def unfilled_placeholder(plan: PaqadPlan) -> Iterator[Problem]:
    """No value should still be `TODO`.

    Some fixes write it for text that you must fill in. The compile would record it as it is.

    Wrong:

    ```json
    {"summary": "TODO"}
    ```

    Right:

    ```json
    {"summary": "Sort the bookings."}
    ```
    """
    if summary := plan.doc.json.get("summary"):
        yield from _placeholders(summary)
    for elements in plan.doc.json.arrays.values():
        yield from elements.problems(_placeholders)


def _placeholders(root: Node) -> list[Problem]:
    left = (node for node in walk(root) if isinstance(node, Scalar) and node.text == PLACEHOLDER)
    return [Problem(node.span, f"`{PLACEHOLDER}` is a placeholder. Fill it in.") for node in left]
