"""The edits that cut a plan's text down to its first part, or a copy of it to its second."""

from collections.abc import Iterator
from typing import NamedTuple

from planls.dialects.gsd.edits.split_points import FileShares, overlap
from planls.dialects.gsd.model.document import GsdDocument
from planls.dialects.gsd.model.field_types import whole_number
from planls.repo.paths import normalise
from planls.syntax.tree import Node, Object, Scalar
from planls.syntax.yaml.edits import set_scalar
from planls.syntax.yaml.list_edits import change_list, items_of
from planls.text import Edit, Span


class Cut(NamedTuple):
    doc: GsdDocument
    at: int
    """The first task of the second part, counted from 0."""
    shares: FileShares

    def first_part(self) -> Iterator[Edit]:
        yield from self._frontmatter(second=False)
        yield Edit(Span(self._end_of(self.at - 1), self._end_of(-1)), "")

    def second_part(self) -> Iterator[Edit]:
        yield from self._frontmatter(second=True)
        text, first, moved = self.doc.source.text, self.doc.tasks[0], self._end_of(self.at - 1)
        # A heading or a comment above a task belongs to that task.
        opener = text.rfind("<tasks>", self.doc.header.bounds.end, first.offset)
        start = opener + len("<tasks>") if opener >= 0 else first.offset
        yield Edit(Span(_skip_space(text, start), _skip_space(text, moved)), "")

    def _end_of(self, index: int) -> int:
        block = self.doc.tasks[index]
        return block.offset + len(block.text.rstrip())

    def _frontmatter(self, *, second: bool) -> Iterator[Edit]:
        header, own = self.doc.header, self.shares[second]
        for name in ("files_modified", "files_deleted"):
            if entry := header.field(name):
                items = enumerate(items_of(entry))
                gone = [n for n, item in items if (path := _path(item)) and path not in own]
                yield from change_list(header.text, entry, dict.fromkeys(gone))
        must_haves = header.value("must_haves")
        for name in ("artifacts", "key_links"):
            entry = must_haves.entry(name) if isinstance(must_haves, Object) else None
            if entry and header.must_have(name):
                items = enumerate(items_of(entry))
                gone = [n for n, item in items if self._is_for_second(item) != second]
                yield from change_list(header.text, entry, dict.fromkeys(gone))
        yield from self._from_tasks(second=second)

    def _is_for_second(self, item: Node) -> bool:
        """An artifact or a link goes with the last part that writes its files."""
        if isinstance(item, Object):
            paths = [_path(item.get(key)) for key in ("path", "from", "to")]
            return any(path and overlap(path, own) for path in paths for own in self.shares.second)
        text = item.text if isinstance(item, Scalar) else ""
        return any(path.rpartition("/")[2] in text for path in self.shares.second)

    def _from_tasks(self, *, second: bool) -> Iterator[Edit]:
        """`autonomous` and `estimate` follow from the tasks that the part has."""
        header, tasks = self.doc.header, [block.value for block in self.doc.tasks]
        own = tasks[self.at :] if second else tasks[: self.at]
        lost_checkpoints = any(t.is_checkpoint for t in tasks) and not any(
            task.is_checkpoint for task in own
        )
        if lost_checkpoints and header.text_of("autonomous") == "false":
            yield from header.set("autonomous", "true")
        estimate = header.value("estimate")
        share = sum(len(task.text) for task in own) / sum(len(task.text) for task in tasks)
        for name in ("tokens", "raw_tokens", "tasks"):
            value = estimate.get(name) if isinstance(estimate, Object) else None
            if isinstance(value, Scalar) and (old := whole_number(value.text)):
                new = len(own) if name == "tasks" else max(round(old * share), 1)
                yield set_scalar(value, str(new))


def _path(node: Node | None) -> str:
    return normalise(node.text) if isinstance(node, Scalar) else ""


def _skip_space(text: str, offset: int) -> int:
    return Span(offset, len(text)).trimmed(text).start
