"""The YAML between two `---` lines, cut into top-level keys that are each parsed alone.

So a keystroke parses one key, a key that nobody asks for is never parsed, and a slip in one key
leaves the others readable.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from planls.limits import MAX_FRONTMATTER_CHARACTERS, InputTooLargeError
from planls.syntax.blocks import Block, BlockCache
from planls.syntax.tree import Broken, Entry, Object, Scalar
from planls.syntax.yaml_retyping import Rereader
from planls.syntax.yaml_slips import Slip, explain
from planls.text import Span, line_around, whole_lines

_OPENER = re.compile(r"^[ \t]*---[ \t]*(?:\r?\n|\Z)", re.MULTILINE)
_FIRST_KEY = re.compile(r"""(?:[ \t]*+(?:#[^\n]*)?\r?\n)*+[ \t]*["']?[a-z_-]+["']?:\s""")
_CLOSER_OR_BODY = re.compile(r"\n(?:(---)|<[a-z_]+[\s>])")
_YAML_LINES = re.compile(r"""(?:(?:[ \t#][^\n]*|- [^\n]*|[\w"'-]+:[^\n]*|[\]}]?\r?)(?:\n|\Z))*+""")
_CONTENT_LINE = re.compile(r"^( *+)[^\s#]", re.MULTILINE)
_KEY = re.compile(r"""[ ]*(["']?)([^\s"'#\[\]{},:-][^\n"':]{0,200}?)\1[ \t]*:(?!\S)""")
_WORD = re.compile(r" *([\w-]*)")
_MOST_TEXT_BEFORE = 2_000
_READER = Rereader()


class Placement(Enum):
    RIGHT = auto()
    ABSENT = auto()
    LATE = auto()
    """Something stands before the opening `---`."""
    PADDED = auto()
    """White space follows the opening `---`."""
    UNCLOSED = auto()


class Bounds(NamedTuple):
    placement: Placement
    opener: Span
    content: Span
    end: int
    """Where the body begins."""


def find_frontmatter(text: str) -> Bounds:
    opener = _OPENER.search(text, 0, _MOST_TEXT_BEFORE)
    before = text[: opener.start()] if opener else ""
    # After real text, `---` is more often a rule, or part of an example.
    late = bool(before.strip())
    if not opener or (late and ("```" in before or not _FIRST_KEY.match(text, opener.end()))):
        return Bounds(Placement.ABSENT, Span(0, 0), Span(0, 0), 0)
    start, dashes = opener.end(), Span(*opener.span()).trimmed(text)
    closer = _CLOSER_OR_BODY.search(text, start - 1)
    if closer and closer[1]:
        placement = Placement.RIGHT if text[dashes.end] in "\r\n" else Placement.PADDED
        end = whole_lines(text, Span(*closer.span(1))).end
        content = Span(start, closer.start(1))
        return Bounds(Placement.LATE if dashes.start else placement, dashes, content, end)
    lines = _YAML_LINES.match(text, start)
    end = lines.end() if lines else start
    while end > start and (last := line_around(text, end - 1)).of(text).strip()[:1] in ("", "#"):
        end = last.start  # Blank lines and headings belong to the body.
    return Bounds(Placement.UNCLOSED, dashes, Span(start, end), end)


@dataclass(slots=True)
class Fragment:
    """One top-level key."""

    entries: list[Entry]
    """As a rule one. After a slip its value is `Broken`."""
    slip: Slip | None = None
    duplicates: list[tuple[Scalar, Scalar]] = field(default_factory=list)


def _read_fragment(text: str) -> Fragment:
    yaml = _READER.read(text)
    key = _KEY.match(text)
    if not yaml.error and isinstance(yaml.root, Object):
        return Fragment(yaml.root.entries, None, yaml.duplicates)
    if yaml.error and key:
        slip = explain(text, yaml.error)
    else:
        slip = Slip(line_around(text, 0).trimmed(text), "this line is not `key: value`")
    name = Span(*key.span(2)) if key else _leading_word(text)
    rest = Span(key.end() if key else name.end, len(text)).trimmed(text)
    value = Scalar(slip.span, slip.span.of(text)) if slip.bare_colon else Broken(rest)
    return Fragment([Entry(Scalar(name, name.of(text)), value)], slip)


def _leading_word(text: str) -> Span:
    word = _WORD.match(text)
    return Span(*word.span(1)) if word else Span(0, 0)


class Frontmatter:
    """`text` is the file up to the body. Entries from here have the file's own offsets."""

    def __init__(self, text: str, bounds: Bounds, cache: BlockCache) -> None:
        if bounds.content.end - bounds.content.start > MAX_FRONTMATTER_CHARACTERS:
            limit = f"{MAX_FRONTMATTER_CHARACTERS:,} characters"
            raise InputTooLargeError(f"The frontmatter is longer than {limit}.", bounds.opener)
        self.text = text
        self.bounds = bounds
        first = _CONTENT_LINE.search(text, *bounds.content)
        self.indent = first[1] if first else ""
        starts = list(self._cuts(first.start())) if first else []
        self.blocks = [
            cache.block(_read_fragment, text[start:end], start)
            for start, end in zip(starts, [*starts[1:], bounds.content.end], strict=False)
        ]
        self._entries: dict[str, Entry | None] = {}

    def _cuts(self, start: int) -> Iterator[int]:
        yield start
        outermost = re.compile(rf"^ {{0,{len(self.indent)}}}[\w\"']", re.MULTILINE)
        depth, counted, after_key = 0, start, True
        for line in outermost.finditer(self.text, start + 1, self.bounds.content.end):
            at = line.start()
            depth += self.text.count("[", counted, at) - self.text.count("]", counted, at)
            counted, is_key = at, bool(_KEY.match(self.text, at))
            # A run of stray lines is one slip. Inside brackets they are the list's items.
            if is_key or (after_key and depth <= 0):
                yield at
                depth, after_key = 0, is_key

    @cached_property
    def by_name(self) -> dict[str, list[Block[Fragment]]]:
        """The blocks that hold each key, in the file's order."""
        found: dict[str, list[Block[Fragment]]] = {}
        for block in self.blocks:
            key = _KEY.match(block.text)
            for name in [key[2]] if key else [entry.name for entry in block.value.entries]:
                found.setdefault(name, []).append(block)
        return found

    def entry(self, name: str) -> Entry | None:
        """The last entry of that name, which is the one that counts."""
        if name not in self._entries:
            self._entries[name] = None
            for block in self.by_name.get(name, [])[-1:]:
                entry = Object(block.span, block.value.entries).entry(name)
                self._entries[name] = entry and entry.shift(block.offset)
        return self._entries[name]

    def block_at(self, offset: int) -> Block[Fragment] | None:
        return next((block for block in reversed(self.blocks) if block.span.holds(offset)), None)
