"""File paths as plans write them: in frontmatter lists, and in a task's `<files>`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from planls.text import Span, line_around

_NOTE = re.compile(r"(?<=\S)\s++(?:\(.*|[-–—#]\s.*|—.*)", re.DOTALL)
_GIT_ESCAPE = re.compile(r"(?:\\[0-3][0-7]{2})+")
_NOTHING = frozenset({"", ".", "-", "none", "n/a", "null", "~", "tbd", "[]"})
# An item runs to a comma or a line end, but not to one inside brackets.
_ITEM = re.compile(r"(?:\([^()]*+\)|\{[^{}]*+\}|[^,;\n])++")
_LEAD = re.compile(r"\s*+(?:[-*+]\s++|\d+\.\s++)?(?:([A-Za-z]{3,12}):\s++)?(?:@(?=[\w.]))?")
_WORD = re.compile(r"""[`"']?+([^\s`"']++)[`"']?""")
_PATH = re.compile(r"[\w.@+~$/\\:()\[\]-]+")
_EXTENSION = re.compile(r"\.[A-Za-z][\w-]{0,15}$")
_NOT_WRITTEN = re.compile(
    r"\b(?:read\b|unchanged|no \w* ?chang|not modif|reference|verif|ignored|untracked|if\b)", re.I
)


def means_nothing(value: str) -> bool:
    return value.strip().lower() in _NOTHING


def normalise(written: str) -> str:
    """A path as GSD compares it when merging, less a note such as `(new)`. Empty if it is none."""
    path = _NOTE.sub("", written.strip()).strip("`")
    if len(path) > 1 and path[0] == path[-1] == '"':
        path = _GIT_ESCAPE.sub(_git_bytes, path[1:-1])
    path = path.replace("\\", "/").removeprefix("./").rstrip("/")
    return "" if means_nothing(path) or path[:1] + path[-1:] == "()" else path


def _git_bytes(escapes: re.Match[str]) -> str:
    return bytes(int(octal, 8) for octal in escapes[0].split("\\")[1:]).decode(errors="replace")


def has_note(written: str) -> bool:
    return _NOTE.search(written.strip()) is not None


def is_glob(path: str) -> bool:
    """Square brackets are no glob: they name a route, as in `app/[id]/page.tsx`."""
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


class ListedFile(NamedTuple):
    span: Span
    path: str
    note: str

    @property
    def written(self) -> bool:
        """False where the note says that the task only reads it, or may not touch it."""
        return not _NOT_WRITTEN.search(self.note)

    @property
    def deleted(self) -> bool:
        return re.match(r"\W*(delet|remov)\w*\W*$", self.note, re.IGNORECASE) is not None


def listed_files(text: str, content: Span) -> Iterator[ListedFile]:
    """The paths in a list that is parted by commas, spaces or lines. Prose in it is passed over."""
    aside_ends = 0
    if content.of(text).strip()[:1] + content.of(text).strip()[-1:] == "[]":
        content = Span(text.index("[", *content) + 1, text.rindex("]", *content))
    for item in _ITEM.finditer(text, *content):
        lead = _LEAD.match(text, *item.span())
        start = lead.end() if lead else item.start()
        note = _NOTE.search(text, start, item.end())
        if note is None and start < aside_ends:
            continue  # A note after a dash runs on over commas, to the end of its line.
        if note and not note[0].lstrip().startswith("(") and start >= aside_ends:
            aside_ends = line_around(text, note.end()).end
        found = _WORD.finditer(text, start, note.start() if note else item.end())
        words = [word for word in found if word[1] not in ("and", "+")]
        remark = (lead[1] or "") + (note[0] if note else "") if lead else ""
        if all(is_file_path(word[1]) for word in words):
            yield from (ListedFile(Span(*w.span(1)), normalise(w[1]), remark) for w in words)
