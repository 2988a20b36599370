"""An entry of `reuse.reusing`: the claim that something exists."""

from typing import NamedTuple

from planls.dialects.paqad.schema import Reused
from planls.schema.json_checks import lacks
from planls.syntax.json import string, text_of
from planls.syntax.tree import Broken, Node, Object, Scalar


class LibraryClaim(NamedTuple):
    symbol: Scalar
    package: Scalar
    version: str


def own_symbol(entry: Node) -> Scalar | None:
    """The symbol of an entry that is about the project's own code."""
    return string(entry, "symbol") if lacks(entry, "package", Reused) else None


def library_claim(entry: Node) -> LibraryClaim | None:
    symbol, package = string(entry, "symbol"), string(entry, "package")
    if isinstance(entry, Object) and isinstance(entry.get("version"), Broken):
        return None  # Which version's exports to look in is not known.
    return LibraryClaim(symbol, package, text_of(entry, "version")) if symbol and package else None
