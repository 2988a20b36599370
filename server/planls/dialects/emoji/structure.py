"""A plan's phases, tasks, statuses and dependencies, with no place in any text.

Most keystrokes change none of this, so one `Structure` serves many versions of a buffer.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from planls.dialects.emoji.flavours import COMPACT, Flavour, Kind
from planls.dialects.emoji.lines import Form, Shape, Skeleton
from planls.dialects.emoji.marks import GREEN_TICK, Status, is_known, status_meant
from planls.limits import MAX_TASKS, InputTooLargeError

T = TypeVar("T")


@dataclass(eq=False, slots=True)
class Node:
    """The plan itself, a phase or a task. `place` is its block, and its entry in that block."""

    shape: Shape
    place: tuple[int, int]
    name: str
    written: Status | None
    """What its own mark says. None for an unknown mark."""
    status: Status
    """A task's own status; for the others, the derived one."""
    malformed: bool
    certain: bool = True
    """False when an unknown mark or a malformed line leaves `status` open to doubt."""
    phase: "Node | None" = None
    tasks: list["Node"] = field(default_factory=list)
    tally: Counter[Status] = field(default_factory=Counter)

    @property
    def kind(self) -> Kind:
        return self.shape.kind

    @property
    def is_astray(self) -> bool:
        """Whether this is a task whose number belongs to another phase."""
        return self.phase is not None and not self.shape.number.startswith(
            f"{self.phase.shape.number}."
        )

    @property
    def progress(self) -> str:
        return _progress(self.tally)


class Dependency(NamedTuple):
    """The reference at `position` among those of `owner`."""

    owner: Node
    position: int
    target: Node | None

    @property
    def names(self) -> tuple[str, ...]:
        return self.owner.shape.needs[self.position]


class Structure:
    def __init__(
        self,
        skeletons: Sequence[Skeleton],
        flavour: Flavour,
        changed: Mapping[tuple[int, int], Status] | None = None,
    ) -> None:
        """`changed` gives tasks other statuses than their marks, to see what would follow."""
        self.skeletons, self.flavour = skeletons, flavour
        nodes = list(_nodes(skeletons, flavour))
        self.title = next((node for node in nodes if node.kind is Kind.PLAN), None)
        self.parts = [node for node in nodes if node.kind is not Kind.PLAN]
        self.nodes = [self.title, *self.parts] if self.title else self.parts
        self.phases = [node for node in nodes if node.kind is Kind.PHASE]
        self.tasks = [node for node in nodes if node.kind is Kind.TASK]
        if max(len(self.tasks), len(self.phases)) > MAX_TASKS:
            raise InputTooLargeError(f"This plan has more than {MAX_TASKS:,} tasks, the limit.")
        self.named = {node.name: node for node in reversed(self.parts)}
        self.at = {node.place: node for node in self.nodes}
        for place, status in (changed or {}).items():
            self.at[place].status = status
        self._surveys: dict[object, list[Any]] = {}
        self._derive()

    def _derive(self) -> None:
        phase = None
        for node in self.parts:
            if node.kind is Kind.PHASE:
                phase = node
                continue
            node.certain = node.written is not None and not node.malformed
            if phase:
                node.phase = phase
                phase.tasks.append(node)
                phase.tally[node.status] += 1
                phase.certain &= node.certain
        for phase in self.phases:
            phase.status = self.flavour.derive(phase.tally)
        self.tally = Counter(task.status for task in self.tasks)
        self.status = self.flavour.derive({phase.status for phase in self.phases})
        if self.title:
            self.title.status = self.status
            self.title.certain = bool(self.tasks) and all(t.certain and t.phase for t in self.tasks)

    @property
    def progress(self) -> str:
        return _progress(self.tally)

    def after(self, changes: Mapping[Node, Status]) -> "Structure":
        moved = {task.place: status for task, status in changes.items()}
        return Structure(self.skeletons, self.flavour, moved)

    def survey(self, look: Callable[["Structure"], Iterable[T]]) -> list[T]:
        """What `look` finds in the whole plan, worked out once. Pass a named function."""
        if look not in self._surveys:
            self._surveys[look] = list(look(self))
        return self._surveys[look]

    @cached_property
    def _done_mark(self) -> str:
        used = {node.shape.mark for node in self.nodes}
        green = GREEN_TICK in self.flavour.marks and (GREEN_TICK in used or Status.DONE not in used)
        return GREEN_TICK if green else Status.DONE.value

    def mark(self, status: Status) -> str:
        """A status as this plan spells it."""
        return self._done_mark if status is Status.DONE else status.value

    @cached_property
    def dependencies(self) -> dict[Node, list[Dependency]]:
        """Of every phase and task that has any."""
        return {
            node: [Dependency(node, at, self.resolve(names)) for at, names in enumerate(needs)]
            for node in self.parts
            if (needs := node.shape.needs)
        }

    def resolve(self, names: tuple[str, ...]) -> Node | None:
        """What a reference names. Of two with one number, the first."""
        node = self.named.get(names[-1])
        if node and names[1:]:
            # Either will do while a task lies under the wrong phase, which is reported as such.
            homes = (node.phase and node.phase.name, f"Phase {node.shape.number.partition('.')[0]}")
            return node if names[0] in homes else None
        return node

    def waits_for(self, task: Node, finishing: Node | None = None) -> list[str]:
        """The names of a task's dependencies that are not done, once `finishing` is."""
        return [
            dependency.names[-1]
            for dependency in self.dependencies.get(task, ())
            if not (dependency.target and _done(dependency.target, finishing))
        ]


def _progress(tally: Counter[Status]) -> str:
    return f"{tally[Status.DONE]}/{tally.total()} done"


def _done(node: Node, finishing: Node | None) -> bool:
    if finishing and finishing.phase is node:
        return node.tally[Status.DONE] + 1 == len(node.tasks)
    return node is finishing or node.status is Status.DONE


def _nodes(skeletons: Sequence[Skeleton], flavour: Flavour) -> Iterator[Node]:
    """The entries that count. A doubtful line that repeats a number is a note about its owner."""
    shapes = (shape for skeleton in skeletons for shape in skeleton.shapes)
    taken = {(s.kind, s.number) for s in shapes if not _is_doubtful(s)}
    in_phase = False
    for block, (listed, ends_in_phase) in enumerate(skeletons):
        for index, shape in enumerate(listed):
            if _is_doubtful(shape):
                inside = in_phase if shape.in_phase is None else shape.in_phase
                aside = shape.kind is Kind.TASK and not inside and not shape.mark
                if aside or (shape.kind, shape.number) in taken:
                    continue
                taken.add((shape.kind, shape.number))
            written, name = status_meant(shape.mark), f"{shape.kind.value} {shape.number}".rstrip()
            status, malformed = written or Status.TODO, _is_malformed(shape, flavour)
            yield Node(shape, (block, index), name, written, status, malformed)
        in_phase = in_phase if ends_in_phase is None else ends_in_phase


def _is_doubtful(shape: Shape) -> bool:
    return shape.form is not Form.EXACT or not is_known(shape.mark)


def _is_malformed(shape: Shape, flavour: Flavour) -> bool:
    """Whether the flavour's scripts would pass over the line."""
    may_be_indented = flavour is COMPACT and shape.kind is Kind.TASK
    if shape.form is Form.LOOSE or (shape.form is Form.INDENTED and not may_be_indented):
        return True
    if shape.kind is Kind.PLAN:
        return False
    unmarked = not shape.mark and shape.kind not in flavour.may_lack_mark
    return unmarked or (flavour.dashed and shape.lacks_dash)
