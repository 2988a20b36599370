"""Explains why one value is not valid YAML, and offers fixes.

Quotes make any value valid, but often with the wrong meaning: `"a.ts",` is not a path that ends in
a comma. So quoting is safe only where the value cannot be anything but one piece of text.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from planls.findings import Fix
from planls.syntax.yaml.edits import in_quotes
from planls.syntax.yaml.flow import QUOTED, split_flow
from planls.syntax.yaml.parser import read_yaml
from planls.text import Edit, Span, insert

_CLOSERS = {"[": "]", "{": "}", '"': '"', "'": "'"}
_ANCHOR_OR_ALIAS = re.compile(r"&[\w-]+(?:\s|$)|\*[\w-]+$")
_QUOTED = re.compile(QUOTED)
_SEVERAL_QUOTED = re.compile(rf"(?:{QUOTED})(?:(?:[ \t]*+,[ \t]*+|[ \t]++)(?:{QUOTED}))++,?")
_SEVERAL_LISTS = re.compile(r"\[[^\[\]]++\](?:[ \t]*+,?[ \t]*+\[[^\[\]]++\])++")
_MARKED_UP = re.compile(r"(`|\*\*)([^`*\r\n][^`\r\n]*?)\1")
_FLOW_KEY = re.compile(rf"(?:[\w.-]++|{QUOTED}):\s++")
_COLON = re.compile(r":(?:\s|$)")
_VALID_ESCAPE = r"""\\(?:[0abtnvfre "/\\N_LP\t\r\n]|x\w\w|u\w{4}|U\w{8})"""
_MISPLACED_SYNTAX = re.compile(r"[-|>?*&!][-+]?(?:\s|$)|[,\]}]|!!")
_NOT_WORDS = re.compile(rf"{QUOTED}|`[^`]*+`|\([^)]*+\)|\b(?:and|or)\b|(?<!\S)(?://|<!--).*")
# Marks around a whole value that may have been meant as its quotes.
_IN_OTHER_QUOTES = re.compile(r"""“[^“”]*+”|‘[^‘’]*+’|`[^`]*+`|``.*`|"".*\"\"""", re.DOTALL)
_MOST_NESTING = 8


class Value(NamedTuple):
    """A value that is not valid YAML, and where it is."""

    text: str
    """The top-level key that holds it."""
    span: Span
    line_start: int
    depth: int
    """How many keys lead to it."""
    is_item: bool
    """It follows a dash, with no key between."""
    has_clear_end: bool
    """False if a `#` or the line below may or may not belong to it."""

    @property
    def written(self) -> str:
        return self.span.of(self.text)


def diagnose(value: Value, parser_reason: str) -> tuple[str, list[Fix]]:
    """The cause, and the fixes that make the value valid, the likeliest first."""
    reason, fixes = _diagnose(value, parser_reason)
    valid = (fix for fix in fixes if _makes_valid(value, fix))
    return reason, [Fix(fix.title, fix.recipe, fix.safe and value.has_clear_end) for fix in valid]


def _makes_valid(value: Value, fix: Fix) -> bool:
    text = value.text[: value.span.end]
    for edit in sorted((e for e in fix.changes() if isinstance(e, Edit)), reverse=True):
        text = text[: edit.span.start] + edit.text + text[edit.span.end :]
    return not read_yaml(text[value.line_start :]).error


def _diagnose(value: Value, parser_reason: str) -> tuple[str, list[Fix]]:
    written, span = value.written, value.span
    first = written[0]
    if _ANCHOR_OR_ALIAS.match(written):
        return "anchors and aliases are not allowed, so write the value out", []
    if "special character" in parser_reason:
        return parser_reason, [Fix("Quote the value", [Edit(span, in_quotes(written))])]
    if first in _CLOSERS and _CLOSERS[first] not in written[1:]:
        closing = ('"' if first != '"' and written.count('"') % 2 else "") + _CLOSERS[first]
        fix = Fix(f"Add the closing {closing}", [insert(span.end, closing)])
        return f"this `{first}` is never closed", [fix]
    if found := _structure_mistake(value):
        return found
    fixes = [Fix("Quote the value", [Edit(span, _quoted(written))], _is_one_text(value))]
    if marked_up := _MARKED_UP.fullmatch(written):
        title = f"Replace the {'backticks' if first == '`' else 'asterisks'} with quotes"
        fixes.insert(0, Fix(title, [Edit(span, in_quotes(marked_up[2]))]))
    return _reason(written, parser_reason), fixes


def _structure_mistake(value: Value) -> tuple[str, list[Fix]] | None:
    """A list or mapping that is written wrongly, or punctuation that belongs to JSON."""
    text, span, written = value.text, value.span, value.written
    flow = split_flow(text, *span) if written[0] in "[{" else None
    closed = _QUOTED.match(text, *span)
    end = flow.end if flow else closed.end() if closed else span.start
    if end > span.start and text[end : span.end].strip() == ",":
        fix = Fix("Remove the comma", [Edit(Span(end, span.end), "")], safe=True)
        return "a comma may follow a value only inside brackets", [fix]
    if _SEVERAL_QUOTED.fullmatch(written):
        items = _QUOTED.findall(written)
        if value.is_item:
            lines = f"\n{text[value.line_start : span.start]}".join(items)
            return "each item needs its own line", [Fix("Split the item", [Edit(span, lines)])]
        fix = Fix("Make it a list", [Edit(span, f"[{', '.join(items)}]")])
        return "several values need brackets around them", [fix]
    if _SEVERAL_LISTS.fullmatch(written) and not value.is_item and re.search(r"\][ ,]", written):
        joined = re.sub(r"\][ \t,]*+\[", ", ", written)
        return "a key can have only one list", [Fix("Join the lists", [Edit(span, joined)])]
    if written.startswith("- ") and not value.is_item:
        indent = " " * (len(re.split(r"[^ -]", text[value.line_start : span.start])[0]) + 2)
        gap = Span(len(text[: span.start].rstrip()), span.start)
        fix = Fix("Move the item to its own line", [Edit(gap, f"\n{indent}")])
        return "a list must begin on the line below its key", [fix]
    if flow and flow.end == span.end:
        repairs = list(_flow_repairs(text, span, _MOST_NESTING))
        edits, safe = [edit for edit, _ in repairs], all(safe for _, safe in repairs)
        title = "Add the comma" if all(e.text == "," for e in edits) else "Quote the items"
        reason = "an item in these brackets needs quotes, or a comma is missing"
        return reason, [Fix(title, edits, safe)] if edits else []
    return None


def _flow_repairs(text: str, span: Span, levels: int) -> Iterator[tuple[Edit, bool]]:
    """An edit for each invalid item of a collection, and whether it is the only possible one."""
    flow = split_flow(text, *span)
    for item in flow.items if flow and levels else ():
        key = _FLOW_KEY.match(text, *item)
        at = Span(key.end() if key else item.start, item.end)
        written = at.of(text)
        if _is_valid_item(written):
            continue
        inner = split_flow(text, *at) if written[0] in "[{" else None
        if inner and inner.end == at.end:
            yield from _flow_repairs(text, at, levels - 1)
        elif _SEVERAL_QUOTED.fullmatch(written):
            ends = [found.end() for found in _QUOTED.finditer(text, *at)]
            yield from ((insert(end, ","), not key) for end in ends[:-1])
        elif _is_wrapped(written):
            yield Edit(at, _quoted(written)), _has_one_reading(written) and '"' not in written[1:-1]
        else:
            # White space in a list's item may be a missing comma.
            doubtful = r"[\"'`“‘\r\n]|:\s|\s#|^\*\*\w" if key else r"[\"'`“‘\s]|^\*\*\w|\]\["
            unclear = re.search(rf"{doubtful}|^-$", written) or _ANCHOR_OR_ALIAS.match(written)
            balanced = written.count("(") == written.count(")")
            in_place = bool(key) == (text[span.start] == "{")
            yield Edit(at, in_quotes(written)), balanced and in_place and not unclear


def _is_valid_item(written: str) -> bool:
    return bool(re.fullmatch(r"\w[\w./-]*", written)) or not read_yaml(f"[k: {written}]").error


def _is_one_text(value: Value) -> bool:
    """Whether the value can only be text, all of which belongs inside the quotes."""
    written = value.written
    # A top-level list holds paths and ids, where a stray character changes what is named.
    is_name = value.is_item and value.depth == 1
    if _is_wrapped(written):
        return _has_one_reading(written) and not (is_name and '"' in written[1:-1])
    if written.count('"') % 2 or _MISPLACED_SYNTAX.match(written):
        return False
    if _IN_OTHER_QUOTES.fullmatch(written):
        return False
    if opening := _QUOTED.match(written) or _MARKED_UP.match(written):
        rest = written[opening.end() :]
        words = len(re.findall(r"[^\W\d]+", _NOT_WORDS.sub("", rest)))
        if is_name or re.match(r"[ \t]*[\r\n#]|,\s*[\w-]+:\s", rest):
            return False
        if value.is_item:
            return words > 0 and (opening.re is _MARKED_UP or not _COLON.match(rest))
        return opening.re is _MARKED_UP and words >= (2 if value.depth == 1 else 1)
    if written[0] in "[{":
        return _is_text_in_brackets(value, is_name=is_name)
    if is_name:
        return not re.search(r"\s|[,:]$", written)
    return written[0] not in "\"'" and (value.is_item or not _holds_another_key(value))


def _is_text_in_brackets(value: Value, *, is_name: bool) -> bool:
    """True of `[id]/page.tsx` and `[beta] is shown`. False of a list with something after it."""
    flow = split_flow(value.text, *value.span)
    if flow is None or re.search(r"[\"']|[,:]\s", value.text[value.span.start : flow.end]):
        return False
    rest = value.text[flow.end : value.span.end]
    if re.fullmatch(r"[/.]\S*[^\s,]", rest):
        return True
    return value.is_item and not is_name and bool(re.match(r":? +[^\W\d]", rest))


def _holds_another_key(value: Value) -> bool:
    """Whether a `: ` in the value may follow a key that belongs on a line of its own."""
    written = value.written
    for key in re.finditer(r"(?<!\S)([a-z][a-z_-]*):(?:\s+(\S+)|$)", written):
        before, following = written[: key.start()].split(), key[2] or ""
        is_data = bool(re.match(r"""["'\[{]|(?:\d+|true|false)$""", following))
        is_used_as_key = re.search(rf"(?m)^[ -]*{key[1]}:\s", value.text)
        if is_used_as_key or (len(before) <= 1 and (is_data or "_" in key[1])):
            return True
        if len(before) == 1 and (value.depth == 1 or not before[0].isalpha()):
            return True
    return False


def _is_wrapped(written: str) -> bool:
    """True of `"say "hi" now"`, whose outer quotes are a pair, and false of `"a" or "b"`."""
    quote = written[0]
    if quote not in "\"'" or len(written) < 2 or not written.endswith(quote):
        return False
    inner = re.search(rf"(?<!\\){quote}(.)", written[1:], re.DOTALL)
    return inner is None or inner[1].isalnum() or written[inner.start()] in " (=["


def _has_one_reading(written: str) -> bool:
    """For a value in quotes: whether it is clear what each inner quote and backslash means."""
    inner = written[1:-1]
    if written[0] == "'":
        return not (inner.startswith("'") or inner.count('"') % 2)
    unescaped = re.sub(_VALID_ESCAPE, "", inner)
    # In `"a\\b\.c"` it is unclear whether `\\` is one backslash or two.
    mixed = "\\" in unescaped and "\\\\" in inner
    doubled = inner.startswith('"') and inner.endswith('"')
    return not (mixed or doubled or unescaped.count('"') % 2)


def _quoted(written: str) -> str:
    if not _is_wrapped(written):
        return in_quotes(written)
    inner = written[1:-1]
    if written[0] == "'":
        return in_quotes(inner.replace("''", "'"), "'")
    if "\\" in inner and "\\" not in re.sub(_VALID_ESCAPE, "", inner):
        return '"' + re.sub(r'(\\.)|"', lambda found: found[1] or '\\"', inner) + '"'
    # One invalid escape shows that this is a pattern or a path, so `\b` is no backspace either.
    return in_quotes(re.sub(r'\\([\\"])', r"\1", inner))


def _reason(written: str, parser_reason: str) -> str:
    first = written[0]
    if "escape" in parser_reason:
        return "in double quotes, a backslash begins an escape"
    if first in _CLOSERS:
        return f"text follows the closing `{_CLOSERS[first]}` of this value"
    if first in "`@%&*!|>,?]}":
        mark = "a backtick" if first == "`" else f"`{first}`"
        return f"a value that begins with {mark} needs quotes"
    return "a value that contains `: ` needs quotes" if _COLON.search(written) else parser_reason
