"""Rules about status marks: their spelling, and the marks that are derived from tasks."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from planls.dialects.base.protocol import Plan
from planls.dialects.base.rules import rule
from planls.dialects.emoji.edits.basic import (
    pointer_marks,
    pointer_text,
    rederive,
    repair,
    replacement,
    set_mark,
    set_value,
)
from planls.dialects.emoji.edits.numbering import mistyped
from planls.dialects.emoji.edits.transitions import resume_at
from planls.dialects.emoji.model.document import POINTERS, EmojiDocument, is_unset
from planls.dialects.emoji.model.flavours import NodeKind
from planls.dialects.emoji.model.lines import CURRENT_TASK
from planls.dialects.emoji.model.marks import SELECTORS, Status, is_ambiguous, status_meant
from planls.dialects.emoji.model.references import NUMBER_PATTERN, Token
from planls.dialects.emoji.model.status_reasons import why
from planls.dialects.emoji.model.structure import Node, Structure
from planls.findings import Problem, Related, Severity
from planls.text import Edit
from planls.wording import clip, one_of, quoted


@rule("invalid-status", Severity.ERROR)
def invalid_status(plan: Plan[EmojiDocument]) -> Iterator[Problem]:
    """A mark must be exactly ☐, ❓, ⚙️, ❌ or ☑.

    The scripts compare code points. The gear needs the invisible U+FE0F after it, the others must
    not have it, and only the spaced flavour takes ✅. A task with any other mark is rejected or
    ignored. planls reads a similar mark, such as ✔, as the status that it resembles.

    Wrong:

    ```markdown
    - ✔ Task 1.1 Split titles into words
    ```

    Right:

    ```markdown
    - ☑ Task 1.1 Split titles into words
    ```
    """
    doc, structure = plan.doc, plan.doc.structure
    for node in structure.derive(_misspelt):
        label = doc.label(node)
        if label.mark.text:
            unknown = node.kind is NodeKind.TASK and node.written is None
            meant = _likeliest(doc, node) if unknown else [node.status]
            yield _bad_mark(doc, label.mark, meant, safe=_has_one_reading(structure, node))
        else:
            mark = structure.mark(node.status)
            edit, safe = Edit(label.mark.span, f"{mark} "), _has_one_reading(structure, node)
            fix = replacement(doc, f"Add {mark}", edit, safe=safe)
            message = f"The title has no status mark, so the scripts reject it. Put {mark} first."
            yield Problem(label.span, message, [fix])
    for label in (label for pointer in doc.pointers.values() for label in pointer.labels):
        target = structure.named.get(label.name)
        if target and label.mark.text and label.mark.text not in doc.flavour.marks:
            safe = _has_one_reading(structure, target)
            yield _bad_mark(doc, label.mark, [target.status], safe=safe)


def _has_one_reading(structure: Structure, node: Node) -> bool:
    """Whether a node's status is beyond doubt. An empty phase's tasks may just be unreadable."""
    if node.kind is NodeKind.TASK:
        return bool(node.shape.mark and node.written) and not is_ambiguous(node.shape.mark)
    if node.shape.mark and node.written is node.status:
        return True
    if node.kind is NodeKind.PHASE:
        return node.certain and bool(node.tasks) and all(task.shape.mark for task in node.tasks)
    phases_are_sure = all(_has_one_reading(structure, phase) for phase in structure.phases)
    return not structure.parts or (node.certain and phases_are_sure)


def _likeliest(doc: EmojiDocument, task: Node) -> list[Status]:
    """Every status. Those that Current Task and the phase's mark suggest come first."""
    pointed = doc.pointed_at(CURRENT_TASK) is task
    shown = status_meant(doc.pointers[CURRENT_TASK].target.mark.text) if pointed else None
    others = task.phase.tally - Counter([task.status]) if task.phase else Counter()
    wanted = task.phase.written if task.phase else None
    return sorted(
        Status, key=lambda s: (s is not shown, doc.flavour.derive({s, *others}) is not wanted)
    )


def _misspelt(structure: Structure) -> Iterator[Node]:
    flavour = structure.flavour
    for node in structure.nodes:
        mark = node.shape.mark
        if mark not in flavour.marks and (
            mark or (node.kind is NodeKind.PLAN and not flavour.dashed)
        ):
            yield node


def _bad_mark(doc: EmojiDocument, mark: Token, meant: list[Status], *, safe: bool) -> Problem:
    structure, bare = doc.structure, mark.text.rstrip(SELECTORS)
    marks = [structure.mark(each) for each in meant]
    if bare == Status.DOING[0]:
        mistake = "This gear lacks the invisible U+FE0F after it"
    elif bare in doc.flavour.marks:
        mistake = f"This {bare} has an invisible U+{ord(mark.text[-1]):X} after it"
    else:
        mistake = f"{quoted(mark.text)} is not a status in this plan's flavour"
    message = f"{mistake}, so the scripts cannot read the line. Write {one_of(marks)}."
    edits = (Edit(mark.span, each) for each in marks)
    fixes = [replacement(doc, f"Change to {e.text}", e, safe=safe) for e in edits]
    return Problem(mark.span, message, fixes)


@rule("stale-status", Severity.ERROR)
def stale_status(plan: Plan[EmojiDocument]) -> Iterator[Problem]:
    """A phase's mark must follow from its tasks, and the plan's from its phases.

    ⚙️ wins, then ❓, then ❌ (in the spaced flavour, ❌ before ❓). ☑ needs every part done.
    Anything else is ☐, even half-finished work with nothing running.

    Wrong:

    ```markdown
    ## ☐ Phase 1 Index

    - ⚙️ Task 1.1 Split titles into words
    ```

    Right:

    ```markdown
    ## ⚙️ Phase 1 Index

    - ⚙️ Task 1.1 Split titles into words
    ```
    """
    doc = plan.doc
    stale = doc.structure.derive(_stale)
    sure = {node for node in stale if _has_one_reading(doc.structure, node)}
    fix_sure = repair(doc, "Re-derive every mark", lambda: _corrections(doc), safe=True)
    fix_all = repair(doc, "Re-derive every mark", lambda: rederive(doc))
    for node in stale:
        fix = fix_sure if node in sure else fix_all
        label, right = doc.label(node), doc.structure.mark(node.status)
        message = f"{why(doc.structure, node)}, but it is marked {node.shape.mark or Status.TODO}, "
        span = label.mark.span if label.mark.text else label.span
        yield Problem(span, f"{message}which misstates the progress. Change it to {right}.", [fix])


def _corrections(doc: EmojiDocument) -> Iterator[Edit]:
    """The edits of `rederive`, except for the marks whose right value is in doubt."""
    structure = doc.structure
    for node in structure.nodes:
        if node.kind is not NodeKind.TASK and _has_one_reading(structure, node):
            yield from set_mark(structure, doc.label(node).mark, node.status)
    yield from pointer_marks(doc, structure, [n for n in doc.pointers if _is_sure_pointer(doc, n)])


def _is_sure_pointer(doc: EmojiDocument, name: str) -> bool:
    labels = doc.pointers[name].labels
    targets = (doc.structure.marked(label.name, label.mark.text) for label in labels)
    return all(
        node and node.name not in doc.structure.duplicates and _has_one_reading(doc.structure, node)
        for node in targets
    )


def _stale(structure: Structure) -> Iterator[Node]:
    for node in structure.nodes if structure.tasks else ():
        mark, flavour = node.shape.mark, structure.flavour
        readable = mark in flavour.marks if mark else node.kind in flavour.may_lack_mark
        if readable and node.certain and not node.malformed and node.written is not node.status:
            yield node


@rule("stale-pointer", Severity.ERROR)
def stale_pointer(plan: Plan[EmojiDocument]) -> Iterator[Problem]:
    """Current Phase and Current Task must name what exists, with the mark that it has.

    An agent resumes from them. In the two `Plan ➖` flavours this is only a hint, because their
    own scripts leave the pointers stale.

    Wrong:

    ```markdown
    **Current Task:** ⚙️ Task 1.1

    - ☑ Task 1.1 Split titles into words
    ```

    Right:

    ```markdown
    **Current Task:** ☑ Task 1.1

    - ☑ Task 1.1 Split titles into words
    ```
    """
    doc = plan.doc
    kinds = {NodeKind.PHASE: doc.structure.phases, NodeKind.TASK: doc.structure.tasks}
    if not doc.structure.tasks:
        return
    for name, kind in POINTERS.items():
        is_set = name in doc.fields and not is_unset(doc.fields[name].value.text)
        if not kinds[kind] or not is_set or _awaits_renumbering(doc, name):
            continue
        if problem := _dangling(doc, name) or _outdated(doc, name):
            yield replace(problem, severity=Severity.HINT) if doc.flavour.dashed else problem


def _awaits_renumbering(doc: EmojiDocument, name: str) -> bool:
    awaited = [*doc.structure.derive(mistyped), *doc.structure.derive(_phases_without_heading)]
    return name in doc.pointers and any(each.name in awaited for each in doc.pointers[name].labels)


def _phases_without_heading(structure: Structure) -> set[str]:
    """The phases that have tasks, but no heading."""
    return {
        task.numbered_phase for task in structure.tasks if task.is_misplaced
    } - structure.named.keys()


def _dangling(doc: EmojiDocument, name: str) -> Problem | None:
    structure, value = doc.structure, doc.fields[name].value
    labels = doc.pointers[name].labels if name in doc.pointers else ()
    lost = next((label for label in labels if label.name not in structure.named), None)
    target = doc.pointed_at(name)
    if target and not lost:
        return _in_another_phase(doc, name, target)
    task = (
        doc.pointed_at(CURRENT_TASK)
        or resume_at(structure)
        or next(reversed(structure.tasks), None)
    )
    node = target or (task if name == CURRENT_TASK else task and task.phase)
    mistake = (
        f"{clip(lost.name)} does not exist" if lost else f"{quoted(value.text)} does not name one"
    )
    message = f"{name} must name a {POINTERS[name].value.lower()} to resume from, but {mistake}."
    # A number such as `2,1` must be corrected before a pointer can name it.
    if node is None or not re.fullmatch(NUMBER_PATTERN, node.shape.number):
        return Problem(value.span, message)
    edit = set_value(doc, value, pointer_text(doc, structure, name, node))
    fix = replacement(doc, f"Point at {node.name}", edit)
    return Problem(lost.span if lost else value.span, f"{message} Point it at {node.name}.", [fix])


def _in_another_phase(doc: EmojiDocument, name: str, task: Node) -> Problem | None:
    labels = doc.pointers[name].labels
    if (
        not labels[1:]
        or task.phase is None
        or labels[0].name in (task.phase.name, task.numbered_phase)
    ):
        return None
    edit = set_value(doc, doc.fields[name].value, pointer_text(doc, doc.structure, name, task))
    message = f"{name} puts {clip(task.name)} in {clip(labels[0].name)}, which misleads an agent "
    message += f"that resumes. Write {clip(task.phase.name)}."
    return Problem(
        labels[0].span, message, [replacement(doc, f"Change to {task.phase.name}", edit)]
    )


def _outdated(doc: EmojiDocument, name: str) -> Problem | None:
    structure = doc.structure
    for label in doc.pointers[name].labels:
        node, mark = structure.marked(label.name, label.mark.text), label.mark
        if (
            node
            and mark.text in doc.flavour.marks
            and node.certain
            and status_meant(mark.text) is not node.status
        ):
            right = structure.mark(node.status)
            whose = "it is" if node.kind is NodeKind.TASK else "its tasks make it"
            return Problem(
                mark.span,
                f"{name} shows {node.name} as {mark.text}, but {whose} {right}, which misleads "
                f"an agent that resumes. Change the mark to {right}.",
                [
                    repair(
                        doc,
                        f"Refresh {name}",
                        lambda: pointer_marks(doc, structure, [name]),
                        safe=_is_sure_pointer(doc, name),
                    )
                ],
                [Related(doc.label(node).span, f"{node.name} is here")],
            )
    return None
