"""One `<task>`, parsed alone. Its spans are relative to the start of its opening tag."""

from dataclasses import dataclass
from functools import cached_property

from planls.dialects.gsd.model.filepaths import ListedFile, instructed_files, listed_files
from planls.dialects.gsd.model.task_schema import (
    DECISION,
    TASK_CHILDREN,
    TASK_TYPES,
    Guidance,
    children_of,
    need_of,
)
from planls.findings import Fix
from planls.syntax.markdown.lines import blank_out
from planls.syntax.tags.parser import Element, ElementReader, Tag, read_attributes, stands_alone
from planls.syntax.tags.typos import is_misspelling
from planls.syntax.tree import Object, Scalar
from planls.text import Edit, Span
from planls.wording import clip, near_miss

_CONTAINERS = frozenset({"verify", "options", "option"})
_KNOWN = frozenset({*TASK_CHILDREN, "option", "automated"})
_CHECKPOINT_BY_CHILD = {
    "how-to-verify": "checkpoint:human-verify",
    "what-built": "checkpoint:human-verify",
    "options": DECISION,
    "instructions": "checkpoint:human-action",
}


@dataclass
class Task:
    text: str
    element: Element
    tags: list[Tag]

    @cached_property
    def attributes(self) -> Object:
        return read_attributes(self.text, self.element.opener)

    def attribute(self, name: str, element: Element | None = None) -> Scalar | None:
        attributes = read_attributes(self.text, element.opener) if element else self.attributes
        value = attributes.get(name)
        return value if isinstance(value, Scalar) else None

    @property
    def written_type(self) -> str:
        value = self.attribute("type")
        return value.text if value else "auto"

    @cached_property
    def type(self) -> str:
        """The type that the author meant, so that a mistyped one gives a single finding."""
        written = self.written_type
        if written in TASK_TYPES:
            return written
        # Without `checkpoint:` GSD sees an ordinary task, and accepts one that has an action.
        if "action" in self.opened and "resume-signal" not in self.opened:
            return near_miss(written, TASK_TYPES) or written
        if written == "checkpoint":
            kinds = (kind for child, kind in _CHECKPOINT_BY_CHILD.items() if child in self.opened)
            return next(kinds, written)
        meant = (near_miss(spelling, TASK_TYPES) for spelling in (written, f"checkpoint:{written}"))
        return next(filter(None, meant), written)

    @property
    def is_checkpoint(self) -> bool:
        return self.type.startswith("checkpoint:")

    @property
    def is_decision(self) -> bool:
        return self.type == DECISION

    @property
    def anchor(self) -> Span:
        """What to underline for the task as a whole."""
        return self.element.opener.span

    @cached_property
    def opened(self) -> frozenset[str]:
        """The tags opened anywhere inside, which is where GSD looks for a child."""
        tags = [tag for tag in self.tags if not tag.in_code]
        closed = {tag.name for tag in tags if tag.closing}
        openers = (tag for tag in tags if not tag.closing)
        # A `<name>` in a sentence that is never closed is a placeholder, not a child.
        return frozenset(
            tag.name
            for tag in openers
            if tag.name in closed or stands_alone(self.text, tag.span.start)
        )

    def lacking(self, *, guidance: bool) -> list[str]:
        """The required children that are absent. Empty while the task is only an opening tag."""
        if not (self.element.opener.ended and (self.element.closer or self.element.children)):
            return []
        needs = ((name, need_of(slot)) for name, slot in children_of(self.type).items())
        wanted = (name for name, need in needs if need and isinstance(need, Guidance) == guidance)
        return [name for name in wanted if name not in self.opened]

    def content(self, name: str) -> str:
        child = self.element.child(name)
        return child.content.of(self.text).strip() if child else ""

    def misspelt(self, name: str) -> Element | None:
        """The element that was probably meant to be the absent child `name`."""
        if name in self.opened:
            return None
        unknown = {c.name: c for c in self.element.children if c.name not in _KNOWN}
        short = (written for written in unknown if is_misspelling(written, name))
        found = near_miss(name, unknown) or next(short, None)
        return unknown[found] if found else self._with_misspelt_opener(name)

    def _with_misspelt_opener(self, name: str) -> Element | None:
        """An element such as `<nmae>…</name>`, whose tags the reader could not pair."""
        closer = next((tag for tag in self.tags if tag.closing and tag.name == name), None)
        for tag in self.tags if closer else ():
            if closer and tag.span < closer.span and not tag.closing and tag.name not in _KNOWN:
                similar = is_misspelling(tag.name, name) or near_miss(tag.name, [name])
                if similar and stands_alone(self.text, tag.span.start):
                    return Element(tag, Span(tag.span.end, closer.span.start), closer)
        return None

    @staticmethod
    def rename(child: Element, name: str) -> Fix:
        tags = dict.fromkeys(tag for tag in (child.opener, child.closer) if tag)
        return Fix(f"Rename to <{name}>", [Edit(tag.name_span, name) for tag in tags])

    @cached_property
    def title(self) -> str:
        names = (self.content(name) for name in ("name", "decision", "what-built", "action"))
        return clip(next((name for name in names if name), self.type))

    @cached_property
    def options(self) -> list[tuple[Scalar, Element]]:
        """Each option that has an id, with that id."""
        options = (element for element in self.element.walk() if element.name == "option")
        return [(id_, option) for option in options if (id_ := self.attribute("id", option))]

    @cached_property
    def files(self) -> list[ListedFile]:
        child = self.element.child("files")
        return list(listed_files(self.text, child.content)) if child and child.closer else []

    @cached_property
    def action_files(self) -> list[ListedFile]:
        """The files that `<action>` says to create or change."""
        action = self.element.child("action")
        if action is None or not action.closer:
            return []
        found = instructed_files(blank_out(action.content.of(self.text)))
        return [file._replace(span=file.span.shift(action.content.start)) for file in found]

    @cached_property
    def one_way(self) -> Scalar | None:
        child = self.element.child("reversibility")
        rating = self.attribute("rating", child) if child else None
        return rating if rating and rating.text == "one-way" else None


def read_task(text: str) -> Task:
    reader = ElementReader(text, _CONTAINERS, _KNOWN)
    tags = reader.tags
    opener, last = tags[0], tags[-1]
    closed = last.closing and last.name == "task" and last.span.end == len(text)
    content = Span(opener.span.end, last.span.start if closed else len(text))
    children = reader.elements(1, len(tags) - closed, content.end)
    return Task(text, Element(opener, content, last if closed else None, children), tags[1:])
