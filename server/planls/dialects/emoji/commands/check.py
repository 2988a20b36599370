"""`check`: a plan's mistakes, graded and repaired as the spaced flavour's script does it."""

from planls.dialects.emoji.commands.phases_and_tasks import drop_dependencies, sort_tasks
from planls.dialects.emoji.commands.request import Request, Result
from planls.dialects.emoji.edits.basic import add_checksum, resealed
from planls.dialects.emoji.edits.numbering import (
    captured_by_renumbering,
    mistyped,
    renumber,
    unknown_dependencies,
)
from planls.dialects.emoji.model.flavours import SPACED
from planls.findings import Severity


def check(request: Request) -> Result:
    found, fixes = _issues(request), "--fix" in request.options
    if fixes and (found or request.doc.edited_by_hand):
        _repair(request)
    left = _issues(request) if fixes and found else found
    if not found:
        message = "No issues found"
    elif not fixes:
        message = f"{len(found)} issue(s) found"
    else:
        message = (
            f"Fixed some issues; {len(left)} remaining" if left else f"Fixed {len(found)} issue(s)"
        )
    details = {"issues": left or found, "fixed": fixes}
    if any(level == "error" for level, _ in left):
        return Result(message, details, status="error")
    return Result(message, details, status="warning" if left else "success")


def _issues(request: Request) -> list[list[str]]:
    """Pairs of a level and a text. To the script's callers, only a bad checksum is an error."""
    issues = []
    if request.doc.edited_by_hand:
        issues.append(["error", "Checksum: it does not match, so the plan was edited by hand"])
    elif request.flavour is SPACED and request.doc.checksum is None:
        issues.append(["error", "Checksum: the plan has none"])
    for rule, severity, problem in request.checker.diagnose(request.source):
        if severity in (Severity.ERROR, Severity.WARNING) and rule != "checksum-mismatch":
            issues.append(["warning", problem.message])
    return issues


def _repair(request: Request) -> None:
    # The checksum comes first, because it tells the checker which flavour the plan has.
    if request.flavour is SPACED:
        request.apply(add_checksum(request.doc))
    request.apply(resealed(request.doc, []))
    request.replace_source(request.checker.apply_safe_fixes(request.source))
    drop_dependencies(
        request, lambda s: (d for d in unknown_dependencies(s) if d.names[-1] not in s.named)
    )
    structure = request.doc.structure
    used = {dependency.names[-1] for dependency in structure.all_dependencies()}
    # If a dependency names a task by its position, the task's number is a typo: do not move it.
    if used.isdisjoint(structure.derive(mistyped)):
        sort_tasks(request)
    is_safe = not request.doc.structure.derive(captured_by_renumbering)
    request.finish(renumber(request.doc) if is_safe else ())
