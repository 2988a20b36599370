"""Splitting a shell command line into commands and words. Nothing is ever run.

This reads the usual forms of sh, and the part of PowerShell that looks the same.
"""

import os
import re
from collections.abc import Iterator, Mapping
from itertools import islice, product

UNKNOWN = "\0"
"""Stands in a word for a part that only running the command would tell, such as `$(date)`."""

_SUBSTITUTION = r"\$\((?:[^()]|\([^()]*+\))*+\)|`[^`]*+`"
_TOKEN = re.compile(
    r"(?P<blank>[ \t\r]++|\\\r?\n|#.*)"
    r"|(?P<redirect>[\d&]?(?:>[>|&]?|<<[<-]?|<&?))"
    r"|(?P<operator>&&|\|\||[;&|()\n])"
    rf"""|(?P<word>(?:'[^']*+'|"(?:\\[\s\S]|[^"\\])*+"|{_SUBSTITUTION}|\\.|[^\s;&|()<>])++)"""
)
# A backslash before a letter, a digit or a dot is kept, because it separates a Windows path.
_WORD_PART = rf"""(?s)['"]|\\[^\w.]|\$\w+|\$\{{[^{{}}]*+\}}|{_SUBSTITUTION}|[^'"\\$`]++|."""
_MAX_SPELLINGS = 200


class Command:
    """One program with its arguments. The words still have their quotes."""

    def __init__(self, operator: str) -> None:
        self.operator = operator
        """What separates it from the command before, such as `&&`, `|` or `(`."""
        self.words: list[str] = []
        self.outputs: list[str] = []
        """The files that its output is redirected to."""
        self.input = ""
        """The text of its here-documents."""


def split_commands(line: str) -> list[Command]:
    commands, position, redirect = [Command("")], 0, ""
    here_documents: list[tuple[Command, str]] = []
    while token := _TOKEN.search(line, position):
        position, text, command = token.end(), token[0], commands[-1]
        if token.lastgroup == "redirect":
            redirect = text.lstrip("0123456789&")
        elif token.lastgroup == "operator":
            commands.append(Command(text))
            if text == "\n":
                position = _read_here_documents(line, position, here_documents)
                here_documents.clear()
        elif token.lastgroup == "word":
            if not redirect:
                command.words.append(text)
            elif redirect in ("<<", "<<-"):
                here_documents.append((command, text.strip("'\"\\")))
            elif redirect in (">", ">>", ">|"):
                command.outputs.append(text)
            redirect = ""
    return commands


def _read_here_documents(line: str, position: int, waiting: list[tuple[Command, str]]) -> int:
    """Give each command its text, and return the position after the last one."""
    for command, delimiter in waiting:
        start = end = position
        while position < len(line):
            end, position = position, line.find("\n", position) + 1 or len(line)
            if line[end:position].strip() == delimiter:
                break
        command.input += line[start:end]
    return position


def expand(word: str, variables: Mapping[str, list[str]]) -> list[str]:
    """The word without quotes, once for each value of its variables. Wildcards stay as they are."""
    if _is_windows_path(word):
        word = word.replace("\\", "/")
    if word == "~" or word.startswith("~/"):
        word = "${HOME}" + word[1:]
    if not any(special in word for special in "'\"\\$`{"):
        return [word]
    spellings = product(*_parts(word, variables))
    return ["".join(parts) for parts in islice(spellings, _MAX_SPELLINGS)]


def _is_windows_path(word: str) -> bool:
    """In such a word every backslash separates folders, even one before `*`, `$` or another."""
    return os.name == "nt" and re.search(r"\\[\w.]", word) is not None and '\\"' not in word[:-1]


def _parts(word: str, variables: Mapping[str, list[str]]) -> Iterator[list[str]]:
    """The possible values of each part of a word, from left to right."""
    quote = ""
    for part in re.findall(_WORD_PART, word):
        if part in ("'", '"') and quote in ("", part):
            quote = "" if quote else part
        elif quote == "'" or len(part) == 1:
            yield [part]
        elif part[0] in "$`":
            yield variables.get(part.strip("${}")) or [UNKNOWN]
        elif part[0] == "\\":
            yield [part[1]]
        else:
            yield [part] if quote else _expand_braces(part)


def _expand_braces(text: str) -> list[str]:
    before, _, rest = text.partition("{")
    choices, closed, after = rest.partition("}")
    if not closed or "," not in choices:
        return [text]
    return [before + choice + after for choice in choices.split(",")]
