"""Formatting hovers and completions, as Markdown or as plain text."""

import re

from planls.assist import Hover

# What Markdown would interpret in a word. `$` starts an icon or a formula, and the last three
# alternatives become links. An underscore inside a word is plain text.
_MARKUP = re.compile(r"[\\`*\[\]<~$]|(?<![^\W_])_|_(?![^\W_])|&#?\w+;|@|://|www\.", re.IGNORECASE)
# A first word that would start a heading, a list, a quote or a horizontal rule.
_BLOCK_START = re.compile(r"(?:#+|[-+]+|\d+[.)])$|>")
_BACKTICKS = re.compile(r"`+")
_SNIPPET_SYNTAX = re.compile(r"\\([$}\\])|\$\d+|\$\{\d+(?::((?:\\.|[^\\}$])*+))?\}")
_SNIPPET_ESCAPE = re.compile(r"\\([$}\\])")


def markdown(hover: Hover) -> str:
    heading = " · ".join([f"**{_code(hover.title)}**", *map(escaped, hover.facts)])
    excerpt = hover.excerpt and _code_block(hover.excerpt, hover.language)
    example = hover.example and f"Example:\n{_code_block(hover.example, hover.language)}"
    notes = map(escaped, hover.notes)
    return "\n\n".join(filter(None, [heading, hover.doc, *notes, excerpt, example]))


def plain(hover: Hover) -> str:
    heading = " · ".join([hover.title, *hover.facts])
    example = hover.example and f"Example:\n{hover.example}"
    paragraphs = [heading, unmarked(hover.doc), *hover.notes, hover.excerpt, example]
    return "\n\n".join(filter(None, paragraphs))


def escaped(text: str) -> str:
    """A user's text as one paragraph, in which nothing is interpreted as Markdown.

    A word that would be interpreted becomes inline code, since Neovim displays backslash escapes.
    """
    return " ".join(
        _code(word) if _MARKUP.search(word) or (not index and _BLOCK_START.match(word)) else word
        for index, word in enumerate(text.split())
    )


def unmarked(doc: str) -> str:
    """Markdown that planls wrote, as plain text."""
    return doc.replace("`", "")


def without_tab_stops(snippet: str) -> str:
    return _SNIPPET_SYNTAX.sub(lambda m: m[1] or _SNIPPET_ESCAPE.sub(r"\1", m[2] or ""), snippet)


def _code(text: str) -> str:
    line = " ".join(text.split()) or " "
    fence, gap = _fence_for(line, least=1), " " * ("`" in line)
    return f"{fence}{gap}{line}{gap}{fence}"


def _code_block(text: str, language: str) -> str:
    fence = _fence_for(text, least=3)
    return f"{fence}{language}\n{text}\n{fence}"


def _fence_for(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in _BACKTICKS.findall(text))])
