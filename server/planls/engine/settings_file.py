"""Reading a `.planls.toml`, with the position of each mistake in it."""

import re
from bisect import bisect_left
from pathlib import Path
from typing import NamedTuple

from planls.engine.settings_validation import Validated, validate
from planls.findings import Problem
from planls.limits import MAX_FINDINGS_PER_RULE
from planls.text import Source, Span
from planls.workspace import Unreadable, Workspace

# A comment, a quoted string or a bare word. tomllib has already accepted the text.
_TOKEN = re.compile(r"""#.*|"((?:\\.|[^"\\\n])*+)"|'([^'\n]*+)'|([\w-]+)""")
_ERROR_POSITION = re.compile(r"\(at line (\d+), column \d+\)")


class SettingsFile(NamedTuple):
    source: Source
    validated: Validated | None
    """None if the file cannot be read as TOML at all."""
    problems: list[Problem]


def read_settings_file(files: Workspace, path: Path) -> SettingsFile:
    """A file that does not exist counts as an empty one."""
    found = _read(files, path)
    if found.problems and not files.may_write(path):
        # The link may lead to any private file, so repeat none of its text.
        message = (
            "This link leads outside the project, to a file that does not hold valid settings. "
            "To see the mistake, put a copy of the file here."
        )
        return SettingsFile(Source(path, ""), found.validated, [Problem(Span(0, 0), message)])
    return found


def _read(files: Workspace, path: Path) -> SettingsFile:
    import tomllib  # Most projects have no settings.

    source = files.read(path) or Source(path, "")
    if isinstance(source, Unreadable):
        return SettingsFile(Source(path, ""), None, [Problem(Span(0, 0), source.reason)])
    try:
        validated = validate(tomllib.loads(source.text))
    except ValueError as error:
        problem = Problem(_error_line(source, str(error)), f"This is not valid TOML. {error}.")
        return SettingsFile(source, None, [problem])
    except RecursionError:
        return SettingsFile(source, None, [Problem(Span(0, 0), "It is nested too deeply.")])
    tokens = _tokens(source.text) if validated.wrong else {}
    problems = [
        Problem(_span_of(wrong.keys, tokens), wrong.message)
        for wrong in validated.wrong[:MAX_FINDINGS_PER_RULE]
    ]
    return SettingsFile(source, validated, problems)


def _error_line(source: Source, message: str) -> Span:
    """The line that tomllib names, or the last one when it says "at end of document"."""
    named, lines = _ERROR_POSITION.search(message), source.lines
    last = lines.line_at(len(source.text.rstrip()))
    return lines.span(min(int(named[1]) - 1, last) if named else last)


def _tokens(text: str) -> dict[str, list[Span]]:
    """Where each key and value is written. tomllib keeps no positions."""
    found: dict[str, list[Span]] = {}
    for token in _TOKEN.finditer(text):
        if token.lastindex:
            word = token[token.lastindex] if token[1] is None else token[1].replace("\\\\", "\\")
            found.setdefault(word, []).append(Span(*token.span()))
    return found


def _span_of(keys: tuple[str, ...], tokens: dict[str, list[Span]]) -> Span:
    """Find each key after the one before it, and return the last that was found."""
    span = Span(0, 0)
    for key in keys:
        places = tokens.get(key, [])
        index = bisect_left(places, span.end, key=lambda place: place.start)
        span = places[index] if index < len(places) else span
    return span
