"""A file's bundle: its other files, parsed."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from planls.dialects.base.protocol import Plan
from planls.dialects.ghs.layout import BundlePlace, Role, place_of
from planls.dialects.ghs.model.markdown import Page, read_page
from planls.dialects.ghs.model.review import Review, read_review
from planls.dialects.ghs.model.schema import Variant
from planls.dialects.ghs.model.status import StatusDocument
from planls.findings import Change, CreateFile
from planls.limits import InputTooLargeError
from planls.syntax.blocks import BlockCache
from planls.syntax.json import parser as json_parser
from planls.text import LINE_END, Edit, Source, Span
from planls.workspace import Workspace

StatusFile: TypeAlias = Plan[StatusDocument]
PageFile: TypeAlias = Plan[Page]


def parse(source: Source, cache: BlockCache) -> StatusDocument | Page:
    if source.path.suffix == ".json":
        return StatusDocument(json_parser.parse(source.text, cache))
    return read_page(source.text, cache)


@dataclass(frozen=True)
class Bundle:
    files: Workspace
    place: BundlePlace

    @classmethod
    def of(cls, plan: Plan[Any]) -> "Bundle":
        return cls(plan.files, plan.files.derive(place_of, plan.path))

    def has(self, role: Role) -> bool:
        return self.files.kind(self.place.path(role)) is not None

    def has_named(self, name: str) -> bool:
        """Whether a status file's value is the name of something in the bundle's folder."""
        return name in self.files.entries(self.place.folder)

    def source(self, role: Role) -> Source | None:
        return self.files.source(self.place.path(role))

    @property
    def paths(self) -> dict[str, Path]:
        """The bundle's existing files, by their labels."""
        paths = {role.name.lower(): self.place.path(role) for role in Role}
        named = paths | {"published copy": self.place.copy}
        return {name: path for name, path in named.items() if path and self.files.kind(path)}

    @property
    def status(self) -> StatusDocument | None:
        found = _parsed(self.files, self.place.path(Role.STATUS))
        return found if isinstance(found, StatusDocument) else None

    @property
    def review(self) -> Review | None:
        return self.files.derive(review_at, self.place.path(Role.REVIEW))

    @property
    def is_g3(self) -> bool:
        status = self.status
        return status is not None and status.variant is Variant.G3

    def publishing(self) -> list[Change]:
        """The changes that make the published copy equal to the plan."""
        plan, path = self.source(Role.PLAN), self.place.copy
        if plan is None or path is None:
            return []
        copy = self.files.source(path)
        if copy is None:
            return [] if self.files.kind(path) else [CreateFile(path, plan.raw)]
        text = _comparable(plan)
        return (
            [] if text == _comparable(copy) else [Edit(Span(0, len(copy.text)), f"{text}\n", path)]
        )


def page_at(files: Workspace, path: Path) -> Page | None:
    found = _parsed(files, path)
    return found if isinstance(found, Page) else None


def review_at(files: Workspace, path: Path) -> Review | None:
    page = page_at(files, path)
    return read_review(page) if page else None


def _parsed(files: Workspace, path: Path) -> StatusDocument | Page | None:
    try:
        return files.parse(parse, path)
    except InputTooLargeError:  # This is reported when that file is checked.
        return None


def _comparable(source: Source) -> str:
    return LINE_END.sub("\n", source.text).rstrip("\n")
