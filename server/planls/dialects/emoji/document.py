"""A parsed emoji plan: its blocks, its flavour, and the way from a node to its place."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from planls.dialects.emoji.checksum import checksum
from planls.dialects.emoji.flavours import COLON, COMPACT, SPACED, Flavour, Kind
from planls.dialects.emoji.lines import CURRENT_PHASE, CURRENT_TASK, Entry, Field, Lines, read_lines
from planls.dialects.emoji.marks import GREEN_TICK
from planls.dialects.emoji.references import Label, Reference, Token, leading_reference
from planls.dialects.emoji.structure import Dependency, Node, Structure
from planls.syntax.blocks import Block, BlockCache
from planls.syntax.markdown_blocks import cut
from planls.text import Source, Span, line_around, whole_lines

POINTERS = {CURRENT_PHASE: Kind.PHASE, CURRENT_TASK: Kind.TASK}
PLACEHOLDERS = ("", "...", "…")

# At each heading and each tenth task, so that a keystroke parses little even in a long phase.
_BOUNDARY = re.compile(r"\n(?=###? |- \S{1,2} Task [0-9]{1,9}\.[0-9]{1,9}(?<=0) )")
_PHASE_OR_TASK = re.compile(r"[\r\n](?:##|-) \S{1,2} (?:Phase|Task) [0-9]")
_UNSET = (*PLACEHOLDERS, "none", "n/a", "-", "–", "—")


def is_unset(value: str) -> bool:
    return value.strip("`*_()").lower() in _UNSET


@dataclass(frozen=True, eq=False)
class Document:
    text: str
    blocks: Sequence[Block[Lines]]
    structure: Structure
    fields: dict[str, Field]
    checksum: Token | None
    sealed: bool
    """Whether it has a checksum that verifies."""
    cut_short: Span | None
    """The opening of a fence or comment that is never closed, with phases or tasks after it."""

    @property
    def flavour(self) -> Flavour:
        return self.structure.flavour

    def in_block(self, node: Node) -> tuple[Entry, int]:
        """A node's entry, and the offset that its spans count from."""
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
    def pointers(self) -> dict[str, Reference]:
        """What Current Phase and Current Task name, where they name anything."""
        fields = (self.fields[name] for name in POINTERS if name in self.fields)
        found = (
            (field, leading_reference(field.value.text, POINTERS[field.name])) for field in fields
        )
        return {field.name: named.shift(field.value.span.start) for field, named in found if named}

    def pointed_at(self, name: str) -> Node | None:
        reference = self.pointers.get(name)
        return self.structure.named.get(reference.target.name) if reference else None

    @property
    def head(self) -> Span:
        """Where a finding about the whole plan goes."""
        if self.structure.title:
            return self.entry(self.structure.title).line
        return line_around(self.text, len(self.text) - len(self.text.lstrip())).trimmed(self.text)

    @property
    def is_bare_header(self) -> bool:
        """Whether this is a plan as `create` leaves it."""
        return bool(self.structure.title) and not any(b.value.has_body for b in self.blocks)


def parse(source: Source, cache: BlockCache) -> Document:
    text = source.text
    blocks, never_closed = cut(text, cache, _BOUNDARY, read_lines)
    values = [block.value for block in blocks]
    seals = [
        lines.checksum.shift(b.offset)
        for b, lines in zip(blocks, values, strict=True)
        if lines.checksum
    ]
    last: Structure | None = cache.kept.get("structure")
    dashed = _is_dashed(values)
    seal = seals[-1] if seals and dashed else None
    verified = seal and _sealed_by(text, seal, last.flavour if last else COMPACT)
    flavour = (verified or _flavour(blocks, cache)) if dashed else COLON
    if verified:
        cache.kept["flavour"] = verified
    skeletons = [lines.skeleton for lines in values]
    if last is None or last.flavour is not flavour or last.skeletons != skeletons:
        last = cache.kept["structure"] = Structure(skeletons, flavour)
    hides_work = never_closed and _PHASE_OR_TASK.search(text, never_closed.end)
    fields = _fields(blocks, last)
    return Document(
        text, blocks, last, fields, seal, bool(verified), never_closed if hides_work else None
    )


def _is_dashed(values: Sequence[Lines]) -> bool:
    """The title decides, or else the first field."""
    shapes = (shape for lines in values for shape in lines.skeleton.shapes)
    first = next((shape for shape in shapes if shape.mark or not shape.lacks_dash), None)
    if first and first.kind is Kind.PLAN:
        return not first.lacks_dash
    fields = (field for lines in values for field in lines.fields)
    return next((field.prefix.text.startswith("-") for field in fields), False)


def _sealed_by(text: str, seal: Token, likelier: Flavour) -> Flavour | None:
    order = (SPACED, COMPACT) if likelier is SPACED else (COMPACT, SPACED)
    return next((flavour for flavour in order if checksum(text, flavour) == seal.text), None)


def _flavour(blocks: Sequence[Block[Lines]], cache: BlockCache) -> Flavour:
    """For a dashed plan whose checksum does not tell. Typing never changes an earlier answer."""
    kept: Flavour | None = cache.kept.get("flavour")
    if kept:
        return kept
    entries = [(block, entry) for block in blocks for entry in block.value.entries]
    phases = ((block, entry) for block, entry in entries if entry.label.kind is Kind.PHASE)
    if any(entry.label.mark.text.startswith(GREEN_TICK) for _, entry in entries):
        kept = SPACED
    elif any(entry.label.kind is Kind.TASK for _, entry in entries) and (
        first := next(phases, None)
    ):
        text, below = first[0].text, whole_lines(first[0].text, first[1].line).end
        blank = below < len(text) and not line_around(text, below).of(text).strip()
        kept = SPACED if blank else COMPACT
    cache.kept["flavour"] = kept
    return kept or COMPACT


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
