"""Finds template placeholders and unanswered questions."""

import re

from planls.dialects.kit.passages import Passage
from planls.syntax.markdown.lines import blank_out
from planls.text import Span

_PROMPTS = (
    r"Brief Title|Describe this user journey|Describe the main user journey|Explain the value and"
    r"|Describe how this can be tested|specific capability|key interaction|data requirement"
    r"|boundary condition\]|error scenario\]|initial state\]|Entity ?[12]\]|Measurable metric"
    r"|User satisfaction metric|Business metric|Extract from feature spec|e\.g\., Python 3\.11"
    r"|e\.g\., FastAPI, UIKit|Brief description of what this story delivers"
)
_PLACEHOLDER = re.compile(
    r"(?<![^\r\n])#[ \t][^\[\r\n]*+(?P<title>\[FEATURE(?: NAME)?\])(?!\()"
    r"|\*\*(?:Created|Date)(?:\*\*:|:\*\*) (?P<date>\[DATE\])"
    r"|\[.\] (?P<id>TXXX)\b"
    rf"|(?P<prompt>\[(?=(?:{_PROMPTS}))[^\]\r\n]{{0,200}}\])(?!\()"
)
# Every placeholder holds this, and it is much quicker to search for.
_SIGN_OF_PLACEHOLDER = re.compile(rf"\[(?:FEATURE|DATE\]|.\] TXXX|{_PROMPTS})")
_QUESTION = re.compile(r"\[NEEDS CLARIFICATION\**[:：]([^\[\]]*+)\]?")
_STRUCK_OUT = re.compile(r"~~[^~\r\n]++~~")
_SAMPLE_QUESTIONS = (
    "specific question",
    "auth method not specified - email/password, SSO, OAuth?",
    "retention period not specified",
)


def placeholders(passage: Passage) -> list[Span]:
    if not _SIGN_OF_PLACEHOLDER.search(passage.visible):
        return []
    found = _PLACEHOLDER.finditer(blank_out(passage.text, code_spans=True))
    return [Span(*each.span(each.lastgroup or 0)) for each in found]


def questions(passage: Passage) -> list[tuple[Span, str]]:
    """Each `[NEEDS CLARIFICATION: …]` with its question, unless it is in code or struck out."""
    if "NEEDS CLARIFICATION" not in passage.visible:
        return []
    found = []
    prose = blank_out(passage.text, code_spans=True)
    for marker in _QUESTION.finditer(_STRUCK_OUT.sub(lambda run: " " * len(run[0]), prose)):
        end = marker.end(1) if marker[0].endswith("]") else marker.start(1)
        question = passage.text[marker.start(1) : end].strip()
        if question not in _SAMPLE_QUESTIONS and question not in ("…", "..."):
            found.append((Span(marker.start(), end + marker[0].endswith("]")), question))
    return found
