"""An agent's JSON settings, changed without touching the comments or layout around the change."""

import json
import re
from typing import Any

from planls.limits import InputTooLargeError
from planls.syntax.json.parser import parse
from planls.syntax.tree import Array, Node, Object, Step
from planls.text import LINE_END, Edit, Source, apply_edits, indent_at, insert

_STRING = r'"(?:[^"\\\r\n]|\\.)*+"?'
_COMMENT = re.compile(rf"({_STRING})|//[^\r\n]*+|/\*[\s\S]*?\*/|(/\*[\s\S]*+)")
_TRAILING_COMMA = re.compile(rf"({_STRING}|[\[{{]\s*+,)|,(?=\s*+[\]}}])")
_INDENT = re.compile(r'(?<=[\r\n])[ \t]++(?=")')


class SettingsFileError(Exception):
    """The file cannot be understood, or has a shape that planls cannot add to."""


class SettingsFile:
    """JSON that may have comments and trailing commas. An empty file counts as `{}`."""

    def __init__(self, source: Source) -> None:
        self._original = source
        blank = not _blanked(_COMMENT, source.text).strip()
        opening = source.text.rstrip() + source.newline if source.text.strip() else ""
        self._load(f"{opening}{{}}{source.newline}" if blank else source.text)
        if not isinstance(self._values, dict):
            raise SettingsFileError("it does not hold a JSON object")
        indent = _INDENT.search(self._bare)
        self._indent = indent[0] if indent else "  "
        self._one_line = bool(self._values) and not LINE_END.search(self._bare.strip())

    @property
    def source(self) -> Source:
        """The file with the changes made so far."""
        return Source(self._original.path, self._text, self._original.bom, self._original.cr_only)

    def get(self, *steps: str) -> Any:
        """The value under these keys, or None."""
        value = self._values
        for step in steps:
            value = value.get(step) if isinstance(value, dict) else None
        return value

    def set(self, steps: list[Step], value: object) -> None:
        """Replace a value, or add it as the last member of its object."""
        parent, node = self._node(steps[:-1]), self._node(steps)
        if node is not None:
            self._edit(Edit(node.span, self._formatted(value, node.span.start)))
        elif isinstance(parent, Object):
            self._add(parent, f"{json.dumps(steps[-1])}: ", value)
        else:
            self.set(steps[:-1], {steps[-1]: value})

    def append(self, steps: list[Step], value: object) -> None:
        """Add a value to the end of a list, which is made if it is absent."""
        node = self._node(steps)
        if isinstance(node, Array):
            self._add(node, "", value)
        else:
            self.set(steps, [value])

    def _load(self, text: str) -> None:
        self._text = text
        self._without_comments = _blanked(_COMMENT, text)
        self._bare = _blanked(_TRAILING_COMMA, self._without_comments)
        try:
            self._values = json.loads(self._bare)
            document = parse(self._bare)
        except json.JSONDecodeError as error:
            place = f"line {error.lineno}, column {error.colno}"
            raise SettingsFileError(f"it is not valid JSON at {place}") from error
        except (ValueError, RecursionError, InputTooLargeError) as error:
            raise SettingsFileError("it is too large or too deeply nested") from error
        if document.unreliable_from is not None:
            raise SettingsFileError("it is not valid JSON")
        self._root = document.root

    def _node(self, steps: list[Step]) -> Node | None:
        node: Node | None = self._root
        for step in steps:
            if isinstance(step, int):
                node = node.items[step] if isinstance(node, Array) else None
            else:
                node = node.get(step) if isinstance(node, Object) else None
        return node

    def _add(self, owner: Object | Array, key: str, value: object) -> None:
        items = owner.entries if isinstance(owner, Object) else owner.items
        last, closer = items[-1].span if items else None, owner.span.end - 1
        # The new item goes after any comment that follows the last one.
        place = len(self._text[:closer].rstrip())
        has_comma = last is not None and "," in self._without_comments[last.end : closer]
        comma = [insert(last.end, ",")] if last and not has_comma else []
        is_multiline = LINE_END.search(self._text, owner.span.start, closer)
        if not is_multiline and (last or self._one_line):
            item = f"{' ' if last else ''}{key}{json.dumps(value, ensure_ascii=False)}"
            self._edit(*comma, insert(place, item + "," * has_comma))
            return
        outer = indent_at(self._text, owner.span.start)
        starts_line = last and LINE_END.search(self._text, owner.span.start, last.start)
        inner = indent_at(self._text, last.start) if last and starts_line else outer + self._indent
        lines = json.dumps(value, indent=self._indent, ensure_ascii=False)
        item = f"\n{key}{lines}".replace("\n", f"\n{inner}") + "," * has_comma
        ending = "" if LINE_END.search(self._text, place, closer) else f"\n{outer}"
        self._edit(*comma, insert(place, item + ending))

    def _formatted(self, value: object, offset: int) -> str:
        text = json.dumps(
            value, indent=None if self._one_line else self._indent, ensure_ascii=False
        )
        return text.replace("\n", f"\n{indent_at(self._text, offset)}")

    def _edit(self, *edits: Edit) -> None:
        newline = self._original.newline
        own = (Edit(edit.span, edit.text.replace("\n", newline)) for edit in edits)
        self._load(apply_edits(self._text, own))


def _blanked(pattern: re.Pattern[str], text: str) -> str:
    """Spaces in place of each match that has no group, so that offsets stay the same."""
    return pattern.sub(
        lambda found: found[0] if found.lastindex else re.sub(r"[^\r\n]", " ", found[0]), text
    )
