"""Parses any Markdown with markdown-it.

HTML is off, since an HTML block would swallow the fence that follows a tag. Comments are therefore
a block rule of our own.
"""

import re
from collections.abc import Iterator
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from planls.limits import MAX_DEPTH
from planls.syntax.markdown.lines import COMMENT_END, COMMENT_START
from planls.syntax.markdown.result import Heading, ListItem, Markdown, Verbatim
from planls.text import LineIndex, Span

_MOST_OPENED_ON_A_LINE = 5

_CODE_OR_COMMENT = re.compile(r"`[^`\r\n]*`|<!--")


def read_any_markdown(text: str) -> Markdown:
    found, lines, depth = Markdown(), LineIndex(text), 0
    tokens = _parser().parse(text)
    for index, token in enumerate(tokens):
        depth -= token.type == "list_item_close"
        if token.map is None or token.type in ("paragraph_open", "bullet_list_open"):
            continue
        span = _span(lines, *token.map)
        if token.type == "list_item_open":
            found.items.append(ListItem(span, depth))
            depth += 1
        elif token.type == "heading_open":
            found.headings.append(_heading(token, tokens[index + 1].content, text, span))
        elif token.type == "code_block":
            found.indented_code.append(span)
        elif token.type in ("fence", "comment"):
            verbatim = _verbatim(token, text, span, token.map[1] - token.map[0])
            (found.fences if token.type == "fence" else found.comments).append(verbatim)
            if token.type == "comment":
                found.comments += _inline_comments(text, Span(verbatim.span.end, span.end))
            if not verbatim.closed and not token.level:
                found.left_open = verbatim
        elif token.type == "inline" and COMMENT_START in token.content:
            found.comments += _inline_comments(text, span)
    return found


def _span(lines: LineIndex, first: int, stop: int) -> Span:
    """The lines from `first` up to `stop`, without the white space at their end."""
    start = lines.starts[first]
    end = lines.starts[stop] if stop < len(lines) else len(lines.text)
    return Span(start, start + len(lines.text[start:end].rstrip()))


def _heading(token: Token, content: str, text: str, span: Span) -> Heading:
    words = content.partition("\n")[0].rstrip()
    marks = (
        text.find(token.markup, *span) + len(token.markup) if "#" in token.markup else span.start
    )
    start = max(text.find(words, marks, span.end), marks)
    return Heading(span, int(token.tag[1]), Span(start, min(start + len(words), span.end)))


def _verbatim(token: Token, text: str, span: Span, line_count: int) -> Verbatim:
    start = text.find(token.markup, *span)
    if token.type == "comment":
        end = text.find(COMMENT_END, start + 2, span.end)
        stop = span.end if end < 0 else end + len(COMMENT_END)
        return Verbatim(Span(start, stop), token.markup, end >= 0)
    # markdown-it does not say whether a fence was closed, but a closing line is not content.
    inside = token.content.count("\n") + (token.content[-1:] not in ("", "\n"))
    closed = line_count == inside + 2 and text.endswith(token.markup, start + 1, span.end)
    return Verbatim(Span(start, span.end), token.markup, closed, token.info.strip())


def _inline_comments(text: str, within: Span) -> Iterator[Verbatim]:
    at = within.start
    while found := _CODE_OR_COMMENT.search(text, at, within.end):
        at = found.end()
        if found[0] == COMMENT_START:
            end = text.find(COMMENT_END, at - 2, within.end)
            if end < 0:
                return
            at = end + len(COMMENT_END)
            yield Verbatim(Span(found.start(), at), COMMENT_START, True)


def _comment_rule(state: StateBlock, first: int, stop: int, silent: bool) -> bool:
    """A comment that begins a line runs to the line that closes it, as in CommonMark."""
    start = state.bMarks[first] + state.tShift[first]
    if not state.src.startswith(COMMENT_START, start) or state.is_code_block(first):
        return False
    if silent:
        return True
    line = first
    while state.src.find(COMMENT_END, state.bMarks[line], state.eMarks[line]) < 0:
        following = line + 1
        if following == stop or (
            state.sCount[following] < state.blkIndent and not state.isEmpty(following)
        ):
            break
        line = following
    state.line = line + 1
    token = state.push("comment", "", 0)
    token.map, token.markup = [first, state.line], COMMENT_START
    return True


def _too_deep_rule(state: StateBlock, first: int, stop: int, silent: bool) -> bool:
    """Skip a line that is nested too deeply. markdown-it's own limit drops all that follows."""
    most = _MOST_OPENED_ON_A_LINE
    lines = state.tokens[-most].map if state.level >= most else None
    if state.level < MAX_DEPTH and not (lines and lines[0] == first):
        return False
    state.line = first + 1
    return True


def _end_of_quote_rule(state: StateBlock, first: int, stop: int, silent: bool) -> bool:
    """A quote ends with its last `>`. Looking ahead for lazy lines takes quadratic time."""
    return silent


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": MAX_DEPTH * 2})
    parser.disable(["inline", "text_join", "html_block", "reference"])
    rules = parser.block.ruler
    rules.before("blockquote", "comment", _comment_rule, {"alt": ["paragraph", "blockquote"]})
    rules.before("blockquote", "too_deep", _too_deep_rule)
    rules.push("end_of_quote", _end_of_quote_rule, {"alt": ["blockquote"]})
    return parser
