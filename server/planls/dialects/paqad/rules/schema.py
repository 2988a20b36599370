"""Syntax and schema, for templates and records alike."""

from collections.abc import Iterator
from dataclasses import replace

from planls.dialects.base.rules import rule
from planls.dialects.paqad.layout import is_record_path
from planls.dialects.paqad.model.document import PaqadPlan
from planls.dialects.paqad.model.record_schema import RecordV1, RecordV2
from planls.dialects.paqad.model.schema import Reuse
from planls.findings import Problem, Severity
from planls.schema.json_checks import duplicate_keys, problems_of
from planls.schema.validation import SchemaError, SchemaErrorKind
from planls.text import Span
from planls.wording import all_of, one_of, quoted

_SET_BY_PAQAD = {*RecordV1.model_fields, *RecordV2.model_fields}


@rule("json-syntax", Severity.ERROR)
def json_syntax(plan: PaqadPlan) -> Iterator[Problem]:
    """A plan must be strict JSON.

    The compile accepts no comment, trailing comma, single quote, `NaN` or byte order mark, although
    the sample that paqad shows its agent has the first two.

    Wrong:

    ```json
    {"summary": "Sort the bookings.",}
    ```

    Right:

    ```json
    {"summary": "Sort the bookings."}
    ```
    """
    if plan.source.bom:
        message = "paqad refuses the byte order mark that begins this file. Save it as plain UTF-8."
        yield Problem(Span(0, min(1, len(plan.text))), message)
    for problem in plan.doc.json.problems:
        yield replace(problem, fixes=()) if plan.doc.is_record else problem


@rule("duplicate-key", Severity.WARNING)
def duplicate_key(plan: PaqadPlan) -> Iterator[Problem]:
    """An object should give each key once.

    The last value wins, and the others are silently dropped.

    Wrong:

    ```json
    {"modules_touched": ["rooms"], "modules_touched": ["guests"]}
    ```

    Right:

    ```json
    {"modules_touched": ["rooms", "guests"]}
    ```
    """
    return duplicate_keys(plan.doc.json)


@rule("missing-field", Severity.ERROR)
def missing_field(plan: PaqadPlan) -> Iterator[Problem]:
    """Every required key must be there.

    A template needs `summary` and `reuse`, and `reuse` needs all three of its lists.

    Wrong:

    ```json
    {"summary": "Sort the bookings."}
    ```

    Right:

    ```json
    {
      "summary": "Sort the bookings.",
      "reuse": {
        "consulted": [{"source": "grep", "query": "sort", "hits": 0}],
        "reusing": [],
        "new_constructs": []
      }
    }
    ```
    """
    missing = [error for error in plan.doc.schema_errors if error.kind is SchemaErrorKind.MISSING]
    at_root = [error for error in missing if not error.steps[1:]]
    if {("schema_version",), ("content_hash",)} <= {error.steps for error in at_root}:
        yield _never_compiled(plan, at_root)
        missing = [error for error in missing if error.steps[1:]]
    strays = _strays(plan)
    accounted_for = {("reuse",), *(("reuse", name) for name in strays)} if strays else ()
    yield from (error.problem for error in missing if error.steps not in accounted_for)


def _never_compiled(plan: PaqadPlan, missing: list[SchemaError]) -> Problem:
    advice = "Move it out of the bundle" if is_record_path(plan.path) else "Remove `doc_type`"
    message = (
        f"This record has no {one_of(f'`{error.steps[0]}`' for error in missing)}, so paqad did "
        f"not write it. {advice} to make it a template, and run `paqad-ai plan compile`."
    )
    return Problem(missing[0].problem.span, message)


def _strays(plan: PaqadPlan) -> list[str]:
    """The lists that `reuse` lacks because they were written at the top level."""
    missing = {
        error.steps for error in plan.doc.schema_errors if error.kind is SchemaErrorKind.MISSING
    }
    unknown = (
        error.steps for error in plan.doc.schema_errors if error.kind is SchemaErrorKind.UNKNOWN
    )
    return [
        str(steps[0])
        for steps in unknown
        if steps[0] in Reuse.model_fields and missing & {("reuse",), ("reuse", *steps)}
    ]


@rule("invalid-value", Severity.ERROR)
def invalid_value(plan: PaqadPlan) -> Iterator[Problem]:
    """A value must have its key's type, and be one of its choices.

    No text may be empty, and `reuse.consulted` needs at least one entry.

    Wrong:

    ```json
    {"steps": [{"id": 1, "description": "Sort the bookings"}]}
    ```

    Right:

    ```json
    {"steps": [{"id": "S1", "description": "Sort the bookings"}]}
    ```
    """
    return problems_of(plan.doc.schema_errors, SchemaErrorKind.INVALID)


@rule("unknown-field", Severity.ERROR)
def unknown_field(plan: PaqadPlan) -> Iterator[Problem]:
    """A key must be one that paqad knows.

    The compile refuses an unknown key in a nested object. At the top level of a template it
    silently drops the key and its value, so that is a warning. `$schema` is allowed.

    Wrong:

    ```json
    {"step": [{"id": "S1", "description": "Sort the bookings"}]}
    ```

    Right:

    ```json
    {"steps": [{"id": "S1", "description": "Sort the bookings"}]}
    ```
    """
    strays = _strays(plan)
    for error in (f for f in plan.doc.schema_errors if f.kind is SchemaErrorKind.UNKNOWN):
        name, problem = str(error.steps[-1]), error.problem
        if error.steps[0] in strays:
            if name == strays[0]:
                lists = all_of(map(quoted, strays))
                message = f"The compile looks for {lists} in `reuse`, and refuses the plan. "
                yield Problem(
                    problem.span, f"{message}Move {'them' if strays[1:] else 'it'} there."
                )
        # A misspelt required key has no `missing-field` beside it, and the compile does refuse.
        elif plan.doc.is_record or error.steps[1:] or (error.slot and error.slot.required):
            yield problem
        elif name == "now":
            yield Problem(problem.span, "A key `now` makes the compile fail. Remove it.")
        elif name in _SET_BY_PAQAD:
            message = f"paqad sets {quoted(name)} itself and drops this value. Remove it."
            yield Problem(problem.span, message, severity=Severity.WARNING)
        elif name != "$schema":
            message = problem.message.replace(" key. ", " key, so the compile drops it. ", 1)
            yield replace(problem, message=message, severity=Severity.WARNING)
