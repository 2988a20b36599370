"""Reads one task: its box, its star, its number and the files that it writes."""

import re
from typing import NamedTuple

from planls.dialects.kiro.model.numbers import TASK_NUMBER
from planls.dialects.kit.tasks import Task, TaskGrammar, TaskState
from planls.repo.paths import normalise
from planls.text import Span

MARKS = {" ": "not started", "~": "queued", "-": "in progress", "x": "done"}
STAR_GROUPS = ("star", "early_star", "late_star")
"""The right place for the star is the first. The others are before and after the number."""

_STAR = r"\\?\*(?!\*)"
_LINE = re.compile(
    r"[ \t]*+(?P<bullet>[-*+])(?P<before_box>[ \t]*+)\[(?P<mark>[ xX]{2,3}|[^\]\r\n]?\ufe0f?)\]"
    rf"(?P<star>{_STAR})?(?P<after_box>\s*+)(?P<early_star>{_STAR}(?: |(?![^*]*\*)))?"
    rf"(?P<emphasis>(?:\*\*|~~){{0,2}})(?P<id>(?>{TASK_NUMBER}))(?P<dot>\.?+)(?P<late_star>{_STAR})?"
    r"(?:\*\*|~~){0,2}(?:[:：]|(?![!-~]))\s*+(?P<title>.*)"
)
_WRITTEN_PATH = re.compile(
    r"\b(?:Create|Update|Modify|Edit|Extend|[Ii]n) `(?P<path>[^`\s*{}<>:]{1,500}\.\w{1,12})`"
)
_BLOCKED = re.compile(r"_Blocked:_?[ \t]*+([^\r\n]*)")


class TaskFacts(NamedTuple):
    writes: dict[str, Span]
    """Each path, with the first place that names it."""
    blocked: str | None
    """The reason on a `_Blocked:_` line."""


KiroTask = Task[TaskFacts]


def _state(line: re.Match[str]) -> TaskState:
    if line["mark"].strip() in ("x", "X"):
        return TaskState.DONE
    return TaskState.RUNNING if line["mark"] == "-" else TaskState.OPEN


def _read(line: re.Match[str], text: str) -> TaskFacts:
    writes: dict[str, Span] = {}
    for found in _WRITTEN_PATH.finditer(text):
        if "/" in (path := normalise(found["path"])) or "/" in found["path"]:
            writes.setdefault(path, Span(*found.span("path")))
    blocked = _BLOCKED.search(text)
    return TaskFacts(writes, blocked[1].rstrip("_ \t") if blocked else None)


def has_star(task: KiroTask) -> bool:
    return any(task.text.line.group(*STAR_GROUPS))


def is_struck_out(task: KiroTask) -> bool:
    return "~~" in task.text.line["emphasis"] or task.title.startswith("~~")


GRAMMAR = TaskGrammar(_LINE, _state, _read)
