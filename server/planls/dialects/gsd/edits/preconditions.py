"""What must hold before a plan can be split, superseded or renamed."""

from planls.dialects.base.refactorings import RefactoringError
from planls.dialects.gsd.model.document import GsdPlan
from planls.dialects.gsd.project.phase import Phase, PhasePlan, phase_of
from planls.wording import all_of


def phase_and_member(plan: GsdPlan) -> tuple[Phase, PhasePlan]:
    """Raises `RefactoringError` for a plan that GSD does not schedule."""
    phase = phase_of(plan)
    if member := phase.by_path.get(plan.path):
        return phase, member
    raise RefactoringError(
        f"GSD does not run {plan.path.name}, because of its name or its folder. "
        "`planls check` says more."
    )


def why_dependents_are_unknown(phase: Phase) -> str | None:
    """A dependency that cannot be read cannot be updated, and would be left wrong."""
    hidden = [m.id for m in phase.scheduled if m.header.hides_dependencies or not m.readable]
    if hidden:
        return f"The dependencies of {all_of(hidden)} cannot be read. Correct that first."
    return None
