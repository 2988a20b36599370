"""Finds the places where a plan names the SUMMARY of a plan of its own phase."""

import re
from collections.abc import Iterator
from pathlib import Path

from planls.dialects.gsd.model.document import GsdPlan
from planls.dialects.gsd.model.prose import Prose
from planls.dialects.gsd.project.outcome import summary_names
from planls.dialects.gsd.project.phase import PhasePlan, phase_of, read_phase
from planls.repo.paths import normalise
from planls.text import Span
from planls.workspace import Workspace

_PATH = re.compile(r"[\w./\\{}$<>-]++")


def _owners(files: Workspace, folder: Path, all_live: bool) -> dict[str, list[PhasePlan]]:
    found: dict[str, list[PhasePlan]] = {}
    for member in files.derive(read_phase, folder, all_live).members:
        for name in summary_names(member.place):
            found.setdefault(name, []).append(member)
    return found


def summary_owner(plan: GsdPlan, written: str) -> PhasePlan | None:
    """The plan of this phase whose SUMMARY has this path.

    Only the last folders are compared, since a phase keeps its old paths when it is archived.
    """
    phase = phase_of(plan)
    *folders, name = normalise(written).replace("/plans/", "/").removeprefix("plans/").split("/")
    if folders and folders[-1] != phase.folder.name:
        return None
    owners = plan.files.derive(_owners, phase.folder, plan.all).get(name, [])
    return min(owners, key=lambda owner: owner.place.path != plan.path, default=None)


def summaries_read(plan: GsdPlan) -> Iterator[tuple[Span, PhasePlan]]:
    """Each `@` path in `<context>` that is a sibling's SUMMARY, with that sibling."""
    for block in plan.doc.prose:
        for span in block.value.references:
            path = span.of(block.text)
            owner = summary_owner(plan, path) if "SUMMARY" in path else None
            if owner and owner.place.path != plan.path:
                yield span.shift(block.offset), owner


def summaries_written(prose: Prose) -> list[Span]:
    """The SUMMARY paths in `<output>`."""
    output = prose.section("output")
    words = _PATH.finditer(prose.text, *output.content) if output else ()
    return [
        Span(word.start(), word.start() + word[0].rindex(".md") + len(".md"))
        for word in words
        if "SUMMARY" in word[0] and ".md" in word[0]
    ]
