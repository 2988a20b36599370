"""What every action of `planls plan` is given, and what it returns."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from planls.dialects.emoji.edits.basic import rederive, stamped
from planls.dialects.emoji.model.document import EmojiDocument, parse
from planls.dialects.emoji.model.flavours import Flavour
from planls.findings import Diagnostic
from planls.syntax.blocks import BlockCache
from planls.text import Edit, Source, apply_edits


class RefusalError(Exception):
    """The action is not carried out, and the file is unchanged. The message says why."""


class ReplyStyle(Enum):
    """Each generation of `plan.sh` replies in its own way."""

    CHANGES = auto()
    """For `FILE ACTION`: what changed, then `OK:`."""
    SENTENCE = auto()
    """For `ACTION FILE` on a plan of the compact flavour: one sentence."""
    JSON = auto()
    """For `ACTION FILE` on any other file: one JSON object."""


class Checker(NamedTuple):
    """`planls check` for a text in memory. A dialect cannot import the engine that runs it."""

    diagnose: Callable[[Source], Sequence[Diagnostic]]
    apply_safe_fixes: Callable[[Source], Source]


@dataclass
class Request:
    """One action's plan and settings. An action changes the plan in memory, with `apply`."""

    source: Source
    written_path: str
    style: ReplyStyle
    force: bool
    checker: Checker
    cache: BlockCache
    options: Mapping[str, str] = field(default_factory=dict)
    phase: str | None = None
    """The PHASE argument, where one was given before TASK."""

    @property
    def path(self) -> Path:
        return self.source.path

    @cached_property
    def doc(self) -> EmojiDocument:
        self.cache.begin()
        return parse(self.source, self.cache)

    @property
    def flavour(self) -> Flavour:
        return self.doc.flavour

    def apply(self, edits: Iterable[Edit]) -> None:
        newline = self.source.newline
        native = [edit._replace(text=edit.text.replace("\n", newline)) for edit in edits]
        if native:
            self.replace_source(replace(self.source, text=apply_edits(self.source.text, native)))

    def replace_source(self, source: Source) -> None:
        self.source = source
        vars(self).pop("doc", None)

    def finish(self, edits: Iterable[Edit] = ()) -> None:
        """Apply the last edits, then update the derived marks, `Updated` and the checksum."""
        self.apply(edits)
        self.apply(stamped(self.doc, rederive(self.doc)))


class Result(NamedTuple):
    """What an action has to say. Programs read these replies, so they follow the scripts'."""

    message: str
    """A read's value, or the `message` of a write's JSON reply."""
    details: Mapping[str, object] = {}
    """The other keys of the JSON reply."""
    sentence: str = ""
    """The reply in `ReplyStyle.SENTENCE`, where that is not `message`."""
    status: Literal["success", "warning", "error"] = "success"


def value_result(value: str, **details: object) -> Result:
    return Result(value, {"value": value, **details})
