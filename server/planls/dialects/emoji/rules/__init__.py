"""The rules of the emoji dialect."""

from planls.dialects.base.protocol import Plan
from planls.dialects.base.rules import rules_in
from planls.dialects.emoji.model.document import EmojiDocument
from planls.dialects.emoji.rules import dependencies, header, layout, statuses

RULES = rules_in(header, layout, statuses, dependencies)


def applies(plan: Plan[EmojiDocument], rule: str) -> bool:
    """While the plan cannot be read as it was meant, what else seems wrong follows from that."""
    if plan.doc.cut_short:
        return rule == layout.malformed_line.name
    return plan.doc.reflowed is None or rule == header.missing_field.name
