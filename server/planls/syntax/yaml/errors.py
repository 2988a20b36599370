"""From a YAML error to the value that caused it, the cause in plain words, and a repair."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from planls.findings import Fix
from planls.syntax.yaml.edits import in_quotes, spelt
from planls.syntax.yaml.parser import YamlError, read_yaml
from planls.text import Edit, Span, indent_at, insert, line_around

# After a dash, a capitalised word and a colon begin a sentence, not a mapping.
_LEAD = re.compile(r"[ \t]*(?:-[ \t]+)*+(?:(?:(?<!- )[A-Z]|[^\W\sA-Z])[\w.-]*:[ \t]+)?")
_ANCHOR_OR_ALIAS = re.compile(r"&[\w-]+(?:\s|$)|\*[\w-]+$")
_FLOW_ITEM = re.compile(r"""(?:"[^"]*+"|'[^']*+'|[^,])++""")
_CLOSERS = {"[": "]", "{": "}", '"': '"', "'": "'"}
_LONGEST_REPAIR = 5_000


class YamlMistake(NamedTuple):
    span: Span
    reason: str
    fix: Fix | None = None
    bare_colon: bool = False
    """A top-level value on one line that only lacks quotes around its `: `."""


def explain(text: str, error: YamlError) -> YamlMistake:
    if "\t" in indent_at(text, error.offset):
        return _tabs(text, error.offset)
    for start in dict.fromkeys(_suspects(text, error)):
        lead = _LEAD.match(text, start)
        value = _extent(text, start, lead.end() if lead else start)
        fragment = text[start : value.end]
        if 0 < value.end - value.start < _LONGEST_REPAIR and read_yaml(fragment).error:
            return _in_value(text, start, value, error)
    at = error.began if text[error.began :].strip() else len(text.rstrip())
    span = line_around(text, at).trimmed(text)
    if "block" in error.reason or "mapping values" in error.reason:
        return YamlMistake(span, "this line's indentation does not line up with the lines above it")
    return YamlMistake(
        span, "this line has no `: ` after its key" if "':'" in error.reason else error.reason
    )


def stray_line(text: str) -> YamlMistake:
    """For a top-level line that has no key."""
    line = line_around(text, 0).trimmed(text)
    if glued := re.match(r" *[\w-]+:(?=[^\s/])", text):
        fix = Fix("Add a space after the colon", [insert(glued.end(), " ")], safe=True)
        return YamlMistake(line, "a key's colon needs a space after it", fix)
    return YamlMistake(line, "this line is not `key: value`")


def _tabs(text: str, offset: int) -> YamlMistake:
    indents = re.finditer(r"^ *\t[ \t]*", text, re.MULTILINE)
    edits = [Edit(Span(*indent.span()), indent[0].replace("\t", "  ")) for indent in indents]
    fix = Fix("Indent with spaces", edits)
    return YamlMistake(line_around(text, offset), "YAML cannot be indented with tabs", fix)


def _suspects(text: str, error: YamlError) -> Iterator[int]:
    """The starts of the lines where the faulty value may begin."""
    line = line_around(text, error.began)
    yield line.start
    # A value that runs over several lines begins at the nearest line that has a dash or a key.
    for _ in range(20):
        if not line.start:
            return
        line = line_around(text, line.start - (2 if text.endswith("\r\n", 0, line.start) else 1))
        if (lead := _LEAD.match(line.of(text))) and lead[0].strip():
            yield line.start
            return


def _extent(text: str, line_start: int, start: int) -> Span:
    """A value with its continuation lines."""
    lead = text[line_start:start]
    if not lead.strip():
        return Span(start, start)
    key = re.search(r"[\w.-]+:[ \t]+$", lead)
    depth = key.start() if key else lead.rindex("-")
    end = line_around(text, start).end
    more = re.compile(rf"(?:\r?\n {{{depth + 1},}}(?![\w.-]+:\s|- |#)\S[^\r\n]*)*").match(text, end)
    return Span(start, more.end() if more else end).trimmed(text)


def _in_value(text: str, line_start: int, span: Span, error: YamlError) -> YamlMistake:
    value = span.of(text)
    first, top_level = value[0], line_start == 0

    def mended(title: str, edit: Edit, *, safe: bool) -> Fix | None:
        fragment = text[line_start : edit.span.start] + edit.text + text[edit.span.end : span.end]
        return None if read_yaml(fragment).error else Fix(title, [edit], safe=safe)

    if _ANCHOR_OR_ALIAS.match(value):  # Quotes would turn what it stands for into text.
        return YamlMistake(span, "anchors and aliases are refused, so write the value out")
    if first in _CLOSERS and _CLOSERS[first] not in value[1:]:
        closing = ('"' if first != '"' and value.count('"') % 2 else "") + _CLOSERS[first]
        fix = mended(f"Add the closing {closing}", insert(span.end, closing), safe=False)
        return YamlMistake(span, f"this `{first}` is never closed", fix)
    if first == "[" and value.endswith("]"):
        items = _FLOW_ITEM.sub(lambda item: _flow_item(item[0]), value[1:-1])
        safe = not re.search(r"""["']\s+["']""", value)  # That is a missing comma.
        fix = (
            mended("Quote the list's items", Edit(span, f"[{items}]"), safe=True) if safe else None
        )
        return YamlMistake(span, "an item of this list needs quotes, or a comma is missing", fix)
    new = _requoted(value[1:-1], first) if _is_wrapped(value) else in_quotes(value)
    fix = mended("Quote the value", Edit(span, new), safe=not (top_level and first in "[{"))
    has_colon = re.search(r":(?: |$)", value) is not None and "\n" not in value
    return YamlMistake(
        span, _reason(value, error), fix, top_level and has_colon and first not in "\"'[{"
    )


def _is_wrapped(value: str) -> bool:
    """True of `"say "hi" now"`, whose outer quotes are a pair, and false of `"a" or "b"`."""
    quote = value[0]
    if quote not in "\"'" or len(value) < 2 or not value.endswith(quote):
        return False
    inner = re.search(rf"(?<!\\){quote}(.)", value[1:], re.DOTALL)
    return inner is None or inner[1].isalnum() or value[inner.start()] == " "


def _flow_item(item: str) -> str:
    bare = item.strip()
    return item if not bare or bare[0] in "\"'" else item.replace(bare, spelt(bare, flow=True), 1)


def _requoted(inner: str, quote: str) -> str:
    if quote == "'":
        return "'" + inner.replace("''", "'").replace("'", "''") + "'"
    # A pattern with one bad escape means its `\b` as a pattern too, not as a backspace.
    return in_quotes(re.sub(r'\\([\\"])', r"\1", inner))


def _reason(value: str, error: YamlError) -> str:
    first = value[0]
    if "escape" in error.reason:
        return "in double quotes, a backslash begins an escape"
    if first in "\"'[{":
        return f"text follows the closing `{_CLOSERS[first]}` of this value"
    if first in "`@%&*!|>,?":
        mark = "a backtick" if first == "`" else f"`{first}`"
        return f"a value that begins with {mark} needs quotes"
    if re.search(r":(\s|$)", value):
        return "a value that holds `: ` needs quotes"
    return error.reason
