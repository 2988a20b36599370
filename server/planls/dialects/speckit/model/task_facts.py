"""Reads one task: its marks, the file that it writes and its dependencies."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from planls.dialects.kit.tasks import Task, TaskGrammar, TaskState
from planls.dialects.speckit.model.ids import number_of, story_id
from planls.dialects.speckit.model.patterns import (
    RANGE_SIGN,
    STORY_ID,
    TASK_ID,
    TASK_START,
    WORD_START,
)
from planls.dialects.speckit.model.written_file import written_file
from planls.text import Span

_MARK = r"[*`]{0,2}\[[^\[\]\r\n]{1,60}\](?!\()[*`]{0,2}"
_LINE = re.compile(
    rf"{TASK_START}(?:(?:[-–~]|\.\.)(?P<last>{TASK_ID}|[0-9]{{3,9}}))?(?(bracket)\])[*_~`:：.]*+"
    rf"(?P<marks>(?:[ \t]*+{_MARK})*+)[ \t:：]*+(?P<title>.*)"
)
_MARKS = re.compile(
    r"(?P<gap>[ \t]*+)(?P<wrap>\*\*|`|)(?P<mark>\[(?P<inside>[^\[\]]++)\])(?P=wrap)"
)
_STORY = re.compile(WORD_START + STORY_ID)
_PARAGRAPH_END = re.compile(r"(?>\r\n|\r|\n)[ \t]*+(?:[\r\n]|[-*+][ \t\[]|[0-9]++[.)] |\[.?\] )")

DEPENDENCY_PHRASE = (
    r"(?:depends on|dependenc(?:y|ies)[*_]*+[:：]|requires|blocked by|\(after|依存関係)"
)
_PHRASES = re.compile(rf"(?i){WORD_START}{DEPENDENCY_PHRASE}|\(after")
_LINE_WITH_PHRASE = re.compile(rf"(?i)[\r\n][ \t]++(?:[-*+][ \t]++)?[*_]*+{DEPENDENCY_PHRASE}")
_NOT_THIS_TASKS = re.compile(rf"(?:\b(?:not|longer|nothing)|(?P<subject>{TASK_ID}))[*`]* $")
_LIST_START = re.compile(r"[\s*_:：`]*+(?:[Tt]asks? )?")
_LIST_ITEM = re.compile(
    rf"(?P<first>{TASK_ID})[*`]*+(?:{RANGE_SIGN}[*`]*+(?P<last>{TASK_ID}|[0-9]{{3,9}}))?[*`]*+"
)
_LIST_SEPARATOR = re.compile(r"(?: \([^()\r\n]{0,80}\))?\s*+(?:, and|and|[,，、/+&])[\s*`]*+")
_OF_ANOTHER_FEATURE = re.compile(
    r"(?i) (?:\(|of |from |in )(?:the )?`?(?:feature|spec\b|[0-9]{3}-)"
)


class Label(NamedTuple):
    story: str
    span: Span


class Dependency(NamedTuple):
    """One id, or a range of ids from `first` to `last`."""

    first: str
    last: str | None
    span: Span


class TaskFacts(NamedTuple):
    parallel: Span | None
    """The `[P]` mark."""
    parallel_with_space: Span
    """What to delete to remove that mark."""
    labels: list[Label]
    writes: str | None
    """Only read for a `[P]` task, since no other can conflict."""
    dependencies: list[Dependency]
    covers: range | None
    """For a task whose id is a range, the numbers in it."""


SpecKitTask = Task[TaskFacts]


def _state(line: re.Match[str]) -> TaskState:
    if "~~" in line["emphasis"] or (line["title"].startswith("~~") and line.string.endswith("~~")):
        return TaskState.SET_ASIDE
    if line["mark"].isspace():
        return TaskState.OPEN
    return TaskState.DONE if line["mark"] in "xX" else TaskState.SET_ASIDE


def _read(line: re.Match[str], text: str) -> TaskFacts:
    parallel, removal, labels = None, Span(0, 0), list[Label]()
    for mark in _MARKS.finditer(text, *line.span("marks")):
        if mark["inside"] == "P":
            keeps_gap = text[mark.end() : mark.end() + 1] not in " \t*:\r\n"
            parallel = Span(*mark.span("mark"))
            removal = Span(mark.end("gap") if keeps_gap else mark.start(), mark.end())
        stories = _STORY.finditer(text, *mark.span("inside"))
        labels += (Label(story_id(story["story"]), Span(*story.span())) for story in stories)
    after = _PARAGRAPH_END.search(text)
    paragraph = Span(line.start("title"), after.start() if after else len(text))
    covers = range(number_of(line["id"]), number_of(line["last"]) + 1) if line["last"] else None
    dependencies = list(_dependencies(text, paragraph, line["id"]))
    writes = written_file(text, paragraph) if parallel else None
    return TaskFacts(parallel, removal, labels, writes, dependencies, covers)


def _dependencies(text: str, paragraph: Span, own_id: str) -> Iterator[Dependency]:
    for phrase in _PHRASES.finditer(text, *paragraph):
        before = _NOT_THIS_TASKS.search(text, max(phrase.start() - 24, 0), phrase.start())
        if before is None or before["subject"] == own_id or phrase[0].startswith("("):
            yield from _id_list(text, phrase.end())
    for phrase in _LINE_WITH_PHRASE.finditer(text, paragraph.end):
        yield from _id_list(text, phrase.end())


def _id_list(text: str, start: int) -> list[Dependency]:
    found: list[Dependency] = []
    gap = _LIST_START.match(text, start)
    while gap and (item := _LIST_ITEM.match(text, gap.end())):
        if _OF_ANOTHER_FEATURE.match(text, item.end()):
            return []
        span = Span(item.start(), item.end("last" if item["last"] else "first"))
        found.append(Dependency(item["first"], item["last"], span))
        gap = _LIST_SEPARATOR.match(text, item.end())
    return found


GRAMMAR = TaskGrammar(_LINE, _state, _read, ticks="Xx")
