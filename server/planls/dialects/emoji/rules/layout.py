"""Rules about the lines and numbers of phases and tasks."""

from collections.abc import Iterator

from planls.dialects.base.protocol import Plan
from planls.dialects.base.rules import rule
from planls.dialects.emoji.edits.basic import repair
from planls.dialects.emoji.edits.numbering import captured_by_renumbering, misnumbered, renumber
from planls.dialects.emoji.edits.restructure import add_phase, add_task
from planls.dialects.emoji.model.document import EmojiDocument
from planls.dialects.emoji.model.flavours import NodeKind
from planls.dialects.emoji.model.structure import Node, Structure
from planls.findings import Problem, Related, Severity
from planls.text import Edit, Span
from planls.wording import clip, quoted


@rule("malformed-line", Severity.WARNING)
def malformed_line(plan: Plan[EmojiDocument]) -> Iterator[Problem]:
    """A phase or task must be written exactly as the format has it.

    The scripts ignore a malformed line, so the plan can be marked as done without that task.
    planls still counts the line. This rule also reports a code fence or comment that is never
    closed, when it hides phases or tasks.

    Wrong:

    ```markdown
    ## ☐ Phase 1 Index

    * ☐ Task 1.1 Split titles into words
    ```

    Right:

    ```markdown
    ## ☐ Phase 1 Index

    - ☐ Task 1.1 Split titles into words
    ```
    """
    doc = plan.doc
    if doc.unclosed:
        opening = doc.unclosed.of(doc.text)
        what, closing = ("comment", "-->") if opening == "<!--" else ("code fence", clip(opening))
        message = f"This {what} is never closed, so it hides the tasks below it and the plan "
        yield Problem(doc.unclosed, f"{message}cannot be checked. Close it with {closing}.")
        return
    nodes = doc.structure.derive(_malformed)
    out_of_sequence = dict(doc.structure.derive(misnumbered)) if nodes else {}
    for node in nodes:
        yield _malformed_problem(doc, node, in_sequence=node not in out_of_sequence)


def _malformed_problem(doc: EmojiDocument, node: Node, *, in_sequence: bool) -> Problem:
    entry, mark = doc.entry(node), node.shape.mark or doc.structure.mark(node.status)
    span = Span(entry.line.start, entry.title.span.start)
    written, right = span.of(doc.text), doc.flavour.prefix(node.kind, mark, node.shape.number)
    edits = [Edit(span, right)]
    if written.count("**") == 1 and (closed := entry.title.text.find("**")) >= 0:
        edits.append(Edit(Span(closed, closed + 2).shift(span.end), ""))
    name = "the title" if node.kind is NodeKind.PLAN else clip(node.name)
    message = f"The scripts do not count this line as {name}. Begin it with {quoted(right)}"
    if written[0].isspace():
        message += ", in the first column"
    elif odd := next((c for c in written if c.isspace() and c != " "), None):
        message += f", with plain spaces in place of U+{ord(odd):04X}"
    # A line that is indented, has no status or breaks the numbering may only be a note. A mark
    # after the number may be the start of the title.
    has_status = bool(node.shape.mark and node.written)
    is_marked_first = has_status and entry.label.mark.span.start < entry.label.span.start
    has_a_phase = node.kind is not NodeKind.TASK or node.phase or not doc.structure.phases
    safe = is_marked_first and in_sequence and bool(has_a_phase) and not written[0].isspace()
    fix = repair(doc, f"Change to {clip(right)}", edits.copy, safe=safe)
    return Problem(span.trimmed(doc.text), f"{message}.", [fix])


def _malformed(structure: Structure) -> Iterator[Node]:
    return (node for node in structure.nodes if node.malformed)


@rule("numbering", Severity.ERROR)
def numbering(plan: Plan[EmojiDocument]) -> Iterator[Problem]:
    """Phases count from 1, and so do the tasks of each phase, with no gap or repeat.

    Only the first wrong number is reported. The fix renumbers the whole plan, and rewrites the
    dependencies and pointers to match.

    Wrong:

    ```markdown
    ## ☐ Phase 1 Index

    - ☐ Task 1.1 Split titles into words
    - ☐ Task 1.3 Store the words
    ```

    Right:

    ```markdown
    ## ☐ Phase 1 Index

    - ☐ Task 1.1 Split titles into words
    - ☐ Task 1.2 Store the words
    ```
    """
    doc, structure = plan.doc, plan.doc.structure
    if structure.phases and (first := structure.parts[0]).kind is NodeKind.TASK:
        message = f"{first.name} is above the first phase, so it belongs to no phase. "
        yield Problem(doc.label(first).span, message + "Move it under a phase.")
        return
    if not (wrong := structure.derive(misnumbered)):
        return
    node, number = wrong[0]
    if node.malformed and not node.shape.mark:
        return  # It may be a note, and has a finding of its own.
    other, related = structure.named[node.name], []
    if node.phase and node.is_misplaced and node.shape.phase_number != node.shape.number:
        mistake = f"is under {node.phase.name}"
    elif other is not node:
        mistake = "appears twice"
        related = [Related(doc.label(other).span, "The other one")]
    else:
        mistake = "is out of sequence"
    message = f"{clip(node.name)} {mistake}, which the scripts reject. "
    message += f"Renumber it to {node.kind} {number}{', and those after it' * bool(wrong[1:])}."
    if (
        node.is_misplaced
        and node.shape.number.endswith(".1")
        and node.numbered_phase not in structure.named
    ):
        message += f" If it begins {clip(node.numbered_phase)}, put that heading above it instead."
    fixes = [repair(doc, "Renumber phases and tasks", lambda: renumber(doc))]
    if captured := structure.derive(captured_by_renumbering):
        message += f" First correct the dependency on {captured[0]}, or it will name another task."
        fixes = []
    yield Problem(doc.label(node).span, message, fixes, related)


@rule("empty-phase", Severity.WARNING)
def empty_phase(plan: Plan[EmojiDocument]) -> Iterator[Problem]:
    """A phase needs a task.

    Its mark comes from its tasks. With none it stays ☐, and keeps the plan from being done.

    Wrong:

    ```markdown
    ## ☐ Phase 1 Index

    - ☐ Task 1.1 Split titles into words

    ## ☐ Phase 2 Query
    ```

    Right:

    ```markdown
    ## ☐ Phase 1 Index

    - ☐ Task 1.1 Split titles into words
    ```
    """
    doc = plan.doc
    for phase in doc.structure.phases if doc.structure.tasks else ():
        if not phase.tasks and not phase.malformed:
            yield _empty(doc, phase)


def _empty(doc: EmojiDocument, phase: Node) -> Problem:
    return Problem(
        doc.label(phase).span,
        f"{clip(phase.name)} has no task, so neither it nor the plan can be done. "
        "Add one, or remove it.",
        [repair(doc, f"Add a task to {phase.name}", lambda: add_task(doc, phase))],
    )


@rule("empty-plan", Severity.INFO)
def empty_plan(plan: Plan[EmojiDocument]) -> Iterator[Problem]:
    """A new plan has a header and nothing else yet.

    This one finding replaces those for its missing phases, tasks and field values.

    Wrong:

    ```markdown
    # ☐ Plan: Search
    ```

    Right:

    ```markdown
    # ☐ Plan: Search

    ## ☐ Phase 1 Index

    - ☐ Task 1.1 Split titles into words
    ```
    """
    doc = plan.doc
    if doc.is_bare_header:
        heading = doc.flavour.prefix(NodeKind.PHASE, "☐", "1") + "Title"
        message = f"This plan has no phases yet. Add `{heading}`, with its tasks under it."
        yield Problem(doc.head, message, [repair(doc, "Add Phase 1", lambda: add_phase(doc))])
