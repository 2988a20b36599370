"""A change's `.openspec.yaml`, and the project's `config.yaml`, which may also name a schema."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from planls.limits import MAX_FRONTMATTER_CHARACTERS, InputTooLargeError
from planls.syntax.blocks import BlockCache
from planls.syntax.tree import Array, Entry, Node, Object, Scalar
from planls.text import Source, Span, line_around
from planls.wording import quoted

if TYPE_CHECKING:
    from planls.syntax.yaml.result import Yaml

SKIP_SPECS, RETIRE_CAPABILITIES = FLAGS = ("skip_specs", "retire_capabilities")
DEFAULT_SCHEMA = "spec-driven"

_TRUE, _FALSE = ("true", "True", "TRUE"), ("false", "False", "FALSE")
_NOT_TEXT = re.compile(r"[-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)|~|null|true|false", re.IGNORECASE)
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_ID = re.compile(r"[a-z0-9]++(?:-[a-z0-9]++)*+")


class Invalid(NamedTuple):
    span: Span
    reason: str
    """A clause, such as "`schema` is missing"."""


class Metadata:
    def __init__(self, source: Source, cache: BlockCache) -> None:
        if len(source.text) > MAX_FRONTMATTER_CHARACTERS:
            limit = f"{MAX_FRONTMATTER_CHARACTERS:,}"
            raise InputTooLargeError(f"This file has more than {limit} characters, the limit.")
        self.source = source

    @cached_property
    def _yaml(self) -> "Yaml":
        # Few checks need the values, and the YAML library is slow to import.
        from planls.syntax.yaml.parser import read_yaml
        from planls.syntax.yaml.result import Yaml, YamlError

        try:
            return read_yaml(self.source.text)
        except InputTooLargeError:
            return Yaml(error=YamlError(0, "it nests too deeply", 0))

    @cached_property
    def root(self) -> Object:
        root = self._yaml.root
        return root if isinstance(root, Object) else Object(Span(0, 0), flow=False)

    @property
    def schema(self) -> str:
        value = self.root.get("schema")
        return value.text if isinstance(value, Scalar) else ""

    def asks_for(self, flag: str) -> Span | None:
        """Where the flag is set to anything but false, even if the file is invalid."""
        if flag not in self.source.text:
            return None
        if entry := self.root.entry(flag):
            return None if _is_one_of(entry.value, _FALSE) else entry.span
        if self._yaml.error or not self.root.entries:
            found = re.search(rf"(?<![^\r\n])[ \t]*+['\"]?({flag})['\"]?[ \t]*+:", self.source.text)
            return Span(*found.span(1)) if found else None
        return None

    @cached_property
    def invalid(self) -> Invalid | None:
        """The first reason why OpenSpec rejects the file. It ignores keys that it does not know."""
        return next(self._faults(), None)

    def _faults(self) -> Iterator[Invalid]:
        text = self.source.text
        if error := self._yaml.error:
            yield Invalid(line_around(text, error.began), "the YAML has a syntax error")
        for _, later in self._yaml.duplicates:
            yield Invalid(later.span, f"{quoted(later.text)} is written twice")
        for entry in self.root.entries:
            if expected := _expected_instead(entry):
                yield Invalid(entry.span, f"`{entry.name}` must be {expected}")
        if not self.root.entry("schema"):
            yield Invalid(line_around(text, 0), "`schema` is missing")


def _expected_instead(entry: Entry) -> str | None:
    value = entry.value
    if entry.name in FLAGS and not _is_one_of(value, _TRUE + _FALSE):
        return "`true` or `false`, without quotes"
    if entry.name in ("schema", "goal") and not _is_text(value):
        return "text"
    if entry.name == "created" and not (isinstance(value, Scalar) and _DATE.fullmatch(value.text)):
        return "a date such as 2026-01-31"
    if entry.name == "affected_areas" and not (
        isinstance(value, Array) and all(map(_is_text, value.items))
    ):
        return "a list of names"
    if entry.name == "initiative" and not (
        isinstance(value, Object)
        and sorted(each.name for each in value.entries) == ["id", "store"]
        and all(isinstance(e.value, Scalar) and _ID.fullmatch(e.value.text) for e in value.entries)
    ):
        return "a mapping of `store` and `id`, both in kebab-case"
    return None


def _is_one_of(node: Node, words: tuple[str, ...]) -> bool:
    return isinstance(node, Scalar) and not node.quote and node.text in words


def _is_text(node: Node) -> bool:
    if not isinstance(node, Scalar) or not node.text:
        return False
    return bool(node.quote) or not _NOT_TEXT.fullmatch(node.text)
