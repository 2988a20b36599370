"""Decides whether a line that resembles a phase or a task is meant as one, or is a note."""

from collections.abc import Iterator, Sequence

from planls.dialects.emoji.model.flavours import COMPACT, Flavour, NodeKind
from planls.dialects.emoji.model.lines import Form, Shape, Skeleton
from planls.dialects.emoji.model.marks import is_known, status_meant

_Place = tuple[int, int]


def real_entries(skeletons: Sequence[Skeleton], flavour: Flavour) -> Iterator[tuple[_Place, Shape]]:
    """The entries that are not notes. A malformed line that repeats a number is usually a note."""
    entries = list(_placed(skeletons))
    sure = [not _is_doubtful(shape) for _, shape, _ in entries]
    certain = [shape for (_, shape, _), is_sure in zip(entries, sure, strict=True) if is_sure]
    taken = {(shape.kind, shape.number) for shape in certain}
    with_tasks = {shape.phase_number for shape in certain if shape.kind is NodeKind.TASK}
    phase = ""
    for index, (place, shape, in_phase) in enumerate(entries):
        if not sure[index]:
            if (shape.kind, shape.number) in taken:
                meant = shape.in_list and is_known(shape.mark) and shape.form is Form.LOOSE
            elif not is_malformed(shape, flavour):
                aside = shape.kind is NodeKind.TASK and not in_phase and not shape.in_list
                meant = _has_status(shape) or not aside
            elif shape.kind is NodeKind.TASK:
                meant = _is_task(shape, phase if in_phase else None, phase in with_tasks)
            else:
                below = entries[index + 1][1] if index + 1 < len(entries) else None
                meant = shape.kind is NodeKind.PLAN or _is_phase(shape, below)
            if not meant:
                continue
            taken.add((shape.kind, shape.number))
        if shape.kind is NodeKind.PHASE:
            phase = shape.number
        yield place, shape


def _placed(skeletons: Sequence[Skeleton]) -> Iterator[tuple[_Place, Shape, bool]]:
    """Each entry with its place, and whether it is in a phase's section."""
    in_phase = False
    for block, (shapes, ends_in_phase) in enumerate(skeletons):
        for index, shape in enumerate(shapes):
            yield (block, index), shape, in_phase if shape.in_phase is None else shape.in_phase
        in_phase = in_phase if ends_in_phase is None else ends_in_phase


def _is_doubtful(shape: Shape) -> bool:
    return shape.form is not Form.EXACT or not is_known(shape.mark)


def _has_status(shape: Shape) -> bool:
    return bool(shape.mark and status_meant(shape.mark))


def _is_task(shape: Shape, phase: str | None, phase_has_tasks: bool) -> bool:
    """A line that lacks the mark or the word must be in a phase's list of tasks."""
    if shape.form is Form.INCOMPLETE and shape.phase_number != phase:
        return False
    if shape.form is not Form.INCOMPLETE and _has_status(shape):
        return True
    return phase is not None and (shape.in_list or not phase_has_tasks)


def _is_phase(shape: Shape, below: Shape | None) -> bool:
    """A heading with no mark needs tasks below it. If malformed, it must match their numbers."""
    if _has_status(shape):
        return True
    if below is None or below.kind is not NodeKind.TASK:
        return False
    return shape.form is Form.EXACT or below.phase_number == shape.number


def is_malformed(shape: Shape, flavour: Flavour) -> bool:
    """Whether the flavour's scripts would ignore the line."""
    may_be_indented = flavour is COMPACT and shape.kind is NodeKind.TASK
    if shape.form is not Form.EXACT and not (shape.form is Form.INDENTED and may_be_indented):
        return True
    if shape.kind is NodeKind.PLAN:
        return False
    unmarked = not shape.mark and shape.kind not in flavour.may_lack_mark
    return unmarked or (flavour.dashed and shape.lacks_dash)
