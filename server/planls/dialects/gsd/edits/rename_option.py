"""Renames an option of a decision checkpoint."""

import re

from planls.dialects.base.symbols import RenameError
from planls.dialects.gsd.model.tasks import Task
from planls.findings import Change
from planls.syntax.blocks import Block
from planls.text import Edit, Span

_AFTER_ANSWER = re.compile(r"[ \t]*+(?:[^\w \t]|(?:or|to|for|if)\b)")


def rename_option(block: Block[Task], old: str, new: str) -> list[Change]:
    task = block.value
    ids = [id_ for id_, _ in task.options]
    if not re.fullmatch(r"[\w.:-]+", new):
        raise RenameError("An option's id takes letters, digits and hyphens.")
    if new != old and {old, new} <= {id_.text for id_ in ids}:
        raise RenameError(f"This decision already has an option {new}.")
    scalars = (scalar for scalar in (*ids, task.attribute("auto_select")) if scalar)
    spans = [*(s.inner for s in scalars if s.text == old), *_in_resume_signal(task, old)]
    return [Edit(span.shift(block.offset), new) for span in spans]


def _in_resume_signal(task: Task, option: str) -> list[Span]:
    """Where `<resume-signal>` offers this option as an answer."""
    signal = task.element.child("resume-signal")
    if signal is None or not option:
        return []
    word = re.compile(rf"(?<![\w-])(?<!\w\.){re.escape(option)}(?![\w-]|\.\w)")
    found = [Span(*each.span()) for each in word.finditer(task.text, *signal.content)]
    if not option.isalpha():
        return found
    # An id such as `a` may also be a word of the sentence. An answer is quoted or in a list.
    return [span for span in found if _AFTER_ANSWER.match(task.text, span.end)] or (
        found if len(found) == 1 and len(option) > 2 else []
    )
