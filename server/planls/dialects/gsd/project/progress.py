"""How many of a phase's plans are finished. This reads frontmatter values and parses no plan."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from planls.dialects.gsd.detect import detect
from planls.dialects.gsd.layout import is_lookalike, place_of
from planls.dialects.gsd.project.outcome import Outcome, outcome_of
from planls.dialects.gsd.project.phase import plans_in
from planls.dialects.gsd.project.roadmap import roadmap_phase
from planls.wording import counted
from planls.workspace import Workspace


@dataclass(frozen=True)
class Progress:
    outcomes: Counter[Outcome]
    unscheduled: list[Path]
    """Plans that GSD counts but, because of their names, never runs."""
    closed: bool
    """The phase is archived, or the roadmap finishes it and it has no gap plan left to run."""

    @property
    def total(self) -> int:
        return self.outcomes.total() - self.outcomes[Outcome.SUPERSEDED]

    @property
    def without_summary(self) -> int:
        return self.outcomes[Outcome.ARCHIVED] + self.outcomes[Outcome.PHASE_FINISHED]

    @property
    def done(self) -> int:
        return self.outcomes[Outcome.DONE] + self.without_summary

    @property
    def finished(self) -> bool:
        return self.closed or self.done == self.total

    @property
    def text(self) -> str:
        """Such as "2/5 done, 1 failed"."""
        if self.total == 0:
            return counted(self.outcomes.total(), "plan")
        exceptions = {
            "failed": self.outcomes[Outcome.FAILED],
            "halted": self.outcomes[Outcome.HALTED],
            "with an empty SUMMARY": self.outcomes[Outcome.EMPTY],
            "with no SUMMARY": self.without_summary,
        }
        listed = [f"{number} {words}" for words, number in exceptions.items() if number]
        if self.finished and listed:
            return ", ".join([counted(self.total, "plan"), *listed])
        return ", ".join([f"{self.done}/{self.total} done", *listed])


def progress_of(files: Workspace, folder: Path) -> Progress:
    scheduled = [
        path
        for path in files.derive(plans_in, folder)
        if (source := files.source(path)) is None or detect(source, files, named=True)
    ]
    unscheduled = list(_unscheduled(files, folder))
    outcomes = Counter(outcome_of(files, place_of(path)) for path in [*scheduled, *unscheduled])
    place = place_of(folder / "PLAN.md")
    closed = place.archived
    if not closed and all(outcome.finished for outcome in outcomes):
        entry = roadmap_phase(files, place)
        closed = entry is not None and entry.finished
    return Progress(outcomes, unscheduled, closed)


def _unscheduled(files: Workspace, folder: Path) -> Iterator[Path]:
    for name in files.entries(folder):
        path = folder / name
        if "plan" in name.lower() and name.endswith(".md") and not is_lookalike(name):
            source = None if place_of(path).scheduled else files.source(path)
            if source and (name.lower() == "plan.md" or detect(source, files, named=False)):
                yield path
