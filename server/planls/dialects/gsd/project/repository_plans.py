"""The other unfinished plans of a project: which of them run first, and what they will write."""

import re
from collections.abc import Callable, Iterable, Iterator
from fnmatch import fnmatchcase
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import TypeVarTuple

from planls.dialects.gsd.layout import PlanPlace, phase_number, place_of
from planls.dialects.gsd.model.document import GsdDocument, parse
from planls.dialects.gsd.model.repository_paths import artifact_paths
from planls.dialects.gsd.project.outcome import is_finished
from planls.dialects.gsd.project.phase import Phase, PhasePlan, plans_in, read_member, read_phase
from planls.dialects.gsd.project.planning_folder import phases_around
from planls.repo.paths import is_glob
from planls.syntax.blocks import BlockCache
from planls.text import Source
from planls.workspace import Workspace

Arguments = TypeVarTuple("Arguments")

_GENERATOR = re.compile(
    r"\b(?:npx|bunx|dlx|ng|nest|rails)\b[^\n`]{0,80}? (?:add|generate|g) [^\n`]*+"
    r"|\bshadcn[\w@.-]*+ add [^\n`]*+"
)
# "Remove the check from cart.ts" keeps the file.
_REMOVAL = re.compile(
    r"\b(?:rm|mv|delete|remove|rename|move)\b(?:(?! from | in )[^\n]){0,200}", re.IGNORECASE
)


class PlannedWork:
    """The paths that one plan declares, and the text of its actions."""

    def __init__(self, doc: GsdDocument) -> None:
        self.doc = doc

    @cached_property
    def paths(self) -> set[str]:
        """From `files_modified`, `files_deleted`, each task's `<files>`, and the artifacts."""
        header = self.doc.header
        in_tasks = (file.path for block in self.doc.tasks for file in block.value.files)
        return {*header.files, *in_tasks, *header.derive(artifact_paths)}

    @cached_property
    def listed(self) -> set[str]:
        """The paths that the plan surely writes."""
        files = self.doc.header.files
        in_tasks = (file for block in self.doc.tasks for file in block.value.files)
        paths = {*files, *(file.path for file in in_tasks if file.written and not file.deleted)}
        return {path for path in paths if path not in files or not files[path].deleted}

    @cached_property
    def _globs(self) -> list[str]:
        patterns = (re.sub(r"\{.*\}", "*", path) for path in self.paths if is_glob(path))
        return [pattern.replace("**/", "*").replace("[", "[[]") for pattern in patterns]

    @cached_property
    def actions(self) -> str:
        return "\n".join(block.value.content("action") for block in self.doc.tasks)

    def declares(self, path: str) -> bool:
        """Whether the plan names the path, a folder above it, or a glob that matches it."""
        header = self.doc.header
        # A list with a YAML error cannot be read, so its text has to do.
        if path in header.files or (header.is_broken("files_modified") and path in header.text):
            return True
        folders = accumulate(path.split("/"), "{}/{}".format)
        return not self.paths.isdisjoint(folders) or any(fnmatchcase(path, g) for g in self._globs)

    def removes(self, path: str) -> bool:
        """Whether a line of an action deletes or moves a path, or the folder that holds it."""
        folder, _, name = path.rpartition("/")
        mention = re.compile(rf"{re.escape(name)}|{re.escape(folder)}/?(?![\w./-])")
        return any(mention.search(line) for line in self._removals)

    @cached_property
    def _removals(self) -> list[str]:
        return _REMOVAL.findall(self.actions)

    def names(self, word: str) -> bool:
        """Whether an action has this whole word."""
        return _has_word(self.actions, word)

    def generates(self, path: str) -> bool:
        """Whether an action runs a generator for a file, as in `npx shadcn add button`."""
        return _has_word(self._generator_commands, stem_of(path))

    @cached_property
    def _generator_commands(self) -> str:
        return "\n".join(_GENERATOR.findall(self.actions))


def stem_of(path: str) -> str:
    name = path.rpartition("/")[2]
    return name.partition(".")[0] or name


def _has_word(text: str, word: str) -> bool:
    return word in text and re.search(rf"(?<![\w-]){re.escape(word)}(?![\w-])", text) is not None


def work_of(files: Workspace, member: PhasePlan) -> PlannedWork:
    return files.derive(work_at, member.place.path)


def work_at(files: Workspace, path: Path) -> PlannedWork:
    member = files.derive(read_member, path)
    return PlannedWork(member.doc if member else parse(Source(path, ""), BlockCache()))


class Schedule:
    """One plan's place among the unfinished plans. `--all` makes no difference to it."""

    def __init__(self, files: Workspace, place: PlanPlace) -> None:
        self.files, self.place = files, place
        self.phase: Phase = files.derive(read_phase, place.folder, False)
        self.member = self.phase.by_path.get(place.path)
        self.siblings = [other for other in self.phase.live if other is not self.member]

    @cached_property
    def earlier_siblings(self) -> list[PhasePlan]:
        """Those of a lower wave. While the order is unknown, any sibling may be earlier."""
        waves, member = self.phase.waves, self.member
        if member is None or member not in waves or member in self.phase.unsettled:
            return self.siblings
        return [
            other
            for other in self.siblings
            if waves.get(other, -1) < waves[member] or other.is_earlier_round_than(member)
        ]

    def any_earlier(
        self, test: Callable[[PlannedWork, *Arguments], bool], *rest: *Arguments
    ) -> bool:
        """Whether `test` holds for a plan that runs before this one. Pass a named function."""
        siblings = (work_of(self.files, other) for other in self.earlier_siblings)
        return any(test(work, *rest) for work in siblings) or self.files.derive(
            _any_in_other_phases, self.place.path, True, test, rest
        )

    def any_other(self, test: Callable[[PlannedWork, *Arguments], bool], *rest: *Arguments) -> bool:
        """Like `any_earlier`, for every other unfinished plan."""
        siblings = (work_of(self.files, other) for other in self.siblings)
        return any(test(work, *rest) for work in siblings) or self.files.derive(
            _any_in_other_phases, self.place.path, False, test, rest
        )


def _any_in_other_phases(
    files: Workspace,
    plan: Path,
    only_earlier: bool,
    test: Callable[..., bool],
    arguments: tuple[object, ...],
) -> bool:
    """This reads no plan of the plan's own phase, so its result is kept while the user types."""
    earlier, others = other_phases(files, place_of(plan))
    folders = [*reversed(earlier), *([] if only_earlier else others)]
    return any(test(work_of(files, member), *arguments) for member in unfinished_in(files, folders))


def other_phases(files: Workspace, place: PlanPlace) -> tuple[list[Path], list[Path]]:
    """The folders of the phases that run before the plan's, in order, and those of the rest."""
    own, earlier, others = _order(place.folder), list[Path](), list[Path]()
    for folder in sorted(phases_around(files, place).folders, key=_order):
        if folder != place.folder:
            is_earlier = folder.parent == place.folder.parent and _order(folder) < own
            (earlier if is_earlier else others).append(folder)
    return earlier, others


def _order(folder: Path) -> list[tuple[int, str]]:
    """Phase 2 comes before 2.1, which comes before 10."""
    pieces = re.findall(r"([0-9]{1,18})|([^\d.])", phase_number(folder.name) or folder.name)
    return [(int(number or 0), letter) for number, letter in pieces]


def unfinished_in(
    files: Workspace, folders: Iterable[Path], containing: str = ""
) -> Iterator[PhasePlan]:
    """The unfinished plans of these phases. Only those that contain the given text are parsed."""
    for folder in folders:
        for path in files.derive(_unfinished_paths, folder):
            source = files.source(path)
            if source and containing in source.text and (member := files.derive(read_member, path)):
                yield member


def _unfinished_paths(files: Workspace, folder: Path) -> list[Path]:
    if place_of(folder / "PLAN.md").archived:
        return []
    return [path for path in files.derive(plans_in, folder) if not is_finished(files, path)]
