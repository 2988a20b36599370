"""`.pre-commit-hooks.yaml`, under pre-commit itself."""

import json
import sys

from tests.cli.plans import CLEAN, FIRST, SECOND, STALE, gsd


def test_the_hook_checks_every_live_plan_and_fixes_only_staged_files(
    run, commit, repository, project, tmp_path_factory
):
    revision = run("git", "rev-parse", "HEAD", cwd=repository).strip()
    cache = {"PRE_COMMIT_HOME": str(tmp_path_factory.mktemp("pre-commit"))}
    hook = {"id": "planls", "args": ["--fix"]}
    config = {"repos": [{"repo": str(repository), "rev": revision, "hooks": [hook]}]}

    def pre_commit(*git_words, status):
        run("git", *git_words, cwd=project.root)
        command = (sys.executable, "-m", "pre_commit", "run")
        return run(*command, cwd=project.root, env=cache, status=status)

    project.write({".pre-commit-config.yaml": json.dumps(config), ".gitignore": "ignored/"})
    commit(project.write({FIRST: gsd(1), SECOND: gsd(2, wave=2, depends_on='"01-01"')}).root)
    assert "error[unknown-dependency]" in pre_commit("rm", FIRST, status=1)
    assert "Passed" in pre_commit("checkout", "HEAD", "--", FIRST, status=0)

    folders = ("staged", "untracked", "ignored")
    project.write({f"{folder}/PLAN.md": STALE for folder in folders})
    output = pre_commit("add", "staged", status=1)
    assert "files were modified" in output
    assert output.count("error[stale-status]") == 2
    assert [project.read(f"{folder}/PLAN.md") for folder in folders] == [CLEAN, STALE, STALE]
