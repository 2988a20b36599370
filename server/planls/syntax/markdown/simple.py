"""A fast reader for the Markdown that most plans use, in which each line opens at most one block.

It declines all other text. What it does read, it must read exactly as `general.py` does, which a
property test checks.
"""

import re

from planls.limits import MAX_DEPTH
from planls.syntax.markdown.lines import COMMENT_START
from planls.syntax.markdown.result import Heading, ListItem, Markdown, Verbatim
from planls.text import Span

_BULLET = r"(?:[-*+]|[0-9]{1,9}[.)])"
_END = r" *+(?![^\r\n])"
_RULE = r"(?:(?:- *+){3,}+|(?:\* *+){3,}+|(?:_ *+){3,}+)" + _END
_OPENS_A_BLOCK = rf"(?:{_BULLET}|#{{1,6}})(?!\S)|```|~~~|>|<!--|{_RULE}|(?:-++|=++){_END}"
_TEXT = rf"(?!{_OPENS_A_BLOCK})\S"
# The name of the last group that matches is the kind of line.
_LINE = re.compile(
    rf"(?: *+\r?\n)*+(?P<indent> *+)(?:(?P<text>{_TEXT})|(?P<rule>{_RULE})"
    rf"|(?P<item>{_BULLET} {{1,4}}+){_TEXT}|(?P<heading>#{{1,6}}) ++\S"
    r"|(?P<fence>`{3,}+(?![^`\n]*+`)|~{3,}+)"
    rf"|(?P<quote>>)(?: {{0,4}}+{_TEXT}|{_END})|(?P<comment><!(?=--)(?>[^\n]*?-->)){_END}"
    r"|(?P<end>\Z))[^\n]*+\n?"
)
# Each list item is two levels deep for the general parser: the list and the item.
_MOST_OPEN_ITEMS = MAX_DEPTH // 2 - 2


class _NotSimpleError(Exception):
    pass


def read_simple_markdown(text: str) -> Markdown | None:
    """None if the text needs the general parser."""
    if "\t" in text or "\0" in text or ("\r" in text and text.count("\r") > text.count("\r\n")):
        return None
    try:
        found = _Reader(text).read()
    except _NotSimpleError:
        return None
    # Any other comment is inside a paragraph or a fence.
    return found if text.count(COMMENT_START) == len(found.comments) else None


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text
        self._found = Markdown()
        self._open_items: list[tuple[int, int]] = []
        """For each, the column of its content and the offset of its first line."""
        self._position = 0
        """Where the last line that was read ends."""

    def read(self) -> Markdown:
        open_items, in_paragraph = self._open_items, False
        while line := _LINE.match(self._text, self._position):
            kind, (start, content) = line.lastgroup, line.span("indent")
            if kind == "end":
                self._close_items(-1)
                self._found.items.sort()
                return self._found
            in_paragraph = in_paragraph and start == self._position
            if kind == "text" and in_paragraph:
                self._position = line.end()
                continue
            indent = content - start
            in_same_item = not open_items or indent >= open_items[-1][0]
            if not in_same_item:
                self._close_items(indent)
            column = open_items[-1][0] if open_items else 0
            if indent >= column + 4 or (in_paragraph and in_same_item and _may_continue(line)):
                break
            self._position = line.end()
            if kind == "item":
                if len(open_items) >= _MOST_OPEN_ITEMS:
                    break
                open_items.append((line.end("item") - start, start))
            elif kind != "text":
                self._read_block(line, column)
            in_paragraph = kind in ("item", "text")
        raise _NotSimpleError

    def _close_items(self, indent: int) -> None:
        """Close the items whose content is indented by more than `indent`."""
        end = self._position
        while end and self._text[end - 1].isspace():
            end -= 1
        while self._open_items and self._open_items[-1][0] > indent:
            start = self._open_items.pop()[1]
            self._found.items.append(ListItem(Span(start, end), len(self._open_items)))

    def _read_block(self, line: re.Match[str], column: int) -> None:
        if marks := line["heading"]:
            words = Span(line.end("heading"), line.end()).trimmed(self._text)
            if self._text[words.end - 1] == "#":
                raise _NotSimpleError
            span = Span(line.start("indent"), words.end)
            self._found.headings.append(Heading(span, len(marks), words))
        elif line["comment"]:
            self._found.comments.append(Verbatim(Span(*line.span("comment")), COMMENT_START, True))
        elif line["fence"]:
            self._read_fence(line, column)

    def _read_fence(self, line: re.Match[str], column: int) -> None:
        text, marker = self._text, line["fence"]
        closer = rf"\n {{0,{column + 3}}}({marker[0]}{{{len(marker)},}}+) *+(?:\r?\n|\Z)"
        closing = re.compile(closer).search(text, line.end() - 1)
        if closing is None:
            raise _NotSimpleError
        if column:
            leaves_the_item = re.compile(rf"\n {{0,{column - 1}}}[^ \r\n]")
            if leaves_the_item.search(text, line.end() - 1, closing.end()):
                raise _NotSimpleError
        span, info = Span(line.start("fence"), closing.end(1)), text[line.end("fence") : line.end()]
        self._found.fences.append(Verbatim(span, marker, True, info.strip()))
        self._position = closing.end()


def _may_continue(line: re.Match[str]) -> bool:
    """Whether a line below a paragraph may underline it, or has a number that opens no list."""
    if item := line["item"]:
        return item[0].isdigit() and item[:2] not in ("1.", "1)")
    return line.lastgroup == "rule"
