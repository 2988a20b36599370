"""A tolerant JSON parser. It reports each syntax error once and keeps parsing.

It stops only at a missing or extra bracket, because the nesting after that is unknown.
`JsonDocument.is_whole` says which values can still be checked.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from planls.findings import Fix, Problem
from planls.limits import (
    MAX_DEPTH,
    MAX_FINDINGS_PER_RULE,
    MAX_JSON_ITEMS,
    MAX_JSON_KEYS,
    MAX_JSON_VALUES,
    InputTooLargeError,
)
from planls.syntax.blocks import BlockCache, Key
from planls.syntax.json.brackets import last_values, never_closed, never_opened, surplus
from planls.syntax.json.elements import Difference, Elements
from planls.syntax.json.fix_safety import with_safety_checked
from planls.syntax.json.scalars import fixable_error, is_plain_key, read_scalar
from planls.syntax.json.stray_text import read_stray_text
from planls.syntax.tree import Array, Broken, Entry, Node, Object, Scalar
from planls.text import LINE_END, Span, indent_at, insert, line_around
from planls.wording import quoted

_SPACE = re.compile(r"[ \t\r\n]++")
_KEY = re.compile(r'"[^"\\\r\n]*+"[ \t]*+:')
# The fast path: a valid key that is followed by a value.
_USUAL_KEY = re.compile(rf'"(\w++)": ?(?!{_KEY.pattern})(?=["{{\[0-9])')
_LAST_PARSE = Key["JsonDocument"]("last JSON parse")

_Path = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class JsonDocument:
    text: str
    root: Node
    problems: Sequence[Problem]
    arrays: dict[_Path, Elements]
    """The arrays that are not inside another array, by the keys that lead to them."""
    unreliable_from: int | None
    """The offset from which the nesting is uncertain."""

    def is_whole(self, span: Span) -> bool:
        """Whether the value at `span` ends before the nesting becomes uncertain."""
        return self.unreliable_from is None or span.end < self.unreliable_from

    def get(self, *keys: str) -> Node | None:
        node: Node | None = self.root
        for key in keys:
            node = node.get(key) if isinstance(node, Object) else None
        return node

    def elements(self, *keys: str) -> Elements:
        """The array under these keys. Where there is none, an empty one."""
        node = self.get(*keys)
        return node if isinstance(node, Elements) else Elements(0, None)


def parse(text: str, cache: BlockCache | None = None) -> JsonDocument:
    """With the file's `cache`, elements that the last edit left alone are not read again."""
    # Count punctuation, not values, because an incremental parse does not visit every value.
    if len(text) > MAX_JSON_VALUES and sum(map(text.count, ",[{")) > MAX_JSON_VALUES:
        raise InputTooLargeError(f"This file has over {MAX_JSON_VALUES:,} commas and brackets.")
    earlier = cache.get(_LAST_PARSE) if cache else None
    document = _Reader(text, earlier).read()
    # Keep the earlier parse if this one stopped early, so its later elements can be reused.
    if cache and (
        earlier is None or document.unreliable_from is None or earlier.unreliable_from is not None
    ):
        cache.set(_LAST_PARSE, document)
    return document


def string(node: Node | None, key: str) -> Scalar | None:
    """The value of an object's key, if that is text and not empty."""
    value = node.get(key) if isinstance(node, Object) else None
    return value if isinstance(value, Scalar) and value.text else None


def text_of(node: Node | None, key: str) -> str:
    value = string(node, key)
    return value.text if value else ""


def strings(node: Node | None) -> list[Scalar]:
    """The items of an array that are text and not empty."""
    items = node.items if isinstance(node, Array) else ()
    return [item for item in items if isinstance(item, Scalar) and item.text]


class _Reader:
    def __init__(self, text: str, earlier: JsonDocument | None) -> None:
        self.text = text
        self.at = 0
        self.problems: list[Problem] = []
        self.arrays: dict[_Path, Elements] = {}
        self.earlier = earlier.arrays if earlier else {}
        self.edit = Difference.between(earlier.text if earlier else "", text)
        self.open: list[Object | Array] = []
        self.broken_end = -1
        """The end of the last value that could not be read. No second error is reported there."""
        self.stopped = False
        self.unclosed: Object | Array | None = None
        """The innermost container that was open when reading stopped at a missing bracket."""

    def read(self) -> JsonDocument:
        if not self.peek():
            self.problems = [Problem(Span(0, 0), "The file holds no JSON. Begin with `{`.")]
            return JsonDocument(self.text, Broken(Span(0, 0)), self.problems, {}, 0)
        root = self.value(())
        if self.peek():
            self.leftover()
        if self.unclosed and not self.ends_in_a_value():
            self.problems.append(never_closed(self.text, self.unclosed))
        unreliable_from = min(node.span.end for node in last_values(root)) if self.stopped else None
        problems = with_safety_checked(self.text, self.problems)
        return JsonDocument(self.text, root, problems, self.arrays, unreliable_from)

    def ends_in_a_value(self) -> bool:
        """A file that is cut off inside a value gets only that value's error."""
        end = self.problems[-1].span.end if self.problems else -1
        return 0 <= end <= self.broken_end and not self.text[end:].strip(" \t,:")

    def report(self, problem: Problem) -> None:
        self.problems.append(problem)
        self.stopped |= len(self.problems) > MAX_FINDINGS_PER_RULE

    def stop(self, problem: Problem | None = None) -> None:
        """Give up, for that reason or else because the innermost bracket is never closed."""
        if problem and not self.stopped:
            self.report(problem)
        elif not self.stopped:
            self.unclosed = self.open[-1]
        self.stopped = True

    def peek(self) -> str:
        """Move to the next character that matters and return it. Empty when there is no more."""
        while not self.stopped:
            if space := _SPACE.match(self.text, self.at):
                self.at = space.end()
            character = self.text[self.at : self.at + 1]
            if character in '",:{}[]' or not (found := read_stray_text(self.text, self.at)):
                return character
            self.at, problem = found
            self.report(problem)
        return ""

    def here(self) -> Span:
        return Span(self.at, self.at + 1)

    def leftover(self) -> None:
        rest = Span(self.at, len(self.text)).trimmed(self.text)
        span = Span(rest.start, min(rest.end, line_around(self.text, self.at).end))
        message = f"The JSON has ended before {quoted(span.of(self.text))}. Remove it"
        if rest.of(self.text).strip(",;}] \t\r\n"):
            self.stop(Problem(span, f"{message}, or the bracket above that closes too early."))
        else:
            self.report(fixable_error(rest, f"{message}.", "Remove it", "", safe=False))

    def value(self, path: _Path | None) -> Node:
        """`path` is None inside an array."""
        start = self.at
        if self.text[start] not in "{[":
            return self.scalar(key=False)
        if len(self.open) == MAX_DEPTH:
            raise InputTooLargeError(f"Brackets nest more than {MAX_DEPTH} deep.", self.here())
        node: Object | Array
        if self.text[start] == "{":
            node = Object(self.here())
        elif path is None:
            node = Array(self.here())
        else:
            node = self.arrays[path] = Elements(start, self.earlier.get(path))
        self.open.append(node)
        self.at += 1
        if isinstance(node, Object):
            self.members(node, path)
        else:
            self.elements(node, None if path is None else self.earlier.get(path))
        self.open.pop()
        node.span = Span(start, self.at)
        return node

    def scalar(self, *, key: bool) -> Scalar | Broken:
        node, problem = read_scalar(self.text, self.at, key=key)
        self.at = node.span.end
        if problem:
            self.report(problem)
        if isinstance(node, Broken):
            self.broken_end = self.at
        return node

    def items(self, closer: str) -> Iterator[None]:
        """Yield at the start of each item. This consumes the commas and the closing bracket."""
        last_end, comma = None, None
        while character := self.peek():
            if character in "}]":
                self.close(closer, comma)
                return
            if character in ",;":
                comma = self.comma(needed=last_end is not None and comma is None) or comma
            elif character in "{[" and closer == "}":
                break
            elif closer == "]" and _KEY.match(self.text, self.at):
                self.stop(None if surplus(self.text) > 0 else never_opened(self.text, self.at))
            else:
                if comma is None and last_end is not None and last_end != self.broken_end:
                    self.report(_missing_comma(self.text, last_end, self.at))
                yield
                last_end, comma = self.at, None
        self.stop()

    def comma(self, *, needed: bool) -> Span | None:
        span = self.here()
        self.at += 1
        if not needed:
            self.report(
                fixable_error(span, "Nothing comes before this comma. Remove it.", "Remove it", "")
            )
        elif span.of(self.text) == ";":
            self.report(
                fixable_error(
                    span, "JSON separates items with `,`, not `;`.", "Change to a comma", ","
                )
            )
        return span if needed else None

    def close(self, closer: str, comma: Span | None) -> None:
        if self.text[self.at] != closer:
            self.stop()
            return
        if comma:
            message = f"JSON allows no comma before `{closer}`. Remove it."
            self.report(fixable_error(comma, message, "Remove the comma", ""))
        self.at += 1

    def members(self, node: Object, path: _Path | None) -> None:
        for _ in self.items("}"):
            self.limit(len(node.entries) + 1, MAX_JSON_KEYS, "keys")
            if usual := _USUAL_KEY.match(self.text, self.at):
                key, self.at = Scalar(Span(self.at, usual.end(1) + 1), usual[1], '"'), usual.end()
            else:
                key = self.key()
            below = None if path is None else (*path, key.text)
            value = self.value(below) if usual else self.member_value(key, below)
            node.entries.append(Entry(key, value))

    def key(self) -> Scalar:
        key = self.scalar(key=True)
        return key if isinstance(key, Scalar) else Scalar(key.span, key.span.of(self.text)[1:])

    def member_value(self, key: Scalar, path: _Path | None) -> Node:
        separator, end = self.peek(), key.span.end
        if separator == "=":
            self.report(
                fixable_error(self.here(), "JSON puts `:` after a key.", "Change to a colon", ":")
            )
        if separator in (":", "="):
            end = self.at = self.at + 1
        character = self.peek()
        if character in ",}]" or _KEY.match(self.text, self.at):
            self.no_value(key, character, has_colon=end > key.span.end)
            self.broken_end = self.at
            return Broken(Span(end, end))
        if end == key.span.end and end != self.broken_end:
            fix = Fix("Add the colon", [insert(end, ":")], safe=is_plain_key(key.text))
            self.report(Problem(key.span, f"A colon must follow {quoted(key.text)}.", [fix]))
        return self.value(path)

    def no_value(self, key: Scalar, following: str, *, has_colon: bool) -> None:
        if following == '"' and self.is_nested_under(key):
            self.stop(never_opened(self.text, self.at))
        elif not has_colon and surplus(self.text) < 0:
            self.stop(Problem(key.span, "This item is in no list. Add the list's `[`."))
        elif following and following != "]" and self.broken_end != key.span.end:
            message = f"{quoted(key.text)} has no value. Give it one, or remove the key."
            self.report(Problem(key.span, message))

    def is_nested_under(self, key: Scalar) -> bool:
        if not LINE_END.search(self.text, key.span.end, self.at):
            return False
        return len(indent_at(self.text, key.span.start)) < len(indent_at(self.text, self.at))

    def elements(self, node: Array, earlier: Elements | None) -> None:
        errors_before = len(self.problems)
        for _ in self.items("]"):
            if not isinstance(node, Elements):
                node.items.append(self.value(None))
            elif (
                earlier
                and errors_before == len(self.problems)
                and (end := node.reuse_from(earlier, self.at, self.edit))
            ):
                self.at = end
            else:
                item = self.value(None)
                node.add(item, has_error=len(self.problems) != errors_before or self.stopped)
                errors_before = len(self.problems)
            size = len(node.nodes if isinstance(node, Elements) else node.items)
            self.limit(size, MAX_JSON_ITEMS, "items")

    def limit(self, count: int, most: int, what: str) -> None:
        if count > most:
            start = self.open[-1].span.start
            raise InputTooLargeError(
                f"This bracket holds over {most:,} {what}.", Span(start, start + 1)
            )


def _missing_comma(text: str, end: int, next_start: int) -> Problem:
    # `"a ""b"" c"` and `"a " "b"` may each be meant as one string.
    between_strings = text[end - 1] == text[next_start] == '"'
    joined = end == next_start or " " in (text[end - 2], text[next_start + 1 : next_start + 2])
    fix = Fix("Add the comma", [insert(end, ",")], safe=not (between_strings and joined))
    return Problem(Span(end - 1, end), "A comma must follow this value. Add one.", [fix])
