"""Rules for signs that an agent's reply was not extracted cleanly into its file."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace

from planls.dialects.base.rules import rule
from planls.dialects.ghs.layout import Role
from planls.dialects.ghs.model.markdown import Page, Section
from planls.dialects.ghs.project.bundle import Bundle, PageFile
from planls.findings import Fix, Problem, Severity
from planls.syntax.blocks import in_each
from planls.syntax.markdown.lines import COMMENT_START
from planls.text import Edit, Span, whole_lines
from planls.wording import quoted

# Each delimiter or signal holds one of these, which are much quicker to search for.
_OPENING_BRACKETS = "<《「〖"
_SIGNAL_WORDS = (" COMPLETE", "ADDITIONAL FILES READ:", "QUESTION:", "SPLIT_SUGGESTED:")

_LINE_START = r"(?<![^\r\n])[^\S\r\n]*+"
_DELIMITER = re.compile(
    rf"{_LINE_START}([{_OPENING_BRACKETS}]++ *+(?:PLAN|REVIEW|CONTEXT[_ ]SNAPSHOT)[_ ]*+"
    r"(?:START|END) *+[>》」〗]++)[^\S\r\n]*+(?![^\r\n])",
    re.IGNORECASE,
)
_SIGNAL = re.compile(
    rf'{_LINE_START}[*"]*+(?:((?:PLAN DESIGN|CONTEXT SNAPSHOT|(?:PLAN )?REVIEW) COMPLETE)'
    r'[*". \t]*+(\|[^\r\n]*+)?(?![^\r\n])'
    r"|(?<![*\"])(ADDITIONAL FILES READ:|QUESTION:|SPLIT_SUGGESTED:)[^\r\n]*+)"
)
_NOT_CONTENT = re.compile(rf"(?:{_SIGNAL.pattern}|(?i:{_DELIMITER.pattern})|<!--(?s:.*?)-->|\s)*+")
_FALLBACK = "<!-- WARNING: extracted via fallback strategy: "
_CUT_OFF = f"{_FALLBACK}open_ended"
_MARKERS = {
    _FALLBACK: "The agent's delimiters were malformed, so ghs guessed where its reply ends.",
    "<!-- WARNING: manually accepted": "This text was accepted by hand, although it was malformed.",
    "<!-- WARNING: accepted with unfixed": "This plan was accepted with findings still open.",
}


@rule("leaked-delimiter", Severity.ERROR)
def leaked_delimiter(file: PageFile) -> Iterator[Problem]:
    """The lines that mark the start and end of an agent's reply must not end up in the file.

    A delimiter counts when it is alone on its line, outside code. A signal line such as
    `PLAN DESIGN COMPLETE` is a warning, in a plan or snapshot.

    Wrong:

    ```markdown
    # Rooms

    <<<PLAN_END>>>
    ```

    Right:

    ```markdown
    # Rooms
    ```
    """
    for problem in in_each(file.doc.sections, _delimiters):
        yield problem if _is_at_an_end(file.text, problem.span) else _with_unsafe_fix(problem)
    if Bundle.of(file).place.role in (Role.PLAN, Role.CONTEXT):
        yield from in_each(file.doc.sections, _signals)


def has_leaked_lines(page: Page) -> bool:
    return any(in_each(page.sections, _delimiters)) or any(in_each(page.sections, _signals))


def _is_at_an_end(text: str, delimiter: Span) -> bool:
    """Whether no text lies outside the delimiter. If some does, it may not be part of the plan."""
    opens = "START" in delimiter.of(text).upper()
    start, end = (0, delimiter.start) if opens else (delimiter.end, len(text))
    return _NOT_CONTENT.fullmatch(text, start, end) is not None


def _with_unsafe_fix(problem: Problem) -> Problem:
    message = f"{problem.message} Check whether the text outside the delimiters belongs here."
    return replace(problem, message=message, fixes=[replace(f, safe=False) for f in problem.fixes])


def _delimiters(section: Section) -> Iterator[Problem]:
    if not any(bracket in section.prose for bracket in _OPENING_BRACKETS):
        return
    for found in _DELIMITER.finditer(section.prose):
        message = f"{quoted(found[1])} only marks where the agent's reply begins or ends. "
        message += "Delete the line."
        yield Problem(Span(*found.span(1)), message, [_delete_line(section, found, safe=True)])


def _signals(section: Section) -> Iterator[Problem]:
    if not any(word in section.prose for word in _SIGNAL_WORDS):
        return
    for found in _SIGNAL.finditer(section.prose):
        span, bare = Span(*found.span(1 if found[1] else 3)), not (found[2] or found[3])
        advice = "Delete the line." if bare else "Act on it, then delete the line."
        signal = quoted(span.of(section.prose))
        message = f"{signal} was meant for the agent that runs ghs, not for this file. {advice}"
        fixes = [_delete_line(section, found, safe=bare)]
        yield Problem(span, message, fixes, severity=Severity.WARNING)


def _delete_line(section: Section, found: re.Match[str], *, safe: bool) -> Fix:
    """A comment on the line is kept."""
    line = Span(*found.span())
    after = bisect_right(section.comments, line.start, key=lambda comment: comment[0].end)
    shared = any(span.start < line.end for span, _ in section.comments[after : after + 1])
    gone = line.trimmed(section.prose) if shared else whole_lines(section.prose, line)
    return Fix("Delete the line", [Edit(gone, "")], safe)


@rule("truncated-document", Severity.WARNING)
def truncated_document(file: PageFile) -> Iterator[Problem]:
    """A file should not show signs of being cut off.

    ghs notes `open_ended` when a reply had no end delimiter. A fence that is never closed says the
    same, and the OpenCode port refuses to finalize such a plan.

    Wrong:

    ````markdown
    # Rooms

    ```sql
    select id from
    ````

    Right:

    ````markdown
    # Rooms

    ```sql
    select id from rooms
    ```
    ````
    """
    noted, marker = list(in_each(file.doc.sections, _cut_off)), file.doc.never_closed
    yield from noted
    if marker and not noted:
        what = "comment" if marker.of(file.text) == COMMENT_START else "fence"
        yield Problem(
            marker, f"This {what} is never closed, so the text may be cut off. Complete it."
        )


def _cut_off(section: Section) -> Iterator[Problem]:
    for span, text in section.comments:
        if text.startswith(_CUT_OFF):
            message = "The agent's reply had no end delimiter, so this text is probably cut off. "
            yield Problem(span, message + "Complete it, then remove the comment.")


@rule("extraction-note", Severity.INFO)
def extraction_note(file: PageFile) -> Iterator[Problem]:
    """ghs leaves a comment in a file that it accepted despite a problem.

    Wrong:

    ```markdown
    <!-- WARNING: extracted via fallback strategy: whole_body; warnings: none -->
    # Rooms
    ```

    Right:

    ```markdown
    # Rooms
    ```
    """
    return in_each(file.doc.sections, _notes)


def _notes(section: Section) -> Iterator[Problem]:
    for span, text in section.comments:
        for marker, meaning in _MARKERS.items():
            if text.startswith(marker) and not text.startswith(_CUT_OFF):
                yield Problem(span, f"{meaning} Read it with that in mind.")
