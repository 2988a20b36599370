"""Finds the file paths in a task's `<files>`, `<read_first>` and `<action>`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from planls.repo.paths import has_extension, is_file_path, normalise, note_start
from planls.text import Span, line_around

# An item runs to a comma or a line end, but not to one inside brackets.
_ITEM = re.compile(r"(?:\([^()]*+\)|\{[^{}]*+\}|[^,;\n])++")
_LEAD = re.compile(r"\s*+(?:[-*+]\s++|\d+\.\s++)?(?:([A-Za-z]{3,12}):\s++)?(?:@(?=[\w.]))?")
_WORD = re.compile(r"""[`"']?+([^\s`"']++)[`"']?""")
_NOT_WRITTEN = re.compile(
    r"\b(?:read(?:only)?\b|unchanged|no \w* ?chang|not modif|reference|verif|ignored|untracked"
    r"|if\b)",
    re.IGNORECASE,
)
_WRAPPER = re.compile(
    r"<(file|path|create|new|modify|edit|update|delete|read)\b([^<>]*+)>(?:([^<>]*+)</\1>)?"
)
_PATH_ATTRIBUTE = re.compile(r"""\b(?:path|name|src)=["']([^"']*+)["']""")
_VERBS = ("Create", "Edit", "Modify", "Update")
_INSTRUCTION = re.compile(
    r"(?:^[ \t]*+(?:(?:[-*+]|\d{1,3}[.)]|#{1,6})[ \t]++)?|(?<=[.!?])[ \t]++)"
    rf"[*_]*+(?:\d{{1,3}}[.)] )?(?:{'|'.join(_VERBS)})[*_]*+(?: (?:the|a|new|file)\b)*+:?[*_]*+"
    r" ++[*`\"']*+([^\s`\"'*,;]++)",
    re.MULTILINE,
)
_SENTENCE_END = re.compile(r"[.!?](?:\s|$)|\n[ \t\r]*+(?:\n|[-*+#] |\d{1,3}[.)] )")
_LONGEST_SENTENCE = 1_000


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
    """The paths in a list that is separated by commas, spaces, lines or `<file>` tags."""
    start = content.start
    for tag in _WRAPPER.finditer(text, *content):
        attribute = _PATH_ATTRIBUTE.search(text, *tag.span(2))
        if attribute or tag[3] is not None:
            yield from _plain_list(text, Span(start, tag.start()))
            start = tag.end()
            inner = Span(*attribute.span(1)) if attribute else Span(*tag.span(3))
            action = re.search(r"""\b(?:action|op|mode|status)=["']([^"']*+)""", tag[2])
            for file in _plain_list(text, inner):
                yield file._replace(note=file.note or (action[1] if action else tag[1]))
    yield from _plain_list(text, Span(start, content.end))


def _plain_list(text: str, content: Span) -> Iterator[ListedFile]:
    """Skips the items that are prose."""
    note_ends = 0
    if content.of(text).strip()[:1] + content.of(text).strip()[-1:] == "[]":
        content = Span(text.index("[", *content) + 1, text.rindex("]", *content))
    for item in _ITEM.finditer(text, *content):
        lead = _LEAD.match(text, *item.span())
        start = lead.end() if lead else item.start()
        end = start + note_start(text[start : item.end()])
        note = text[end : item.end()]
        if not note and start < note_ends:
            continue  # A note after a dash continues past commas, to the end of its line.
        if note and not note.lstrip().startswith("(") and start >= note_ends:
            note_ends = line_around(text, item.end()).end
        words = [word for word in _WORD.finditer(text, start, end) if word[1] not in ("and", "+")]
        remark = (lead[1] or "") + note if lead else ""
        if all(is_file_path(word[1]) for word in words):
            yield from (ListedFile(Span(*w.span(1)), normalise(w[1]), remark) for w in words)


def instructed_files(action: str) -> Iterator[ListedFile]:
    """The paths in sentences such as "Create `src/cart.ts`", unless the sentence has an "if"."""
    if not any(verb in action for verb in _VERBS):
        return
    for found in _INSTRUCTION.finditer(action):
        word = re.sub(r"(?::\d+(?:-\d+)?)?[.:]*$", "", found[1][:500])
        path = normalise(word)
        if "/" not in path or not (is_file_path(word) and has_extension(path)):
            continue
        span = Span(found.start(1), found.start(1) + len(word))
        rest = _SENTENCE_END.split(action[span.end : span.end + _LONGEST_SENTENCE], maxsplit=1)[0]
        if not re.search(r"\bif\b", rest, re.IGNORECASE):
            yield ListedFile(span, path, "")
