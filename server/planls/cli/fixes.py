"""What `--fix` and `--diff` do with the fixed text."""

import os
import re
from collections.abc import Iterator
from difflib import unified_diff

from planls.cli.console import Console, Style, complain
from planls.cli.paths import shown
from planls.engine.fixing import Rewrite
from planls.workspace.writing import WriteError, locked, replace_text

# As `patch` and git count lines: a lone CR ends none.
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_STYLES = {"+": Style.GREEN, "-": Style.RED, "@": Style.CYAN}


def distinct(rewrites: list[Rewrite]) -> list[Rewrite]:
    """One for each file, though a link may give it two names."""
    return list({os.path.realpath(each.after.path): each for each in rewrites}.values())


def save(rewrite: Rewrite) -> bool:
    """Whether the file was written. If not, it is as it was, and the user has been told why."""
    before, after = rewrite
    try:
        after.path.parent.mkdir(parents=True, exist_ok=True)
        with locked(after.path):
            replace_text(after.path, after.raw, before.raw if before else None)
    except (WriteError, OSError) as error:
        complain(str(error))
        return False
    return True


def diff(console: Console, rewrite: Rewrite) -> Iterator[str]:
    """A patch that `git apply` takes."""
    before, after = rewrite
    name = shown(after.path).removeprefix("/")
    ending = "\t" * (" " in name)  # `patch` would stop at the space.
    yield console.paint(f"--- a/{name}{ending}" if before else "--- /dev/null", Style.BOLD)
    yield console.paint(f"+++ b/{name}{ending}", Style.BOLD)
    old, new = _LINE.findall(before.raw if before else ""), _LINE.findall(after.raw)
    for line in list(unified_diff(old, new))[2:]:
        text = line.removesuffix("\n")
        body = text.removesuffix("\r") if line != text else text
        yield console.paint(body, _STYLES.get(line[0], Style.PLAIN)) + text[len(body) :]
        if line == text:
            yield "\\ No newline at end of file"
