"""Rules that compare a status file with the other files of its bundle."""

from collections.abc import Iterator

from planls.dialects.base.rules import rule
from planls.dialects.ghs.layout import Role
from planls.dialects.ghs.model.schema import Variant
from planls.dialects.ghs.project.bundle import Bundle, StatusFile, page_at
from planls.dialects.ghs.rules.extraction import has_leaked_lines
from planls.findings import Fix, Problem, Related, Severity
from planls.text import Span
from planls.wording import all_of, quoted

_WITHOUT_PLAN = (None, "designing", "aborted")
_REVIEWED = ("pending_approval", "approved")


@rule("missing-bundle-file", Severity.WARNING)
def missing_bundle_file(file: StatusFile) -> Iterator[Problem]:
    """From `reviewing` on there should be a plan, and from `pending_approval` on a review.

    The light lane has no review. If the status file is the bundle's only file, this is an info.

    Wrong:

    ```json .ghs/plans/2026-04-02-rooms-status.json
    {"status": "pending_approval"}
    ```

    ```markdown .ghs/plans/2026-04-02-rooms.md
    # Rooms
    ```

    Right:

    ```json .ghs/plans/2026-04-02-rooms-status.json
    {"status": "reviewing"}
    ```
    """
    status, bundle, node = file.doc, Bundle.of(file), file.doc.scalar("status")
    wanted = [Role.PLAN] if status.state not in _WITHOUT_PLAN else []
    if status.state in _REVIEWED and not (status.is_light or status.is_in_doubt("lane")):
        wanted.append(Role.REVIEW)
    # One that is there under another name is a `file-name-mismatch`.
    lost = (role for role in wanted if not bundle.has(role))
    missing = [
        bundle.place.path(role).name
        for role in lost
        if not bundle.has_named(status.text(f"{role.name.lower()}_file"))
    ]
    if node and missing and bundle.place.project:
        yield Problem(
            node.span,
            f"The plan is `{status.state}`, but the bundle lacks {all_of(map(quoted, missing))}. "
            "Restore what is missing, or set an earlier state.",
            severity=Severity.INFO if len(bundle.paths) == 1 else None,
            needs_siblings=True,
        )


@rule("unpublished-plan", Severity.WARNING)
def unpublished_plan(file: StatusFile) -> Iterator[Problem]:
    """An approved plan should have its copy in `docs/ghs/plans/`.

    `.ghs/` is git-ignored, so the copy is the only version that other people see. A copy that
    differs is only an info, since people go on editing it.

    Wrong:

    ```json .ghs/plans/2026-04-02-rooms-status.json
    {"status": "approved"}
    ```

    ```markdown .ghs/plans/2026-04-02-rooms.md
    # Rooms
    ```

    Right:

    ```json .ghs/plans/2026-04-02-rooms-status.json
    {"status": "approved"}
    ```

    ```markdown docs/ghs/plans/2026-04-02-rooms.md
    # Rooms
    ```
    """
    bundle, node = Bundle.of(file), file.doc.scalar("status")
    path = bundle.place.copy
    changes = bundle.publishing() if file.doc.state == "approved" else []
    if not node or not path or not changes:
        return
    where = quoted(f"docs/ghs/plans/{path.name}")
    if copy := file.files.source(path):
        message = f"{where} differs from the plan that was approved. Check that this is meant."
        related = [Related(Span(0, 0), "The published copy", copy)]
        yield Problem(node.span, message, related=related, severity=Severity.INFO)
    else:
        message = (
            f"The plan is approved, but {where} is missing, so git has no copy. Copy it there."
        )
        # A link may lead to a private file, and a leaked delimiter should be removed first.
        plan = bundle.place.path(Role.PLAN)
        page = page_at(file.files, plan)
        safe = page is not None and not plan.is_symlink() and not has_leaked_lines(page)
        fix = Fix("Copy the plan to docs/ghs/plans", changes, safe)
        yield Problem(node.span, message, [fix], needs_siblings=True)


@rule("approved-over-fail", Severity.WARNING)
def approved_over_fail(file: StatusFile) -> Iterator[Problem]:
    """A plan that is approved over a failed review should say so, with `accepted_with_fail`.

    The first generation has no such key, and in the third the last fix is not reviewed again. For
    them this is an info.

    Wrong:

    ```json .ghs/plans/2026-04-02-rooms-status.json
    {"status": "approved", "accepted_with_fail": false}
    ```

    ```markdown .ghs/plans/2026-04-02-rooms-review.md
    ## Verdict
    FAIL
    ```

    Right:

    ```json .ghs/plans/2026-04-02-rooms-status.json
    {"status": "approved", "accepted_with_fail": true}
    ```
    """
    status, bundle, node = file.doc, Bundle.of(file), file.doc.scalar("status")
    accepted = status.flag("accepted_with_fail") or status.is_in_doubt("accepted_with_fail")
    if not node or status.state != "approved" or accepted:
        return
    review, source = bundle.review, bundle.source(Role.REVIEW)
    if review and review.outcome == "FAIL":
        records_it = status.variant in (Variant.G2, Variant.PORT)
        advice = (
            "set `accepted_with_fail`" if records_it else "check that its findings were dealt with"
        )
        span = review.verdicts[0].span if review.verdicts else Span(0, 0)
        yield Problem(
            node.span,
            f"The plan is approved, though its last review failed. Review it again, or {advice}.",
            related=[Related(span, "The failed review", source)],
            severity=None if records_it else Severity.INFO,
        )
