"""Find the shell commands in a plan, which are often mixed with prose. They are never run."""

import html
import re
from bisect import bisect_right
from collections.abc import Container, Iterator
from itertools import pairwise
from typing import NamedTuple

from planls.syntax.tags.parser import Tag
from planls.text import Span

_LONGEST_LINE = 4_000
_REACH = 600
_LINE = re.compile(r"(?:[^\r\n\\]++|\\(?:\r\n|[\r\n])?+)++")
_CONTINUATION = re.compile(r"\\(?:\r\n|[\r\n])")
_IN_QUOTES = r"""'[^']*+'|"(?!\$\()(?:[^"\\]|\\.)*+\""""
# An apostrophe in prose opens no quote, and `"$(…)"` holds a command, not a pattern.
_QUOTED = re.compile(rf"(?<![\w)}}])(?:{_IN_QUOTES})")
_AND_OR = re.compile(r"&&|&amp;&amp;|\|\||</?automated>")
_ANY_SEPARATOR = re.compile(rf"{_AND_OR.pattern}|(?<!&gt)(?<!&lt)(?<!&amp);")
_GREP = re.compile(
    rf"\b[ef]?grep((?: ++-[\w-]*+(?:=\S*+)?){{0,12}}+) ++(?:({_IN_QUOTES})|([^\s|;)`]++))"
)
_COMPARISON = re.compile(
    r"(?:\s(?:[=!]?=|[<>]=|&[lg]t;=|[≥≤])|-(?:eq|ne|[gl][et])\s|\b(?:equals|exactly|at least)\s)"
    r"[\s`*]*+\d++\b[`*]*+(?: (?:or )?(?:more|fewer|less)\b)?"
)
_WRAPPERS = (
    re.compile(r"<!\[CDATA\[(.*)\]\]>", re.DOTALL),
    re.compile(r"(?:```+|~~~+)\w*\s(.*?)(?:```|~~~)", re.DOTALL),
    re.compile(r"`([^`]*)`"),
)


class Command(NamedTuple):
    """The part of a line between `&&` or `||` operators. A final backslash continues a line."""

    span: Span
    text: str
    masked: str
    """The text with `_` in place of each character inside quotes."""

    def within(self, found: re.Match[str]) -> Span:
        return Span(*found.span()).shift(self.span.start)

    @property
    def steps(self) -> list[str]:
        """The masked text, split at each `;`."""
        return [step for part in _ANY_SEPARATOR.split(self.masked) if (step := part.strip())]

    @property
    def without_patterns(self) -> str:
        """The text with `_` in place of each grep's pattern."""
        return _GREP.sub(_mask_pattern, self.text)


class Grep(NamedTuple):
    span: Span
    flags: str
    pattern: str
    quoted: bool
    before: str = ""
    after: str = ""
    """`before` and `after` may compare the grep's result. Patterns in them are masked."""

    def has(self, letter: str, long: str) -> bool:
        return any(f == long or (f[1:2] != "-" and letter in f) for f in self.flags.split())

    @property
    def counts(self) -> bool:
        return self.has("c", "--count")


def _mask(quoted: re.Match[str]) -> str:
    return quoted[0][0] + "_" * (len(quoted[0]) - 2) + quoted[0][-1]


def masked(script: str) -> str:
    """The script with `_` in place of each character inside quotes."""
    return _QUOTED.sub(_mask, script)


def tag_contents(tags: list[Tag], names: Container[str]) -> Iterator[Span]:
    """The content of each outermost element with one of these names."""
    opener: Tag | None = None
    for tag in tags:
        if tag.name not in names or tag.in_code:
            continue
        if not tag.closing and (opener is None or opener.name == tag.name):
            opener = tag
        elif tag.closing and opener and opener.name == tag.name:
            yield Span(opener.span.end, tag.span.start)
            opener = None


def script_in(text: str, content: Span) -> Span:
    """An element's content without the CDATA section, code fence or backticks around it."""
    span = content.trimmed(text)
    for wrapper in _WRAPPERS:
        if found := wrapper.fullmatch(text, *span):
            span = Span(*found.span(1)).trimmed(text)
    return span


def _mask_pattern(grep: re.Match[str]) -> str:
    length = len(grep[2] or grep[3])
    return grep[0][:-length] + "_" * length


def commands(text: str, region: Span, containing: str = "") -> Iterator[Command]:
    for line in _LINE.finditer(text, *region):
        if containing not in line[0]:
            continue
        written = _CONTINUATION.sub(lambda end: " " * len(end[0]), line[0][:_LONGEST_LINE])
        code, start = masked(written), 0
        for end, following in [*(s.span() for s in _AND_OR.finditer(code)), (len(code), 0)]:
            span = Span(start, end).trimmed(code)
            if span.start < span.end:
                yield Command(span.shift(line.start()), span.of(written), span.of(code))
            start = following


def greps(command: Command) -> Iterator[Grep]:
    found = [_grep(command, each) for each in _GREP.finditer(command.text)]
    text = command.without_patterns if found else ""
    counting = [grep.span.start - command.span.start for grep in found if grep.counts]
    # A comparison belongs to the last count before it, also across a `;`.
    cuts = [0]
    for previous, start in pairwise(counting):
        cuts += [each.end() for each in _ANY_SEPARATOR.finditer(text, previous, start)][-1:]
    cuts.append(len(text))
    for grep in found:
        start, end = grep.span.shift(-command.span.start)
        part = bisect_right(cuts, start)
        first, last = max(cuts[part - 1], start - _REACH), min(cuts[part], end + _REACH)
        before = text[first:start]
        # In prose, one line may compare several results. The first comparison is this grep's.
        if own := _COMPARISON.search(text, end, last):
            before, last = _COMPARISON.split(before)[-1], own.end()
        yield grep._replace(before=before, after=text[end:last])


def _grep(command: Command, found: re.Match[str]) -> Grep:
    pattern = found[2][1:-1] if found[2] else found[3]
    return Grep(command.within(found), found[1], html.unescape(pattern), bool(found[2]))
