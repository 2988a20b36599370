"""Finding wrong phase and task numbers, and renumbering a plan."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

from planls.dialects.emoji.model.document import EmojiDocument
from planls.dialects.emoji.model.flavours import NodeKind
from planls.dialects.emoji.model.references import Reference, references
from planls.dialects.emoji.model.structure import Dependency, Node, Structure
from planls.syntax.markdown.parser import read_markdown
from planls.text import Edit, Span


def misnumbered(structure: Structure) -> Iterator[tuple[Node, str]]:
    """Each phase and task whose number is not its position, with the right number."""
    for count, phase in enumerate(structure.phases, 1):
        numbers = {task: f"{count}.{at}" for at, task in enumerate(phase.tasks, 1)}
        for node, number in ({phase: str(count)} | numbers).items():
            if node.shape.number != number:
                yield node, number


def mistyped(structure: Structure) -> Iterator[str]:
    """The right names of the nodes whose number is a typo. References to these names are valid."""
    wrong = dict(structure.derive(misnumbered))
    pairs = (pair for phase in structure.phases for pair in pairwise(phase.tasks)) if wrong else ()
    followed_rightly = {task for task, following in pairs if following not in wrong}
    for node, number in wrong.items():
        tasks_are_right = node.tasks and node.tasks[0].shape.number == f"{number}.1"
        is_typo = node.is_misplaced or tasks_are_right or structure.named[node.name] is not node
        is_typo = is_typo or node in followed_rightly
        if is_typo and (name := f"{node.kind} {number}") not in structure.named:
            yield name


def unknown_dependencies(structure: Structure) -> Iterator[Dependency]:
    """The dependencies with no target, except those that renumbering would make right."""
    expected = set(structure.derive(mistyped))
    every = structure.all_dependencies()
    return (each for each in every if each.target is None and each.names[-1] not in expected)


def captured_by_renumbering(structure: Structure) -> Iterator[str]:
    """Dependencies with no target that would point at an unrelated task after renumbering."""
    names = {f"{node.kind} {number}" for node, number in structure.derive(misnumbered)}
    names.difference_update(structure.derive(mistyped))
    for dependencies in structure.dependencies.values():
        for dependency in dependencies:
            if dependency.names[-1] in names and dependency.names[-1] not in structure.named:
                yield dependency.names[-1]


def renumber(doc: EmojiDocument) -> Iterator[Edit]:
    structure = doc.structure
    numbers = dict(structure.derive(misnumbered))
    new: dict[Span, str] = {}
    for reference, target in _all_references(doc):
        if target:
            for label in reference.labels:
                if meant := target if label.kind is target.kind else target.phase:
                    new[label.number.span] = numbers.get(meant, meant.shape.number)
    for node in structure.parts:
        new[doc.label(node).number.span] = numbers.get(node, node.shape.number)
    return (Edit(span, number) for span, number in new.items() if span.of(doc.text) != number)


def _all_references(doc: EmojiDocument) -> Iterator[tuple[Reference, Node | None]]:
    """The references in pointers and dependencies, and the references to tasks in notes."""
    structure = doc.structure
    starts = [doc.label(node).span.start for node in structure.parts]
    prose = read_markdown(doc.text).prose(doc.text)
    for each in references(prose, Span(0, len(prose))):
        in_header = any(field.value.span.touches(each.span) for field in doc.fields.values())
        if each.target.kind is NodeKind.TASK and not in_header:
            above = bisect_right(starts, each.span.start)
            owner = structure.parts[above - 1] if above else None
            yield each, structure.resolve((each.target.name,), owner)
    for name, pointer in doc.pointers.items():
        yield pointer, doc.pointed_at(name)
    for owner in structure.dependencies:
        for each in doc.entry(owner).references:
            yield each, structure.resolve((each.target.name,), owner)
