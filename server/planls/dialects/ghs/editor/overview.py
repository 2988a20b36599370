"""A bundle's overview: its state, review round, open findings and tasks."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from planls.dialects.base.overview import Overview, Part, State
from planls.dialects.base.protocol import Plan
from planls.dialects.ghs.edits.transitions import moves
from planls.dialects.ghs.layout import Role, place_of
from planls.dialects.ghs.project.bundle import Bundle, page_at
from planls.text import Location
from planls.wording import clip
from planls.workspace import Workspace

SECTION = "bundles"

_STATES = {
    **dict.fromkeys(("designing", "reviewing", "revising"), State.RUNNING),
    **dict.fromkeys(("rejected", "aborted"), State.SUPERSEDED),
    "pending_approval": State.QUESTION,
    "approved": State.DONE,
}


def unit(files: Workspace, path: Path) -> Path:
    """The status file or, in a clone that has none, the plan."""
    paths = Bundle(files, files.derive(place_of, path)).paths
    return paths.get("status") or paths.get("plan") or next(iter(paths.values()), path)


def overview(file: Plan[Any]) -> Overview:
    bundle = Bundle.of(file)
    status, review, paths = bundle.status, bundle.review, bundle.paths
    published = "published copy" in paths
    state = status.state if status else "approved" if published else None
    progress = status.progress if status else "published" if published else "no status file"
    plan = paths.get("plan") or paths.get("published copy")
    page = page_at(file.files, plan) if plan else None
    title = clip(page.title.title if page and page.title else bundle.place.id)
    tally = review.tally() if review else ""
    return Overview(
        SECTION,
        unit(file.files, file.path),
        title,
        _STATES.get(state or ""),
        progress,
        parts=[*_state(bundle), *_findings(bundle), *(_tasks(file.files, plan) if plan else ())],
        notes=[f"Last review: {review.outcome or 'no verdict'}{tally and f', with {tally}'}"]
        if review
        else [],
        data={
            "id": bundle.place.id,
            "title": title,
            "status": state,
            "round": status and status.count("round"),
            "max_rounds": status and status.count("max_rounds"),
            "verdict": review and review.outcome,
            "findings": {grade.lower(): n for grade, n in review.claimed.items()} if review else {},
        },
    )


def _state(bundle: Bundle) -> Iterator[Part]:
    """The part for the `status` field, where the status actions are offered."""
    status, source = bundle.status, bundle.source(Role.STATUS)
    if status and source and (node := status.scalar("status")):
        editable = status.json.unreliable_from is None
        yield Part(
            "status",
            status.progress,
            Location(source, node.span),
            _STATES.get(node.text),
            can_change_status=editable and bool(moves(status, bundle.review)),
        )


def _findings(bundle: Bundle) -> Iterator[Part]:
    review, source = bundle.review, bundle.source(Role.REVIEW)
    if review and source:
        for number, finding in enumerate((f for f in review.findings if f.is_open), 1):
            heading, detail = finding.heading, "" if finding.label else finding.grade or ""
            location = Location(source, heading.title_span)
            yield Part(f"F{number}", clip(heading.title), location, detail=detail)


def _tasks(files: Workspace, path: Path) -> Iterator[Part]:
    page, source = page_at(files, path), files.source(path)
    if page and source and page.contract:
        for number, card in enumerate(page.cards, 1):
            location = Location(source, card.value.heading.shift(card.offset))
            yield Part(f"Task {number}", clip(card.value.title), location)
