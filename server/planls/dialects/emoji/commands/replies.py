"""Turning an action's outcome into the reply that its caller expects."""

from collections.abc import Iterator
from typing import NamedTuple, cast

from planls.dialects.emoji.commands.request import ReplyStyle
from planls.dialects.emoji.commands.run import Outcome
from planls.dialects.emoji.model.document import EmojiDocument
from planls.dialects.emoji.model.lines import UPDATED


class Data(NamedTuple):
    """A reply for the command line to print as JSON or YAML."""

    value: object
    indented: bool = False
    as_yaml: bool = False


def json_reply(outcome: Outcome) -> dict[str, object]:
    result = outcome.result
    reply = {"status": result.status, "command": outcome.call.action, "message": result.message}
    found = {**reply, "path": str(outcome.path), **result.details}
    if outcome.warning:
        found["warning"] = f"{outcome.warning} {found.get('warning', '')}".rstrip()
    return found


def standard_output(outcome: Outcome) -> Data | list[str]:
    """The data or the lines to print. Outside JSON, refusals and warnings go to standard error."""
    result, has_data = outcome.result, "data" in outcome.result.details
    if outcome.style is ReplyStyle.JSON:
        return Data(json_reply(outcome), has_data, has_data and outcome.as_yaml)
    if outcome.refused:
        return []
    if has_data:
        return Data(result.details["data"], True, outcome.as_yaml)
    if outcome.style is ReplyStyle.SENTENCE:
        return [result.sentence or result.message]
    if "issues" in result.details:
        issues = cast("list[list[str]]", result.details["issues"])
        return [*(f"  {level}: {text}" for level, text in issues), result.message]
    if not (outcome.writes and outcome.before and outcome.after):
        return [result.message]
    if outcome.call.action == "create":
        return []
    return [*_differences(outcome.before, outcome.after), f"OK: {outcome.call.action}"]


def _differences(before: EmojiDocument, after: EmojiDocument) -> Iterator[str]:
    """Every mark and field that changed, since the caller does not see the file."""
    old, new = _values(before), _values(after)
    for name in new | old:
        if old.get(name) != new.get(name):
            yield f"  {name}: {old.get(name) or 'NONE'} → {new.get(name, 'removed')}"


def _values(doc: EmojiDocument) -> dict[str, str]:
    marks = {node.name: node.shape.mark for node in reversed(doc.structure.nodes)}
    return marks | {name: field.value.text for name, field in doc.fields.items() if name != UPDATED}
