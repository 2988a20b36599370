"""A generated repository, for the checks that compare a GSD plan with the code around it."""

import json
import re

from tests.bench import plans
from tests.bench.writer import NOUNS

FILES = 100_000
_FILES_PER_FOLDER = 20
_FOLDERS_PER_PACKAGE = 50
_MANIFEST = json.dumps({"scripts": {"test": "vitest run", "build": "tsc"}})
# About as long as the templates that most projects start from.
_IGNORED = ["node_modules/", "dist/", ".env*", "*.log", "!keep.log", "*.py[cod]"] + [
    pattern.format(noun)
    for noun in NOUNS.split()
    for pattern in ("*.{}", ".{}/", "{}-cache/", "/{}.tmp", "**/{}.out", "{}.*.bak", "gen/{}/*")
]


def write_source(root, count=FILES):
    """Write `count` source files, in packages that each have a manifest and an ignore file."""
    ignored = "\n".join(_IGNORED) + "\n"
    plans.write(root, {"package.json": _MANIFEST, ".gitignore": ignored, "src/index.ts": ""})
    for number in range(count // _FILES_PER_FOLDER):
        package, module = divmod(number, _FOLDERS_PER_PACKAGE)
        home = root / f"packages/package{package}"
        if module == 0:
            plans.write(home, {"package.json": _MANIFEST, ".gitignore": "build/\n"})
        folder = home / f"src/area{module // 10}/module{module}"
        folder.mkdir(parents=True)
        for file in range(_FILES_PER_FOLDER):
            (folder / f"file{file}.ts").touch()
    return root


def files_of(sample):
    """The source files that a plan lists, as empty files."""
    return dict.fromkeys(re.findall(r"(?m)^  - (src/\S+)$", sample.text), "")
