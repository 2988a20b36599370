"""The emoji dialect."""

from planls.dialects.base.protocol import Dialect
from planls.dialects.emoji.editor import actions, mentions
from planls.dialects.emoji.editor.completion import complete
from planls.dialects.emoji.editor.hover import describe
from planls.dialects.emoji.editor.overview import overview
from planls.dialects.emoji.edits.basic import with_checksum
from planls.dialects.emoji.model.document import parse
from planls.dialects.emoji.model.schema import Header
from planls.dialects.emoji.rules import RULES, applies

DIALECT = Dialect(
    name="emoji",
    parse=parse,
    rules=RULES,
    example_path="PLAN.md",
    section="plans",
    schemas={"emoji-header": Header},
    applies=applies,
    actions=actions.actions,
    scaffold=actions.scaffold,
    amend=lambda plan, edits: with_checksum(plan.doc, edits),
    describe=describe,
    complete=complete,
    mentions=mentions.mentions,
    neighbours=mentions.neighbours,
    outline=mentions.outline,
    lenses=actions.lenses,
    hints=mentions.hints,
    overview=overview,
)
