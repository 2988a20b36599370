"""A plan's phases, tasks, statuses and dependencies, without offsets into its text.

Most keystrokes change none of this, so one `Structure` serves many versions of a buffer.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from planls.dialects.emoji.model.flavours import Flavour, NodeKind
from planls.dialects.emoji.model.lines import Shape, Skeleton
from planls.dialects.emoji.model.malformed_lines import is_malformed, real_entries
from planls.dialects.emoji.model.marks import GREEN_TICK, Status, is_ambiguous, status_meant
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
    """False when an unknown mark, or a malformed or misplaced line, leaves `status` in doubt."""
    guessed: bool = False
    """Whether `status` depends on reading an unknown mark as ☐."""
    phase: "Node | None" = None
    tasks: list["Node"] = field(default_factory=list)
    tally: Counter[Status] = field(default_factory=Counter)

    @property
    def kind(self) -> NodeKind:
        return self.shape.kind

    @property
    def numbered_phase(self) -> str:
        """The name of the phase that its number belongs to."""
        return f"Phase {self.shape.phase_number}"

    @property
    def is_misplaced(self) -> bool:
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
        self.title = next((node for node in nodes if node.kind is NodeKind.PLAN), None)
        self.parts = [node for node in nodes if node.kind is not NodeKind.PLAN]
        self.nodes = [self.title, *self.parts] if self.title else self.parts
        self.phases = [node for node in nodes if node.kind is NodeKind.PHASE]
        self.tasks = [node for node in nodes if node.kind is NodeKind.TASK]
        if max(len(self.tasks), len(self.phases)) > MAX_TASKS:
            raise InputTooLargeError(f"This plan has more than {MAX_TASKS:,} tasks, the limit.")
        self.named = {node.name: node for node in reversed(self.parts)}
        self.at = {node.place: node for node in self.nodes}
        for place, status in (changed or {}).items():
            self.at[place].status = self.at[place].written = status
        self._derived: dict[object, list[Any]] = {}
        self._derive()
        self.duplicates = self._duplicates() if len(self.named) < len(self.parts) else {}
        """The nodes that share a name. `named` prefers one whose number matches its position."""
        self.named |= {name: duplicates[0] for name, duplicates in self.duplicates.items()}

    def _duplicates(self) -> dict[str, list[Node]]:
        in_place = set()
        for count, phase in enumerate(self.phases, 1):
            own = {task: f"{phase.shape.number}.{at}" for at, task in enumerate(phase.tasks, 1)}
            in_place |= {n for n, at in (own | {phase: str(count)}).items() if n.shape.number == at}
        by_name: dict[str, list[Node]] = {}
        for node in sorted(self.parts, key=lambda node: node not in in_place):
            by_name.setdefault(node.name, []).append(node)
        return {name: nodes for name, nodes in by_name.items() if nodes[1:]}

    def _derive(self) -> None:
        phase = None
        for node in self.parts:
            if node.kind is NodeKind.PHASE:
                phase = node
                continue
            node.guessed = node.written is None
            node.certain = not (node.guessed or node.malformed or is_ambiguous(node.shape.mark))
            if phase:
                node.phase = phase
                phase.tasks.append(node)
                phase.tally[node.status] += 1
                phase.certain &= node.certain
                phase.guessed |= node.guessed
        for phase in self.phases:
            phase.status = self.flavour.derive(phase.tally)
            phase.guessed &= phase.status is not Status.DOING
        if any(phase.written is not phase.status for phase in self.phases):
            self._allow_for_misplaced_tasks()
        self.tally = Counter(task.status for task in self.tasks)
        self.status = self.flavour.derive({phase.status for phase in self.phases})
        if self.title:
            self.title.status = self.status
            self.title.guessed = self.status is not Status.DOING and any(
                phase.guessed for phase in self.phases
            )
            self.title.certain = bool(self.tasks) and all(t.certain and t.phase for t in self.tasks)

    def _allow_for_misplaced_tasks(self) -> None:
        """Treat a phase as uncertain if its mark fits the tasks with its number, here or not."""
        misplaced = [task for task in self.tasks if task.is_misplaced]
        touched = {name for t in misplaced if t.phase for name in (t.numbered_phase, t.phase.name)}
        by_home: dict[str, set[Status]] = {}
        for task in self.tasks if misplaced else ():
            by_home.setdefault(task.numbered_phase, set()).add(task.status)
        for phase in self.phases:
            if (
                phase.name in touched
                and phase.name in by_home
                and phase.written is not phase.status
            ):
                phase.certain &= self.flavour.derive(by_home[phase.name]) is not phase.written

    @property
    def progress(self) -> str:
        return _progress(self.tally)

    def after(self, changes: Mapping[Node, Status]) -> "Structure":
        moved = {task.place: status for task, status in changes.items()}
        return Structure(self.skeletons, self.flavour, moved)

    def derive(self, query: Callable[["Structure"], Iterable[T]]) -> list[T]:
        """The results of `query`, computed once. Pass a named function, since it is the key."""
        if query not in self._derived:
            self._derived[query] = list(query(self))
        return self._derived[query]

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
        """The dependencies of each phase and task that has any."""
        return {
            node: [
                Dependency(node, at, self.resolve(names, node)) for at, names in enumerate(needs)
            ]
            for node in self.parts
            if (needs := node.shape.needs)
        }

    def all_dependencies(self) -> Iterator[Dependency]:
        return (each for listed in self.dependencies.values() for each in listed)

    @cached_property
    def _duplicate_in(self) -> dict[tuple[Node | None, str], Node]:
        duplicates = (other for each in self.duplicates.values() for other in reversed(each))
        return {
            (other.phase, other.name): other
            for other in duplicates
            if other.phase and not other.is_misplaced
        }

    def marked(self, name: str, mark: str) -> Node | None:
        """The node that a pointer names. If the number is repeated, the mark decides."""
        alike = (other for other in self.duplicates.get(name, ()) if other.shape.mark == mark)
        return next(alike, self.named.get(name))

    def resolve(self, names: tuple[str, ...], owner: Node | None = None) -> Node | None:
        """The node that a reference names. If the number is repeated, `owner`'s phase decides."""
        node = self.named.get(names[-1])
        if self.duplicates and owner and not names[1:]:
            return self._duplicate_in.get((owner.phase, names[0]), node)
        if node and names[1:]:
            # A task under the wrong phase has its own finding, so accept either phase's name.
            homes = (node.phase and node.phase.name, node.numbered_phase)
            return node if names[0] in homes else None
        return node

    def waits_for(self, task: Node, finishing: Node | None = None) -> list[str]:
        """The names of a task's unfinished dependencies. `finishing` counts as done."""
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
    for place, shape in real_entries(skeletons, flavour):
        written, name = status_meant(shape.mark), f"{shape.kind} {shape.number}".rstrip()
        status, malformed = written or Status.TODO, is_malformed(shape, flavour)
        yield Node(shape, place, name, written, status, malformed)
