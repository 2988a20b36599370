"""Finds the locked decisions of a phase that none of its plans covers."""

from collections.abc import Iterable, Iterator

from planls.dialects.gsd.model.document import GsdDocument
from planls.dialects.gsd.model.frontmatter import Header
from planls.dialects.gsd.model.prose import Prose
from planls.dialects.gsd.model.tasks import Task
from planls.dialects.gsd.project.decisions import CITATION, Decision, words_of
from planls.syntax.markdown.lines import blank_out


def uncovered_decisions(
    decisions: Iterable[Decision], docs: Iterable[GsdDocument]
) -> list[Decision]:
    """A plan covers a decision by citing its id, or by quoting its first words."""
    citations = [each for doc in docs for each in _citations_by_block(doc)]
    cited = {name for names, _ in citations for name in names}
    uncited = (d for d in decisions if d.locked and d.id not in cited)
    return [
        d for d in uncited if not any(d.opening and d.opening in words for _, words in citations)
    ]


def _citations(text: str) -> tuple[frozenset[str], str]:
    """The decisions that a text cites, and its words."""
    prose = blank_out(text)
    return frozenset(CITATION.findall(prose)), words_of(prose)


def _citations_in_task(task: Task) -> tuple[frozenset[str], str]:
    return _citations(task.text)


def _citations_in_prose(prose: Prose) -> tuple[frozenset[str], str]:
    sections = (e for e in prose.elements if e.name in ("objective", "feature"))
    return _citations(" ".join(section.content.of(prose.text) for section in sections))


def _citations_in_header(header: Header) -> tuple[frozenset[str], str]:
    blocks = (b for name in ("must_haves", "requirements") for b in header.by_name.get(name, ()))
    return _citations(" ".join(block.text for block in blocks))


def _citations_by_block(doc: GsdDocument) -> Iterator[tuple[frozenset[str], str]]:
    yield doc.header.derive(_citations_in_header)
    yield from (block.derive(_citations_in_task) for block in doc.tasks)
    # A plan whose tasks are Markdown has them in its prose.
    for block in doc.prose:
        yield block.derive(_citations_in_prose) if doc.tasks else _citations(block.text)
