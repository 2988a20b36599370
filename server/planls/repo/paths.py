"""Recognises and compares the file paths that plans write."""

import re

NOTE = re.compile(r"(?<=\S)\s++(?:\(.*|[-–—#]\s.*|—.*)", re.DOTALL)
_GIT_ESCAPE = re.compile(r"(?:\\[0-3][0-7]{2})+")
_NOTHING = frozenset({"", ".", "-", "none", "n/a", "null", "~", "tbd", "[]"})
_PATH = re.compile(r"[\w.@+~$/\\:()\[\]-]+")
_EXTENSION = re.compile(r"\.[A-Za-z][\w-]{0,15}$")
_NOT_IN_A_NAME = re.compile(r"[\\:\0]")
_DEEPEST_PATH = 40


def means_nothing(value: str) -> bool:
    return value.strip().lower() in _NOTHING


def normalise(written: str) -> str:
    """The form in which paths are compared, without a note such as `(new)`. Empty if no path."""
    path = NOTE.sub("", written.strip()).strip("`")
    if len(path) > 1 and path[0] == path[-1] == '"':
        path = _GIT_ESCAPE.sub(_git_bytes, path[1:-1])
    path = path.replace("\\", "/").removeprefix("./").rstrip("/")
    return "" if means_nothing(path) or path[:1] + path[-1:] == "()" else path


def _git_bytes(escapes: re.Match[str]) -> str:
    return bytes(int(octal, 8) for octal in escapes[0].split("\\")[1:]).decode(errors="replace")


def has_note(written: str) -> bool:
    return NOTE.search(written.strip()) is not None


def is_glob(path: str) -> bool:
    """Square brackets do not count, because they name a route, as in `app/[id]/page.tsx`."""
    return "*" in path or "?" in path or ("{" in path and "," in path)


def is_absolute(path: str) -> bool:
    return path.startswith(("/", "~", "$HOME", "${HOME}")) or path[1:3] == ":/"


def is_file_path(word: str) -> bool:
    """Whether a word from prose is surely one file's path."""
    balanced = word.count("(") == word.count(")") and word.count("[") == word.count("]")
    if not (_PATH.fullmatch(word) and balanced) or "://" in word:
        return False
    name = word.replace("\\", "/").rpartition("/")[2]
    return bool(_EXTENSION.search(name)) or name.endswith(("Makefile", "Dockerfile"))


def is_inside(path: str) -> bool:
    """Whether a normalised path stays below the folder that it starts from, on every system."""
    parts = path.split("/", _DEEPEST_PATH)
    is_plain = not is_absolute(path) and _NOT_IN_A_NAME.search(path) is None
    return is_plain and len(parts) <= _DEEPEST_PATH and {"", ".", ".."}.isdisjoint(parts)


def is_document(path: str) -> bool:
    return path.lower().endswith((".md", ".mdx", ".markdown", ".rst", ".txt", ".adoc"))
