"""Running one action on a plan's file: read it, change it in memory, and save it under a lock."""

import os
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from planls.dialects.emoji.commands.actions import ACTIONS, ALIASES, Action, find_action
from planls.dialects.emoji.commands.arguments import names_only_a_phase, split_options
from planls.dialects.emoji.commands.request import (
    Checker,
    RefusalError,
    ReplyStyle,
    Request,
    Result,
)
from planls.dialects.emoji.edits.basic import add_checksum
from planls.dialects.emoji.model.document import EmojiDocument
from planls.dialects.emoji.model.flavours import COMPACT, SPACED
from planls.limits import MAX_PLAN_BYTES, InputTooLargeError
from planls.syntax.blocks import BlockCache
from planls.text import Source
from planls.wording import nearest_first, quoted
from planls.workspace import disk
from planls.workspace.writing import WriteError, locked, replace_text

# Only the JSON script has these, so their callers expect JSON whatever the plan's flavour.
_JSON_ONLY = ("check", "sort")


class Call(NamedTuple):
    action: str
    file: str
    words: Sequence[str]


@dataclass
class Outcome:
    """All that a reply is made from."""

    call: Call
    style: ReplyStyle
    result: Result = field(default_factory=lambda: Result(""))
    refused: bool = False
    writes: bool = False
    as_yaml: bool = False
    before: EmojiDocument | None = None
    after: EmojiDocument | None = None
    warning: str = ""

    @property
    def path(self) -> Path:
        return Path(os.path.abspath(self.call.file))


@dataclass
class Runner:
    """Runs the action of one command line, or each step of a batch."""

    checker: Checker
    force: bool
    _caches: dict[Path, BlockCache] = field(default_factory=dict)

    def run(self, call: Call, style: ReplyStyle | None) -> Outcome:
        """With no `style`, the plan's flavour decides it."""
        outcome = Outcome(call, style or ReplyStyle.JSON)
        try:
            self._run(outcome, by_flavour=style is None and call.action not in _JSON_ONLY)
        except (RefusalError, WriteError) as error:
            outcome.result, outcome.refused = Result(str(error), status="error"), True
        except (InputTooLargeError, OSError) as error:
            reason = f"{outcome.path}: {getattr(error, 'strerror', None) or error}"
            outcome.result, outcome.refused = Result(reason, status="error"), True
        return outcome

    def _run(self, outcome: Outcome, by_flavour: bool) -> None:
        call, path = outcome.call, outcome.path
        action, creates = find_action(call.action), call.action == "create"
        outcome.writes = bool(action and action.writes) or "--fix" in call.words
        exists = disk.kind(path) is not None
        with locked(path) if outcome.writes and exists else nullcontext():
            if not exists and not creates:
                raise RefusalError(
                    f"{path}: no such file" if action else unknown_action(call.action)
                )
            before = _read(path) if exists else Source(path, "")
            cache = self._caches.setdefault(path, BlockCache())
            request = Request(before, call.file, outcome.style, self.force, self.checker, cache)
            if by_flavour and request.flavour is COMPACT:
                request.style = outcome.style = ReplyStyle.SENTENCE
            if action is None:
                raise RefusalError(unknown_action(call.action))
            if not creates:
                _require_readable(request)
            _perform(action, request, outcome)
            if request.source != before:
                _save(request.source, before if exists else None)


def unknown_action(name: str) -> str:
    meant = nearest_first(name, [*ACTIONS, *ALIASES, "batch", "validate"])[0]
    return f"{quoted(name)} is not an action. Did you mean `{meant}`?"


def _perform(action: Action, request: Request, outcome: Outcome) -> None:
    arguments = _bind_arguments(action, request, outcome.call)
    before, outcome.as_yaml = request.doc, "--yaml" in request.options
    outcome.result = action.run(request, *arguments)
    changed = request.source.text != before.text
    if changed and request.style is ReplyStyle.JSON and request.flavour is SPACED:
        request.apply(add_checksum(request.doc))  # That script's `check` fails without one.
    outcome.before, outcome.after = before, request.doc
    if before.edited_by_hand and (changed or request.style is ReplyStyle.SENTENCE):
        outcome.warning = (
            f"{outcome.call.file} had been edited by hand: its checksum did not match."
        )
        outcome.warning += " It is now resealed." if changed else ""


def _bind_arguments(action: Action, request: Request, call: Call) -> list[str]:
    """Put the options and an optional phase in `request`, and return the other arguments."""
    request.options, arguments = split_options(call.words, action.options)
    wanted = action.arguments.split()
    if wanted[:2] == ["[PHASE]", "TASK"]:
        del wanted[0]
        if arguments[1:] and names_only_a_phase(arguments[0]):
            request.phase = arguments.pop(0)
    too_few = len(arguments) < sum(not word.startswith("[") for word in wanted)
    too_many = len(arguments) > len(wanted) and "..." not in action.arguments
    if too_few or too_many:
        raise RefusalError(f"{call.action} takes {action.arguments or 'no arguments'}")
    return arguments


def _read(path: Path) -> Source:
    source = disk.read(path, MAX_PLAN_BYTES)
    if not isinstance(source, Source):
        raise RefusalError(f"{path}: {source.reason if source else 'no such file'}")
    return source


def _require_readable(request: Request) -> None:
    doc = request.doc
    if doc.unclosed:
        line = request.source.lines.position(doc.unclosed.start).line
        raise RefusalError(f"the code fence or comment on line {line} is never closed; close it")
    if doc.reflowed:
        raise RefusalError(
            "several header fields share a line; `planls check --fix` separates them"
        )
    if not any(node.shape.mark for node in doc.structure.nodes) and not doc.flavour.dashed:
        raise RefusalError(f"{request.path} is not an emoji-status plan")


def _save(after: Source, before: Source | None) -> None:
    """An existing file is already locked. A new one is locked here, once its folder exists."""
    if before:
        replace_text(after.path, after.raw, before.raw)
        return
    after.path.parent.mkdir(parents=True, exist_ok=True)
    with locked(after.path):
        replace_text(after.path, after.raw, None)
