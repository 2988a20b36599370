"""Finds a plan's id and its file names in running text, and replaces them."""

import re
from collections.abc import Iterable, Iterator, Mapping

from planls.dialects.gsd.layout import PlanPlace, canonical_id, phase_number, plan_number
from planls.dialects.gsd.project.outcome import summary_names
from planls.dialects.gsd.project.planning_folder import own_phase_number
from planls.text import Edit, Source, Span

_LONGEST_PATH = 300
_LOOK_BACK = 40
_PATH_SEPARATOR = re.compile(r"""[\s/@`"'(\[>]""")
# Not part of a date, a threat id (`T-03-02`), a task id (`03-02-01`) or another file's name.
_BEFORE_ID = r"(?:(?<![\w./-])|(?<=\d/)|(?<=\d\.\.)|(?<=\bpost-)|(?<=\bpre-))"
_AFTER_ID = r"(?=-(?:PLAN|SUMMARY)\b(?!\.md)|/\d|(?![\w/]|[-.]\w))"
_PLAN_WORD = re.compile(
    r"(?:\bplans? [\w ,/-]*?|\w\(|\b(?:depends on|waits? for|after|before|in|from|by|see) "
    r"|\] |\*\*|`)$",
    re.IGNORECASE,
)
_PHASE_BEFORE = re.compile(r"\bphase (\d[\w.]*)(?:'s|,| /)? $", re.IGNORECASE)


def file_name_changes(old: PlanPlace, new: PlanPlace) -> dict[str, str]:
    """The new name for the plan's file and for each name that its SUMMARY may have."""
    summaries = zip(summary_names(old), summary_names(new), strict=False)
    return {old.path.name: new.path.name} | dict(summaries)


def file_name_edits(
    source: Source, names: Mapping[str, str], folder: str, other_folders: set[str] | None
) -> Iterator[Edit]:
    """Replace file names that follow `folder` in a path.

    With `other_folders`, also replace those that follow no folder of another phase.
    """
    text = source.text
    for found in re.finditer(rf"(?<![\w.-])(?:{'|'.join(map(re.escape, names))})", text):
        above = text[max(found.start() - _LONGEST_PATH, 0) : found.start()]
        parts = _PATH_SEPARATOR.split(above.removesuffix("plans/"))
        parent = parts[-2] if above.endswith("/") and len(parts) > 1 else None
        if parent == folder or (other_folders is not None and parent not in other_folders):
            yield Edit(Span(*found.span()), names[found[0]], source.path)


def id_edits(source: Source, within: Span, old: PlanPlace, new: PlanPlace) -> Iterator[Edit]:
    """Replace the id where it stands as a word, as in "after 03-02" or `feat(03-02)`."""
    ids = {old.id: new.id, canonical_id(old.id): canonical_id(new.id)}
    pattern = re.compile(f"{_BEFORE_ID}(?:{'|'.join(map(re.escape, ids))}){_AFTER_ID}")
    for found in pattern.finditer(source.text, *within):
        if not _may_be_a_range(found[0]) or _reads_as_a_plan(source.text, found):
            yield Edit(Span(*found.span()), ids[found[0]], source.path)


def _may_be_a_range(plan_id: str) -> bool:
    """Whether the id could also be two numbers, as in "lines 10-12"."""
    found = re.fullmatch(r"([1-9]\d*)-([1-9]\d*)", plan_id)
    return found is not None and int(found[1]) < int(found[2])


def _reads_as_a_plan(text: str, found: re.Match[str]) -> bool:
    before = text[max(found.start() - _LOOK_BACK, 0) : found.start()]
    after = text[found.end() : found.end() + _LOOK_BACK]
    if re.match(r" ?(?:%|(?:sec|min|hour|day|week|line|item|char|time|px|ms)\w*\b)", after):
        return False
    return bool(_PLAN_WORD.search(before) or after.startswith(("'s", "-PLAN", "-SUMMARY")))


def number_edits(source: Source, within: Span, old: PlanPlace, new: PlanPlace) -> Iterator[Edit]:
    """Replace the number in "Plan 02". Only text about the plan's own phase means it so."""
    number = re.escape(plan_number(old) or "")
    pattern = re.compile(rf"\b[Pp]lan ({number})(?![\w%]|[-.]\w| (?:of|in|from) [Pp]hase)")
    for found in pattern.finditer(source.text, *within):
        named = _PHASE_BEFORE.search(source.text, max(found.start() - _LOOK_BACK, 0), found.start())
        if not named or phase_number(named[1]) == own_phase_number(old):
            yield Edit(Span(*found.span(1)), plan_number(new) or "", source.path)


def without_overlaps(edits: Iterable[Edit], extra: Iterable[Edit]) -> list[Edit]:
    """`edits`, and those of `extra` that change no character that an earlier edit changes."""
    kept = list(edits)
    changed = {(edit.path, offset) for edit in kept for offset in range(*edit.span)}
    for edit in extra:
        characters = {(edit.path, offset) for offset in range(*edit.span)}
        if changed.isdisjoint(characters):
            changed |= characters
            kept.append(edit)
    return kept
