"""Task cards, read as ghs's script reads them after approval: line by line, even inside fences."""

import re
from collections.abc import Iterator
from itertools import starmap
from typing import NamedTuple

from planls.findings import Fix, Problem, Severity
from planls.limits import MAX_TASKS, InputTooLargeError
from planls.syntax.blocks import Block, BlockCache
from planls.syntax.markdown.lines import blank_out
from planls.text import Edit, LineIndex, Span, insert
from planls.wording import all_of, one_of, quoted

_HEADING = re.compile(r"### Task ([0-9]++): [ \t]*+(\S[^\r\n]*+)")
_NEAR_LABEL = re.compile(
    r"[ \t]*+(?:[-*+][ \t]*+)?[*_]{0,2}(files?|points?|anchors?|文件|要点|锚点)[*_]{0,2}"
    r"[ \t]*+[:：](?:\*\*|__)?",
    re.IGNORECASE | re.ASCII,
)
_TRANSLATED = {"文件": "files", "要点": "points", "锚点": "anchors"}
_BULLET = re.compile(r"[ \t]*+[-*+][ \t]++")
_WRAPPED = re.compile(r"[ \t]++(?![-*+][ \t]|#|\*\*(?:Task|任务))")
_EMPTY_JUDGEMENTS = (
    "works correctly",
    "works fine",
    "passes",
    "ok",
    "测试通过",
    "测试正常",
    "通过",
)
_MOST_ANCHORS = 5
_EXAMPLES = {
    "Files": "- Files: src/a.ts, src/b.ts",
    "Points": "- Points: what to do",
    "Anchors": "- Anchors:",
}
_STOPS = "so the script that turns cards into features stops."


class Line(NamedTuple):
    text: str
    span: Span


class Card(NamedTuple):
    heading: Span
    number: Span
    position: int
    """The value of `number`."""
    title: str
    lines: list[Line]


def cut_cards(text: str, cache: BlockCache) -> list[Block[Card]]:
    starts = [
        f.start() for f in _HEADING.finditer(text) if text[f.start() - 1 : f.start()] in "\r\n"
    ]
    if len(starts) > MAX_TASKS:
        raise InputTooLargeError(f"This plan has more than {MAX_TASKS:,} tasks, the limit.")
    spans = map(Span, starts, [*starts[1:], len(text)])
    return [cache.block(_read_card, span.of(text), span.start) for span in spans]


def _read_card(text: str) -> Card:
    index = LineIndex(text)
    heading, *lines = (Line(s.of(text), s) for s in map(index.span, range(len(index))))
    number, _, title = heading.text.partition(": ")
    digits = Span(len("### Task "), len(number))
    return Card(heading.span, digits, int(digits.of(text)[-18:]), title.strip(), lines)


def card_problems(card: Card) -> Iterator[Problem]:
    """The problems that can be found in one card without reading the others."""
    at = {name: _find(card, name) for name in _EXAMPLES}
    mislabelled = {name: _mislabelled(card, name) for name in at if at[name] is None}
    yield from filter(None, mislabelled.values())
    if absent := [name for name, problem in mislabelled.items() if problem is None]:
        yield _absent(card, absent, at)
    if at["Files"] is not None:
        line = card.lines[at["Files"]]
        if not line.text.removeprefix("- Files:").strip(", \t"):
            yield Problem(
                line.span, f"This line names no file, {_STOPS} List them on it, with commas."
            )
    if (first := at["Points"]) is not None:
        stop = at["Anchors"] if at["Anchors"] and at["Anchors"] > first else None
        points = "".join(line.text for line in card.lines[first:stop])
        if not points.removeprefix("- Points:").strip():
            yield Problem(card.lines[first].span, f"`Points` is empty, {_STOPS} Say what to do.")
    if at["Anchors"] is not None:
        yield from _anchors(card.lines[at["Anchors"]], card.lines[at["Anchors"] + 1 :])


def late_section(card: Card) -> Iterator[Problem]:
    if line := next((line for line in card.lines if line.text.startswith("## ")), None):
        yield Problem(
            line.span, f"A `## ` line follows the first task card, {_STOPS} Put the cards last."
        )


def _find(card: Card, name: str) -> int | None:
    return next(
        (i for i, line in enumerate(card.lines) if line.text.startswith(f"- {name}:")), None
    )


def _mislabelled(card: Card, name: str) -> Problem | None:
    if not card.lines:
        return None
    label = f"- {name}:"
    prose = blank_out("\n".join(line.text for line in card.lines)).split("\n")
    candidates = [
        (line, near)
        for line, visible in zip(card.lines, prose, strict=True)
        if (near := _NEAR_LABEL.match(line.text))
        and visible.strip()
        and name.lower().startswith(_TRANSLATED.get(near[1], near[1].lower()))
    ]
    if not candidates:
        return None
    line, near = min(candidates, key=lambda candidate: _indent(candidate[0]))
    span = Span(line.span.start, line.span.start + near.end())
    gap = " " * bool(line.text[near.end() : near.end() + 1].strip())
    message = f"Only `{label}` in the first column counts, {_STOPS} Correct the label."
    # An indented line may be one of the points, and open emphasis would leave its `**`.
    is_label = (near[1] == name or not _indent(line)) and not _is_emphasis_open(near[0])
    is_only = sum(_indent(other) == _indent(line) for other, _ in candidates) == 1
    fix = Fix(f"Change to {label}", [Edit(span, label + gap)], safe=is_label and is_only)
    return Problem(span, message, [fix])


def _is_emphasis_open(label: str) -> bool:
    marks = re.sub(r"^[ \t]*[-*+][ \t]+", "", label)
    return any(len(re.findall(rf"{mark}+", marks)) % 2 for mark in (r"\*", "_"))


def _absent(card: Card, absent: list[str], at: dict[str, int | None]) -> Problem:
    names, added = list(at), dict[int, str]()
    for name in absent:
        following = next((i for n in names[names.index(name) :] if (i := at[n]) is not None), None)
        above = (line.span for line in reversed(card.lines[:following]) if line.text.strip())
        end = next(above, card.heading).end
        added[end] = f"{added.get(end, '')}\n- {name}:"
    fix = Fix(
        f"Add {all_of(f'- {name}:' for name in absent)}", list(starmap(insert, added.items()))
    )
    labels = one_of(f"`- {name}:`" for name in absent)
    examples = all_of(f"`{_EXAMPLES[name]}`" for name in absent)
    return Problem(card.heading, f"This card has no {labels} line, {_STOPS} Add {examples}.", [fix])


def _anchors(label: Line, below: list[Line]) -> Iterator[Problem]:
    count = next((i for i, line in enumerate(below) if not _BULLET.match(line.text)), len(below))
    rest = (line for line in below[count:] if line.text.strip())
    following = next((line for line in rest if not (count and _WRAPPED.match(line.text))), None)
    cut_off = following if following and _BULLET.match(following.text) else None
    if inline := label.text.removeprefix("- Anchors:").strip():
        fix = Fix("Move it to a bullet", [Edit(label.span, f"- Anchors:\n  - {inline}")])
        message = (
            f"`- Anchors:` is not alone on its line, {_STOPS} Give each anchor a bullet below."
        )
        yield Problem(label.span, message, [fix])
    elif not count and cut_off:
        gap = Span(label.span.end, cut_off.span.start)
        # A bullet in the first column may be another part of the card.
        fix = Fix("Remove the blank line", [Edit(gap, "\n")], safe=_indent(cut_off) > 0)
        yield Problem(
            label.span, f"A blank line ends this list before it begins, {_STOPS} Remove it.", [fix]
        )
    elif not count:
        yield Problem(
            label.span, f"No anchor follows, {_STOPS} Add `  - test_name: what it proves`."
        )
    elif cut_off and _indent(cut_off) >= _indent(below[0]):
        message = (
            "A blank or wrapped line ends the anchors, so this one is dropped. Remove the break."
        )
        yield Problem(cut_off.span, message, severity=Severity.INFO)
    if count > _MOST_ANCHORS:
        message = (
            f"This card has {count} anchors, {_STOPS} Keep {_MOST_ANCHORS}, or split the task."
        )
        yield Problem(below[_MOST_ANCHORS].span, message)
    for line in below[:count]:
        yield from _anchor(line)


def _indent(line: Line) -> int:
    return len(line.text) - len(line.text.lstrip())


def _anchor(line: Line) -> Iterator[Problem]:
    span = Span(line.span.start + _indent(line), line.span.end)
    _, colon, judgement = line.text.partition(":")
    bare = judgement.strip().rstrip("。？！.!?…").strip()
    if not colon:
        wide = line.text.find("：")
        at = Span(wide, wide + 1).shift(line.span.start)
        narrow = ": " if line.text[wide + 1 : wide + 2].strip() else ":"
        fixes = [Fix("Use an ASCII colon", [Edit(at, narrow)], safe=True)] if wide >= 0 else []
        yield Problem(span, f"This anchor has no ASCII `:`, {_STOPS} Write `name: outcome`.", fixes)
    elif "[UNDEFINED-INPUT]" in line.text:
        return
    elif not judgement.strip():
        yield Problem(span, f"Nothing follows this anchor's colon, {_STOPS} State the outcome.")
    elif bare.lower() in _EMPTY_JUDGEMENTS:
        yield Problem(span, f"{quoted(bare)} is not an outcome, {_STOPS} Say what can be observed.")
    elif line.text.startswith("- Points:"):
        message = "Below `- Anchors:`, this line is read as an anchor. Move it above."
        yield Problem(span, message, severity=Severity.INFO)
