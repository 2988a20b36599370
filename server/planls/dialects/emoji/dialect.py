"""The emoji dialect."""

from planls.dialects.base.protocol import Dialect, Plan
from planls.dialects.base.rules import rules_in
from planls.dialects.emoji.editor.actions import actions, lenses, scaffold
from planls.dialects.emoji.editor.completion import complete
from planls.dialects.emoji.editor.hover import describe
from planls.dialects.emoji.editor.mentions import mentions, neighbours
from planls.dialects.emoji.editor.outline import hints, outline
from planls.dialects.emoji.editor.overview import overview
from planls.dialects.emoji.edits.basic import with_checksum
from planls.dialects.emoji.model.document import EmojiDocument, parse
from planls.dialects.emoji.model.schema_access import schemas
from planls.dialects.emoji.rules import dependencies, header, layout, statuses


def _applies(plan: Plan[EmojiDocument], rule: str) -> bool:
    """While part of the plan cannot be read, run only the rule that reports the cause."""
    if plan.doc.unclosed:
        return rule == layout.malformed_line.name
    return plan.doc.reflowed is None or rule == header.missing_field.name


DIALECT = Dialect(
    name="emoji",
    parse=parse,
    rules=rules_in(header, layout, statuses, dependencies),
    example_path="PLAN.md",
    section="plans",
    schemas=schemas,
    applies=_applies,
    actions=actions,
    scaffold=scaffold,
    amend=lambda plan, edits: with_checksum(plan.doc, edits),
    describe=describe,
    complete=complete,
    mentions=mentions,
    neighbours=neighbours,
    outline=outline,
    lenses=lenses,
    hints=hints,
    overview=overview,
)
