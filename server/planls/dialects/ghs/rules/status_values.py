"""Values in a status file that contradict its name or each other."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta

from planls.dialects.base.rules import rule
from planls.dialects.ghs.layout import Role, names_of
from planls.dialects.ghs.model.schema import MOST_BREACHES, Variant
from planls.dialects.ghs.model.status import now
from planls.dialects.ghs.project.bundle import Bundle, StatusFile
from planls.findings import Problem, Related, Severity
from planls.syntax.json.edits import change_to
from planls.wording import quoted


@rule("file-name-mismatch", Severity.WARNING)
def file_name_mismatch(file: StatusFile) -> Iterator[Problem]:
    """The names in a status file should be those of its own bundle.

    Wrong:

    ```json .ghs/plans/2026-04-02-rooms-status.json
    {"plan_file": "2026-03-30-guests.md"}
    ```

    Right:

    ```json .ghs/plans/2026-04-02-rooms-status.json
    {"plan_file": "2026-04-02-rooms.md"}
    ```
    """
    if not file.path.name.endswith(Role.STATUS.value):
        return
    bundle = Bundle.of(file)
    for key, name in names_of(bundle.place).items():
        node = file.doc.scalar(key)
        if node and node.text and node.text != name:
            message = (
                f"`{key}` is {quoted(node.text)}, but it should be {quoted(name)} in this bundle."
            )
            # If the named file exists, it may be the right one, or be the one to rename.
            sure = not bundle.has_named(node.text) and (
                "/" not in node.text or node.text.endswith(f"/{name}")
            )
            yield Problem(node.span, message, [change_to(node, name, safe=sure)])


@rule("bad-timestamp", Severity.WARNING)
def bad_timestamp(file: StatusFile) -> Iterator[Problem]:
    """Times should be local `YYYY-MM-DDTHH:MM:SS`, and the update no earlier than the creation.

    A time zone is only a hint.

    Wrong:

    ```json .ghs/plans/2026-04-02-rooms-status.json
    {"created_at": "2026-04-02T08:15:00", "updated_at": "2026-04-01T17:00:00"}
    ```

    Right:

    ```json .ghs/plans/2026-04-02-rooms-status.json
    {"created_at": "2026-04-02T08:15:00", "updated_at": "2026-04-02T17:00:00"}
    ```
    """
    times = []
    for key in "created_at", "updated_at":
        node = file.doc.scalar(key)
        if node is None or not isinstance(node.value, str):
            continue
        try:
            time = datetime.fromisoformat(node.text)
        except ValueError:
            refused = not node.text and file.doc.variant is Variant.PORT
            message = f"`{key}` is {quoted(node.text)}. Write a time, as in `2026-04-02T08:15:00`."
            fixes = [change_to(node, time) for time in _likely_times(file, key)]
            yield Problem(node.span, message, fixes, severity=Severity.ERROR if refused else None)
            continue
        times.append((time, node))
        if time.tzinfo:
            message = "ghs writes local times, with no zone. Leave the zone out."
            yield Problem(node.span, message, severity=Severity.HINT)
    if times[1:]:
        (created, first), (updated, last) = times
        if _is_before(updated, created, whole_day=":" not in last.text):
            message = "`updated_at` is earlier than `created_at`. Correct one of them."
            yield Problem(last.span, message, related=[Related(first.span, "Created")])


def _likely_times(file: StatusFile, key: str) -> list[str]:
    """The current time would put `created_at` after a valid `updated_at`, so that one is used."""
    if key == "created_at":
        with suppress(ValueError):
            updated = datetime.fromisoformat(file.doc.text("updated_at"))
            return [updated.isoformat(timespec="seconds")]
    return [now()]


def _is_before(time: datetime, other: datetime, *, whole_day: bool) -> bool:
    """True only if certain: a local time may be in any zone, and a date may mean any hour."""
    if bool(time.tzinfo) == bool(other.tzinfo) and not whole_day:
        return time < other
    return other.replace(tzinfo=None) - time.replace(tzinfo=None) >= timedelta(days=1)


@rule("round-out-of-range", Severity.WARNING)
def round_out_of_range(file: StatusFile) -> Iterator[Problem]:
    """`round` should be between 1 and `max_rounds` plus `max_rounds_breaches`, which is at most 2.

    The first generation of ghs has no breaches and lets the user continue, so there it is an info.

    Wrong:

    ```json .ghs/plans/2026-04-02-rooms-status.json
    {"round": 6, "max_rounds": 5, "max_rounds_breaches": 0}
    ```

    Right:

    ```json .ghs/plans/2026-04-02-rooms-status.json
    {"round": 6, "max_rounds": 5, "max_rounds_breaches": 1}
    ```
    """
    status = file.doc
    if status.variant is Variant.G3 or status.is_in_doubt("max_rounds_breaches"):
        return
    breaches = status.count("max_rounds_breaches")
    if breaches is None:  # In a G2 file, the missing key is reported separately.
        breaches = 0 if status.variant is Variant.G1 else MOST_BREACHES
    if breaches > MOST_BREACHES and (node := status.scalar("max_rounds_breaches")):
        message = (
            f"ghs allows {MOST_BREACHES} rounds past the limit, not {breaches}. Accept or abort."
        )
        yield Problem(node.span, message)
    node, number, most = status.scalar("round"), status.count("round"), status.count("max_rounds")
    if node and number == 0 and status.variant is not Variant.PORT:
        yield Problem(node.span, "Rounds count from 1.", [change_to(node, 1)])
    elif node and number and most and number > most + breaches:
        yield Problem(
            node.span,
            f"Round {number} is past the limit of {most + breaches}, where the user must decide. "
            "Correct the round, or raise the limit.",
            severity=Severity.INFO if status.variant is Variant.G1 else None,
        )


@rule("impossible-state", Severity.WARNING)
def impossible_state(file: StatusFile) -> Iterator[Problem]:
    """A third-generation bundle is never `rejected`, nor left with its last fix pending.

    `final_fix_pending` must be false in `pending_approval`, `approved` and `aborted`.

    Wrong:

    ```json .ghs/plans/2026-04-02-rooms-status.json
    {"status": "pending_approval", "final_fix_pending": true}
    ```

    Right:

    ```json .ghs/plans/2026-04-02-rooms-status.json
    {"status": "pending_approval", "final_fix_pending": false}
    ```
    """
    status = file.doc
    pending, state = status.scalar("final_fix_pending"), status.scalar("status")
    if (
        pending
        and pending.value is True
        and status.state in ("pending_approval", "approved", "aborted")
    ):
        message = (
            f"No fix can be pending once a plan is `{status.state}`. Make the fix, and set `false`."
        )
        yield Problem(pending.span, message, [change_to(pending, False)])
    if state and status.state == "rejected" and status.variant is Variant.G3:
        yield Problem(
            state.span, "This generation of ghs has no `rejected`. Use `revising` or `aborted`."
        )
