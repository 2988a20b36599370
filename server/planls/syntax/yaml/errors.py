"""Finds the line or value that caused a YAML error. The parser often reports a later place."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from planls.findings import Fix
from planls.syntax.yaml.cursor import keys_above
from planls.syntax.yaml.flow import split_flow
from planls.syntax.yaml.parser import read_yaml
from planls.syntax.yaml.repairs import Value, diagnose
from planls.syntax.yaml.result import YamlError
from planls.text import Edit, Span, indent_at, insert, line_around

# The dashes and key before a value. After a dash, a capitalised word and a colon begin a sentence.
_LEAD = re.compile(r"[ \t]*(?:-[ \t]+)*+(?P<key>(?:(?<!- )[A-Z]|[^\WA-Z])[\w.-]*:[ \t]+)?")
_QUOTES_OR_HASH = re.compile(r""""[^"\n]*+"|`[^`\n]*+`|(?<!\w)'[^'\n]*+'(?!\w)|(?<=\s)#""")
_CLEAR_COMMENT = re.compile(r"#(?:[ \t](?!of\b)|planls:|$)[^\r\n]*")
_NEXT_CONTENT = re.compile(r"[^\r\n]*+(?:\s*\n *+#[^\r\n]*+)*+\s*\n( *+)(- )?(?=\S)")
# GSD reads the frontmatter again with quotes around the value of each line like this.
_REPAIRED_BY_GSD = re.compile(r"""[A-Za-z0-9_][\w-]*+:[ \t](?!["'\[{])[^\r\n]*:(?!\S)""", re.ASCII)
_LONGEST_VALUE = 5_000
_MOST_LINES_BACK = 20


class YamlMistake(NamedTuple):
    span: Span
    reason: str
    fixes: Sequence[Fix] = ()
    bare_colon: bool = False
    """A top-level value on one line that only lacks quotes around its `: `."""


def explain(text: str, error: YamlError) -> YamlMistake:
    """`text` is one top-level key with its value."""
    if "\t" in indent_at(text, error.offset):
        return _tabs(text, error.offset)
    if "a tab cannot" in error.reason:
        tab = Span(error.offset, error.offset + 1)
        return YamlMistake(tab, error.reason, [Fix("Change it to a space", [Edit(tab, " ")])])
    for start in dict.fromkeys(_suspect_lines(text, error)):
        value = _value_on(text, start)
        if value and read_yaml(text[start : value.span.end]).error:
            reason, fixes = diagnose(value, error.reason)
            return YamlMistake(value.span, reason, fixes, start == 0 and _is_bare_colon(text))
    at = error.began if text[error.began :].strip() else len(text.rstrip())
    span = line_around(text, at).trimmed(text)
    if "block" in error.reason or "mapping values" in error.reason:
        return YamlMistake(span, "this line's indentation does not line up with the lines above it")
    return YamlMistake(
        span, "this line has no `: ` after its key" if "':'" in error.reason else error.reason
    )


def stray_line(text: str) -> YamlMistake:
    """Explain a top-level line that has no key."""
    line = line_around(text, 0).trimmed(text)
    if glued := re.match(r" *[\w-]+:(?=[^\s/])", text):
        is_valid = not read_yaml(f"{glued[0]} {text[glued.end() :]}").error
        fix = Fix("Add a space after the colon", [insert(glued.end(), " ")], safe=is_valid)
        return YamlMistake(line, "a key's colon needs a space after it", [fix])
    return YamlMistake(line, "this line is not `key: value`")


def indented_too_far(text: str) -> YamlMistake:
    """Explain a first key that is indented more than the keys below it."""
    indent = indent_at(text, 0)
    lines = re.finditer(rf"^{indent}", text, re.MULTILINE)
    fix = Fix("Remove the indentation", [Edit(Span(*line.span()), "") for line in lines])
    reason = "this key is indented more than the keys below it"
    return YamlMistake(line_around(text, 0).trimmed(text), reason, [fix])


def _is_bare_colon(text: str) -> bool:
    below = text[line_around(text, 0).end :]
    is_refused = re.match(r"[\w-]+:[ \t]+&", text)
    return bool(_REPAIRED_BY_GSD.match(text)) and not (
        is_refused or read_yaml(f'a: ""{below}').error
    )


def _tabs(text: str, offset: int) -> YamlMistake:
    indents = re.finditer(r"^ *\t[ \t]*", text, re.MULTILINE)
    edits = [Edit(Span(*indent.span()), indent[0].replace("\t", "  ")) for indent in indents]
    fix = Fix("Indent with spaces", edits)
    return YamlMistake(line_around(text, offset), "YAML cannot be indented with tabs", [fix])


def _suspect_lines(text: str, error: YamlError) -> Iterator[int]:
    """The starts of the lines where the invalid value may begin."""
    line = line_around(text, error.began)
    yield line.start
    # A value that runs over several lines begins at the nearest line that has a dash or a key.
    for _ in range(_MOST_LINES_BACK):
        if not line.start:
            return
        line = line_around(text, line.start - (2 if text.endswith("\r\n", 0, line.start) else 1))
        if (lead := _LEAD.match(line.of(text))) and lead[0].strip():
            yield line.start
            return


def _value_on(text: str, line_start: int) -> Value | None:
    """The value that begins on a line, with its continuation lines and without its comment."""
    lead = _LEAD.match(text, line_start)
    if lead is None or not lead[0].strip():
        return None
    start, is_item = lead.end(), not lead["key"]
    column = lead[0].rindex("-") if is_item else lead.start("key") - line_start
    end = line_around(text, start).end
    continued = re.compile(rf"(?:\r?\n {{{column + 1},}}(?![\w.-]+:\s|- |#)\S[^\r\n]*)*")
    more = continued.match(text, end)
    end = more.end() if more else end
    in_brackets = text.startswith(("[", "{"), start)
    flow = split_flow(text, start, start + _LONGEST_VALUE) if in_brackets else None
    if flow and flow.end > end:
        end = line_around(text, flow.end).end
    if end - start > _LONGEST_VALUE:
        return None
    value_end, is_clear = _before_comment(text, flow.end if flow else start, end)
    span = Span(start, value_end).trimmed(text)
    if span.start == span.end:
        return None
    below = _NEXT_CONTENT.match(text, end)
    has_children = below and len(below[1]) + bool(below[2] and not is_item) > column
    depth = len(keys_above(text, line_start)) + (not is_item)
    return Value(text, span, line_start, depth, is_item, is_clear and not has_children)


def _before_comment(text: str, start: int, end: int) -> tuple[int, bool]:
    """Where a value ends, and whether that is certain. The `#` of `fixes #12` may be text."""
    is_clear = True
    for found in _QUOTES_OR_HASH.finditer(text, start, end):
        if found[0] != "#":
            continue
        comment, quote = _CLEAR_COMMENT.match(text, found.start(), end), text[start]
        is_closed = text[start : found.start()].rstrip(" \t,").endswith(quote)
        may_be_quoted = quote in "\"'" and not is_closed and quote in text[found.end() : end]
        if comment and not may_be_quoted:
            return found.start(), is_clear and comment.end() == end
        is_clear = False
    return end, is_clear
