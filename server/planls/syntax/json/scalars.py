"""Reads JSON strings, numbers and literals, and explains common mistakes in them."""

import json
import re
from typing import NamedTuple

from planls.findings import Fix, Problem
from planls.syntax.tree import Broken, Scalar
from planls.text import Edit, Span
from planls.wording import near_miss, quoted

REPLACEMENT = "\ufffd"
"""Replaces half of a surrogate pair, which could not be printed or validated."""

_STRING = re.compile(r'"(?:[^"\\\x00-\x1f]++|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*+"')
# Text that runs straight on from a closing quote shows that the quote was not meant to close.
_RUNS_ON = re.compile(r'[ \t]*+[^\s,:=;{}\[\]"/#]|"[,}\]]')
_LOOSE_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"', re.DOTALL)
_LAST_QUOTE = re.compile(r'"(?=[ \t]*+(?:[}\]]|,?[ \t]*+(?:[\r\n]|\Z)|,[ \t]*+["{]))')
_NEXT_KEY = re.compile(r'[\w$-]++"[ \t]*+:')
_AFTER_VALUE = re.compile(r"\s*+(?:[,}\]]|\Z)")
_OTHER_QUOTES = re.compile(r"'.*?'(?=[ \t]*+(?:[,:}\]\r\n/]|\Z))|[“”].*?[“”]")
# The end of another string, or a backslash that may or may not begin an escape.
_UNCLEAR_IN_QUOTES = re.compile(r"""["”]\s*+[,:]\s*+["“'\[{0-9]|\\[^'"]|^.['"]|''|.“""")
_REST_OF_LINE = re.compile(r"[^\r\n]*+")
_NEEDS_ESCAPE = re.compile(r'(\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})|\\?\'|[\\"\x00-\x1f]')
_SURROGATE = re.compile("[\ud800-\udfff]")
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*+)(?:\.[0-9]++)?(?:[eE][-+]?[0-9]++)?")
_BARE_KEY = re.compile(r'[^\s,:={}\[\]"]++"?')
_BARE_VALUE = re.compile(r'(?:[ \t]*+(?!/[/*])[^\s,;{}\[\]"#]++)++(?:"(?=\s*+[,}\]]))?|.')
_LITERAL = re.compile(rf"(?:true|false|null|{_NUMBER.pattern})(?=[\s,;{{}}\[\]\"/#]|\Z)")
_CONSTANTS = {"true": True, "false": False, "null": None}
_FOREIGN = {"none": "null", "nil": "null", "undefined": "null"}
_LOOK_AHEAD = 2_000


class Read(NamedTuple):
    node: Scalar | Broken
    problem: Problem | None = None


def number(text: str) -> int | float:
    """As in JavaScript, `1.0` and `1e2` are whole numbers, and a long one loses digits."""
    value = float(text)
    return int(value) if value.is_integer() else value


def read_scalar(text: str, start: int, *, key: bool = False) -> Read:
    """The key or value at `start`. It always consumes at least one character."""
    if text[start] == '"':
        found = _STRING.match(text, start)
        if found and not _RUNS_ON.match(text, found.end()):
            return Read(_string(Span(start, found.end()), found[0]))
        return _invalid_string(text, start, key=key)
    if found := _OTHER_QUOTES.match(text, start, start + _LOOK_AHEAD):
        span, right = Span(*found.span()), _escaped(found[0][1:-1])
        message = "JSON puts text in straight double quotes. Change the quotes."
        safe = not _UNCLEAR_IN_QUOTES.search(found[0])
        problem = fixable_error(span, message, "Use double quotes", right, safe=safe)
        return Read(_string(span, right), problem)
    if not key and (found := _LITERAL.match(text, start)):
        word = found[0]
        value = _CONSTANTS[word] if word in _CONSTANTS else number(word)
        return Read(Scalar(Span(start, found.end()), value))
    found = (key and _BARE_KEY.match(text, start)) or _BARE_VALUE.match(text, start)
    span = Span(start, found.end() if found else start + 1)
    return _bare(span, span.of(text), key=key)


def fixable_error(
    span: Span, message: str, title: str, right: str, *, safe: bool = True
) -> Problem:
    """A syntax error whose fix replaces `span` with `right`."""
    return Problem(span, message, [Fix(title, [Edit(span, right)], safe)])


def is_plain_key(text: str) -> bool:
    """Whether the text looks like a key, and not like prose or a number."""
    return re.fullmatch(r"[^\W\d][\w-]*|\$\w+", text) is not None


def _string(span: Span, literal: str) -> Scalar:
    value = json.loads(literal) if "\\" in literal else literal[1:-1]
    return Scalar(span, value if value.isascii() else _SURROGATE.sub(REPLACEMENT, value), '"')


def _escaped(content: str) -> str:
    """The text as a JSON string. Valid escapes stay as they are."""

    def escape(found: re.Match[str]) -> str:
        return found[1] or json.dumps("'" if found[0].endswith("'") else found[0])[1:-1]

    return '"' + _NEEDS_ESCAPE.sub(escape, content.replace("\r\n", "\n")) + '"'


def _invalid_string(text: str, start: int, *, key: bool) -> Read:
    loose = _LOOSE_STRING.match(text, start)
    end = loose.end() if loose else len(text) + 1
    rest = _REST_OF_LINE.match(text, start, end + _LOOK_AHEAD)
    line_end = rest.end() if rest else start + 1
    if end > line_end:
        if loose and not key and _AFTER_VALUE.match(text, end):
            return _unescaped(text, Span(start, end))
        return _unclosed(text, start, line_end, key=key)
    if not _RUNS_ON.match(text, end):
        return _unescaped(text, Span(start, end))
    content = text[start + 1 : end - 1].rstrip()
    if (key and content.endswith(":")) or (content.endswith(",") and _NEXT_KEY.match(text, end)):
        return _unclosed(text, start, end - 1, key=key)
    last = None if key else _LAST_QUOTE.search(text, end, line_end + 1)
    if last or not _STRING.match(text, start):
        return _unescaped(text, Span(start, last.end() if last else end))
    return Read(_string(Span(start, end), text[start:end]))


def _unclosed(text: str, start: int, stop: int, *, key: bool) -> Read:
    """The punctuation at the end was meant to follow the string, so it is left to be read."""
    typed = (text[start:stop].partition(":")[0] if key else text[start:stop]).rstrip(" \t,")
    if "[" not in typed and "{" not in typed:
        typed = typed.rstrip(" \t}]")
    span = Span(start, start + len(typed))
    message = 'This text has no closing quote. End it with `"`.'
    right = _escaped(typed[1:])
    return Read(Broken(span), fixable_error(span, message, "Close the quote", right, safe=False))


def _unescaped(text: str, span: Span) -> Read:
    content = span.of(text)[1:-1]
    found = next(f for f in _NEEDS_ESCAPE.finditer(content) if not f[1] and f[0] != "'")
    names = {"\n": "line break", "\r": "line break", "\t": "tab", '"': "quote", "\\": "backslash"}
    right, name = _escaped(content), names.get(found[0][0], "control character")
    if found[0] == "\\'":
        message = "JSON has no escape `\\'`. Drop the backslash."
    else:
        message = f"JSON allows no bare {name} in text. Write `{_escaped(found[0])[1:-1]}`."
    # In a Windows path, `\t` and `\n` may look right and not be. A quote may be meant to close.
    unclear = any(f[0][0] in '\\"\r\n' and not f[1] for f in _NEEDS_ESCAPE.finditer(content))
    fix = Fix("Escape the text", [Edit(span, right)], safe=not unclear)
    at = Span(*found.span()).shift(span.start + 1)
    at = Span(span.start, at.start) if name == "line break" else at
    return Read(_string(span, right), Problem(at, message, [fix]))


def _bare(span: Span, word: str, *, key: bool) -> Read:
    right = _escaped(word.strip("\"'"))
    if key:
        message, name = f"The key {quoted(word)} needs double quotes.", json.loads(right)
        problem = fixable_error(span, message, "Quote it", right, safe=is_plain_key(name))
        return Read(Scalar(span, name), problem)
    constant = _FOREIGN.get(word.lower()) or near_miss(word, _CONSTANTS)
    if constant:
        message = f"{quoted(word)} is not JSON. Write `{constant}`."
        safe = word.lower() == constant
        return Read(
            Broken(span), fixable_error(span, message, f"Change to {constant}", constant, safe=safe)
        )
    if re.fullmatch(r"[-+]?(?:[0-9]{1,15}\.?[0-9]{0,15}|\.[0-9]{1,15})", word):
        right = str(number(word))
        message = f"JSON does not write a number as {quoted(word)}. Write `{right}`."
        return Read(
            Broken(span), fixable_error(span, message, f"Change to {right}", right, safe=False)
        )
    message = f"{quoted(word)} is not a JSON value. If it is text, put it in double quotes."
    return Read(Broken(span), fixable_error(span, message, "Quote it", right, safe=False))
