"""The legal moves from a bundle's state."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from planls.dialects.ghs.model.review import Review
from planls.dialects.ghs.model.schema import MOST_BREACHES, RetryCounts, Variant
from planls.dialects.ghs.model.status import StatusDocument


class Move(NamedTuple):
    title: str
    state: str
    values: Mapping[str, object] = {}
    """Other keys that the move sets."""


def moves(status: StatusDocument, review: Review | None) -> list[Move]:
    """The likeliest first."""
    found: list[Move]
    match status.state:
        case "designing" if status.is_light:
            found = [Move("Approve the plan", "approved")]
        case "designing":
            found = [Move("Send the plan to review", "reviewing")]
        case "revising":
            found = list(_after_revision(status))
        case "reviewing":
            found = list(_after_review(status, review)) if review else []
        case "pending_approval":
            found = list(_after_decision(status, review))
        case _:
            return []
    return found if status.variant is Variant.G1 else [*found, Move("Abort the plan", "aborted")]


def _after_revision(status: StatusDocument) -> Iterator[Move]:
    again = Move("Send the revision to review", "reviewing")
    last = Move("Ask for approval: the last fix is made", "pending_approval")
    if status.variant is not Variant.G3:
        yield again
    else:
        yield from (last, again) if status.flag("final_fix_pending") else (again, last)


def _after_review(status: StatusDocument, review: Review) -> Iterator[Move]:
    """If the verdict cannot be read, offer the moves for both PASS and FAIL."""
    number, most = status.count("round"), status.count("max_rounds")
    behind = review.round is not None and number is not None and review.round < number
    subject = f"round {review.round}'s review" if behind else "the review"
    if review.outcome != "FAIL":
        yield Move(f"Ask for approval: {subject} passed", "pending_approval")
    if review.outcome == "PASS":
        return
    if status.variant is Variant.G3:
        if review.outcome and status.flag("final_fix_pending"):
            yield Move("Ask for approval: the last fix is made", "pending_approval")
        yield Move(f"Revise the plan: {subject} failed", "revising")
    elif number is None or most is None:
        return
    elif number < most:
        yield Move(
            f"Revise in round {number + 1}: {subject} failed", "revising", {"round": number + 1}
        )
    elif status.variant is Variant.PORT:
        yield Move("Ask for approval: the last round failed", "pending_approval")
    else:
        yield _accept(status)


def _after_decision(status: StatusDocument, review: Review | None) -> Iterator[Move]:
    # In G3 a fix has followed the failed review.
    failed = review is not None and review.outcome == "FAIL" and status.variant is not Variant.G3
    yield _accept(status) if failed else Move("Approve the plan", "approved")
    if (values := _rejection(status)) is not None:
        yield Move("Send the plan back for revision", "revising", values)
    if status.variant is Variant.PORT:
        yield Move("Send a new plan to review", "reviewing")
    if status.variant is Variant.G3:
        counters = {"reject_count": 0, "retry_counts": dict.fromkeys(RetryCounts.model_fields, 0)}
        yield Move("Rewrite the contract", "designing", counters)


def _accept(status: StatusDocument) -> Move:
    values = {} if status.variant is Variant.G1 else {"accepted_with_fail": True}
    return Move("Approve the plan despite its failed review", "approved", values)


def _rejection(status: StatusDocument) -> dict[str, object] | None:
    """The counters after the user rejects the plan, or None if no round is left."""
    if status.variant is Variant.G3:
        return {"reject_count": (status.count("reject_count") or 0) + 1}
    number, most = status.count("round"), status.count("max_rounds")
    if status.variant is Variant.G1 or number is None or most is None:
        return {}
    if number < most:
        return {"round": number + 1}
    if status.variant is Variant.PORT:
        return {}
    breaches = (status.count("max_rounds_breaches") or 0) + 1
    return (
        {"round": number + 1, "max_rounds_breaches": breaches}
        if breaches <= MOST_BREACHES
        else None
    )
