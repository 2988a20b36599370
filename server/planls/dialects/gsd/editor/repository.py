"""Completion and hover for the repository's scripts and files, planned files included."""

import re
from collections.abc import Iterator
from pathlib import Path

from planls.assist import Completion, CompletionKind, Hover
from planls.dialects.gsd.layout import place_of
from planls.dialects.gsd.model.document import GsdPlan
from planls.dialects.gsd.model.repository_paths import is_checkable, without_line_numbers
from planls.dialects.gsd.model.repository_scripts import enter, folder_at
from planls.dialects.gsd.project.phase import PhasePlan
from planls.dialects.gsd.project.repository_plans import (
    Schedule,
    other_phases,
    unfinished_in,
    work_at,
    work_of,
)
from planls.dialects.kit.paths import complete_path, folder_of
from planls.repo.ignores import is_ignored
from planls.repo.manifests import nearest_manifest
from planls.repo.paths import is_absolute, is_glob
from planls.repo.search import has_source
from planls.repo.tree import Presence, presence
from planls.text import Span
from planls.wording import all_of, clip
from planls.workspace import Workspace

_FOLDER_FLAG = r"(?: ++(?:--prefix|--dir|-C)[ =]++(\S++))?+"
_SCRIPT_START = re.compile(
    rf"(?<![\w./-])p?npm{_FOLDER_FLAG} ++run(?:-script)?+(?: ++(?:-s|--silent))?+{_FOLDER_FLAG}"
    r" ++(\w[\w:./-]*+)?+\Z"
)
_REST_OF_SCRIPT = re.compile(r"(?:[:./]?[\w-])*+")
_REACH = 300


def complete_repository_path(
    plan: GsdPlan, root: Path, typed: str, span: Span
) -> Iterator[Completion]:
    """Offer what is in the typed folder now, then what earlier plans will add to it."""
    written = folder_of(typed)
    folder = written.replace("\\", "/").removeprefix("./").rstrip("/")
    if is_absolute(written) or presence(plan.files, root, folder) is Presence.UNKNOWN:
        return
    existing = list(complete_path(plan.files, root, typed, span))
    yield from existing
    labels, start = {item.label for item in existing}, f"{folder}/" if folder else ""
    for path, creator in _planned_earlier(plan).items():
        name, slash, _ = path.removeprefix(start).partition("/")
        label = written + name + slash
        if path.startswith(start) and label not in labels:
            labels.add(label)
            kind = CompletionKind.FOLDER if slash else CompletionKind.FILE
            yield Completion(span, label, kind, f"created by {creator}", opens_next=bool(slash))


def _planned_earlier(plan: GsdPlan) -> dict[str, str]:
    """The files that earlier plans list, each with the first plan to do so."""
    schedule = Schedule(plan.files, place_of(plan.path))
    siblings = _listed_by(plan.files, _in_run_order(schedule, schedule.earlier_siblings))
    return siblings | plan.files.derive(_planned_in_earlier_phases, plan.path)


def _planned_in_earlier_phases(files: Workspace, plan: Path) -> dict[str, str]:
    earlier, _ = other_phases(files, place_of(plan))
    return _listed_by(files, list(unfinished_in(files, earlier)))


def _listed_by(files: Workspace, members: list[PhasePlan]) -> dict[str, str]:
    found: dict[str, str] = {}
    for member in members:
        for path in files.derive(_checkable_files, member.place.path):
            found.setdefault(path, member.id)
    return found


def _checkable_files(files: Workspace, plan: Path) -> list[str]:
    return sorted(filter(is_checkable, files.derive(work_at, plan).listed))


def _in_run_order(schedule: Schedule, members: list[PhasePlan]) -> list[PhasePlan]:
    waves = schedule.phase.waves
    return sorted(members, key=lambda member: (member not in waves, waves.get(member, 0)))


def complete_script(plan: GsdPlan, offset: int) -> list[Completion]:
    """After `npm run` or `pnpm run`, offer the scripts of the manifest that the call would use."""
    text, root = plan.text, place_of(plan.path).project
    call = _SCRIPT_START.search(text, max(offset - _REACH, 0), offset)
    if call is None or root is None:
        return []
    start = text.rfind("\n", 0, offset) + 1
    if (verify := text.rfind("<verify", 0, offset)) > text.rfind("</verify", 0, offset):
        start = verify
    folder = folder_at(text, Span(start, call.start()))
    if prefix := call[1] or call[2]:
        folder = enter(folder, prefix)
    manifest = None if folder is None else plan.files.derive(nearest_manifest, root, folder)
    rest = _REST_OF_SCRIPT.match(text, offset, offset + _REACH)
    span = Span(offset - len(call[3] or ""), rest.end() if rest else offset)
    scripts = manifest.scripts.items() if manifest else ()
    return [Completion(span, name, CompletionKind.VALUE, clip(run)) for name, run in scripts]


def path_hover(plan: GsdPlan, span: Span, written: str) -> Hover | None:
    """Whether a path exists, which unfinished plan creates it, and which others write it."""
    files, root, path = plan.files, place_of(plan.path).project, without_line_numbers(written)
    found = presence(files, root, path) if root and not is_glob(path) else Presence.UNKNOWN
    if root is None or found is Presence.UNKNOWN:
        return None
    writers, notes = _writers(plan, path), []
    if found is not Presence.ABSENT:
        facts = ["folder" if found is Presence.FOLDER else "file", "exists"]
    elif path.startswith(".planning/") or files.derive(has_source, root):
        facts = ["does not exist yet" if writers else "does not exist"]
        if writers:
            notes.append(f"Created by {writers.pop(0)}.")
        elif is_checkable(path):
            notes.append("No unfinished plan lists it.")
    else:
        facts = ["no source beside the plans"]
    if writers:
        notes.append(f"{'Also written' if notes else 'Written'} by {all_of(writers)}.")
    if is_ignored(files, root, path, found is Presence.FOLDER):
        facts.append("ignored by git")
    return Hover(span, path, facts, notes=notes)


def _writers(plan: GsdPlan, path: str) -> list[str]:
    """The unfinished plans that list a path, in the order in which they run."""
    files, place = plan.files, place_of(plan.path)
    schedule = Schedule(files, place)
    before, after = files.derive(_writers_in_other_phases, plan.path, path)
    own = [
        "this plan" if member is schedule.member else member.id
        for member in _in_run_order(schedule, schedule.phase.live)
        if path in work_of(files, member).listed
    ]
    return [*before, *own, *after]


def _writers_in_other_phases(files: Workspace, plan: Path, path: str) -> list[list[str]]:
    name = path.rpartition("/")[2]
    return [
        [m.id for m in unfinished_in(files, folders, name) if path in work_of(files, m).listed]
        for folders in other_phases(files, place_of(plan))
    ]
