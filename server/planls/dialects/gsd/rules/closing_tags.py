"""Rules for closing tags that are missing, mistyped or left over."""

import re
from collections import Counter
from collections.abc import Iterator

from planls.dialects.base.rules import rule
from planls.dialects.gsd.model.document import GsdDocument, GsdPlan
from planls.dialects.gsd.model.prose import Prose
from planls.dialects.gsd.model.task_schema import Body, children_of
from planls.dialects.gsd.model.tasks import Task
from planls.findings import Fix, Problem, Severity
from planls.schema.fields import fields_of
from planls.syntax.blocks import in_each
from planls.syntax.tags.parser import Element, Tag, stands_alone
from planls.syntax.tags.typos import closer_typo_before, is_misspelling
from planls.text import Edit, Span, indent_at, insert, whole_lines
from planls.wording import quoted

_MOST_LEFTOVERS = 20
_TASK_WITHOUT_OPENER = [("action", False), ("action", True), ("task", True)]
# The tags around a file's text in the tool call with which an agent writes it.
_TOOL_CALL_TAG = re.compile(r"(?:\w+:)?(?:content|invoke|parameter|function_calls)")


def _unclosed_task(task: Task, indent: str) -> Problem:
    text, slots = task.text, children_of(task.type)
    outcome = "so GSD skips the task and reports nothing"
    # Text after the last child, such as the plan's closing sections, is not part of the task.
    known = [child for child in task.element.children if child.name in slots]
    end = known[-1].span.trimmed(text).end if known else task.anchor.end
    next_word = re.compile(r"\s*+(?:</? ++)?\S*+").match(text, end)
    if next_word and (typo := closer_typo_before(text, Span(*next_word.span()), "task")):
        return Problem(
            task.anchor,
            f"This task ends with {quoted(typo.span.of(text))}, {outcome}. Write `</task>`.",
            [Fix("Change to </task>", [Edit(typo.span, "</task>")], safe=typo.certain)],
        )
    return Problem(
        task.anchor,
        f"This task is never closed, {outcome}. End it with `</task>`.",
        [Fix("Add </task>", [insert(end, f"\n{indent}</task>")])],
    )


def _unclosed_child(text: str, child: Element, following: Element | None) -> tuple[Problem, bool]:
    """The problem, and whether its cause is a mistyped closing tag."""
    name, content = child.name, child.content.trimmed(text)
    closer = f"</{name}>"
    if following and _is_opener_for_closer(text, child, following):
        content = Span(content.start, following.opener.span.end)
    if typo := closer_typo_before(text, content, name):
        written = quoted(typo.span.of(text))
        message = f"This `<{name}>` ends with {written}, which does not close it. Write `{closer}`."
        fix = Fix(f"Change to {closer}", [Edit(typo.span, closer)], safe=typo.certain)
        return Problem(child.opener.span, message, [fix], severity=Severity.WARNING), True
    fix = Fix(f"Add {closer}", [insert(child.span.trimmed(text).end, closer)])
    second = next(iter(child.children), following)
    if second and second.name == name and second.closer:
        repeated = Span(child.span.start, second.span.start)
        if repeated.of(text).strip() == second.opener.span.of(text):
            fix = Fix("Remove the repeated tag", [Edit(repeated, "")], safe=True)
    message = f"This `<{name}>` is never closed, so it includes the text after it. Add `{closer}`."
    fixes = [fix] if child.opener.ended else []
    return Problem(child.opener.span, message, fixes, severity=Severity.WARNING), False


def _is_opener_for_closer(text: str, child: Element, following: Element) -> bool:
    """Whether `following` is the closing tag of `child`, typed without its slash."""
    unclosed = child.closer is None and following.closer is None
    return unclosed and following.name == child.name and not following.content.of(text).strip()


def _unclosed_children(text: str, parent: Element, required: set[str]) -> Iterator[Problem]:
    children = parent.children
    for index, child in enumerate(children):
        if index and _is_opener_for_closer(text, children[index - 1], child):
            continue
        if child.closer:
            yield from _unclosed_children(text, child, set())
            continue
        following = children[index + 1] if index + 1 < len(children) else None
        problem, mistyped = _unclosed_child(text, child, following)
        if child.name in required:
            yield problem
        elif mistyped:
            yield Problem(problem.span, problem.message, problem.fixes, severity=Severity.INFO)


def _unclosed(task: Task, indent: str) -> Iterator[Problem]:
    if not task.element.opener.ended:
        yield Problem(task.anchor, "This `<task` has no `>`, or a quote in it is never closed.")
    elif task.element.closer is None:
        yield _unclosed_task(task, indent)
    required = {name for name, slot in children_of(task.type).items() if slot.required}
    yield from _unclosed_children(task.text, task.element, required)


def _unopened(prose: Prose) -> Iterator[Problem]:
    tags = [tag for tag in prose.tags if not tag.in_code and tag.name in ("task", "action")]
    if [(tag.name, tag.closing) for tag in tags] != _TASK_WITHOUT_OPENER:
        return
    openers = (tag for tag in prose.tags if not tag.closing and tag.span < tags[0].span)
    typos = [tag for tag in openers if tag.name != "tasks" and is_misspelling(tag.name, "task")]
    yield Problem(
        tags[-1].span,
        "This task has no opening tag, so GSD does not see it. Begin it with `<task>`.",
        [Fix(f"Rename <{tag.name}> to <task>", [Edit(tag.name_span, "task")]) for tag in typos],
    )


@rule("unclosed-tag", Severity.ERROR)
def unclosed_tag(plan: GsdPlan) -> Iterator[Problem]:
    """A task, and each child that it needs, must be closed.

    GSD skips a task that has no `</task>`, and still calls the plan valid. An unclosed required
    child is a warning. A mistyped closing tag on any other child is an info.

    When the closing tag is mistyped, as in `<name>Sum the cart</n>`, the fix replaces it.

    Wrong:

    ```markdown
    <task type="auto">
      <name>Sum the cart</name>
    ```

    Right:

    ```markdown
    <task type="auto">
      <name>Sum the cart</name>
    </task>
    ```
    """
    for block in plan.doc.tasks:
        yield from block.problems(_unclosed, plan.doc.indent_of(block))
    yield from in_each(plan.doc.prose, _unopened)


@rule("stray-closing-tag", Severity.INFO)
def stray_closing_tag(plan: GsdPlan) -> Iterator[Problem]:
    """A plan should not end with a closing tag that closes nothing.

    Such a tag is usually left over from the tool call that wrote the file. It is reported once a
    plan. If it is a section's closing tag with a typo, the fix corrects it.

    Wrong:

    ```markdown
    <objective>Sum the cart.</objective>
    </content>
    ```

    Right:

    ```markdown
    <objective>Sum the cart.</objective>
    ```
    """
    prose, text = plan.doc.prose, plan.text
    if not prose or prose[-1].span.end < len(text):
        return
    last, end = prose[-1], len(text)
    for tag in reversed(last.value.tags[-_MOST_LEFTOVERS:]):
        span = tag.span.shift(last.offset)
        if not tag.closing or tag.in_code or text[span.end : end].strip():
            return
        end = span.start
        before = _tags_before(plan.doc, span.start)
        in_code_block = len(indent_at(text, span.start).expandtabs(4)) >= 4
        is_text = in_code_block or not stands_alone(text, span.start)
        if tag.name in _open_names(before) or (is_text and not _TOOL_CALL_TAG.fullmatch(tag.name)):
            return
        yield _stray(text, tag._replace(span=span), before)


def _tags_before(doc: GsdDocument, offset: int) -> list[Tag]:
    """The tags outside tasks and code spans. A section such as `<tasks>` spans several blocks."""
    return [
        tag
        for block in doc.prose
        for tag in block.value.tags
        if not tag.in_code and block.offset + tag.span.start < offset
    ]


def _open_names(tags: list[Tag]) -> list[str]:
    depths: Counter[str] = Counter()
    for tag in tags:
        depths[tag.name] = max(depths[tag.name] + (-1 if tag.closing else 1), 0)
    return list(+depths)


def _stray(text: str, tag: Tag, before: list[Tag]) -> Problem:
    sections = fields_of(Body).keys() - {"task"}
    if meant := next((name for name in _open_names(before) if _is_typo(tag.name, name)), None):
        fix = Fix(f"Change to </{meant}>", [Edit(tag.name_span, meant)])
        return Problem(tag.span, f"`</{tag.name}>` closes nothing. Is it `</{meant}>`?", [fix])
    # After other text, the mistake may be a missing opening tag, so removing is only a guess.
    previous = re.search(r"</([\w:-]+)>\s*\Z", text[max(tag.span.start - 200, 0) : tag.span.start])
    after_section = previous is not None and previous[1] in {*sections, tag.name}
    is_leftover = _TOOL_CALL_TAG.fullmatch(tag.name) is not None and (
        previous is not None or text.endswith(("\n", "\r"), 0, tag.span.start)
    )
    safe = is_leftover or (
        after_section and tag.name in fields_of(Body) and _was_closed(tag.name, before)
    )
    line = whole_lines(text, tag.span)
    removal = Edit(line if line.of(text).strip() == tag.span.of(text) else tag.span, "")
    fix = Fix(f"Remove </{tag.name}>", [removal], safe=safe)
    message = f"`</{tag.name}>` closes nothing. Remove it."
    return Problem(tag.span, message, [fix], once_per_file=True)


def _is_typo(written: str, name: str) -> bool:
    return not _TOOL_CALL_TAG.fullmatch(written) and is_misspelling(written, name)


def _was_closed(name: str, before: list[Tag]) -> bool:
    return any(tag.name == name and tag.closing for tag in before)
