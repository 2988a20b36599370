"""The YAML between two `---` lines, split into top-level keys that are parsed separately.

A keystroke then parses only one key, and a syntax error in one key leaves the others readable.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from planls.limits import MAX_FRONTMATTER_CHARACTERS, InputTooLargeError
from planls.syntax.blocks import Block, BlockCache, Key
from planls.syntax.tree import Broken, Entry, Object, Scalar
from planls.syntax.yaml.errors import YamlMistake, explain, indented_too_far, stray_line
from planls.syntax.yaml.flow import QUOTED, split_flow
from planls.syntax.yaml.frontmatter_bounds import Bounds
from planls.syntax.yaml.incremental import IncrementalReader
from planls.syntax.yaml.parser import read_yaml
from planls.syntax.yaml.result import Yaml
from planls.text import Span

_CONTENT_LINE = re.compile(r"^( *+)[^\s#]", re.MULTILINE)
_KEY = re.compile(r"""[ ]*(["']?)([^\s"'#\[\]{},:-][^\n"':]{0,200}?)\1[ \t]*:(?!\S)""")
_UNINDENTED_KEY = re.compile(r"^[\w-]++:(?!\S)", re.MULTILINE)
_OPENING = re.compile(rf"[ \t]*+(?:(?P<bracket>[\[{{])|{QUOTED})", re.DOTALL)
_LINE_IS_OVER = re.compile(r"[ \t]*+(?:#|\r?\n)")
_WORD = re.compile(r" *([\w-]*)")
_PARSER = Key[Callable[[str], "Fragment"]]("frontmatter parser")


@dataclass(slots=True)
class Fragment:
    """One top-level key."""

    entries: list[Entry]
    """Usually one. After a syntax error, its value is `Broken`."""
    mistake: YamlMistake | None = None
    duplicates: list[tuple[Scalar, Scalar]] = field(default_factory=list)


def _parser_for(cache: BlockCache) -> Callable[[str], Fragment]:
    """Each file has its own parser, which remembers that file's last long key."""
    parser = cache.get(_PARSER) or partial(_read_fragment, IncrementalReader())
    cache.set(_PARSER, parser)
    return parser


def _read_fragment(reader: IncrementalReader, text: str) -> Fragment:
    return _fragment(text, reader.read(text))


def _read_indented_fragment(text: str) -> Fragment:
    return replace(_fragment(text, read_yaml(text)), mistake=indented_too_far(text))


def _fragment(text: str, yaml: Yaml) -> Fragment:
    key = _KEY.match(text)
    if not yaml.error and isinstance(yaml.root, Object):
        return Fragment(yaml.root.entries, None, yaml.duplicates)
    mistake = explain(text, yaml.error) if yaml.error and key else stray_line(text)
    name = Span(*key.span(2)) if key else _leading_word(text)
    rest = Span(key.end() if key else name.end, len(text)).trimmed(text)
    value = Scalar(mistake.span, mistake.span.of(text)) if mistake.bare_colon else Broken(rest)
    return Fragment([Entry(Scalar(name, name.of(text)), value)], mistake)


def _leading_word(text: str) -> Span:
    word = _WORD.match(text)
    return Span(*word.span(1)) if word else Span(0, 0)


class Frontmatter:
    """`text` is the file up to the body. The entries that it returns use the file's offsets."""

    def __init__(self, text: str, bounds: Bounds, cache: BlockCache) -> None:
        if bounds.content.end - bounds.content.start > MAX_FRONTMATTER_CHARACTERS:
            limit = f"{MAX_FRONTMATTER_CHARACTERS:,} characters"
            raise InputTooLargeError(f"The frontmatter is longer than {limit}.", bounds.opener)
        self.text = text
        self.bounds = bounds
        first = _CONTENT_LINE.search(text, *bounds.content)
        self.indent = first[1] if first else ""
        misaligned = bool(self.indent and _UNINDENTED_KEY.search(text, *bounds.content))
        if misaligned:
            self.indent = ""
        starts = list(self._cuts(first.start())) if first else []
        parser = _parser_for(cache)
        self.blocks = [
            cache.block(parser, text[start:end], start)
            for start, end in zip(starts, [*starts[1:], bounds.content.end], strict=False)
        ]
        if misaligned:
            block = self.blocks[0]
            self.blocks[0] = cache.block(_read_indented_fragment, block.text, block.offset)
        self._entries: dict[str, Entry | None] = {}

    def _cuts(self, start: int) -> Iterator[int]:
        yield start
        # `...` ends a YAML document, so it is a mistake unless it is the last line.
        pattern = rf"^ {{0,{len(self.indent)}}}[\w\"']|^\.\.\.(?=\s++[^#])"
        outermost = re.compile(pattern, re.MULTILINE)
        depth, quotes, counted, after_key = 0, 0, start, True
        value_end = self._value_end(start)
        for line in outermost.finditer(self.text, start + 1, self.bounds.content.end):
            at = line.start()
            if value_end is not None and at < value_end:
                continue
            depth += self.text.count("[", counted, at) - self.text.count("]", counted, at)
            quotes += self.text.count('"', counted, at)
            counted, is_key = at, bool(_KEY.match(self.text, at))
            # A run of stray lines is one mistake. In brackets or quotes they continue a value.
            if is_key or (after_key and depth <= 0 and quotes % 2 == 0):
                yield at
                depth, quotes, after_key = 0, 0, is_key
                # After one value that never ends, stop searching, which would take quadratic time.
                value_end = None if value_end is None else self._value_end(at)

    def _value_end(self, line_start: int) -> int | None:
        """Where a value in quotes or brackets ends, for its lines need not be indented.

        0 for any other value, and None if the bracket is never closed.
        """
        stop = self.bounds.content.end
        key = _KEY.match(self.text, line_start)
        opening = _OPENING.match(self.text, key.end(), stop) if key else None
        if opening is None:
            return 0
        end = opening.end()
        if opening["bracket"]:
            flow = split_flow(self.text, end - 1, stop)
            if flow is None:
                return None
            end = flow.end
        return end if _LINE_IS_OVER.match(self.text, end) else 0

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
