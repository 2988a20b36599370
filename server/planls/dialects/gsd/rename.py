"""Renaming an option, and giving a plan another number."""

import re
from collections.abc import Iterator
from pathlib import Path

from planls.dialects.gsd.layout import (
    Place,
    canonical_id,
    phase_number,
    place_of,
    plan_number,
    short_id,
)
from planls.dialects.gsd.phase import Member, Phase, plans_in
from planls.dialects.gsd.progress import summary_of
from planls.dialects.gsd.project import document_of, own_phase_number, phases_around
from planls.dialects.gsd.tasks import Task
from planls.dialects.symbols import RenameError
from planls.findings import Change, RenameFile
from planls.syntax.blocks import Block
from planls.syntax.frontmatter_bounds import find_frontmatter, top_level_value
from planls.text import Edit, Span
from planls.workspace import Workspace

_NEW_NUMBER = re.compile(r"(?:(.*?)-)??(\d{1,3}[a-z]?)(?:-\D.*)?", re.IGNORECASE)


def rename_option(block: Block[Task], old: str, new: str) -> list[Change]:
    task = block.value
    ids = [id_ for id_, _ in task.options]
    if not re.fullmatch(r"[\w.:-]+", new):
        raise RenameError("An option's id takes letters, digits and hyphens.")
    if new != old and any(id_.text == new for id_ in ids):
        raise RenameError(f"This decision already has an option {new}.")
    scalars = (scalar for scalar in (*ids, task.attribute("auto_select")) if scalar)
    return [Edit(s.inner.shift(block.offset), new) for s in scalars if s.text == old]


def _swap(text: str, old: str, new: str) -> str:
    """`text` with a new number in the last place where the old one stands alone."""
    places = list(
        re.finditer(rf"(?<![^-/])0*{re.escape(old.lstrip('0') or '0')}(?![^-.])", text, re.I)
    )
    return text[: places[-1].start()] + new + text[places[-1].end() :] if places else new


def renumber(files: Workspace, phase: Phase, member: Member, name: str) -> list[Change]:
    """`name` is a number, or an id that ends in one."""
    place, old = member.place, plan_number(member.place)
    found = _NEW_NUMBER.fullmatch(name.strip()[:100])
    if old is None:
        raise RenameError(f"The name {place.path.name} has no plan number to change.")
    if found is None:
        raise RenameError("Give the plan a number, such as 05.")
    if found[1] and phase_number(found[1]) not in (None, own_phase_number(place)):
        raise RenameError("A plan can be given another number, but not another phase.")
    new = found[2].zfill(len(old) if old.isdigit() else 2)
    if new == old:
        return []
    if taken := next((m for m in phase.members if plan_number(m.place) == new), None):
        raise RenameError(f"{taken.id} already has that number.")
    paths = [path for path in (place.path, summary_of(files, place)) if path]
    renames = [RenameFile(path, path.with_name(_swap(path.name, old, new))) for path in paths]
    if blocking := next((rename.to for rename in renames if files.kind(rename.to)), None):
        raise RenameError(f"{blocking.name} already exists.")
    new_id = place_of(renames[0].to).id
    changes: list[Change] = [edit for path in paths for edit in _own_number(files, path, old, new)]
    for other in phase.members:
        changes += _references(phase, other, member, new_id)
    changes += _file_names(files, place, renames)
    return [*changes, *renames]


def _own_number(files: Workspace, path: Path, old: str, new: str) -> Iterator[Edit]:
    source = files.source(path)
    if source and (line := top_level_value(source.text, "plan")):
        yield Edit(Span(*line.span(1)), _swap(line[1], old, new), path)


def _references(phase: Phase, other: Member, member: Member, new_id: str) -> Iterator[Edit]:
    """Each keeps its form: short, canonical or full."""
    old_id = member.place.id
    forms = {short_id(old_id): short_id(new_id), canonical_id(old_id).lower(): canonical_id(new_id)}
    tokens = [(token.inner, token.text) for token in other.header.dependencies]
    for span, name in [*tokens, *((span, name) for span, name, _ in other.header.couplings())]:
        if (phase.names.find(name) or phase.superseded.find(name)) is member:
            yield Edit(span, forms.get(name.strip().lower()) or new_id, other.place.path)


def _file_names(files: Workspace, place: Place, renames: list[RenameFile]) -> Iterator[Edit]:
    """The plan's and its SUMMARY's names in prose: `@` references, `<output>` and the roadmap."""
    names = {rename.path.name: rename.to.name for rename in renames}
    for old, new in list(names.items()):
        names.setdefault(old.replace("PLAN", "SUMMARY"), new.replace("PLAN", "SUMMARY"))
    pattern = re.compile(rf"(?<![\w.-])(?:{'|'.join(map(re.escape, names))})")
    near = {*files.derive(plans_in, place.folder), document_of(files, place, "ROADMAP.md")}
    folders = phases_around(files, place).folders
    far = {path for folder in folders for path in files.derive(plans_in, folder)}
    for path in sorted(filter(None, near | far)):
        source = files.source(path)
        text = source.text if source else ""
        for found in pattern.finditer(text, find_frontmatter(text).end):
            # Another milestone may have a plan of the same name, so from afar the folder decides.
            if path in near or text.endswith(f"{place.path.parent.name}/", 0, found.start()):
                yield Edit(Span(*found.span()), names[found[0]], path)
