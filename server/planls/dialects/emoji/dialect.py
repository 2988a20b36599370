"""The emoji dialect."""

from planls.dialects.base.protocol import Dialect
from planls.dialects.emoji import actions, symbols
from planls.dialects.emoji.complete import complete
from planls.dialects.emoji.describe import describe
from planls.dialects.emoji.document import parse
from planls.dialects.emoji.edits import keeping_seal
from planls.dialects.emoji.overview import overview
from planls.dialects.emoji.rules import RULES, applies
from planls.dialects.emoji.schema import Header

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
    amend=lambda plan, edits: keeping_seal(plan.doc, edits),
    describe=describe,
    complete=complete,
    mentions=symbols.mentions,
    neighbours=symbols.neighbours,
    outline=symbols.outline,
    lenses=actions.lenses,
    hints=symbols.hints,
    overview=overview,
)
