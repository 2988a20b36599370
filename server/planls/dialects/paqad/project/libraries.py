"""The installed libraries: their locked versions, and the index of what they export."""

import re
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import ConfigDict
from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12.

from planls.dialects.paqad.model.schema import Provenance
from planls.dialects.paqad.project.json_files import Unusable, read_model
from planls.dialects.paqad.project.names import nearest
from planls.schema.fields import Model
from planls.schema.json_types import Text
from planls.wording import clip
from planls.workspace import Workspace

SNAPSHOT = ".paqad/stack-snapshot.json"
INDEX = ".paqad/indexes/framework-api.json"

_QUALIFIED = re.compile(r"(.*)(?:::|\.|\\)(.*)", re.DOTALL)


class _Snapshot(Model):
    """The compile takes any JSON for a snapshot, and then finds no package in it."""

    packages: object = None


def locked_versions(files: Workspace, root: Path) -> dict[str, str] | Unusable:
    """By package. If a package is listed twice, the first entry counts."""
    snapshot = read_model(files, root, SNAPSHOT, _Snapshot)
    if isinstance(snapshot, Unusable):
        return snapshot
    versions: dict[str, str] = {}
    for package in snapshot.packages if isinstance(snapshot.packages, list) else ():
        if isinstance(package, dict) and isinstance(name := package.get("name"), str):
            locked = package.get("locked_version")
            versions.setdefault(name, locked if isinstance(locked, str) else "")
    return versions


class _Header(TypedDict):
    generated_at: Text
    schema_version: Literal[1]


class _Symbol(TypedDict):
    name: Text
    kind: Literal[
        "function",
        "class",
        "interface",
        "type",
        "variable",
        "enum",
        "namespace",
        "member",
        "unknown",
    ]
    exists: bool
    deprecated: bool
    message: str | None
    since: str | None
    for_removal: bool
    provenance: Provenance


class _Package(TypedDict):
    package: Text
    version: Text
    ecosystem: Text
    root: Text
    content_hash: Text
    sources: list[str]
    symbols: list[_Symbol]


class _Blocked(TypedDict):
    package: Text
    ecosystem: Text
    reason: Literal["no-adapter", "not-installed", "no-types", "parser-unavailable"]
    detail: str


class _Index(Model):
    model_config = ConfigDict(extra="forbid")

    schema_version: Literal[1]
    header: _Header
    packages: list[_Package]
    blocked: list[_Blocked]


class Export(NamedTuple):
    name: str
    kind: str
    asserted: bool
    deprecation: str = ""
    """The rest of the sentence that begins "It is deprecated". Empty if it is not."""


def _export(symbol: _Symbol) -> Export:
    since = f" since {symbol['since']}" if symbol["since"] else ""
    removal = " and will be removed" if symbol["for_removal"] else ""
    advice = f" ({clip(symbol['message'], 200)})" if symbol["message"] else ""
    deprecation = f"{since}{removal}{advice}." if symbol["deprecated"] else ""
    return Export(symbol["name"], symbol["kind"], symbol["provenance"] == "asserted", deprecation)


def split(name: str) -> tuple[str, str]:
    """A name's container and its tail: `Room` and `find` for `Room::find`."""
    found = _QUALIFIED.match(name)
    return (found[1], found[2]) if found else ("", name)


class Library:
    def __init__(self, package: _Package) -> None:
        self.version = package["version"]
        self.label = f"{package['package']}@{self.version}"
        self.exports: dict[str, Export] = {}
        self._by_tail: dict[str, Export] = {}
        self._dynamic: set[str] = set()
        for export in map(_export, package["symbols"]):
            self.exports.setdefault(export.name, export)
            if export.name.endswith(".*"):
                self._dynamic.add(split(export.name[:-2])[1])
            else:
                self._by_tail.setdefault(split(export.name)[1], export)

    def find(self, name: str) -> Export | None:
        """The export of that name. Any member of a dynamic container is found, as not asserted."""
        container, tail = split(name)
        found = self.exports.get(name) or self._by_tail.get(tail)
        if found is None and container and split(container)[1] in self._dynamic:
            return Export(name, "member", asserted=False)
        return found

    def nearest(self, name: str) -> str | None:
        tail = nearest(split(name)[1], list(self._by_tail))
        return None if tail is None else self._by_tail[tail].name


class LibraryIndex:
    def __init__(self, index: _Index) -> None:
        self.blocked = {entry["package"]: entry["reason"] for entry in index.blocked}
        self.packages: dict[str, list[Library]] = {}
        for package in index.packages:
            self.packages.setdefault(package["package"], []).append(Library(package))

    def library(self, package: str, version: str) -> Library | None:
        """The package at that version, or else at the first that is indexed."""
        found = self.packages.get(package)
        return (
            next((each for each in found if each.version == version), found[0]) if found else None
        )


def library_index(files: Workspace, root: Path) -> LibraryIndex | Unusable:
    index = read_model(files, root, INDEX, _Index)
    return index if isinstance(index, Unusable) else LibraryIndex(index)
