"""Finds the repository files that a plan needs: those that it reads, imports or links to."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from planls.dialects.gsd.layout import PLANNING
from planls.dialects.gsd.model.filepaths import listed_files
from planls.dialects.gsd.model.frontmatter import Header, must_have_items
from planls.dialects.gsd.model.prose import Prose
from planls.dialects.gsd.model.tasks import Task
from planls.repo.paths import has_note, is_file_path, is_glob, is_inside, normalise
from planls.syntax.tree import Object, Scalar
from planls.text import Span

_LINE_NUMBERS = re.compile(r"(?<=\w)(?::[L~]?|#L)\d++(?:[-–:,]L?\d++)*+\+?")
_PLACEHOLDER = re.compile(r"[$%<>{}]|\.\.|XXX|NNN|YYYY")
_DOUBTFUL = re.compile(
    r"\b(?:if|or|whatever|may|unless|optional(?:ly)?|once|after|new|created|generated)\b", re.I
)
_CONDITIONAL = re.compile(r"\bif\b", re.IGNORECASE)
# A list item such as "- `src/tax.ts`: the rates" or "- src/tax.ts lines 5-20".
_PATH_THEN_PROSE = re.compile(
    r"^[ \t]*+(?:[-*+]|\d{1,3}\.)[ \t]++[`*]*+@?([^\s`*:,;]{1,300}+)[`*]*+:?[ \t]", re.MULTILINE
)
_REST_OF_LINE = re.compile(r"[^\n]{0,500}")


class Read(NamedTuple):
    """A path in `<read_first>` or `<context>`."""

    span: Span
    path: str
    note: str

    @property
    def is_doubtful(self) -> bool:
        """Whether the note shows that the author does not count on the file being there."""
        return _DOUBTFUL.search(self.note) is not None

    @property
    def is_conditional(self) -> bool:
        return _CONDITIONAL.search(self.note) is not None


class Link(NamedTuple):
    """A key link. `span` is that of its `to`."""

    span: Span
    written_source: str
    target: str


def is_checkable(path: str) -> bool:
    """Whether a path names one certain place in the repository, outside the planning folder."""
    is_vague = is_glob(path) or _PLACEHOLDER.search(path) is not None
    return is_inside(path) and not is_vague and PLANNING not in path.split("/")


def without_line_numbers(path: str) -> str:
    return _LINE_NUMBERS.sub("", path)


def _rest_of_line(text: str, offset: int) -> str:
    found = _REST_OF_LINE.match(text, offset)
    return found[0] if found else ""


def reads_of(task: Task) -> list[Read]:
    child = task.element.child("read_first")
    if child is None or child.closer is None:
        return []
    text = task.text[: child.content.end]
    # Spaces take the place of line numbers, so that every offset stays the same.
    text = _LINE_NUMBERS.sub(lambda found: " " * len(found[0]), text)
    reads = []
    for file in listed_files(text, child.content):
        # A note after a dash runs on over commas, to the end of its line.
        runs_on = file.note.strip() and not file.note.rstrip().endswith(")")
        note = file.note + (_rest_of_line(text, file.span.end) if runs_on else "")
        reads.append(Read(file.span, file.path, note))
    listed = {read.span.start for read in reads}
    for line in _PATH_THEN_PROSE.finditer(text, *child.content):
        if line.start(1) not in listed and is_file_path(line[1]):
            note = _rest_of_line(text, line.end(1))
            reads.append(Read(Span(*line.span(1)), normalise(line[1]), note))
    return sorted(reads)


def context_of(prose: Prose) -> list[Read]:
    reads = []
    for span in prose.references:
        written = re.split("[:#]", span.of(prose.text))[0]
        if not span.of(prose.text).startswith(":/", len(written)):  # A URL or a Windows drive.
            note = _rest_of_line(prose.text, span.end)
            reads.append(
                Read(Span(span.start, span.start + len(written)), normalise(written), note)
            )
    return reads


def _must_have_values(
    header: Header, section: str, *keys: str
) -> Iterator[tuple[int, list[Scalar]]]:
    """For each item that has all the keys: the offset that its spans count from, and the values.

    `Header.must_have` would shift the spans of the whole section, which slows typing in it.
    """
    for block in header.by_name.get("must_haves", [])[-1:]:
        sections = [entry.value for entry in block.value.entries if entry.name == "must_haves"]
        for item in must_have_items(sections[-1], section) if sections else ():
            values = [item.get(key) for key in keys] if isinstance(item, Object) else []
            scalars = [value for value in values if isinstance(value, Scalar)]
            if len(scalars) == len(keys):
                yield block.offset, scalars


def links_of(header: Header) -> list[Link]:
    return [
        Link(target.inner.shift(offset), source.text, without_line_numbers(normalise(target.text)))
        for offset, (source, target) in _must_have_values(header, "key_links", "from", "to")
        # A note such as `(plan 04)` shows that the author knows that the file comes later.
        if not has_note(target.text)
    ]


def artifact_paths(header: Header) -> list[str]:
    return [normalise(path.text) for _, (path,) in _must_have_values(header, "artifacts", "path")]


def artifact_texts(header: Header) -> list[tuple[str, Scalar]]:
    """Each artifact's path and its `contains`."""
    return [
        (normalise(path.text), replace(text, span=text.span.shift(offset)))
        for offset, (path, text) in _must_have_values(header, "artifacts", "path", "contains")
    ]
