"""Parses Markdown's block structure."""

from planls.syntax.markdown.result import Markdown
from planls.syntax.markdown.simple import read_simple_markdown


def read_markdown(text: str) -> Markdown:
    if found := read_simple_markdown(text):
        return found
    from planls.syntax.markdown.general import read_any_markdown  # markdown-it is slow to import.

    return read_any_markdown(text)
