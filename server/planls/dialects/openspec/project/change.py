"""One change's folder: its files, its schema and its flags."""

from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from planls.dialects.kit.siblings import read_sibling
from planls.dialects.openspec import layout
from planls.dialects.openspec.detect import detect
from planls.dialects.openspec.layout import Role, locate
from planls.dialects.openspec.model.document import parse
from planls.dialects.openspec.model.metadata import DEFAULT_SCHEMA, SKIP_SPECS, Invalid, Metadata
from planls.dialects.openspec.model.tasks_file import TasksFile
from planls.wording import quoted
from planls.workspace import Workspace

D = TypeVar("D")


def read(files: Workspace, path: Path, kind: type[D]) -> D | None:
    return read_sibling(files, parse, path, kind)


def is_archived(files: Workspace, path: Path) -> bool:
    place = locate(path)
    return place is not None and place.archived


def change_name(path: Path) -> str:
    """The name of the change that a file is in."""
    place = locate(path)
    return place.change.name if place and place.change else ""


@dataclass(frozen=True)
class Change:
    files: Workspace
    root: Path
    folder: Path
    archived: bool

    @classmethod
    def of(cls, files: Workspace, path: Path) -> "Change | None":
        place = locate(path)
        if place is None or place.change is None:
            return None
        return cls(files, place.root, place.change, place.archived)

    @classmethod
    def live(cls, files: Workspace, path: Path) -> "Change | None":
        """For checks that read other files. Those have moved on since a change was archived."""
        change = cls.of(files, path)
        return None if change is None or change.archived else change

    @property
    def tasks(self) -> TasksFile | None:
        return read(self.files, self.folder / layout.TASKS, TasksFile)

    @property
    def metadata(self) -> Metadata | None:
        return read(self.files, self.folder / layout.METADATA, Metadata)

    @property
    def deltas(self) -> dict[str, Path]:
        """By capability."""
        return dict(layout.specs_in(self.files, self.folder))

    @property
    def spec_files(self) -> list[Path]:
        """Every file under the change's `specs` folder."""
        return layout.spec_folder_files(self.files, self.folder)

    @property
    def misplaced(self) -> list[Path]:
        """The deltas that OpenSpec does not read."""
        return [
            path
            for path in (self.folder / layout.SPEC, *self.spec_files)
            if (place := locate(path))
            and place.role is Role.STRAY
            and (source := self.files.source(path))
            and detect(source, self.files, named=False)
        ]

    @property
    def schema(self) -> str:
        metadata = self.metadata
        if metadata and metadata.schema:
            return metadata.schema
        configs = (self.root / name for name in ("config.yaml", "config.yml"))
        found = (read_sibling(self.files, Metadata, path, Metadata) for path in configs)
        config = next(filter(None, found), None)
        return (config and config.schema) or DEFAULT_SCHEMA

    @property
    def invalid_metadata(self) -> Invalid | None:
        """Why OpenSpec would ignore the flags in `.openspec.yaml`."""
        metadata = self.metadata
        if metadata is None:
            return None
        entry, schema = metadata.root.entry("schema"), metadata.schema
        if metadata.invalid or entry is None or schema == DEFAULT_SCHEMA:
            return metadata.invalid
        schemas = self.root / "schemas"
        if schema in self.files.entries(schemas):
            return None
        reason = f"the schema {quoted(schema)} is neither built in nor in openspec/schemas"
        return Invalid(entry.value.span, reason)

    def asks_for(self, flag: str) -> bool:
        metadata = self.metadata
        return metadata is not None and metadata.asks_for(flag) is not None

    def has_flag(self, flag: str) -> bool:
        """Whether the flag is set in a file that OpenSpec accepts."""
        return self.asks_for(flag) and self.invalid_metadata is None

    @property
    def has_unusable_skip(self) -> bool:
        """Whether `skip_specs` is set, but the file is invalid or there are specs."""
        return self.asks_for(SKIP_SPECS) and bool(self.invalid_metadata or self.spec_files)


def follows_default_schema(files: Workspace, path: Path) -> bool:
    """Under another schema, `tasks.md` and `proposal.md` may mean something else."""
    change = Change.of(files, path)
    return change is None or change.schema == DEFAULT_SCHEMA
