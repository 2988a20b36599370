"""The phases, tasks and other plans that a plan declares or refers to."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from planls.assist import Hover
from planls.dialects.base.detection import PathMatch
from planls.dialects.base.protocol import Plan
from planls.dialects.base.symbols import Mention
from planls.dialects.emoji.detect import match_path
from planls.dialects.emoji.editor.hover import describe_node
from planls.dialects.emoji.model.document import EmojiDocument
from planls.dialects.emoji.model.flavours import NodeKind
from planls.dialects.emoji.project.plan_dependencies import Link, links, summary
from planls.dialects.kit.paths import file_target
from planls.text import Span
from planls.wording import clip
from planls.workspace import Kind


def mentions(plan: Plan[EmojiDocument]) -> Iterator[Mention]:
    doc = plan.doc
    for link in links(doc, plan.path):
        target = partial(file_target, plan.files, link.path.parent, link.path.name)
        hover = partial(_describe_link, plan, link)
        yield Mention(link.written.span, ("emoji", link.path), False, target, True, hover)
    for pointer in doc.pointers.values():
        yield from (_use(plan, label.name, label.span) for label in pointer.labels)
    for node in doc.structure.nodes:
        entry, offset = doc.in_block(node)
        scope = () if node.kind is NodeKind.PLAN else (node.name,)
        yield Mention(entry.label.span.shift(offset), ("emoji", plan.path, *scope), declares=True)
        for reference, names in zip(entry.references, node.shape.needs, strict=True):
            for label, name in zip(reference.labels, names, strict=True):
                yield _use(plan, name, label.span.shift(offset))


def _use(plan: Plan[EmojiDocument], name: str, span: Span) -> Mention:
    node = plan.doc.structure.named.get(name)
    hover = partial(describe_node, plan, node, span) if node else None
    return Mention(span, ("emoji", plan.path, name), hover=hover)


def _describe_link(plan: Plan[EmojiDocument], link: Link) -> Hover | None:
    other = summary(plan.files, link.path)
    if other is None:
        return None
    facts = [f"{other.status} {other.status.word}", other.progress]
    return Hover(link.written.span, clip(other.title) or link.path.name, facts)


def neighbours(plan: Plan[EmojiDocument]) -> Iterator[Path]:
    """The plans that it depends on, and those in the folders next to its own."""
    if not plan.source.on_disk:
        return
    files, here = plan.files, plan.path.parent
    folders = dict.fromkeys([here, here.parent])
    for folder in list(folders):
        inside = files.entries(folder).items()
        folders |= {folder / name: None for name, kind in inside if kind is Kind.FOLDER}
    near = (folder / name for folder in folders for name in files.entries(folder))
    named = [
        path
        for path in near
        if "plan" in path.name.lower() and match_path(path) >= PathMatch.POSSIBLE
    ]
    for path in dict.fromkeys([*(link.path for link in links(plan.doc, plan.path)), *named]):
        if path != plan.path and summary(files, path):
            yield path
