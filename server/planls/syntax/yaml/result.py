"""What reading YAML gives: a tree, and what is wrong with the text."""

from dataclasses import dataclass, field
from typing import NamedTuple

from planls.syntax.tree import Node, Scalar


class YamlError(NamedTuple):
    offset: int
    reason: str
    """In the parser's words, or ours for an anchor, alias or tag."""
    began: int
    """Where the invalid construct begins. An unclosed quote is only noticed many lines later."""


@dataclass(slots=True)
class Yaml:
    root: Node | None = None
    """After an error, as much as was read."""
    error: YamlError | None = None
    duplicates: list[tuple[Scalar, Scalar]] = field(default_factory=list)
    """Keys that one mapping has twice: the earlier one, and the later."""
