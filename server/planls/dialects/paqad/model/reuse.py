"""An entry of `reuse.reusing`: the claim that something exists."""

from typing import NamedTuple

from planls.dialects.paqad.model.schema import Reused
from planls.findings import Problem
from planls.schema.json_checks import lacks
from planls.syntax.json.edits import change_to
from planls.syntax.json.parser import string, text_of
from planls.syntax.tree import Broken, Node, Object, Scalar
from planls.wording import quoted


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
        return None  # Without a version, it is unknown which exports to search.
    return LibraryClaim(symbol, package, text_of(entry, "version")) if symbol and package else None


def not_in(where: str, name: Scalar, meant: str | None, advice: str) -> list[Problem]:
    """Report a name that an index lacks. `meant` is the most similar name in the index."""
    message = f"{quoted(name.text)} is not in {where}, so the compile refuses the plan. "
    if meant is None:
        return [Problem(name.span, message + advice)]
    return [Problem(name.span, f"{message}Did you mean {quoted(meant)}?", [change_to(name, meant)])]
