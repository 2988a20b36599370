"""Check a key link's pattern the way GSD does, without compiling it.

GSD rewrites JavaScript's escapes and then compiles the result with re2js, a port of RE2. Python's
`re` accepts other patterns, and the RE2 bindings have no wheels for several platforms.
"""

import re
from dataclasses import dataclass

_LONGEST_PATTERN = 512
_MOST_REPEATS = 1000

_JAVASCRIPT_ESCAPE = re.compile(
    r"\\(?:c(?P<control>[A-Za-z])|[ux]\{(?P<braced>[0-9A-Fa-f]+)\}|u(?P<four>[0-9A-Fa-f]{4})"
    r"|x[0-9A-Fa-f]{2}|[nrtafvdDsSwWbBpPAzQE0-7]|(?P<unknown>[A-Za-z89])|.)",
    re.DOTALL,
)
_CHARACTER_ESCAPE = re.compile(
    r"\\(?:(?P<octal>0[0-7]{0,2}|[1-7][0-7]{1,2})|x\{(?P<braced>[0-9A-Fa-f]+)\}"
    r"|x(?P<two>[0-9A-Fa-f]{2})|(?P<letter>[afnrtv])|(?P<symbol>[\x00-/:-@\[-`{-\x7f]))"
)
_CONTROL_CHARACTERS = {"a": 7, "t": 9, "n": 10, "v": 11, "f": 12, "r": 13}
_CLASS_ESCAPE = re.compile(r"\\(?:[dDsSwW]|[pP](?:\{\^?(?P<name>[^}]*)\}|(?P<letter>.?)))")
# A category, or a script such as Greek. Unicode adds scripts, so any capitalised word counts as
# one, except JavaScript's long names for categories.
_UNICODE_CLASS = re.compile(
    r"C[cfnos]?|L[Cclmotu]?|M[cen]?|N[dlo]?|P[cdefios]?|S[ckmo]?|Z[lps]?|Yi"
    r"|(?!\w*(?:Letter|Mark|Number|Punctuation|Symbol|Separator|ASCII)$)[A-Z][A-Za-z_]{2,}"
)
_POSIX_CLASS = re.compile(
    r"\[:\^?(?:alnum|alpha|ascii|blank|cntrl|digit|graph|lower|print|punct|space|upper|word"
    r"|xdigit):\]"
)
_REPEAT = re.compile(r"(?:[*+?]|\{(?P<least>0|[1-9][0-9]*)(?:,(?P<most>0|[1-9][0-9]*)?)?\})\??")
_GROUP_START = re.compile(
    r"\((?:\?P?<(?P<name>\w+)>|\?[imsU]*(?:-[imsU]+)?(?P<after_flags>[:)])|(?!\?))", re.ASCII
)
_LITERAL_TEXT = re.compile(r"\\Q(.*?)(?:\\E|\Z)", re.DOTALL)


class _PatternError(Exception):
    pass


def pattern_error(pattern: str) -> str | None:
    """Why GSD refuses the pattern, or None if it accepts it."""
    if len(pattern.encode("utf-16-le", "surrogatepass")) // 2 > _LONGEST_PATTERN:
        return f"it is longer than {_LONGEST_PATTERN} characters"
    try:
        _Reader(_JAVASCRIPT_ESCAPE.sub(_translate, pattern)).read()
    except _PatternError as error:
        return str(error)
    return None


def _translate(escape: re.Match[str]) -> str:
    if escape["control"]:
        return f"\\x{ord(escape['control']) % 32:02x}"
    if digits := escape["braced"] or escape["four"]:
        return f"\\x{{{digits}}}"
    return escape["unknown"] or escape[0]


@dataclass
class _Group:
    """RE2 limits the product of nested repeat counts, so each group tracks that product."""

    last: int | None = None
    """The product for the last item, or None if there is no item to repeat."""
    largest: int = 1
    """The largest product among the items before it."""

    def add(self, product: int | None) -> None:
        self.largest, self.last = max(self.largest, self.last or 1), product


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0
        self.groups = [_Group()]
        self.names: set[str] = set()

    def read(self) -> None:
        while self.position < len(self.text):
            if repeat := self._take(_REPEAT):
                self._repeat(repeat)
            elif literal := self._take(_LITERAL_TEXT):
                if literal[1]:
                    self.groups[-1].add(1)
            elif self._at("("):
                self._open_group()
            elif self._skip(")"):
                self._close_group()
            elif self._skip("|"):
                self.groups[-1].add(None)
            else:
                self._item()
        if self.groups[1:]:
            raise _PatternError(r"a `(` is never closed; write `\(` for a literal one")

    def _at(self, *starts: str) -> bool:
        return self.text.startswith(starts, self.position)

    def _skip(self, *starts: str) -> bool:
        """Move past one of these texts, which have the same length."""
        found = self._at(*starts)
        self.position += len(starts[0]) if found else 0
        return found

    def _take(self, token: re.Pattern[str]) -> re.Match[str] | None:
        found = token.match(self.text, self.position)
        self.position = found.end() if found else self.position
        return found

    def _repeat(self, repeat: re.Match[str]) -> None:
        group = self.groups[-1]
        if group.last is None:
            raise _PatternError(f"`{repeat[0]}` has nothing to repeat; escape a literal one")
        if second := self._take(_REPEAT):
            raise _PatternError(f"`{repeat[0]}{second[0]}` repeats twice; escape a literal one")
        if repeat["least"] is None:
            return
        least, most = int(repeat["least"]), int(repeat["most"] or repeat["least"])
        if least > most:
            raise _PatternError(f"the counts in `{repeat[0]}` are in the wrong order")
        never = most == 0 and not repeat[0].rstrip("?").endswith(",}")
        group.last = 1 if never else group.last * max(most, 1)
        if group.last > _MOST_REPEATS:
            raise _PatternError(f"it repeats something more than {_MOST_REPEATS:,} times")

    def _open_group(self) -> None:
        if self._at("(?=", "(?!", "(?<=", "(?<!"):
            raise _PatternError("RE2 has no look-ahead or look-behind")
        start = self._take(_GROUP_START)
        if start is None:
            raise _PatternError("`(?` starts a kind of group that RE2 does not have")
        if start["name"] in self.names:
            raise _PatternError(f"two groups are named `{start['name']}`")
        if start["name"]:
            self.names.add(start["name"])
        if start["after_flags"] != ")":
            self.groups.append(_Group())

    def _close_group(self) -> None:
        if not self.groups[1:]:
            raise _PatternError(r"a `)` closes nothing; write `\)` for a literal one")
        group = self.groups.pop()
        self.groups[-1].add(max(group.largest, group.last or 1))

    def _item(self) -> None:
        if self._skip("["):
            self._class()
        elif self._skip("{"):
            if repeat := self._take(_REPEAT):  # re2js refuses this, though RE2 itself does not.
                raise _PatternError(rf"`{repeat[0]}` cannot come after a literal `{{`; write `\{{`")
        elif not self._skip(r"\A", r"\b", r"\B", r"\z") and not self._class_escape():
            self._character()
        self.groups[-1].add(1)

    def _class(self) -> None:
        self._skip("^")
        first = self.position
        while self.position == first or not self._skip("]"):
            if self._take(_POSIX_CLASS) or self._class_escape():
                continue
            if self._at("[:") and ":]" in self.text[self.position :]:
                raise _PatternError("`[:` starts a class name that RE2 does not have")
            low = self._character()
            if not self._at("-]") and self._skip("-") and self._character() < low:
                raise _PatternError("a range in `[…]` runs backwards; put a literal `-` last")

    def _class_escape(self) -> bool:
        escape = self._take(_CLASS_ESCAPE)
        name = escape and (escape["letter"] if escape["name"] is None else escape["name"])
        if escape and name is not None and not _UNICODE_CLASS.fullmatch(name):
            raise _PatternError(r"`\p` names a Unicode class that RE2 does not have")
        return escape is not None

    def _character(self) -> int:
        """Read one character, which may be escaped, and return its code point."""
        if self.position == len(self.text):
            raise _PatternError(r"a `[` is never closed; write `\[` for a literal one")
        if not self._at("\\"):
            self.position += 1
            return ord(self.text[self.position - 1])
        escape = self._take(_CHARACTER_ESCAPE)
        if escape is None:
            written = self.text[self.position : self.position + 2]
            if written[1:].isdigit():
                raise _PatternError(f"RE2 has no back-references such as `{written}`")
            raise _PatternError(f"`{written}` is not a valid escape there")
        if digits := escape["braced"] or escape["two"]:
            if int(digits, 16) > 0x10FFFF:
                raise _PatternError("an escape is beyond the last Unicode character")
            return int(digits, 16)
        if escape["octal"]:
            return int(escape["octal"], 8)
        return _CONTROL_CHARACTERS.get(escape["letter"]) or ord(escape["symbol"])
