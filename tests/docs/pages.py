"""The parts of the manual that the product writes. `make docs` runs this to bring them up to date.

A sample is a `$ planls ...` line in a `console` block, with its output under it.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from planls.engine import rule_docs

ROOT = Path(__file__).parents[2]
RULE_PAGE = ROOT / "server/planls/rules.md"
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]

_BLOCK = re.compile(r"^(`{3,})console\n(.*?)^\1$", re.MULTILINE | re.DOTALL)
_SAMPLE = re.compile(r"^\$ (planls\b.*)\n(?:(?!\$ ).*\n)*", re.MULTILINE)


def with_true_output(text):
    """The page, with what each sample prints now. A page's samples share one copy of `docs/`."""
    with tempfile.TemporaryDirectory() as root:
        shutil.copytree(ROOT / "docs", Path(root, "docs"))

        def sample(found):
            gap = "\n" * found[0].endswith("\n\n")
            return f"$ {found[1]}\n" + (_output(found[1], root).rstrip() + "\n").lstrip("\n") + gap

        def block(found):
            return f"{found[1]}console\n{_SAMPLE.sub(sample, found[2])}{found[1]}"

        return _BLOCK.sub(block, text)


def _output(command, root):
    """No shell is involved, since Windows has no bash. A sample may use quotes and `<<<`."""
    words, _, stdin = (shlex.split(part) for part in command.partition(" <<< "))
    settings = {"NO_COLOR": "1", "COLUMNS": "100", "PYTHONUTF8": "1", "XDG_CACHE_HOME": root}
    return subprocess.run(
        [sys.executable, "-m", *words],
        cwd=root,
        env=os.environ | settings,
        input="".join(stdin),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=120,
    ).stdout


def main(names):
    """Rewrite the named pages, or all of them."""
    RULE_PAGE.write_text(rule_docs.page(), "utf-8", newline="\n")
    for page in map(Path, names) if names else PAGES:
        text = page.read_text("utf-8")
        if (current := with_true_output(text)) != text:
            page.write_text(current, "utf-8", newline="\n")


if __name__ == "__main__":
    main(sys.argv[1:])
