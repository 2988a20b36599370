"""Why a phase or the plan has its derived status, in words."""

from planls.dialects.emoji.model.flavours import NodeKind
from planls.dialects.emoji.model.marks import Status
from planls.dialects.emoji.model.structure import Node, Structure
from planls.wording import all_of, clip


def why(structure: Structure, node: Node) -> str:
    """A sentence without its full stop."""
    is_phase, mark = node.kind is NodeKind.PHASE, structure.mark(node.status)
    parts, noun = (node.tasks, "task") if is_phase else (structure.phases, "phase")
    start = f"{clip(node.name) if is_phase else 'The plan'} is {mark} because"
    if not parts:
        return f"{start} it has no {noun}s"
    if node.status is Status.DONE:
        return f"{start} every {noun} is done"
    giving = [clip(part.name) for part in parts if part.status is node.status]
    reason = f"{start} {all_of(giving)} {'are' if giving[1:] else 'is'} {mark}"
    present = {part.status for part in parts}
    if node.status is Status.TODO and Status.DONE in present:
        progress = node.progress if is_phase else structure.progress
        return f"{reason} and nothing is running, even with {progress}"
    outranked = [s for s in structure.flavour.precedence if s in present and s is not node.status]
    return f"{reason}, which takes priority over {all_of(outranked)}" if outranked else reason
