"""Gives a plan another number: its files, its `plan:` value, and every mention of its id."""

import re
from collections.abc import Callable, Collection, Iterator
from pathlib import Path

from planls.dialects.base.symbols import RenameError
from planls.dialects.gsd.edits import id_mentions
from planls.dialects.gsd.edits.plan_numbers import (
    in_same_form,
    number_swapper,
    unpadded,
)
from planls.dialects.gsd.edits.preconditions import phase_and_member, why_dependents_are_unknown
from planls.dialects.gsd.layout import PlanPlace, canonical_id, phase_number, place_of, plan_number
from planls.dialects.gsd.model.document import GsdPlan
from planls.dialects.gsd.project.outcome import summary_of
from planls.dialects.gsd.project.phase import Phase, PhasePlan, plans_in, read_phase
from planls.dialects.gsd.project.planning_folder import (
    own_phase_number,
    phases_around,
    planning_root,
)
from planls.dialects.gsd.project.roadmap import roadmap_phase
from planls.findings import ActionKind, Change, Fix, RenameFile
from planls.syntax.yaml.frontmatter_bounds import top_level_value
from planls.text import Edit, Source, Span
from planls.workspace import Kind, Workspace

_NEW_ID = re.compile(r"(?:(.*?)-)??(\d{1,3}[a-z]?)(-\D.*)?", re.IGNORECASE | re.ASCII)


def rename(plan: GsdPlan, new_id: str) -> Fix:
    phase, member = phase_and_member(plan)
    changes = renumber(plan.files, phase, member, new_id)
    new = next((place_of(c.to).label for c in changes if isinstance(c, RenameFile)), member.id)
    return Fix(f"Rename {member.id} to {new}", changes, kind=ActionKind.REFACTOR)


def renumber(files: Workspace, phase: Phase, member: PhasePlan, name: str) -> list[Change]:
    """`name` is a number, or an id that holds one."""
    place, old = member.place, plan_number(member.place)
    if old is None:
        raise RenameError(f"The name {place.path.name} has no plan number to change.")
    new = _number_in(name, place).zfill(len(old) if old.isdigit() else 2)
    if new == old:
        return []
    others = (other for other in phase.members if other is not member)
    if taken := next((m for m in others if unpadded(plan_number(m.place)) == unpadded(new)), None):
        raise RenameError(f"{taken.id} already has that number.")
    if reason := why_dependents_are_unknown(phase):
        raise RenameError(reason)
    swap = number_swapper(place, old, new)
    paths = [path for path in (place.path, summary_of(files, place)) if path]
    renames = [RenameFile(path, path.with_name(swap(path.name))) for path in paths]
    renamed = place_of(renames[0].to)
    targets = [rename.to for rename in renames if files.kind(rename.to)]
    if blocking := next(iter(targets), None) or summary_of(files, renamed):
        raise RenameError(f"{blocking.name} already exists.")
    edits = [edit for path in paths for edit in _own_number(files, path, swap)]
    for other in phase.members:
        edits += _references(phase, other, member, renamed.id)
    edits += _from_other_phases(files, place, renamed.id)
    return [*id_mentions.without_overlaps(edits, _mentions(files, place, renamed)), *renames]


def _number_in(name: str, place: PlanPlace) -> str:
    found = _NEW_ID.fullmatch(name.strip()[:100].removesuffix(".md").removesuffix("-PLAN"))
    if found is None:
        raise RenameError("Give the plan a number, such as 05.")
    if found[1] and phase_number(found[1]) not in (None, own_phase_number(place)):
        raise RenameError("A plan can be given another number, but not another phase.")
    if found[3] and found[3] not in place.path.name:
        raise RenameError("A plan can be given another number. The words after it stay.")
    return found[2]


def _own_number(files: Workspace, path: Path, swap: Callable[[str], str]) -> Iterator[Edit]:
    source = files.source(path)
    if source and (line := top_level_value(source.text, "plan")):
        yield Edit(Span(*line.span(1)), swap(line[1]), path)


def _references(phase: Phase, other: PhasePlan, member: PhasePlan, new_id: str) -> Iterator[Edit]:
    """Update another plan's `depends_on` and `coupling_justified`."""
    tokens = [(token.inner, token.text) for token in other.header.dependencies]
    for span, name in [*tokens, *((span, name) for span, name, _ in other.header.couplings())]:
        if (phase.names.find(name) or phase.superseded.find(name)) is member:
            yield Edit(span, in_same_form(name, member.place.id, new_id), other.place.path)


def _from_other_phases(files: Workspace, place: PlanPlace, new_id: str) -> Iterator[Edit]:
    """Update dependencies from other phases. GSD ignores them, but readers do not."""
    canonical = canonical_id(place.id)
    forms = {canonical: canonical_id(new_id), place.id: new_id}
    for folder in phases_around(files, place).folders:
        if folder == place.folder or folder.parent != place.folder.parent:
            continue
        sources = map(files.source, files.derive(plans_in, folder))
        if any(source and canonical in source.text for source in sources):
            phase = files.derive(read_phase, folder, False)
            for other in phase.members:
                for token in other.header.dependencies:
                    if token.text in forms and not phase.names.find(token.text):
                        yield Edit(token.inner, forms[token.text], other.place.path)


def _mentions(files: Workspace, old: PlanPlace, new: PlanPlace) -> Iterator[Edit]:
    """Update the id and the file names in the text of the planning folder's documents.

    Ids start again with each milestone, so outside this plan's milestone only a path that names
    its folder means this plan.
    """
    names = id_mentions.file_name_changes(old, new)
    others = {folder.name for folder in phases_around(files, old).folders} - {old.folder.name}
    for source, within, own in _texts(files, old, names):
        yield from id_mentions.file_name_edits(source, names, old.folder.name, None)
        bare_names = id_mentions.file_name_edits(source, names, old.folder.name, others)
        yield from (edit for edit in bare_names if within.holds(edit.span.end))
        yield from id_mentions.id_edits(source, within, old, new)
        yield from id_mentions.number_edits(source, own, old, new)


def _texts(
    files: Workspace, place: PlanPlace, names: Collection[str]
) -> Iterator[tuple[Source, Span, Span]]:
    """Each document, the part of it about this plan's milestone, and the part about its phase."""
    root, entry, nothing = planning_root(place), roadmap_phase(files, place), Span(0, 0)
    roadmap = entry.roadmap.source if entry and entry.section else None
    if entry and entry.section and roadmap:
        is_reused = len(entry.roadmap.sections[entry.id]) > 1
        section = entry.section.body
        yield roadmap, section if is_reused else Span(0, len(roadmap.text)), section
    folders = [place.folder, *phases_around(files, place).folders, *([root] if root else [])]
    for folder in dict.fromkeys(folders):
        is_own = folder == place.folder
        is_near = (folder == root and not place.archived) or folder.parent == place.folder.parent
        is_near = is_own or (is_near and not any(name in files.entries(folder) for name in names))
        for source in _documents(files, folder):
            if roadmap is None or source.path != roadmap.path:
                whole = Span(0, len(source.text))
                yield source, whole if is_near else nothing, whole if is_own else nothing


def _documents(files: Workspace, folder: Path) -> Iterator[Source]:
    for parent in (folder, folder / "plans"):
        for name, kind in files.entries(parent).items():
            is_markdown = kind is Kind.FILE and name.endswith(".md")
            if is_markdown and (source := files.source(parent / name)):
                yield source
