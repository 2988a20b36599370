"""Reading the shell commands in a plan, mixed with prose as they are. They are never run."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from planls.text import Span

_LONGEST_LINE = 4_000
_LINE = re.compile(r"[^\r\n]+")
# An apostrophe in prose opens no quote, and `"$(…)"` holds a command, not a pattern.
_QUOTED = re.compile(r"""(?<![\w)}])(?:'[^']*+'|"(?!\$\()(?:[^"\\]|\\.)*+")""")
_SCRIPT = re.compile(r"""(\b(?:ba|z)?sh -\w{0,3}c )['"]""")
_SEPARATOR = re.compile(r"&&|&amp;&amp;|\|\||(?<!&gt)(?<!&lt)(?<!&amp);|</?automated>")
_GREP = re.compile(r"""\b[ef]?grep((?: ++-[\w-]*+)*+) ++('_*'|"_*"|[^\s|;)`]++)""")


class Command(NamedTuple):
    """A line's text between two `&&`, `||` or `;`."""

    span: Span
    text: str
    masked: str
    """The same text with `_` for all that stands in quotes."""

    def within(self, found: re.Match[str]) -> Span:
        return Span(*found.span()).shift(self.span.start)


class Grep(NamedTuple):
    span: Span
    flags: str
    pattern: str
    quoted: bool
    before: str
    after: str
    """The rest of the command, masked."""

    def has(self, letter: str, long: str) -> bool:
        return any(f == long or (f[1:2] != "-" and letter in f) for f in self.flags.split())

    @property
    def counts(self) -> bool:
        return self.has("c", "--count")


def _mask(quoted: re.Match[str]) -> str:
    return quoted[0][0] + "_" * (len(quoted[0]) - 2) + quoted[0][-1]


def commands(text: str, region: Span, containing: str = "") -> Iterator[Command]:
    for line in _LINE.finditer(text, *region):
        if containing not in line[0]:
            continue
        written = line[0][:_LONGEST_LINE]
        # The quotes of `bash -c '…'` hold commands too.
        masked, start = _QUOTED.sub(_mask, _SCRIPT.sub(r"\1 ", written)), 0
        for end, following in [*(s.span() for s in _SEPARATOR.finditer(masked)), (len(masked), 0)]:
            span = Span(start, end).trimmed(masked)
            if span.start < span.end:
                yield Command(span.shift(line.start()), span.of(written), span.of(masked))
            start = following


def greps(command: Command) -> Iterator[Grep]:
    for found in _GREP.finditer(command.masked):
        pattern = Span(*found.span(2)).of(command.text)
        quoted = pattern[0] in "'\""
        before, after = command.masked[: found.start()], command.masked[found.end() :]
        literal = html.unescape(pattern[1:-1] if quoted else pattern)
        yield Grep(command.within(found), found[1], literal, quoted, before, after)
