"""Resolves the paths in a plan against the repository and the other unfinished plans.

A path gets at most one verdict, so the three rules that report them never overlap. The cheap
tests come first: a plan whose files all exist needs no search and reads no other phase.
"""

import posixpath
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple

from planls.dialects.gsd.layout import place_of
from planls.dialects.gsd.model.document import GsdDocument, GsdPlan, parse
from planls.dialects.gsd.model.repository_imports import Import, imports_of
from planls.dialects.gsd.model.repository_paths import (
    Read,
    context_of,
    is_checkable,
    links_of,
    reads_of,
    without_line_numbers,
)
from planls.dialects.gsd.model.tasks import Task
from planls.dialects.gsd.project.outcome import is_finished
from planls.dialects.gsd.project.phase import Phase, PhasePlan
from planls.dialects.gsd.project.repository_plans import PlannedWork, Schedule, stem_of, work_at
from planls.limits import MAX_FINDINGS_PER_RULE
from planls.repo.ignores import is_ignored
from planls.repo.near_misses import first_folder_exists, near_miss, only_namesake
from planls.repo.paths import has_note, is_document, normalise
from planls.repo.search import QUICK, THOROUGH, files_ending_with, has_source
from planls.repo.tree import Presence, join, presence
from planls.syntax.blocks import Block
from planls.text import Span
from planls.workspace import Workspace

_MOST_PATHS = 1_000
_DATA_FILES = (".json", ".yaml", ".yml")


class Use(NamedTuple):
    span: Span
    path: str
    verb: str
    """What the plan does with the file: "reads", "imports" or "links to"."""


class UnmetDependency(NamedTuple):
    use: Use
    phase: Phase
    member: PhasePlan
    creator: PhasePlan


class Misplaced(NamedTuple):
    span: Span
    path: str
    meant: str
    is_ignored: bool


class MissingRead(NamedTuple):
    span: Span
    path: str
    meant: str | None


@dataclass
class Verdicts:
    dependencies: list[UnmetDependency] = field(default_factory=list)
    misplaced: list[Misplaced] = field(default_factory=list)
    missing: list[MissingRead] = field(default_factory=list)


def checked_root(files: Workspace, plan: Path) -> Path | None:
    """The root of the repository to check a plan against.

    None if the plan is finished, or if there is no source beside it.
    """
    root = place_of(plan).project
    if root is None or not files.derive(has_source, root) or is_finished(files, plan):
        return None
    return root


def verdicts_of(plan: GsdPlan) -> Verdicts:
    return plan.files.derive(_verdicts, plan.path)


def is_checked_as_source(files: Workspace, plan: Path, path: str) -> bool:
    """Whether `missing-read-file` decides about this `<context>` path."""
    root = files.derive(checked_root, plan)
    if root is None or "/" not in path or not is_checkable(path):
        return False
    return (
        first_folder_exists(files, root, path)
        or not _is_absent(files, root, path)
        or files.derive(near_miss, root, path) is not None
    )


def _verdicts(files: Workspace, path: Path) -> Verdicts:
    root = files.derive(checked_root, path)
    doc = files.parse(parse, path) if root else None
    return _Resolver(files, root, doc).verdicts() if root and doc else Verdicts()


def _is_absent(files: Workspace, root: Path, path: str) -> bool:
    """Whether a path surely does not exist, and would be committed if it did."""
    return (
        is_checkable(path)
        and presence(files, root, path) is Presence.ABSENT
        and is_ignored(files, root, path) is False
    )


def _absent_among(files: Workspace, root: Path, paths: tuple[str, ...]) -> frozenset[str]:
    return frozenset(path for path in paths if _is_absent(files, root, path))


def _ignored_copies(files: Workspace, root: Path, paths: tuple[str, ...]) -> dict[str, str]:
    """For each ignored path, the only tracked file that ends with it."""
    ignored = (p for p in paths if "/" in p and is_checkable(p) and is_ignored(files, root, p))
    originals = {path: files.derive(files_ending_with, root, QUICK, (path,)) for path in ignored}
    return {path: found[0] for path, found in originals.items() if len(found) == 1}


def _exists(files: Workspace, root: Path, tails: tuple[str, ...]) -> bool:
    groups = groupby(tails, posixpath.dirname)
    return any(files_ending_with(files, root, THOROUGH, tuple(group)) for _, group in groups)


def _declares_import(work: PlannedWork, statement: Import) -> bool:
    return any(statement.fits(path, [path]) for path in work.paths)


def _may_generate(work: PlannedWork, path: str, has_folder: bool) -> bool:
    """Whether an action may create a file that its plan does not list."""
    is_named = work.names(posixpath.basename(path)) or work.generates(path)
    return is_named or (not has_folder and work.names(stem_of(path)))


class _Resolver:
    def __init__(self, files: Workspace, root: Path, doc: GsdDocument) -> None:
        self.files, self.root, self.doc = files, root, doc
        self.work = PlannedWork(doc)
        self.tasks = [block for block in doc.tasks if not block.value.is_checkpoint]
        self.reads = [(block, read) for block in self.tasks for read in block.derive(reads_of)]
        self.all_reads = [(b.offset, read) for b in doc.prose for read in b.derive(context_of)]
        self.all_reads += [(block.offset, read) for block, read in self.reads]
        self.absent_reads = self.absent(read.path for _, read in self.all_reads)

    @cached_property
    def schedule(self) -> Schedule:
        return Schedule(self.files, place_of(self.doc.source.path))

    def absent(self, paths: Iterable[str]) -> frozenset[str]:
        return self.files.derive(
            _absent_among, self.root, tuple(dict.fromkeys(paths))[:_MOST_PATHS]
        )

    def verdicts(self) -> Verdicts:
        missing = list(islice(self._missing_reads(), MAX_FINDINGS_PER_RULE + 1))
        return Verdicts(list(self._unmet_dependencies()), list(self._misplaced()), missing)

    # Files that a sibling has yet to create

    @cached_property
    def _later_files(self) -> dict[str, PhasePlan]:
        """The absent files that siblings of this or a later wave list, with the first to do so."""
        schedule, waves = self.schedule, self.schedule.phase.waves
        earlier = set(schedule.earlier_siblings)
        later = (other for other in schedule.siblings if other not in earlier)
        found: dict[str, PhasePlan] = {}
        for other in sorted(later, key=waves.__getitem__):
            for path in self.files.derive(_new_files, self.root, other.place.path):
                found.setdefault(path, other)
        return found

    def _unmet_dependencies(self) -> Iterator[UnmetDependency]:
        phase, member = self.schedule.phase, self.schedule.member
        if member is None or not self._later_files:
            return
        uses: dict[str, list[Use]] = {}
        for use in sorted([*self._links(), *self._needed_by_tasks()]):
            uses.setdefault(use.path, []).append(use)
        waiting = phase.behind([member]) if uses else set()
        for path, found in uses.items():
            creator = self._later_files[path]
            if creator in waiting or creator in phase.unsettled or self.work.declares(path):
                continue
            if all(use.verb == "links to" for use in found) and self._needs_this_plan(creator):
                continue  # The link describes a connection that the sibling makes.
            if not self.schedule.any_earlier(PlannedWork.declares, path):
                yield UnmetDependency(found[0], phase, member, creator)

    def _links(self) -> Iterator[Use]:
        for span, written_source, target in self.doc.header.derive(links_of):
            if target in self._later_files:
                source = without_line_numbers(normalise(written_source))
                is_code = not (is_document(source) or source.endswith(_DATA_FILES))
                if is_code and self.work.declares(source):
                    yield Use(span, target, "links to")

    def _needed_by_tasks(self) -> Iterator[Use]:
        for block, read in self.reads:
            is_needed = read.path in self._later_files and not read.is_conditional
            if is_needed and self._writes_code(block):
                yield Use(read.span.shift(block.offset), read.path, "reads")
        for block in self.tasks:
            for statement in block.derive(imports_of):
                if (path := self._imported(block, statement)) and self._writes_code(block):
                    yield Use(statement.span.shift(block.offset), path, "imports")

    def _written_by(self, block: Block[Task]) -> list[str]:
        return [file.path for file in block.value.files] or list(self.doc.header.files)

    def _writes_code(self, block: Block[Task]) -> bool:
        written = self._written_by(block)
        return not written or not all(map(is_document, written))

    @cached_property
    def _later_files_by_name(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in self._later_files:
            found.setdefault(posixpath.basename(path), []).append(path)
        return found

    def _imported(self, block: Block[Task], statement: Import) -> str | None:
        """The sibling's file that a statement imports, if it can mean no other file."""
        named = (p for name in statement.names for p in self._later_files_by_name.get(name, ()))
        fitting = [path for path in named if statement.fits(path, self._written_by(block))]
        if len(fitting) != 1 or _declares_import(self.work, statement):
            return None
        # A search may stop before it reaches the likeliest place, which is beside the importer.
        folders = {posixpath.dirname(path) for path in self._written_by(block)}
        beside = (join(folder, tail) for folder in folders for tail in statement.tails)
        if any(presence(self.files, self.root, path) is Presence.FILE for path in beside):
            return None
        if self.files.derive(_exists, self.root, statement.tails):
            return None
        without_span = statement._replace(span=Span(0, 0))
        return None if self.schedule.any_earlier(_declares_import, without_span) else fitting[0]

    def _needs_this_plan(self, sibling: PhasePlan) -> bool:
        new = self.files.derive(_new_files, self.root, self.doc.source.path)
        return any(
            any(read.path in new for read in block.derive(reads_of))
            or any(each.fits(path, [path]) for each in block.derive(imports_of) for path in new)
            for block in sibling.doc.tasks
        )

    # Files that are in another place

    def _misplaced(self) -> Iterator[Misplaced]:
        entries = {path: file for path, file in self.doc.header.files.items() if not file.deleted}
        copies = self.files.derive(_ignored_copies, self.root, tuple(entries)[:_MOST_PATHS])
        suspects = [path for path in entries if path in copies or path in self._edited_but_absent]
        for path in suspects[:MAX_FINDINGS_PER_RULE]:
            scalar, meant = entries[path].scalar, copies.get(path)
            if meant is None and "/" in path and not has_note(scalar.text):
                meant = self.files.derive(near_miss, self.root, path)
            # A plan that lists both paths moves or copies the file.
            if meant is None or meant in self.work.paths:
                continue
            if not self.schedule.any_earlier(PlannedWork.declares, path):
                yield Misplaced(scalar.inner, path, meant, path in copies)

    @cached_property
    def _edited_but_absent(self) -> set[str]:
        """The absent files that the first task to name them expects to exist."""
        expected: dict[str, bool] = {}
        for block in self.tasks if self.absent_reads else ():
            notes = {file.path: Read(*file) for file in block.value.files}
            for read in block.derive(reads_of):
                is_new = read.path in notes and notes[read.path].is_doubtful
                expected.setdefault(read.path, not (read.is_doubtful or is_new))
            expected |= {path: False for path in notes if path not in expected}
        return {path for path in self.absent_reads if expected.get(path)}

    # Files that nobody creates

    def _missing_reads(self) -> Iterator[MissingRead]:
        reads: dict[str, list[Read]] = {}
        for offset, read in self.all_reads if self.absent_reads else ():
            if read.path in self.absent_reads and "/" in read.path and not read.is_doubtful:
                shifted = read._replace(span=read.span.shift(offset))
                reads.setdefault(read.path, []).append(shifted)
        for path in reads:
            if self._is_missing(path):
                meant = self.files.derive(near_miss, self.root, path)
                meant = meant or self.files.derive(only_namesake, self.root, path)
                yield MissingRead(min(reads[path]).span, path, meant)

    def _is_missing(self, path: str) -> bool:
        files, root = self.files, self.root
        if self.work.declares(path) or self.work.generates(path):
            return False
        if self.work.removes(path):
            return False  # The plan may be running, and have deleted or moved the file already.
        # Without its first folder, the path may start from a package or from another repository.
        if not (first_folder_exists(files, root, path) or files.derive(near_miss, root, path)):
            return False
        if self.schedule.any_other(PlannedWork.declares, path):
            return False
        has_folder = presence(files, root, posixpath.dirname(path)) is Presence.FOLDER
        return not self.schedule.any_earlier(_may_generate, path, has_folder)


def _new_files(files: Workspace, root: Path, plan: Path) -> list[str]:
    """The files that a plan lists and that do not exist yet."""
    listed = sorted(files.derive(work_at, plan).listed)[:_MOST_PATHS]
    return [path for path in listed if _is_absent(files, root, path)]
