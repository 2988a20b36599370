import pytest

from planls.repo.ignores import is_ignored
from planls.workspace import Workspace

IGNORE_FILES = {
    ".gitignore": "# build output\n/dist\nlogs/\n*.log\n!keep.log\n.env*\n!\nbad\\\ndocs/**/tmp\n"
    "*.py[cod]\nvendor/*\n!vendor/own\n\\#notes\ntrailing  \ndata/\ncache/**\n!cache/keep\n",
    "web/.gitignore": "\ufeffgenerated/\r\n!debug.log\r\n/local.ts\r\n!data/\r\n",
}


@pytest.mark.parametrize(
    ("path", "ignored"),
    [
        ("dist/app.js", True),
        ("web/dist/app.js", False),
        ("a/logs/today.txt", True),
        ("a/logs", False),
        ("logs/keep.log", True),
        ("a/b.log", True),
        ("a/keep.log", False),
        ("src/.env.local", True),
        ("docs/a/b/tmp/c.md", True),
        ("a/b.pyc", True),
        ("a/b.py", False),
        ("vendor/other/a.go", True),
        ("vendor/own/a.go", False),
        ("a/#notes", True),
        ("a/trailing", True),
        ("web/generated/api.ts", True),
        ("generated/api.ts", False),
        ("web/debug.log", False),
        ("web/local.ts", True),
        ("web/data/a.csv", False),
        ("web/data/a.log", True),
        ("cache/a/b", True),
        ("cache/keep", False),
        ("web/src/local.ts", False),
        ("web/node_modules/a/index.js", True),
    ],
)
def test_patterns_apply_as_in_git(project, path, ignored):
    assert is_ignored(Workspace(), project.write(IGNORE_FILES).root, path) is ignored


@pytest.mark.parametrize(
    "text", ["a\0b", "a\n" * 6_000, "*a" * 20 + "b"], ids=["binary", "long", "slow"]
)
def test_an_unusable_ignore_file_gives_no_answer_below_it(project, text):
    files, root = Workspace(), project.write({"web/.gitignore": text}).root
    assert is_ignored(files, root, "web/src/a.ts") is None
    assert is_ignored(files, root, "api/a.ts") is False
