"""A parsed emoji plan: its blocks, its flavour, and where each phase and task is in the text."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from planls.dialects.emoji.model.checksum import checksum
from planls.dialects.emoji.model.flavours import COLON, COMPACT, SPACED, Flavour, NodeKind
from planls.dialects.emoji.model.lines import (
    CURRENT_PHASE,
    CURRENT_TASK,
    FIELDS,
    Entry,
    Field,
    Form,
    Lines,
    Skeleton,
    read_lines,
)
from planls.dialects.emoji.model.marks import GREEN_TICK
from planls.dialects.emoji.model.references import Label, Reference, Token, leading_reference
from planls.dialects.emoji.model.structure import Dependency, Node, Structure
from planls.syntax.blocks import Block, BlockCache, Key
from planls.syntax.markdown.blocks import cut
from planls.text import Source, Span, line_around, whole_lines

POINTERS = {CURRENT_PHASE: NodeKind.PHASE, CURRENT_TASK: NodeKind.TASK}
PLACEHOLDERS = ("", "...", "…")
FLAVOUR = Key[Flavour | None]("emoji flavour")
_STRUCTURE = Key[Structure]("emoji structure")

# A block begins at each heading and each tenth task, so a keystroke never parses a whole phase.
_BOUNDARY = re.compile(r"\n(?=###? |- \S{1,2} Task [0-9]{1,9}\.[0-9]{1,9}(?<=0) )")
_PHASE_OR_TASK = re.compile(r"[\r\n](?:##|-) \S{1,2} (?:Phase|Task) [0-9]")
_UNSET = (*PLACEHOLDERS, "none", "n/a", "-", "–", "—")
_NONE_WITH_A_REMARK = re.compile(r"(?:none|n/a)(?: ++[^ ,]|[.;:](?!\S))", re.IGNORECASE)


def is_unset(value: str) -> bool:
    return value.strip("`*_()").lower() in _UNSET or bool(_NONE_WITH_A_REMARK.match(value))


@dataclass(frozen=True, eq=False)
class EmojiDocument:
    text: str
    blocks: Sequence[Block[Lines]]
    structure: Structure
    fields: dict[str, Field]
    checksum: Token | None
    sealed: bool
    """Whether it has a checksum that matches its text."""
    unclosed: Span | None
    """The opening of a fence or comment that is never closed, with phases or tasks after it."""

    @property
    def flavour(self) -> Flavour:
        return self.structure.flavour

    @property
    def is_editable(self) -> bool:
        """False while part of the plan cannot be read, since an edit would ignore that part."""
        return not self.unclosed and not self.reflowed

    @property
    def edited_by_hand(self) -> bool:
        """Whether it has a checksum that does not match its text."""
        return self.checksum is not None and not self.sealed

    def in_block(self, node: Node) -> tuple[Entry, int]:
        """A node's entry, and the offset that its spans are relative to."""
        block = self.blocks[node.place[0]]
        return block.value.entries[node.place[1]], block.offset

    def entry(self, node: Node) -> Entry:
        entry, offset = self.in_block(node)
        return entry.shift(offset)

    def label(self, node: Node) -> Label:
        entry, offset = self.in_block(node)
        return entry.label.shift(offset)

    def title(self, node: Node) -> Token:
        entry, offset = self.in_block(node)
        return entry.title.shift(offset)

    def reference(self, dependency: Dependency) -> Reference:
        entry, offset = self.in_block(dependency.owner)
        return entry.references[dependency.position].shift(offset)

    def node_at(self, offset: int) -> Node | None:
        """The title or phase on that line, or the task whose lines hold `offset`."""
        index = self._block_at(offset)
        if index < 0:
            return None
        block = self.blocks[index]
        line = line_around(self.text, offset).shift(-block.offset)
        entries = enumerate(block.value.entries)
        at = next((at for at, entry in entries if entry.span.touches(line)), -1)
        return self.structure.at.get((index, at))

    def is_prose(self, offset: int) -> bool:
        """Whether `offset` lies outside every fence and comment."""
        index = self._block_at(offset)
        if index < 0:
            return True
        block = self.blocks[index]
        at, opened = offset - block.offset, block.value.left_open
        hidden = any(span.start < at < span.end for span in block.value.hidden)
        return not hidden and not (opened and opened.span.start < at)

    def _block_at(self, offset: int) -> int:
        return bisect_right(self.blocks, offset, key=lambda block: block.offset) - 1

    def field_at(self, offset: int) -> Field | None:
        start = line_around(self.text, offset).start
        return next((f for f in self.fields.values() if f.prefix.span.start == start), None)

    @cached_property
    def reflowed(self) -> Field | None:
        """The first field that shares its line with another, as after a formatter has run."""
        absent = [COLON.field_prefix(name) for name in FIELDS if name not in self.fields]
        joined = (f for f in self.fields.values() if any(p in f.value.text for p in absent))
        return min(joined, key=lambda field: field.prefix.span, default=None)

    @cached_property
    def pointers(self) -> dict[str, Reference]:
        """The references in Current Phase and Current Task, for those fields that hold one."""
        fields = (self.fields[name] for name in POINTERS if name in self.fields)
        found = (
            (field, leading_reference(field.value.text, POINTERS[field.name])) for field in fields
        )
        return {field.name: named.shift(field.value.span.start) for field, named in found if named}

    def pointed_at(self, name: str) -> Node | None:
        reference = self.pointers.get(name)
        label = reference.target if reference else None
        return self.structure.marked(label.name, label.mark.text) if label else None

    @property
    def head(self) -> Span:
        """What to underline for a finding about the whole plan."""
        if self.structure.title:
            return self.entry(self.structure.title).line
        return line_around(self.text, len(self.text) - len(self.text.lstrip())).trimmed(self.text)

    @property
    def is_bare_header(self) -> bool:
        """Whether this is a plan as `create` leaves it."""
        return bool(self.structure.title) and not any(b.value.has_body for b in self.blocks)


def parse(source: Source, cache: BlockCache) -> EmojiDocument:
    text = source.text
    blocks, never_closed = cut(text, cache, _BOUNDARY, read_lines)
    values = [block.value for block in blocks]
    flavour, seal, sealed = COLON, None, False
    if _is_dashed(values):
        seals = (b.value.checksum.shift(b.offset) for b in reversed(blocks) if b.value.checksum)
        seal = next(seals, None)
        earlier = cache.get(FLAVOUR)
        verified = _sealed_by(text, seal, earlier) if seal else None
        # Typing invalidates the checksum and changes the layout, so keep the earlier flavour.
        known = verified or earlier or _flavour_by_layout(blocks)
        cache.set(FLAVOUR, known)
        flavour, sealed = known or COMPACT, verified is not None
    structure = _structure([lines.skeleton for lines in values], flavour, cache)
    hides_work = never_closed and _PHASE_OR_TASK.search(text, never_closed.end)
    unclosed = never_closed if hides_work else None
    return EmojiDocument(
        text, blocks, structure, _fields(blocks, structure), seal, sealed, unclosed
    )


def _structure(skeletons: list[Skeleton], flavour: Flavour, cache: BlockCache) -> Structure:
    last = cache.get(_STRUCTURE)
    if last is None or last.flavour is not flavour or last.skeletons != skeletons:
        last = Structure(skeletons, flavour)
        cache.set(_STRUCTURE, last)
    return last


def _is_dashed(values: Sequence[Lines]) -> bool:
    """Whether the plan uses ➖ before titles. The title line decides, or else the first field."""
    shapes = (shape for lines in values for shape in lines.skeleton.shapes)
    first = next((shape for shape in shapes if shape.mark or not shape.lacks_dash), None)
    if first and first.kind is NodeKind.PLAN:
        return not first.lacks_dash
    prefixes = (field.prefix.text for lines in values for field in lines.fields)
    return next((prefix.startswith("-") and "**" not in prefix for prefix in prefixes), False)


def _sealed_by(text: str, seal: Token, likelier: Flavour | None) -> Flavour | None:
    order = (SPACED, COMPACT) if likelier is SPACED else (COMPACT, SPACED)
    return next((flavour for flavour in order if checksum(text, flavour) == seal.text), None)


def _flavour_by_layout(blocks: Sequence[Block[Lines]]) -> Flavour | None:
    """Which of the dashed flavours a plan looks like. None until it has a phase and a task."""
    entries = [(block.text, entry) for block in blocks for entry in block.value.entries]
    if any(entry.label.mark.text.startswith(GREEN_TICK) for _, entry in entries):
        return SPACED
    first = {
        e.label.kind: (text, e) for text, e in entries[::-1] if e.shape.form is not Form.INCOMPLETE
    }
    if NodeKind.PHASE not in first or NodeKind.TASK not in first:
        return None
    text, heading = first[NodeKind.PHASE]
    below = whole_lines(text, heading.line).end
    blank = below < len(text) and not line_around(text, below).of(text).strip()
    return SPACED if blank else COMPACT


def _fields(blocks: Sequence[Block[Lines]], structure: Structure) -> dict[str, Field]:
    """The first exact spelling of each field, or else a loose one above the first phase."""
    exact: dict[str, Field] = {}
    loose: dict[str, Field] = {}
    for field, in_header in _all_fields(blocks, structure):
        if field.prefix.text == structure.flavour.field_prefix(field.name):
            exact.setdefault(field.name, field)
        elif in_header:
            loose.setdefault(field.name, field)
    return loose | exact


def _all_fields(
    blocks: Sequence[Block[Lines]], structure: Structure
) -> Iterator[tuple[Field, bool]]:
    body = structure.parts[0].place[0] if structure.parts else len(blocks)
    for index, block in enumerate(blocks):
        for field in block.value.fields:
            yield field.shift(block.offset), index < max(body, 1)
