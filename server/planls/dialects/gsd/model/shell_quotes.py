"""Find a quote or `$(` that a bash script never closes. No shell is started."""

import html
import re
from typing import NamedTuple

_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|#[0-9]{1,6}|#x[0-9A-Fa-f]{1,5});")
_SUBSTITUTION = r"\\.|`(?:[^`\\]|\\.)*+`|\$[({]"
_IN_DOUBLE_QUOTES = re.compile(rf'{_SUBSTITUTION}|"', re.DOTALL)
_QUOTES = r"""\$'(?:[^'\\]|\\.)*+'|'[^']*+'|['"]"""
_IN_BRACES = re.compile(rf"{_SUBSTITUTION}|{_QUOTES}|\}}", re.DOTALL)
_IN_COMMAND = re.compile(
    rf"{_SUBSTITUTION}|{_QUOTES}|[()\n]|(?<![^\s;&|(])#[^\n]*+|<<<"
    r"""|<<-?[ \t]*+\\?(?P<quote>['"]?)(?P<delimiter>[A-Za-z_][\w.-]*+)(?P=quote)""",
    re.DOTALL,
)
_TOKENS = {'"': _IN_DOUBLE_QUOTES, "${": _IN_BRACES}
_CLOSERS = {'"': '"', "$(": ")", "(": ")", "${": "}"}


class Opener(NamedTuple):
    text: str
    offset: int


def find_unclosed(written: str) -> Opener | None:
    """The `'`, `"` or `$(` that is left open once XML entities are decoded."""
    script = _ENTITY.sub(lambda entity: html.unescape(entity[0]), written)
    left = [opener for opener in _still_open(script) if opener.text in ("'", '"', "$(")]
    if not left:
        return None
    # In `"$(date"` the last quote opens a new string, but the mistake is the missing `)`.
    lacks_bracket = [opener.text for opener in left[-3:]] == ['"', "$(", '"']
    text, offset = left[-2] if lacks_bracket else left[-1]
    for entity in _ENTITY.finditer(written):
        if entity.start() >= offset:
            break
        offset += len(entity[0]) - len(html.unescape(entity[0]))
    return Opener(text, offset)


def _still_open(script: str) -> list[Opener]:
    stack: list[Opener] = []
    delimiters: list[str] = []
    position = 0
    while True:
        inside = stack[-1].text if stack else ""
        token = _TOKENS.get(inside, _IN_COMMAND).search(script, position)
        if token is None:
            return stack
        position = token.end()
        if token[0] == "'":
            return [*stack, Opener("'", token.start())]
        if token[0] == _CLOSERS.get(inside):
            stack.pop()
        elif token[0] in _CLOSERS:
            stack.append(Opener(token[0], token.start()))
        elif token.lastgroup == "delimiter":
            delimiters.append(token["delimiter"])
        elif token[0] == "\n":
            for delimiter in delimiters:
                position = _past_here_document(script, position, delimiter)
            delimiters.clear()


def _past_here_document(script: str, start: int, delimiter: str) -> int:
    """The last line may be indented, since plans indent whole commands."""
    last_line = re.compile(rf"^[ \t]*+{re.escape(delimiter)}(?=\)|[ \t]*+\r?$)", re.MULTILINE)
    found = last_line.search(script, start)
    return found.end() if found else len(script)
