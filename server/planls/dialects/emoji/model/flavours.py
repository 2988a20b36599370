"""The format's three flavours, one for each generation of `plan.sh`, and how they differ."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum

from planls.dialects.emoji.model.marks import GREEN_TICK, Status

DASH = "➖"


class NodeKind(StrEnum):
    """What a line declares. The value is the word after its mark."""

    PLAN = "Plan"
    PHASE = "Phase"
    TASK = "Task"

    @property
    def leader(self) -> str:
        return _LEADERS[self]


_LEADERS = {NodeKind.PLAN: "# ", NodeKind.PHASE: "## ", NodeKind.TASK: "- "}


# The likeliest move comes first.
_MOVES = {
    Status.TODO: (Status.DOING, Status.QUESTION),
    Status.QUESTION: (Status.DOING,),
    Status.DOING: (Status.DONE, Status.QUESTION, Status.ERROR),
    Status.ERROR: (Status.DOING, Status.QUESTION),
    Status.DONE: (),
}


@dataclass(frozen=True, eq=False)
class Flavour:
    name: str
    dashed: bool
    """Whether ➖ comes before titles. These flavours have bullet fields and a checksum too."""
    precedence: tuple[Status, ...]
    """A phase takes the first of these statuses that one of its tasks has, and so does a plan."""
    moves: Mapping[Status, tuple[Status, ...]]
    may_lack_mark: Collection[NodeKind] = ()
    marks: Collection[str] = tuple(Status)
    separator: str = " , "
    """What its script writes between two dependencies."""

    def derive(self, present: Collection[Status]) -> Status:
        """The status of a phase from its tasks', or of a plan from its phases'."""
        finished = set(present) == {Status.DONE}
        otherwise = Status.DONE if finished else Status.TODO
        return next((status for status in self.precedence if status in present), otherwise)

    def field_prefix(self, name: str) -> str:
        return f"- {name}:" if self.dashed else f"**{name}:**"

    def prefix(self, kind: NodeKind, mark: str, number: str = "") -> str:
        """The start of a title, phase or task line, up to the title's text."""
        label = f"{kind.leader}{mark} {kind} {number}".rstrip()
        return f"{label} {DASH} " if self.dashed else f"{label}{':' * (kind is NodeKind.PLAN)} "


COLON = Flavour("colon", False, (Status.DOING, Status.QUESTION, Status.ERROR), _MOVES)
COMPACT = Flavour("compact", True, COLON.precedence, _MOVES, (NodeKind.PLAN, NodeKind.PHASE))
SPACED = Flavour(
    "spaced",
    True,
    (Status.DOING, Status.ERROR, Status.QUESTION),
    _MOVES | {Status.QUESTION: (Status.DOING, Status.ERROR)},
    tuple(NodeKind),
    (*Status, GREEN_TICK),
    ", ",
)
