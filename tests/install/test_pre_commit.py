"""`.pre-commit-hooks.yaml`, under pre-commit itself."""

import json
import sys

from tests.cli.plans import CLEAN, FINISHED_WITH_A_MISTAKE, STALE


def test_the_hook_fails_on_a_live_mistake_and_can_fix_it(
    run, commit, repository, project, tmp_path_factory
):
    revision = run("git", "rev-parse", "HEAD", cwd=repository).strip()
    cache = {"PRE_COMMIT_HOME": str(tmp_path_factory.mktemp("pre-commit"))}

    def pre_commit(*arguments, status):
        hook = {"id": "planls", "args": arguments}
        config = {"repos": [{"repo": str(repository), "rev": revision, "hooks": [hook]}]}
        project.write({".pre-commit-config.yaml": json.dumps(config)})
        command = (sys.executable, "-m", "pre_commit", "run", "--all-files")
        return run(*command, cwd=project.root, env=cache, status=status)

    commit(project.write({"PLAN.md": STALE, **FINISHED_WITH_A_MISTAKE}).root)
    assert "error[stale-status]" in pre_commit(status=1)
    assert "files were modified" in pre_commit("--fix", status=1)
    assert project.read("PLAN.md") == CLEAN
    assert "Passed" in pre_commit(status=0)
