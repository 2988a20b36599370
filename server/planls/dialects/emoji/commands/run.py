"""Carrying out a command on a plan's file."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from planls.dialects.emoji.commands.actions import COMMANDS, Read, RefusalError, Request, Write
from planls.dialects.emoji.model.document import EmojiDocument, parse
from planls.dialects.emoji.model.lines import UPDATED
from planls.limits import MAX_PLAN_BYTES, InputTooLargeError
from planls.syntax.blocks import BlockCache
from planls.text import Edit, Source, apply_edits
from planls.workspace import disk
from planls.workspace.writing import WriteError, locked, replace_text


def run_command(path: Path, name: str, arguments: Sequence[str], *, force: bool) -> list[str]:
    """The lines to print. Raises `RefusalError`, and then the file is as it was."""
    command = COMMANDS[name]
    wanted = command.arguments.split()
    if not sum(word[0] != "[" for word in wanted) <= len(arguments) <= len(wanted):
        raise RefusalError(f"{name} takes {command.arguments or 'no arguments'}")
    try:
        if isinstance(command, Read):
            return [command.run(Request(path, _plan(_existing(path))), *arguments)]
        if name == "create":
            return _create(command, path, arguments, force)
        if disk.kind(path) is None:
            raise RefusalError(f"{path}: no such file")
        with locked(path):
            before = _existing(path)
            doc = _plan(before)
            after = _save(before, command.run(Request(path, doc, force), *arguments), before.raw)
        return [*_differences(doc, _parse(after)), f"OK: {name}"]
    except InputTooLargeError as error:
        raise RefusalError(f"{path}: {error}") from error
    except WriteError as error:
        raise RefusalError(str(error)) from error


def _create(command: Write, path: Path, arguments: Sequence[str], force: bool) -> list[str]:
    before = _existing(path) if disk.kind(path) else None
    blank = before or Source(path, "")
    edits = command.run(Request(path, _parse(blank), force), *arguments)
    path.parent.mkdir(parents=True, exist_ok=True)
    with locked(path):
        _save(blank, edits, before.raw if before else None)
    return []


def _save(before: Source, edits: Sequence[Edit], expected: str | None) -> Source:
    native = (edit._replace(text=edit.text.replace("\n", before.newline)) for edit in edits)
    after = replace(before, text=apply_edits(before.text, native))
    if after != before:
        replace_text(before.path, after.raw, expected)
    return after


def _existing(path: Path) -> Source:
    source = disk.read(path, MAX_PLAN_BYTES)
    if not isinstance(source, Source):
        raise RefusalError(f"{path}: {source.reason if source else 'no such file'}")
    return source


def _parse(source: Source) -> EmojiDocument:
    return parse(source, BlockCache())


def _plan(source: Source) -> EmojiDocument:
    doc = _parse(source)
    if doc.cut_short:
        line = source.lines.position(doc.cut_short.start).line
        raise RefusalError(f"the code fence or comment on line {line} is never closed; close it")
    if doc.reflowed:
        raise RefusalError("several header fields share a line; `planls check --fix` parts them")
    if not any(node.shape.mark for node in doc.structure.nodes) and not doc.flavour.dashed:
        raise RefusalError(f"{source.path} is not an emoji-status plan")
    return doc


def _differences(before: EmojiDocument, after: EmojiDocument) -> Iterator[str]:
    """What changed, knock-on changes included, since the caller does not see the file."""
    old, new = _values(before), _values(after)
    return (
        f"  {name}: {old.get(name) or 'NONE'} → {value}"
        for name, value in new.items()
        if old.get(name) != value
    )


def _values(doc: EmojiDocument) -> dict[str, str]:
    marks = {node.name: node.shape.mark for node in reversed(doc.structure.nodes)}
    return marks | {name: field.value.text for name, field in doc.fields.items() if name != UPDATED}
