"""Printing changes as a patch that `git apply` takes."""

import hashlib
import re
import zlib
from base64 import b85encode
from collections.abc import Iterator, Sequence
from difflib import unified_diff
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase

from planls.cli.console import Console, Style
from planls.cli.paths import shown
from planls.engine.changes import Rewrite
from planls.findings import RenameFile
from planls.workspace.links import real_path

# As `patch` and git count lines: a CR on its own does not end one.
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_STYLES = {"+": Style.GREEN, "-": Style.RED, "@": Style.CYAN}
_BINARY_LINE_LENGTHS = ascii_uppercase + ascii_lowercase


def print_patch(
    console: Console, rewrites: Sequence[Rewrite], renames: Sequence[RenameFile] = ()
) -> None:
    """A renamed file's rewrite has its old path, as in a `ChangeSet`."""
    new_paths = dict(renames)
    for rewrite in rewrites:
        path = rewrite.after.path
        console.print(*_edit(console, rewrite, new_paths.pop(path, path)))
    # These come last, or git would read the next file's hunks as part of the rename.
    for old, new in new_paths.items():
        console.print(*map(console.paint, _git_header(_name(old), _name(new))))


def _name(path: Path) -> str:
    real = real_path(path)  # git applies no patch through a link.
    return shown(real if real.is_relative_to(Path.cwd()) else path).removeprefix("/")


def _git_header(old: str, new: str) -> list[str]:
    rename = [f"rename from {old}", f"rename to {new}"] if old != new else []
    return [f"diff --git a/{old} b/{new}", *rename]


def _edit(console: Console, rewrite: Rewrite, new_path: Path) -> Iterator[str]:
    before, after = rewrite
    old, new = _name(after.path if before else new_path), _name(new_path)
    lines = _LINE.findall(before.raw if before else ""), _LINE.findall(after.raw)
    hunks = list(unified_diff(*lines))[2:]
    # Escapes would corrupt the patch. So the hunks become a comment, and an encoded copy follows.
    encoded = not console.terminal and any(console.escapes(_body(line)) for line in hunks)
    header = [f"--- {_label('a', old) if before else '/dev/null'}", f"+++ {_label('b', new)}"]
    if old != new and not encoded:
        header[:0] = _git_header(old, new)
    yield from (console.paint("# " * encoded + line, Style.BOLD) for line in header)
    for line in hunks:
        body, comment = _body(line), "# " * (encoded and line.startswith("@"))
        painted = console.paint(comment + body, _STYLES.get(line[0], Style.PLAIN))
        yield painted + line[len(body) :].removesuffix("\n")
        if not line.endswith("\n"):
            yield "\\ No newline at end of file"
    if encoded:
        yield from map(console.paint, _git_header(old, new))
        yield from _binary_patch(rewrite)


def _label(side: str, name: str) -> str:
    return f"{side}/{name}" + "\t" * (" " in name)  # Without the tab, `patch` stops at the space.


def _body(line: str) -> str:
    return line[:-1].removesuffix("\r") if line.endswith("\n") else line


def _binary_patch(rewrite: Rewrite) -> Iterator[str]:
    before, content = rewrite.before, rewrite.after.raw.encode()
    if before is None:
        yield "new file mode 100644"
    yield f"index {_object_id(before.raw.encode()) if before else '0' * 40}..{_object_id(content)}"
    yield from ("GIT binary patch", f"literal {len(content)}")
    packed, step = zlib.compress(content), len(_BINARY_LINE_LENGTHS)
    for start in range(0, len(packed), step):
        piece = packed[start : start + step]
        yield _BINARY_LINE_LENGTHS[len(piece) - 1] + b85encode(piece, pad=True).decode()
    yield ""


def _object_id(content: bytes) -> str:
    return hashlib.sha1(b"blob %d\0%b" % (len(content), content), usedforsecurity=False).hexdigest()
