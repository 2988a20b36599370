"""The status file's syntax and schema."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from planls.dialects.base.rules import rule
from planls.dialects.ghs.layout import Role, names_of
from planls.dialects.ghs.model.schema import ESSENTIAL, FINAL, MOST_BREACHES, STATES, Variant
from planls.dialects.ghs.model.status import now
from planls.dialects.ghs.project.bundle import Bundle, StatusFile
from planls.findings import Fix, Problem, Severity
from planls.schema.json_checks import duplicate_keys
from planls.schema.validation import SchemaError, SchemaErrorKind
from planls.syntax.json.edits import add_member, change_to
from planls.syntax.tree import Object, Scalar
from planls.wording import near_miss, nearest_first


@rule("json-syntax", Severity.ERROR)
def json_syntax(file: StatusFile) -> Iterator[Problem]:
    """A status file must be strict JSON.

    Wrong:

    ```json .ghs/plans/2026-04-02-rooms-status.json
    {'status': 'designing'}
    ```

    Right:

    ```json .ghs/plans/2026-04-02-rooms-status.json
    {"status": "designing"}
    ```
    """
    return iter(file.doc.json.problems)


@rule("duplicate-key", Severity.WARNING)
def duplicate_key(file: StatusFile) -> Iterator[Problem]:
    """A status file should give each key once.

    Wrong:

    ```json .ghs/plans/2026-04-02-rooms-status.json
    {"status": "designing", "status": "reviewing"}
    ```

    Right:

    ```json .ghs/plans/2026-04-02-rooms-status.json
    {"status": "reviewing"}
    ```
    """
    return duplicate_keys(file.doc.json)


@rule("invalid-value", Severity.ERROR)
def invalid_value(file: StatusFile) -> Iterator[Problem]:
    """A value must have its key's type, and a state or lane must be a known one.

    Wrong:

    ```json .ghs/plans/2026-04-02-rooms-status.json
    {"status": "reviewed", "round": "2"}
    ```

    Right:

    ```json .ghs/plans/2026-04-02-rooms-status.json
    {"status": "reviewing", "round": 2}
    ```
    """
    for error in (
        error for error in file.doc.schema_errors if error.kind is SchemaErrorKind.INVALID
    ):
        if error.steps == ("status",) and isinstance(node := error.node, Scalar) and node.text:
            fixes = [change_to(node, state) for state in _meant(node.text, file.doc.variant)]
            yield replace(error.problem, fixes=fixes)
        else:
            yield error.problem


def _meant(written: str, variant: Variant) -> list[str]:
    """The likeliest state first. `--unsafe-fixes` takes that one, so it never approves a plan."""
    absent = {Variant.G1: "aborted", Variant.G3: "rejected"}.get(variant)
    word = written.partition("|")[0].strip()  # ghs's prompt lists the states as `a | b | c`.
    states = nearest_first(word, (state for state in STATES if state != absent))
    first = near_miss(word, states) or next(state for state in states if state not in FINAL)
    likely = ["pending_approval", first] if first == "approved" else [first]
    return list(dict.fromkeys([*likely, *states]))


@rule("missing-field", Severity.ERROR)
def missing_field(file: StatusFile) -> Iterator[Problem]:
    """A status file must have its variant's keys.

    The OpenCode port refuses a file that lacks any. Elsewhere only `status` and `plan_file` are
    errors, and `context_file` is not wanted before the snapshot exists.

    Wrong:

    ```json .ghs/plans/2026-04-02-rooms-status.json
    {"status": "designing"}
    ```

    Right:

    ```json .ghs/plans/2026-04-02-rooms-status.json
    {
      "plan_file": "2026-04-02-rooms.md",
      "status": "designing",
      "round": 1,
      "max_rounds": 5,
      "created_at": "2026-04-02T08:15:00",
      "updated_at": "2026-04-02T08:15:00"
    }
    ```
    """
    for error in file.doc.schema_errors:
        if error.kind is SchemaErrorKind.MISSING and (
            level := _level_without(file, str(error.steps[-1]))
        ):
            yield replace(error.problem, fixes=_add_default(file, error), severity=level)


def _level_without(file: StatusFile, key: str) -> Severity | None:
    if key in ESSENTIAL or file.doc.variant is Variant.PORT:
        return Severity.ERROR
    too_early = key == "context_file" and not Bundle.of(file).has(Role.CONTEXT)
    return None if too_early else Severity.WARNING


def _add_default(file: StatusFile, error: SchemaError) -> Sequence[Fix]:
    key, owner, names = str(error.steps[-1]), error.node, names_of(Bundle.of(file).place)
    time = file.doc.text("created_at") or file.doc.text("updated_at") or now()
    defaults = {"round": 1, "max_rounds": 5, "created_at": time, "updated_at": time} | names
    number, most = file.doc.count("round") or 1, file.doc.count("max_rounds")
    defaults["max_rounds_breaches"] = min(max(number - (most or number), 0), MOST_BREACHES)
    if key not in defaults or not isinstance(owner, Object):
        return error.problem.fixes
    return [Fix(f"Add {key}", [add_member(file.text, owner, key, defaults[key])], key in names)]


@rule("unknown-field", Severity.HINT)
def unknown_field(file: StatusFile) -> Iterator[Problem]:
    """A status file should have only its variant's keys.

    The OpenCode port refuses any other, so there it is an error. A misspelt key is a warning,
    because ghs loses its value, and an error if ghs cannot do without that key.

    Wrong:

    ```json .ghs/plans/2026-04-02-rooms-status.json
    {"status": "designing", "max_round": 5}
    ```

    Right:

    ```json .ghs/plans/2026-04-02-rooms-status.json
    {"status": "designing", "max_rounds": 5}
    ```
    """
    for error in file.doc.schema_errors:
        if error.kind is SchemaErrorKind.UNKNOWN:
            level = Severity.ERROR if file.doc.variant is Variant.PORT else None
            if meant := error.slot:
                level = _level_without(file, meant.name)
            yield replace(error.problem, severity=level)
