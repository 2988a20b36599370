"""The rules of the emoji dialect."""

from planls.dialects.emoji.document import Document
from planls.dialects.emoji.rules import dependencies, header, layout, statuses
from planls.dialects.protocol import Plan
from planls.dialects.rules import rules_in

RULES = rules_in(header, layout, statuses, dependencies)


def applies(plan: Plan[Document], rule: str) -> bool:
    """While an open fence hides part of the plan, what else seems wrong follows from that."""
    return plan.doc.cut_short is None or rule == layout.malformed_line.name
