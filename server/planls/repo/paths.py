"""Recognises and compares the file paths that plans write."""

import re
from itertools import islice

_NOTE_START = re.compile(r"(?<=\S)\s++(?=[(—]|[-–#]\s)")
_MOST_NOTES = 10
_GIT_ESCAPE = re.compile(r"(?:\\[0-3][0-7]{2})+")
_NOTHING = frozenset({"", ".", "-", "none", "n/a", "null", "~", "tbd", "[]"})
_PATH = re.compile(r"[\w.@+~$/\\:()\[\]-]+")
_EXTENSION = re.compile(r"\.[A-Za-z][\w-]{0,15}$")
_NAME_WITHOUT_EXTENSION = re.compile(
    r"(?:^|/)(?:(?:[A-Z][A-Za-z]{2,14}|GNUmake|make|just)file|LICEN[CS]E|NOTICE|COPYING|README"
    r"|CODEOWNERS|AUTHORS|CHANGELOG|VERSION|CNAME|BUILD|WORKSPACE|gradlew|mvnw|_headers|_redirects"
    r"|(?:bin|scripts|\.husky|\.githooks)/[\w-]++)$"
)
_NOT_IN_A_NAME = re.compile(r"[\\:\0]")
_DEEPEST_PATH = 40


def means_nothing(value: str) -> bool:
    return value.strip().lower() in _NOTHING


def note_start(written: str) -> int:
    """Where a note such as `(new)` begins, or else the end. `Guide - Staff.md` has no note."""
    starts = [found.start() for found in islice(_NOTE_START.finditer(written), _MOST_NOTES)]
    for end in (*starts, len(written)) if starts else ():
        head = written[:end].rstrip("`\"'")
        if head.endswith(("/", "\\", "*", "}")) or _has_file_name(head):
            return end
    return starts[0] if starts else len(written)


def normalise(written: str) -> str:
    """The form in which paths are compared, without a note. Empty if it is not a path."""
    written = written.strip()
    path = written[: note_start(written)].strip("`")
    if len(path) > 1 and path[0] == path[-1] == '"':
        path = _GIT_ESCAPE.sub(_git_bytes, path[1:-1])
    path = path.replace("\\", "/").removeprefix("./").rstrip("/")
    return "" if means_nothing(path) or path[:1] + path[-1:] == "()" else path


def _git_bytes(escapes: re.Match[str]) -> str:
    return bytes(int(octal, 8) for octal in escapes[0].split("\\")[1:]).decode(errors="replace")


def has_note(written: str) -> bool:
    return note_start(written.strip()) < len(written.strip())


def is_glob(path: str) -> bool:
    """Square brackets do not count, since they usually name a route, as in `app/[id]/page.tsx`."""
    return "*" in path or "?" in path or ("{" in path and "," in path)


def is_absolute(path: str) -> bool:
    return path.startswith(("/", "~", "$HOME", "${HOME}")) or path[1:3] == ":/"


def is_file_path(word: str) -> bool:
    """Whether a word from prose is certainly one file's path."""
    balanced = word.count("(") == word.count(")") and word.count("[") == word.count("]")
    if not (_PATH.fullmatch(word) and balanced) or "://" in word:
        return False
    return _has_file_name(word)


def _has_file_name(path: str) -> bool:
    end = path[-200:].replace("\\", "/")
    return bool(_EXTENSION.search(end) or _NAME_WITHOUT_EXTENSION.search(end))


def has_extension(path: str) -> bool:
    return _EXTENSION.search(path) is not None


def is_inside(path: str) -> bool:
    """Whether a normalised path stays below the folder that it starts from, on every system."""
    parts = path.split("/", _DEEPEST_PATH)
    is_plain = not is_absolute(path) and _NOT_IN_A_NAME.search(path) is None
    return is_plain and len(parts) <= _DEEPEST_PATH and {"", ".", ".."}.isdisjoint(parts)


def is_document(path: str) -> bool:
    return path.lower().endswith((".md", ".mdx", ".markdown", ".rst", ".txt", ".adoc"))
