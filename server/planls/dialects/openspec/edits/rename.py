"""Renames a requirement from a delta. The main spec is never edited: archiving does that."""

from collections.abc import Iterator

from planls.dialects.base.protocol import Plan
from planls.dialects.base.symbols import RenameError
from planls.dialects.openspec.edits.sections import add_rename
from planls.dialects.openspec.model.blocks import BlockText, Operation, fold
from planls.dialects.openspec.model.delta import Delta, Entry, Rename
from planls.dialects.openspec.project.capability import Capability
from planls.text import Edit, Span, whole_lines
from planls.wording import quoted


def can_rename(entry: Entry) -> bool:
    """`FROM:` and REMOVED only quote the main spec."""
    return entry.side == "TO" or entry.operation in (Operation.ADDED, Operation.MODIFIED)


def rename_requirement(plan: Plan[Delta], entry: Entry, name: str) -> list[Edit]:
    delta, name = plan.doc, name.strip()
    if name == entry.name:
        return []
    capability = Capability.of(plan.files, plan.path)
    main = capability.main_spec if capability else None
    in_main = main.by_name if main else {}
    is_known = entry.name in in_main or (
        capability is not None and capability.provider(entry.name, plan.path) is not None
    )
    pair = next((each for each in delta.renames if each.new.name == entry.name), None)
    # A MODIFIED name that matches nothing is being corrected, so it may take one of the main spec.
    corrects = entry.operation is Operation.MODIFIED and not (is_known or pair)
    _check_name(name, entry, delta, [] if corrects else list(in_main))
    edits = [
        Edit(each.name_span, name)
        for each in delta.entries
        if each.name == entry.name
        and can_rename(each)
        and (each.operation is Operation.ADDED) == (entry.operation is Operation.ADDED)
    ]
    if entry.operation is Operation.ADDED:
        if entry.name in in_main and entry.name not in {old.name for old, _ in delta.renames}:
            raise RenameError(
                "The main spec has this requirement already. Move it to MODIFIED, then rename it."
            )
        return [*edits, *_in_waiting_changes(plan, capability, entry, name)]
    if pair is None:
        return [add_rename(delta, entry.name, name), *edits] if is_known else edits
    if pair.old.name == name:  # A rename to the same name is refused, so take the pair out.
        return [_without(delta, pair), *(e for e in edits if e.span != pair.new.name_span)]
    return [*edits, *_in_waiting_changes(plan, capability, entry, name)]


def _check_name(name: str, entry: Entry, delta: Delta, in_main: list[str]) -> None:
    if not name or BlockText(f"### Requirement: {name}").name != name:
        raise RenameError("A requirement's name is one line of text that does not end in ` #`.")
    own = (entry.name, delta.name_before(entry))
    for other in (*in_main, *(each.name for each in delta.entries)):
        if other not in own and fold(other) == fold(name):
            raise RenameError(f"There is a requirement called {quoted(other)} already.")


def _in_waiting_changes(
    plan: Plan[Delta], capability: Capability | None, entry: Entry, name: str
) -> Iterator[Edit]:
    """Other live changes may build on a name that only this one brings."""
    if capability is None or capability.provider(entry.name, plan.path):
        return
    if (main := capability.main_spec) and entry.name in main.by_name:
        return
    for other in capability.entries(plan.path).get(entry.name, ()):
        if other.name == entry.name and (path := other.holder.source.path) != plan.path:
            yield Edit(other.name_span, name, path)


def _without(delta: Delta, pair: Rename) -> Edit:
    text, section = delta.source.text, pair.old.section
    lines = whole_lines(text, Span(pair.old.line.start, pair.new.line.end))
    rest = text[section.head.line.end : lines.start] + text[lines.end : section.span.end]
    return Edit(lines if rest.strip() else section.span, "")
