"""Reading an action's arguments: options, task and phase names, statuses and titles."""

import re
from collections.abc import Mapping, Sequence

from planls.dialects.emoji.commands.request import RefusalError, Request
from planls.dialects.emoji.model.document import EmojiDocument
from planls.dialects.emoji.model.flavours import DASH, NodeKind
from planls.dialects.emoji.model.marks import Status, status_meant
from planls.dialects.emoji.model.references import EMPHASIS, Reference, leading_reference
from planls.dialects.emoji.model.structure import Node
from planls.text import LINE_END
from planls.wording import clip, one_of, quoted

_LONGEST_TITLE = 2048
_OPTIONS_WITH_A_VALUE = ("--type", "--input")
_AROUND_A_TITLE = f" \t:-–—{DASH}{EMPHASIS}"
_ANOTHER_ID = re.compile(r"(?:phase|task) *+[0-9]|[0-9]\.[0-9]", re.IGNORECASE)


def split_options(
    words: Sequence[str], known: Sequence[str]
) -> tuple[Mapping[str, str], list[str]]:
    """The known options with their values, and the other words. A title may begin with `-`."""
    options: dict[str, str] = {}
    rest: list[str] = []
    pending = iter(words)
    for word in pending:
        name, equals, value = word.partition("=")
        if word == "--":
            rest += pending
        elif name in known and name in _OPTIONS_WITH_A_VALUE:
            options[name] = value if equals else next(pending, "")
            if not options[name]:
                raise RefusalError(f"{name} needs a value")
        elif word in known:
            options[word] = ""
        else:
            rest.append(word)
    return options, rest


def names_only_a_phase(written: str) -> bool:
    has_phase, has_task = (leading_reference(written, k) for k in (NodeKind.PHASE, NodeKind.TASK))
    return written.strip().isdigit() or bool(has_phase and not has_task)


def parse_reference(doc: EmojiDocument, kind: NodeKind, written: str) -> Reference:
    """Read `Task 2.3`, `Phase 2 - Task 2.3` or `2.3`. Its mark and its title may come with it."""
    text = written.strip()
    text = f"{kind} {text}" if text[:1].isdigit() else text
    example = '"Task 2.3"' if kind is NodeKind.TASK else '"Phase 2"'
    reference = leading_reference(text, kind)
    if reference is None:
        raise RefusalError(f"{quoted(written)} is not a {kind.lower()}; write {example}")
    ends = [*(label.mark.span.start for label in reference.labels[1:]), len(text)]
    for label, end in zip(reference.labels, ends, strict=True):
        rest = text[label.span.end : end]
        only_joins = label is not reference.target and not rest.strip(f"{_AROUND_A_TITLE},/>→")
        if not only_joins and not _is_title(doc, label.name, rest):
            raise RefusalError(
                f"{quoted(written)} is not one {kind.lower()}; write {example}, "
                "and use `batch` to act on several"
            )
    return reference


def _is_title(doc: EmojiDocument, name: str, rest: str) -> bool:
    """Whether the text after a name is empty or a title, and so names nothing else."""
    if not rest.strip(f" \t{EMPHASIS}"):
        return True
    node, title = doc.structure.named.get(name), rest.strip(_AROUND_A_TITLE)
    if node and title and doc.title(node).text.strip(_AROUND_A_TITLE).startswith(title):
        return True
    return rest.lstrip().startswith(DASH) and not _ANOTHER_ID.search(rest)


def find_node(doc: EmojiDocument, kind: NodeKind, written: str) -> Node:
    names = tuple(label.name for label in parse_reference(doc, kind, written).labels)
    node = doc.structure.resolve(names)
    if node is None:
        raise RefusalError(f"the plan has no {clip(' - '.join(names))}")
    if node.name in doc.structure.duplicates:
        raise RefusalError(f"the plan has {node.name} more than once; renumber it first")
    return node


def find_phase(request: Request, written: str) -> Node:
    return find_node(request.doc, NodeKind.PHASE, written)


def find_task(request: Request, written: str) -> Node:
    task = find_node(request.doc, NodeKind.TASK, written)
    if (
        request.phase is not None
        and (phase := find_phase(request, request.phase)) is not task.phase
    ):
        raise RefusalError(f"{phase.name} has no {task.name}")
    return task


def find_title(request: Request) -> Node:
    if request.doc.structure.title is None:
        raise RefusalError("the plan has no title line")
    return request.doc.structure.title


def names_of(node: Node) -> dict[str, str]:
    """The keys by which a JSON reply says which phase and task it is about."""
    nodes = (each for each in (node.phase, node) if each and each.kind is not NodeKind.PLAN)
    return {each.kind.lower(): each.name for each in nodes}


def parse_status(written: str) -> Status:
    status = written.strip() and status_meant(written.strip())
    if not status:
        words = (each.name.lower() for each in Status)
        raise RefusalError(f"{quoted(written)} is not a status; use {one_of([*Status, *words])}")
    return status


def one_line(text: str, what: str) -> str:
    if not text.strip() or LINE_END.search(text.strip()):
        raise RefusalError(f"{what} must be one line of text")
    if text.rfind("<!--") > text.rfind("-->"):
        raise RefusalError(f"{what} opens a comment with `<!--` and does not close it")
    return text.strip()


def parse_title(text: str) -> str:
    if len(text) > _LONGEST_TITLE:
        raise RefusalError(f"the title is longer than {_LONGEST_TITLE:,} characters, the limit")
    return one_line(text, "the title")
