"""Finds the package scripts that a task's `<verify>` runs, and the folder that each runs in."""

import html
import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from planls.dialects.gsd.model.shell import masked, tag_contents
from planls.dialects.gsd.model.tasks import Task
from planls.repo.paths import is_inside
from planls.text import Span

_WORD = r"""(?:"[^"\n]*+"|'[^'\n]*+'|[^\s;&|()<>`]++)"""
_STEP = re.compile(
    rf"(?<![\w./-])(?:(?:cd|pushd)[ \t]++(?P<folder>{_WORD})"
    rf"|(?P<tool>p?npm)(?P<words>(?:[ \t]++{_WORD}){{1,20}}+))"
)
_WORDS = re.compile(_WORD)
_NAME = re.compile(r"\w(?:[\w:./-]*\w)?(?=[.,:]?$)")
_FOLDER_FLAGS = ("--prefix", "--dir", "-C")
_QUIET_FLAGS = ("-s", "--silent", "-q", "--quiet", "--no-color", "--ignore-scripts")
_OTHER_PACKAGES = re.compile(r"--(?:workspace|filter|recursive|if-present|ws)|-(?:w|ws|r|F)(?:=|$)")
_ALTERNATIVE = re.compile(r"\|\||(?<![\w-])(?:or|if)(?![\w-])", re.IGNORECASE)
_EXPECTED_TO_FAIL = re.compile(r"(?:\|\||!|\bif|\bor)[\s`(]*+\Z", re.IGNORECASE)
_REACH = 300


class ScriptCall(NamedTuple):
    span: Span
    """The script's name."""
    name: str
    folder: str
    """Where it runs, from the project's root."""
    is_shorthand: bool
    """It is `npm test`, without `run`."""


def scripts_of(task: Task) -> list[ScriptCall]:
    """The calls that must succeed, in a folder that is known."""
    if "npm" not in task.text:
        return []
    regions = tag_contents(task.tags, ("verify",))
    return [call for region in regions for call in _calls(task.text, region)]


def folder_at(text: str, region: Span) -> str | None:
    """The folder that the `cd` commands in a region lead to. None if it cannot be known."""
    folder: str | None = ""
    for step in _steps(text, region):
        if step["folder"]:
            folder = enter(folder, step["folder"])
    return folder


def enter(folder: str | None, written: str) -> str | None:
    target = html.unescape(written).strip("\"'")
    if folder is None or not target or re.search(r"^[-~/]|[$%*?{`]", target):
        return None
    path = posixpath.normpath(posixpath.join(folder, target))
    return "" if path == "." else path if is_inside(path) else None


def _steps(text: str, region: Span) -> Iterator[re.Match[str]]:
    code = masked(region.of(text))
    for step in _STEP.finditer(text, *region):
        if code[step.start() - region.start] != "_":  # Not in quotes, as in a pattern for grep.
            yield step


def _calls(text: str, region: Span) -> Iterator[ScriptCall]:
    folder: str | None = ""
    for step in _steps(text, region):
        if step["folder"]:
            folder = enter(folder, step["folder"])
        elif (call := _call(step, folder)) and not _may_fail(text, region, step.start(), call):
            yield call


def _may_fail(text: str, region: Span, start: int, call: ScriptCall) -> bool:
    """Whether the plan has a fallback, or makes the call conditional."""
    before = text[max(start - _REACH, region.start) : start]
    after = text[call.span.end : min(call.span.end + _REACH, region.end)].partition("\n")[0]
    is_comment = before.rpartition("\n")[2].lstrip().startswith("#")
    return is_comment or bool(
        _EXPECTED_TO_FAIL.search(before) or _ALTERNATIVE.search(masked(after))
    )


def _call(step: re.Match[str], folder: str | None) -> ScriptCall | None:
    words = _WORDS.finditer(step.string, *step.span("words"))
    plain: list[re.Match[str]] = []
    for word in words:
        flag, equals, value = word[0].partition("=")
        if flag == "--":
            break
        if flag in _FOLDER_FLAGS:
            following = None if equals else next(words, None)
            folder = enter(folder, following[0] if following else value)
        elif _OTHER_PACKAGES.match(word[0]):
            return None
        elif not flag.startswith("-"):
            plain.append(word)
        elif flag not in _QUIET_FLAGS and not equals and _script_word(step, plain) is None:
            return None  # The next word may be this flag's value.
    script = _script_word(step, plain)
    name = _NAME.match(script[0]) if script else None
    if folder is None or script is None or name is None:
        return None
    span = Span(*name.span()).shift(script.start())
    return ScriptCall(span, name[0], folder, is_shorthand=script is plain[0])


def _script_word(step: re.Match[str], plain: list[re.Match[str]]) -> re.Match[str] | None:
    command = plain[0][0] if plain else ""
    if command in ("run", "run-script"):
        return plain[1] if plain[1:] else None
    return plain[0] if command.rstrip(".,:") == "test" and step["tool"] == "npm" else None
