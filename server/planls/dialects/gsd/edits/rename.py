"""Renaming an option, and giving a plan another number."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from planls.dialects.base.symbols import RenameError
from planls.dialects.gsd.layout import (
    PlanPlace,
    canonical_id,
    phase_number,
    place_of,
    plan_number,
    short_id,
)
from planls.dialects.gsd.model.tasks import Task
from planls.dialects.gsd.project.outcome import summary_of
from planls.dialects.gsd.project.phase import Phase, PhasePlan, plans_in, read_phase
from planls.dialects.gsd.project.planning_folder import document_of, own_phase_number, phases_around
from planls.findings import Change, RenameFile
from planls.syntax.blocks import Block
from planls.syntax.yaml.frontmatter_bounds import top_level_value
from planls.text import Edit, Span
from planls.workspace import Workspace

_LONGEST_PATH = 300
_AFTER_ANSWER = re.compile(r"[ \t]*+(?:[^\w \t]|(?:or|to|for|if)\b)")
_NEW_NUMBER = re.compile(r"(?:(.*?)-)??(\d{1,3}[a-z]?)(?:-\D.*)?", re.IGNORECASE | re.ASCII)


def rename_option(block: Block[Task], old: str, new: str) -> list[Change]:
    task = block.value
    ids = [id_ for id_, _ in task.options]
    if not re.fullmatch(r"[\w.:-]+", new):
        raise RenameError("An option's id takes letters, digits and hyphens.")
    if new != old and {old, new} <= {id_.text for id_ in ids}:
        raise RenameError(f"This decision already has an option {new}.")
    scalars = (scalar for scalar in (*ids, task.attribute("auto_select")) if scalar)
    spans = [*(s.inner for s in scalars if s.text == old), *_in_resume_signal(task, old)]
    return [Edit(span.shift(block.offset), new) for span in spans]


def _in_resume_signal(task: Task, option: str) -> list[Span]:
    """Where `<resume-signal>` offers this option as an answer."""
    signal = task.element.child("resume-signal")
    if signal is None or not option:
        return []
    word = re.compile(rf"(?<![\w-])(?<!\w\.){re.escape(option)}(?![\w-]|\.\w)")
    found = [Span(*each.span()) for each in word.finditer(task.text, *signal.content)]
    if not option.isalpha():
        return found
    # An id such as `a` may also be a word of the sentence. An answer is quoted or in a list.
    return [span for span in found if _AFTER_ANSWER.match(task.text, span.end)] or (
        found if len(found) == 1 and len(option) > 2 else []
    )


def _unpadded(number: str | None) -> str | None:
    return number and (number.lstrip("0").lower() or "0")


def _swaps(text: str, old: str, new: str) -> list[str]:
    """`text` with the new number, for each place where the old one stands alone."""
    places = re.finditer(rf"(?<![^-/])0*{re.escape(_unpadded(old) or '')}(?![^-.])", text, re.I)
    return [text[: found.start()] + new + text[found.end() :] for found in places]


def _swapper(place: PlanPlace, old: str, new: str) -> Callable[[str], str]:
    """A function that replaces the plan's number, and not equal digits in its phase or slug."""
    names = _swaps(place.path.name, old, new)
    numbers = [plan_number(place_of(place.path.with_name(name))) for name in names]
    if new not in numbers:
        raise RenameError(f"GSD would not read {new} as this plan's number.")
    return lambda text: [new, *_swaps(text, old, new)[: numbers.index(new) + 1]][-1]


def renumber(files: Workspace, phase: Phase, member: PhasePlan, name: str) -> list[Change]:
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
    others = (m for m in phase.members if m is not member)
    if taken := next(
        (m for m in others if _unpadded(plan_number(m.place)) == _unpadded(new)), None
    ):
        raise RenameError(f"{taken.id} already has that number.")
    swap = _swapper(place, old, new)
    paths = [path for path in (place.path, summary_of(files, place)) if path]
    renames = [RenameFile(path, path.with_name(swap(path.name))) for path in paths]
    if blocking := next((rename.to for rename in renames if files.kind(rename.to)), None):
        raise RenameError(f"{blocking.name} already exists.")
    new_id = place_of(renames[0].to).id
    edits = [edit for path in paths for edit in _own_number(files, path, swap)]
    for other in phase.members:
        edits += _references(phase, other, member, new_id)
    edits += _from_other_phases(files, place, new_id)
    # The id of a plan in `plans/` is its file's name, which must not be changed twice.
    named = [
        edit
        for edit in _file_names(files, place, renames)
        if not any(e.path == edit.path and e.span.touches(edit.span) for e in edits)
    ]
    return [*edits, *named, *renames]


def _own_number(files: Workspace, path: Path, swap: Callable[[str], str]) -> Iterator[Edit]:
    source = files.source(path)
    if source and (line := top_level_value(source.text, "plan")):
        yield Edit(Span(*line.span(1)), swap(line[1]), path)


def _references(phase: Phase, other: PhasePlan, member: PhasePlan, new_id: str) -> Iterator[Edit]:
    """Update another plan's references. Each keeps its form: short, canonical or full."""
    old_id = member.place.id
    forms = {short_id(old_id): short_id(new_id), canonical_id(old_id).lower(): canonical_id(new_id)}
    tokens = [(token.inner, token.text) for token in other.header.dependencies]
    for span, name in [*tokens, *((span, name) for span, name, _ in other.header.couplings())]:
        if (phase.names.find(name) or phase.superseded.find(name)) is member:
            yield Edit(span, forms.get(name.strip().lower()) or new_id, other.place.path)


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


def _file_names(files: Workspace, place: PlanPlace, renames: list[RenameFile]) -> Iterator[Edit]:
    """Update the plan's and its SUMMARY's names in paths, `@` references and the roadmap."""
    names = {rename.path.name: rename.to.name for rename in renames}
    for old, new in list(names.items()):
        names.setdefault(old.replace("PLAN", "SUMMARY"), new.replace("PLAN", "SUMMARY"))
    pattern = re.compile(rf"(?<![\w.-])(?:{'|'.join(map(re.escape, names))})")
    near = {*files.derive(plans_in, place.folder), document_of(files, place, "ROADMAP.md")}
    folders = phases_around(files, place).folders
    far = {path for folder in folders for path in files.derive(plans_in, folder)}
    elsewhere = {folder.name for folder in folders} - {place.folder.name}
    for path in sorted(filter(None, near | far)):
        source = files.source(path)
        text = source.text if source else ""
        for found in pattern.finditer(text):
            # Another milestone may have a plan of the same name, so a folder before it decides.
            above = text[max(found.start() - _LONGEST_PATH, 0) : found.start()]
            named = re.split(r"""[\s/@`"'(]""", above.removesuffix("plans/"))[-2:]
            folder = named[0] if above.endswith("/") else None
            if folder == place.folder.name or (path in near and folder not in elsewhere):
                yield Edit(Span(*found.span()), names[found[0]], path)
