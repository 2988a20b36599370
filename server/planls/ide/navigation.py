"""Definition, references, highlights, links and rename, using the ids that a dialect declares."""

from collections.abc import Iterator

from planls.dialects.base.symbols import Mention, RenameError, Target
from planls.engine.changes import ChangeSet, gather
from planls.ide.analysis import Analysis
from planls.ide.safe_calls import attempt, log
from planls.text import Location, Span


def definition(analysis: Analysis, offset: int) -> Location | Target | None:
    for mention in analysis.mentions_at(offset):
        declared = (place for place, other in _everywhere(analysis, mention) if other.declares)
        if found := attempt(mention.definition) or next(declared, None):
            return found
    return None


def references(analysis: Analysis, offset: int, *, declarations: bool) -> list[Location]:
    return [
        place
        for mention in analysis.mentions_at(offset)[:1]
        for place, other in _everywhere(analysis, mention)
        if declarations or not other.declares
    ]


def highlights(analysis: Analysis, offset: int) -> list[Mention]:
    wanted = [mention.id for mention in analysis.mentions_at(offset)[:1]]
    return [mention for mention in analysis.mentions if mention.id in wanted]


def links(analysis: Analysis) -> list[tuple[Span, Location | Target]]:
    targets = ((m.span, attempt(m.definition)) for m in analysis.mentions if m.link)
    return [(span, target) for span, target in targets if target]


def renameable(analysis: Analysis, offset: int) -> Mention | None:
    return next((mention for mention in analysis.mentions_at(offset) if mention.rename), None)


def rename(analysis: Analysis, offset: int, name: str) -> ChangeSet | None:
    """Raises `RenameError`. None if the dialect crashed."""
    mention = renameable(analysis, offset)
    if mention is None or mention.rename is None:
        raise RenameError("There is nothing here that planls can rename.")
    try:
        return gather(mention.rename(name), analysis.plan.path, analysis.plan.files)
    except RenameError:
        raise
    except Exception:
        log.exception("Renaming failed")
        return None


def _everywhere(analysis: Analysis, mention: Mention) -> Iterator[tuple[Location, Mention]]:
    for each in analysis.with_neighbours():
        for other in each.mentions:
            if other.id == mention.id:
                yield Location(each.plan.source, other.span), other
