"""Which files a folder walk finds, and how a long run is cut into batches."""

import gc
import weakref
from pathlib import Path

import pytest

from planls import dialects
from planls.config import Options
from planls.engine.batch import Checker, batches, find_targets
from planls.engine.checking import CheckReason
from planls.workspace import Workspace
from planls.workspace.links import LinkPolicy
from tests.cli.plans import CLEAN
from tests.engine.rigging import rig


def found(*paths):
    targets = find_targets(Workspace(), paths or ["."], Options())
    return [path.relative_to(Path.cwd()).as_posix() for path in targets]


@pytest.mark.parametrize(
    ("folder", "marks"),
    [
        ("node_modules", {}),
        (".git", {}),
        ("any-name", {"any-name/pyvenv.cfg": ""}),
        ("copy", {"copy/.git": "gitdir: /project/.git/worktrees/copy\n"}),
        ("drafts", {".planls.toml": 'exclude = ["drafts/"]'}),
    ],
)
def test_a_walk_stays_out_of_a_folder_but_a_named_file_in_it_is_taken(project, folder, marks):
    project.write({"PLAN.md": CLEAN, f"{folder}/PLAN.md": CLEAN, **marks})
    assert found() == ["PLAN.md"]
    assert found(f"{folder}/PLAN.md") == [f"{folder}/PLAN.md"]


def test_a_named_worktree_a_submodule_and_a_git_ignored_folder_are_walked(project):
    project.write({"copy/.git": "gitdir: ../.git/worktrees/copy", "copy/.gitignore": "*"})
    project.write({"copy/lib/.git": "gitdir: ../.git/modules/lib", "copy/lib/PLAN.md": CLEAN})
    assert found("copy") == ["copy/lib/PLAN.md"]


def test_links_are_followed_once_and_loops_end(project):
    project.write({"here/a/PLAN.md": CLEAN, "there/PLAN.md": CLEAN, ".git/HEAD": ""})
    links = {"here/a/up": "..", "here/self": "self", "here/twin": "a", "here/top": ".."}
    for name, target in (links | {"here/out": "../there", "there/back": "../here"}).items():
        Path(name).symlink_to(target)
    assert found("here") == ["here/a/PLAN.md", "here/out/PLAN.md"]


def test_a_folder_with_a_plans_name_is_a_folder(project):
    project.write({"PLAN.md/PLAN.md": CLEAN})
    assert found() == ["PLAN.md/PLAN.md"]


def test_batches_keep_the_order_and_split_only_a_huge_folder():
    sizes = {"a": 20, "b": 20, "c": 300, "d": 5}
    paths = [Path(folder, str(n)) for folder, size in sizes.items() for n in range(size)]
    cut = list(batches(dict.fromkeys(paths, CheckReason.FOUND)))
    assert [len(share) for share in cut] == [40, 256, 44, 5]
    assert [path for share in cut for path in share] == paths


def test_a_long_run_lets_go_of_the_plans_behind_it(project, monkeypatch):
    sources, parse = [], dialects.load("emoji").parse

    def watched(source, cache):
        sources.append(weakref.ref(source))
        return parse(source, cache)

    rig(monkeypatch, "emoji", parse=watched)
    project.write({f"{number}/PLAN.md": CLEAN for number in range(20)})
    checker = Checker(Options(), LinkPolicy())
    for path, check_reason in find_targets(Workspace(), ["."], Options()).items():
        checker.check({path: check_reason})
    gc.collect()
    assert [source() is not None for source in sources] == [False] * 18 + [True] * 2
