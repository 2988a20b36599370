"""Links between a bundle's files, and their outlines."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from planls.dialects.base.protocol import Plan
from planls.dialects.base.symbols import Item, ItemKind, Lens, Mention
from planls.dialects.ghs.layout import Role
from planls.dialects.ghs.model.markdown import Heading
from planls.dialects.ghs.project.bundle import Bundle, PageFile, review_at
from planls.dialects.kit.paths import file_target
from planls.text import Location, Span
from planls.wording import clip

_WORK = re.compile(r"(?:Task|Phase) [0-9A-Z]|阶段|M[0-9]")
_PUBLISHED = "docs/ghs/plans/"


def mentions(file: Plan[Any]) -> Iterator[Mention]:
    """Wherever a file writes the name of one of its bundle's files."""
    place = Bundle.of(file).place
    endings = "|".join(re.escape(role.value) for role in Role)
    for found in re.finditer(f"{re.escape(place.id)}(?:{endings})", file.text):
        published = place.copy and file.text.endswith(_PUBLISHED, 0, found.start())
        folder = place.copy.parent if published and place.copy else place.folder
        target = partial(file_target, file.files, folder, found[0])
        yield Mention(Span(*found.span()), folder / found[0], definition=target, link=True)


def neighbours(file: Plan[Any]) -> list[Path]:
    return [path for path in Bundle.of(file).paths.values() if path != file.path]


def lenses(file: PageFile) -> Iterator[Lens]:
    """Above the title, the bundle's state and its other files."""
    bundle = Bundle.of(file)
    status = bundle.status
    for name, path in bundle.paths.items():
        if path != file.path and (source := file.files.source(path)):
            node = status.scalar("status") if status and name == "status" else None
            title = status.progress if status and node else name
            yield Lens(
                file.doc.top, title, places=[Location(source, node.span if node else Span(0, 0))]
            )


def outline(file: PageFile) -> list[Item]:
    is_review = Bundle.of(file).place.role is Role.REVIEW
    review = file.files.derive(review_at, file.path) if is_review else None
    findings = {finding.heading.span for finding in review.findings} if review else set()
    # A task card is not part of the section above it.
    cards = {card.offset for card in file.doc.cards} if file.doc.contract else set()
    headings = [h._replace(level=2) if h.span.start in cards else h for h in file.doc.headings]
    # From the end, so that a heading's children are made before it is.
    following: list[tuple[Heading, Item]] = []
    for heading in reversed(headings):
        children = []
        while following and following[-1][0].level > heading.level:
            children.append(following.pop()[1])
        end = following[-1][0].span.start if following else len(file.text)
        span = Span(heading.span.start, end).trimmed(file.text)
        kind = ItemKind.TASK if _WORK.match(heading.title) else ItemKind.SECTION
        kind = ItemKind.NOTE if heading.span in findings else kind
        name = clip(heading.title_span.of(file.text)) or "#"
        following.append((heading, Item(name, kind, span, heading.title_span, children=children)))
    return [item for _, item in reversed(following)]
