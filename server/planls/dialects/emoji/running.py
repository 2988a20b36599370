"""Carrying out a command on a plan's file."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from planls.dialects.emoji.commands import COMMANDS, RefusalError, Request
from planls.dialects.emoji.document import Document, parse
from planls.dialects.emoji.lines import UPDATED
from planls.limits import MAX_PLAN_BYTES, InputTooLargeError
from planls.syntax.blocks import BlockCache
from planls.text import Source, apply_edits
from planls.workspace import disk


def run_command(path: Path, name: str, arguments: Sequence[str], *, force: bool) -> list[str]:
    """The lines to print. Raises `RefusalError`, and then the file is as it was."""
    command = COMMANDS[name]
    wanted = command.arguments.split()
    if not sum(word[0] != "[" for word in wanted) <= len(arguments) <= len(wanted):
        raise RefusalError(f"{name} takes {command.arguments or 'no arguments'}")
    try:
        if command.read:
            return [command.read(Request(path, _plan(_existing(path))), *arguments)]
        return _write(path, name, arguments, force)
    except InputTooLargeError as error:
        raise RefusalError(f"{path}: {error}") from error


def _write(path: Path, name: str, arguments: Sequence[str], force: bool) -> list[str]:
    from planls.workspace.writing import WriteError, locked, replace_text  # Reads need no lock.

    creating, write = name == "create", COMMANDS[name].write
    assert write is not None
    if creating and not path.parent.exists():
        write(
            Request(path, _parse(Source(path, "")), force), *arguments
        )  # Refuse before making it.
        path.parent.mkdir(parents=True, exist_ok=True)
    elif not path.parent.is_dir():
        _existing(path)
    try:
        with locked(path):
            absent = creating and disk.kind(path) is None
            before = Source(path, "") if absent else _existing(path)
            doc = _parse(before) if creating else _plan(before)
            edits = write(Request(path, doc, force), *arguments)
            native = (edit._replace(text=edit.text.replace("\n", before.newline)) for edit in edits)
            after = replace(before, text=apply_edits(before.text, native))
            if after != before:
                replace_text(path, after.raw, None if absent else before.raw)
    except WriteError as error:
        raise RefusalError(str(error)) from error
    return [] if creating else [*_differences(doc, _parse(after)), f"OK: {name}"]


def _existing(path: Path) -> Source:
    source = disk.read(path, MAX_PLAN_BYTES)
    if not isinstance(source, Source):
        raise RefusalError(f"{path}: {source.reason if source else 'no such file'}")
    return source


def _parse(source: Source) -> Document:
    return parse(source, BlockCache())


def _plan(source: Source) -> Document:
    doc = _parse(source)
    if doc.cut_short:
        line = source.lines.position(doc.cut_short.start).line
        raise RefusalError(f"the code fence or comment on line {line} is never closed; close it")
    if not any(node.shape.mark for node in doc.structure.nodes) and not doc.flavour.dashed:
        raise RefusalError(f"{source.path} is not an emoji-status plan")
    return doc


def _differences(before: Document, after: Document) -> Iterator[str]:
    """What changed, knock-on changes included, since the caller does not see the file."""
    old, new = _values(before), _values(after)
    return (
        f"  {name}: {old.get(name) or 'NONE'} → {value}"
        for name, value in new.items()
        if old.get(name) != value
    )


def _values(doc: Document) -> dict[str, str]:
    marks = {node.name: node.shape.mark for node in reversed(doc.structure.nodes)}
    return marks | {name: field.value.text for name, field in doc.fields.items() if name != UPDATED}
