"""Finds the JavaScript and Python import statements in a task's action."""

import posixpath
import re
import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from planls.dialects.gsd.model.tasks import Task
from planls.text import Span

_JAVASCRIPT = re.compile(
    r"""\b(?:(?:import|export)\s++(?:type\s++)?+(?:[\w$]++\s*+,\s*+)?+"""
    r"""(?:\{[^{}]{0,600}+\}|\*(?:\s++as\s++[\w$]++)?+|[\w$]++)\s*+from\s*+"""
    r"""|import\s++|(?:import|require)\(\s*+)(['"])([\w@~$#./\[\]()-]{1,200}+)\1"""
)
_PYTHON = re.compile(
    r"\bfrom ++(\.*+[\w.]{0,200}+) ++import ++\(?+\s*+(\w{1,100}+)?"
    r"|(?:^[ \t]*+|`)import ++(\w[\w.]{0,200}+)(?= ++as |[ \t]*+(?:`|\r?$))",
    re.MULTILINE,
)
# `./`, `../` and the usual aliases for a source folder.
_START = re.compile(r"(?:\.\.?/)++|[@~#$]/|\$(?=lib/)")
_EXTENSIONS = (".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".vue", ".svelte")
_HEDGE = re.compile(r"\b(?:if|not|never|don't|remove|delete|instead of)\b[^.;\n]*+\Z", re.I)


class Import(NamedTuple):
    span: Span
    tails: tuple[str, ...]
    """The ways in which the imported file's path can end."""
    is_bare: bool = False
    """It is a single Python name, which may as well be an installed package."""

    @property
    def names(self) -> set[str]:
        return {tail.rpartition("/")[2] for tail in self.tails}

    def fits(self, path: str, importers: Sequence[str]) -> bool:
        """Whether this may import the file at `path`, when it is written in one of `importers`."""
        if not f"/{path}".endswith(tuple(f"/{tail}" for tail in self.tails)):
            return False
        folders = ("", "src", *map(posixpath.dirname, importers))
        return not self.is_bare or posixpath.dirname(path) in folders


def imports_of(task: Task) -> list[Import]:
    """Imports that the action forbids, removes or makes conditional are left out."""
    action = task.element.child("action")
    if action is None or not any(word in task.text for word in ("import", "from", "require(")):
        return []
    found = [*_javascript(task.text, action.content), *_python(task.text, action.content)]
    return [
        each
        for start, each in found
        if not _HEDGE.search(task.text, max(start - 120, action.content.start), start)
    ]


def _javascript(text: str, region: Span) -> Iterator[tuple[int, Import]]:
    for found in _JAVASCRIPT.finditer(text, *region):
        start = _START.match(found[2])
        tail = found[2][start.end() if start else 0 :]
        if not tail or not (start or ("/" in tail and not tail.startswith("@"))):
            continue  # It names a package.
        stem, extension = posixpath.splitext(tail)
        # TypeScript imports `tax.ts` as `./tax.js`.
        stem = stem if extension in (".js", ".jsx", ".mjs", ".cjs") else tail
        tails = [tail, *(f"{stem}{end}" for end in _EXTENSIONS)]
        tails += [f"{tail}/index{end}" for end in _EXTENSIONS]
        yield found.start(), Import(Span(*found.span(2)), tuple(tails))


def _python(text: str, region: Span) -> Iterator[tuple[int, Import]]:
    for found in _PYTHON.finditer(text, *region):
        group = 3 if found[3] else 1
        module = found[group]
        if not module or module.partition(".")[0] in sys.stdlib_module_names:
            continue
        path = module.strip(".").replace(".", "/")
        span = Span(*found.span(group))
        if path:
            tails = (f"{path}.py", *[f"{path}/__init__.py"] * ("/" in path))
            yield found.start(), Import(span, tails, is_bare="." not in module)
        if found[2]:  # In `from shop import tax`, `tax` may be a module.
            yield found.start(), Import(span, (posixpath.join(path, f"{found[2]}.py"),))
