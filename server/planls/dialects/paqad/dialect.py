"""The paqad dialect."""

from planls.dialects.base.protocol import Dialect
from planls.dialects.base.rules import rules_in
from planls.dialects.kit.json_outline import outline_of
from planls.dialects.paqad.editor import actions, completion, mentions, overview
from planls.dialects.paqad.model.document import Change, PaqadPlan, parse
from planls.dialects.paqad.model.record_schema import RecordV1, RecordV2
from planls.dialects.paqad.model.schema import Template
from planls.dialects.paqad.rules import (
    constructs,
    libraries,
    missed_by_compile,
    record,
    reuse,
    schema,
)
from planls.schema.json_help import describe

_FOR_BOTH = {rule.name for rule in rules_in(schema)}
_FOR_RECORDS = {rule.name for rule in rules_in(record)}


def _applies(plan: PaqadPlan, rule: str) -> bool:
    """A record's reuse entries are not checked: paqad did so, and the code has changed since."""
    if rule in _FOR_BOTH:
        return True
    return plan.doc.json.unreliable_from is None and plan.doc.is_record == (rule in _FOR_RECORDS)


DIALECT: Dialect[Change] = Dialect(
    name="paqad",
    parse=parse,
    rules=rules_in(schema, record, reuse, libraries, constructs, missed_by_compile),
    example_path="plan.json",
    schemas=lambda: {
        "paqad-template": Template,
        "paqad-record-v1": RecordV1,
        "paqad-record-v2": RecordV2,
    },
    applies=_applies,
    actions=actions.actions,
    describe=lambda plan, offset: describe(plan.doc.json, plan.doc.model, offset),
    complete=completion.complete,
    mentions=mentions.mentions,
    neighbours=mentions.neighbours,
    outline=lambda plan: outline_of(plan.doc.json.root),
    lenses=actions.lenses,
    hints=mentions.hints,
    section=overview.SECTION,
    unit=overview.unit,
    overview=overview.overview,
)
