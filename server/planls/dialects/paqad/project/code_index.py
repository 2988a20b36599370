"""The index of the project's own symbols."""

from functools import cache, lru_cache
from pathlib import Path
from sys import intern
from typing import Annotated, Literal, NamedTuple

from pydantic import ConfigDict, Field
from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12.

from planls.dialects.paqad.project.json_files import Unusable, read_model
from planls.dialects.paqad.project.names import Lookalikes, nearest
from planls.schema.fields import Model
from planls.schema.json_types import Count, Text
from planls.workspace import Workspace

NAME = ".paqad/indexes/code-knowledge.json"


class _Header(TypedDict):
    generated_at: Text
    branch: str | None
    head_commit: str | None
    schema_version: Literal[1]
    entry_point_globs: list[str]


class _Symbol(TypedDict):
    name: Text
    kind: Literal["function", "class", "component", "const", "type"]
    file: Text
    line: Annotated[int, Field(ge=1)]
    signature: str
    exported: bool
    module_slug: str | None
    extraction_tier: Literal["regex", "ast"]
    caller_count: Count
    orphan: bool


class _File(TypedDict):
    path: Text
    caller_count: Count
    orphan: bool
    entry_point: bool


class _Dependency(TypedDict):
    name: Text
    ecosystem: Text
    imported: bool


_Import = TypedDict("_Import", {"from": Text, "to": Text})
_Reference = TypedDict("_Reference", {"from": Text, "to": Text, "symbol": Text})


class _Index(Model):
    model_config = ConfigDict(extra="forbid")

    schema_version: Literal[1]
    header: _Header
    symbols: list[_Symbol]
    files: list[_File]
    import_edges: list[_Import]
    reference_edges: list[_Reference]
    dependencies: list[_Dependency]


class Symbol(NamedTuple):
    kind: str
    file: str
    line: int
    signature: str
    callers: int


class CodeIndex:
    def __init__(self, index: _Index) -> None:
        self.symbols: dict[str, list[Symbol]] = {}
        """Every definition of each name."""
        for s in index.symbols:
            kind, file = intern(s["kind"]), intern(s["file"])
            symbol = Symbol(kind, file, s["line"], s["signature"], s["caller_count"])
            self.symbols.setdefault(s["name"], []).append(symbol)
        self.names = names = list(self.symbols)
        lookalikes = cache(lambda: Lookalikes(names))
        # Cached, so that editing an entry's other values does not repeat the search.
        self.nearest = lru_cache(256)(lambda name: nearest(name, names))
        self.most_similar = lru_cache(256)(lambda name: lookalikes().best(name))

    def find(self, name: str, file: str = "") -> Symbol | None:
        """The definition in that file, or else the first."""
        found = self.symbols.get(name, ())
        return next((s for s in found if s.file == file), found[0]) if found else None


def code_index(files: Workspace, root: Path) -> CodeIndex | Unusable:
    index = read_model(files, root, NAME, _Index)
    return index if isinstance(index, Unusable) else CodeIndex(index)
