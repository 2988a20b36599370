"""Rules for the files that a plan declares, writes and loads."""

from bisect import bisect_left
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from planls.dialects.base.rules import rule
from planls.dialects.gsd.layout import PLANNING, place_of
from planls.dialects.gsd.model.document import GsdPlan
from planls.dialects.gsd.model.filepaths import ListedFile
from planls.dialects.gsd.model.frontmatter import Header
from planls.dialects.gsd.project.outcome import is_finished
from planls.dialects.gsd.project.phase import member_of, phase_of, plans_in, read_member
from planls.dialects.gsd.project.repository_files import is_checked_as_source
from planls.dialects.kit.paths import resolve
from planls.findings import Fix, Problem, Severity
from planls.repo.paths import has_note, is_absolute, is_glob, normalise
from planls.text import Span
from planls.wording import clip, quoted
from planls.workspace import Kind, Workspace

_PHASES_PLANNED_AHEAD = 10


def declares(header: Header, path: str) -> bool:
    """Whether the frontmatter names this file: exactly, from another root, or by glob or folder."""
    if path in header.files or path in header.folders:
        return True
    return any(
        declared.endswith(f"/{path}")
        or path.endswith(f"/{declared}")
        or path.startswith(f"{declared}/")
        or (is_glob(declared) and _matches(path, declared))
        for declared in header.files
    )


def _matches(path: str, glob: str) -> bool:
    before, brace, rest = glob.partition("{")
    pattern = before + "*" * bool(brace) + rest.rpartition("}")[2]
    return fnmatchcase(path, pattern.replace("**/", "*").replace("[", "[[]"))


@rule("undeclared-file", Severity.WARNING)
def undeclared_file(plan: GsdPlan) -> Iterator[Problem]:
    """Every file that a task writes must be in `files_modified` or `files_deleted`.

    GSD finds conflicts between plans from the frontmatter alone. This is a warning when another
    live plan runs in the same wave, and otherwise an info.

    A task writes the files in its `<files>`, except those marked as read-only or for reference.
    It also writes a path that directly follows Create, Edit, Modify or Update at the start of a
    sentence in its `<action>`, unless that sentence has an "if".

    Wrong:

    ```markdown
    ---
    files_modified: [src/cart.ts]
    ---
    <task><files>src/cart.ts, src/tax.ts</files></task>
    ```

    Right:

    ```markdown
    ---
    files_modified: [src/cart.ts, src/tax.ts]
    ---
    <task><files>src/cart.ts, src/tax.ts</files></task>
    ```
    """
    header = plan.doc.header
    if not header.field("files_modified") or header.is_broken("files_modified"):
        return
    seen = set(header.files)
    for span, file, verb in (
        _written_by_tasks(plan) if not header.is_broken("files_deleted") else ()
    ):
        path = file.path
        if path in seen:
            continue
        seen.add(path)
        if file.written and not declares(header, path):
            field = "files_deleted" if file.deleted else "files_modified"
            yield Problem(
                span,
                f"This task {verb} {clip(path, 200)}, but the frontmatter does not list it, so "
                f"GSD cannot detect a conflict on it. Add it to `{field}`.",
                [Fix(f"Add it to {field}", header.append(field, [path]))],
                severity=None if _runs_beside_another(plan) else Severity.INFO,
                breaks_spec=True,
            )


def _written_by_tasks(plan: GsdPlan) -> Iterator[tuple[Span, ListedFile, str]]:
    """The files of every `<files>`, and then those of every `<action>`."""
    tasks = [block for block in plan.doc.tasks if not block.value.is_checkpoint]
    for block in tasks:
        for file in block.value.files:
            if not (is_absolute(file.path) or file.path.endswith("SUMMARY.md")):
                yield file.span.shift(block.offset), file, "lists"
    for block in tasks:
        for file in block.value.action_files:
            is_outside = is_absolute(file.path) or file.path.startswith(("../", "$", "@"))
            if not (is_outside or PLANNING in file.path.split("/")):
                yield file.span.shift(block.offset), file, "writes"


def _runs_beside_another(plan: GsdPlan) -> bool:
    scheduled = member_of(plan)
    if scheduled is None or scheduled[1] not in scheduled[0].waves:
        return False
    phase, member = scheduled
    return any(
        other is not member
        and other in phase.is_live
        and not (other.is_earlier_round_than(member) or member.is_earlier_round_than(other))
        for other in phase.by_wave[phase.waves[member]]
    )


def _inexact(files: Workspace, project: Path | None, written: str) -> str | None:
    path = normalise(written)
    if is_glob(path):
        return "a glob"
    is_folder = path and project and files.kind(resolve(project, path)) is Kind.FOLDER
    return "a folder" if is_folder or written.strip().endswith(("/", "\\")) else None


def _not_bare(files: Workspace, project: Path | None, entries: tuple[str, ...]) -> dict[str, str]:
    """What each entry is, unless it is the plain relative path of a file."""
    found = {}
    for written in entries:
        path = normalise(written)
        what = "an absolute path" if is_absolute(path) else _inexact(files, project, written)
        if path and (what or has_note(written)):
            found[written] = what or "a path with a note"
    return found


@rule("inexact-deleted-path", Severity.WARNING)
def inexact_deleted_path(plan: GsdPlan) -> Iterator[Problem]:
    """`files_deleted` must name each file exactly.

    GSD does not expand globs or folders, and does not merge a branch with an unlisted deletion.

    Wrong:

    ```markdown
    ---
    files_deleted: [src/legacy/*.ts]
    ---
    ```

    Right:

    ```markdown
    ---
    files_deleted: [src/legacy/cart.ts, src/legacy/tax.ts]
    ---
    ```
    """
    for scalar in plan.doc.header.items("files_deleted"):
        if what := _inexact(plan.files, place_of(plan.path).project, scalar.text):
            yield Problem(
                scalar.span,
                f"{quoted(scalar.text)} is {what}, but GSD allows only the deletions that are "
                "listed exactly, and blocks the merge. List each file.",
            )


@rule("inexact-modified-path", Severity.INFO)
def inexact_modified_path(plan: GsdPlan) -> Iterator[Problem]:
    """`files_modified` should hold bare file paths, from the project's root.

    GSD compares them as text, so a note, a glob, a folder or an absolute path hides a conflict.

    Wrong:

    ```markdown
    ---
    files_modified: [src/cart.ts (new)]
    ---
    ```

    Right:

    ```markdown
    ---
    files_modified: [src/cart.ts]
    ---
    ```
    """
    scalars, project = plan.doc.header.items("files_modified"), place_of(plan.path).project
    flawed = plan.files.derive(_not_bare, project, tuple(scalar.text for scalar in scalars))
    for scalar in scalars if flawed else ():
        if what := flawed.get(scalar.text):
            yield Problem(
                scalar.span,
                f"{quoted(scalar.text)} is {what}. GSD compares these entries as text, so a "
                "conflict can go unseen. List bare, relative file paths.",
            )


@rule("missing-context-file", Severity.INFO)
def missing_context_file(plan: GsdPlan) -> Iterator[Problem]:
    """An `@` path in `<context>` should exist, or be created by some plan.

    Otherwise the executor starts without it. This rule covers planning documents, and other paths
    that `missing-read-file` cannot be sure about. It skips archived plans and absolute paths.

    Wrong:

    ```markdown
    <context>
    @.planning/PROJCET.md
    </context>
    ```

    ```markdown .planning/PROJECT.md
    # The shop
    ```

    Right:

    ```markdown
    <context>
    @.planning/PROJECT.md
    </context>
    ```
    """
    place, files = place_of(plan.path), plan.files
    if place.project is None or place.archived:
        return
    for block in plan.doc.prose:
        for span in block.value.references:
            path = normalise(span.of(block.text))
            if files.derive(_is_lacking, plan.path, path) and not any(
                path in member.header.files for member in phase_of(plan).live
            ):
                yield Problem(
                    span.shift(block.offset),
                    f"{clip(path, 200)} does not exist, and no plan makes it, so the executor "
                    "starts without it. Correct the path, or remove the line.",
                    needs_siblings=True,
                )


def _is_lacking(files: Workspace, plan: Path, written: str) -> bool:
    """It reads no plan of this phase, so its cached result survives edits to them."""
    place, path = place_of(plan), written.partition(":")[0].partition("#")[0]
    if place.project is None or is_absolute(written) or any(mark in path for mark in "*?{$"):
        return False
    head, summary, tail = path.rpartition("SUMMARY")
    spellings = [path, f"{head}PLAN{tail}"] if summary else [path]
    if any(files.kind(resolve(place.project, spelling)) for spelling in spellings):
        return False
    if is_checked_as_source(files, plan, path):
        return False
    return path not in files.derive(_made_by_earlier_phases, place.folder)


def _made_by_earlier_phases(files: Workspace, folder: Path) -> set[str]:
    names = list(files.entries(folder.parent))
    earlier = names[: bisect_left(names, folder.name)][-_PHASES_PLANNED_AHEAD:]
    return {path for name in earlier for path in files.derive(_made_in, folder.parent / name)}


def _made_in(files: Workspace, folder: Path) -> set[str]:
    live = (path for path in files.derive(plans_in, folder) if not is_finished(files, path))
    members = (files.derive(read_member, path) for path in live)
    return {path for member in members if member for path in member.header.files}
