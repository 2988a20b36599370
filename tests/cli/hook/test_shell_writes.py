"""Plans written from the shell. The tests write the file themselves and run no command."""

import os
import time

import pytest

from tests.cli.plans import FINISHED_WITH_A_MISTAKE, FIRST, NO_ACTION, PHASE, STALE

SILENT = (0, "", "")
NAME = "01-01-PLAN.md"


@pytest.fixture
def shell(hook):
    def send(command, **fields):
        return hook("PostToolUse", tool_name="Bash", tool_input={"command": command}, **fields)

    return send


def make_older(path, seconds):
    os.utime(path, (time.time() - seconds,) * 2)


@pytest.mark.parametrize(
    "command",
    [
        f"cat > {FIRST} <<'EOF'\nIt's a plan; \"half quoted\nEOF",
        f"cat <<-EOF >>'{FIRST}'\n\ttext\n\tEOF\necho done",
        f"cat > notes.txt <<EOF\nit's\nEOF\nprintf x 1>{FIRST}",
        f"echo x | tee -a {FIRST} > /dev/null",
        f"sed -i 's/a/b/' {FIRST}",
        f"sed -Ei.bak -e 's/a;b/c/' \\\n  {PHASE}/*-PLAN.md",
        f"LC_ALL=C /usr/bin/perl -0pi -e 's/a/b/' {PHASE}/01-{{01,02}}-PLAN.md",
        f"mv draft.md {FIRST}",
        f"git mv -f {NAME} {PHASE}/",
        f"mv -t {PHASE} drafts/*.md",
        f"mv .planning/phases/02-lamp {PHASE}",
        f"cp template.md {FIRST}",
        f"mkdir -p {PHASE} && cd {PHASE} && cat > {NAME}",
        f"(cd .planning; ls); echo > {FIRST}",
        f'D="{PHASE}"; N=01; cat > "${{D}}/01-$N-PLAN.md"',
        f'D=$(ls -d .planning/phases/01-*); cat > "$D/{NAME}"',
        f'for f in {PHASE}/*.md; do sed -i s/a/b/ "$f"; done',
        "find .planning -name '*-PLAN.md' -exec sed -i s/a/b/ {} \\;",
        "grep -rl wave .planning | xargs sed -i s/a/b/",
        f"test -f {FIRST} || cat > {FIRST}",
        f"bash -c 'echo > {FIRST}'",
        f"python3 - <<'PY'\nfrom pathlib import Path\nPath('{FIRST}').write_text('x')\nPY",
        f"node -e \"fs.writeFileSync('{FIRST}', 'x')\"",
        f"apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: {FIRST}\n*** End Patch\nEOF",
        f"prettier --write {FIRST}",
        f"git checkout -b plan && cat > {FIRST}",
        f"cat > {NAME}",  # Codex's event leaves out the folder in which the command ran.
    ],
)
def test_a_command_that_writes_a_plan_is_told_of_its_mistakes(shell, hook, project, command):
    project.write({FIRST: NO_ACTION, "old/PLAN.md": STALE})
    status, _, err = shell(command)
    assert (status, f"\n{FIRST}:" in err, "old/" in err) == (2, True, False)
    assert hook("Stop").status == 2


@pytest.mark.parametrize(
    "command",
    [
        "ls",
        "npm test",
        f"cat {FIRST}",
        f"cat < {FIRST} > notes.md 2>&1",
        f"sed -n 1,5p {FIRST} | tee notes.md",
        f"grep -i wave {PHASE}/*.md",
        f"echo 'cat > {FIRST}' # > {FIRST}",
        f"cat > notes.txt <<EOF\ncat > {FIRST}\nEOF",
        f'git commit -m "$(cat <<EOF\nsed -i x {FIRST}\nEOF\n)"',
        f"cp {FIRST} backup.txt",
        f"cp notes.md {PHASE}",
        f"mv notes.md {PHASE}/",
        "git checkout main",
        f"git checkout HEAD~ -- {FIRST}",
        f"git show HEAD:{FIRST} > {FIRST}",
        f"sed -i s/a/b/ {FIRST} && git restore {FIRST}",
        f"git add {FIRST} && git commit -m plan",
        f"git pull && test -f {FIRST} || cat > {FIRST}",
        f"planls check {FIRST}",
        f"python3 -c \"print(open('{FIRST}').read())\"",
        "find . -name '*.ts' | xargs sed -i s/a/b/",
        'ls .planning > "$OUT"',
    ],
)
def test_a_command_is_not_blamed_for_what_someone_else_wrote_meanwhile(
    shell, hook, project, command
):
    project.write({FIRST: NO_ACTION})
    assert shell(command) == shell(command, duration_ms=900) == hook("Stop") == SILENT


def test_claude_code_reports_the_folder_that_the_command_ended_in(shell, project):
    project.write({FIRST: NO_ACTION, ".git/HEAD": ""})
    assert shell(f"cd {PHASE} && cat > {NAME}", cwd=str(project.root / PHASE)).status == 2
    assert shell(f"cat > {FIRST}; cd .planning", cwd=str(project.root / ".planning")).status == 2


def test_a_file_that_did_not_change_during_the_command_is_not_its_work(shell, project):
    make_older(project.write({FIRST: NO_ACTION}).root / FIRST, 60)
    assert shell(f"false && cat > {FIRST}", duration_ms=10) == SILENT
    assert shell(f"test -f {FIRST} || cat > {FIRST}") == SILENT
    assert shell(f"cat > {FIRST} && npm test", duration_ms=70_000).status == 2


def test_a_moved_file_counts_though_it_keeps_its_old_time(shell, project):
    make_older(project.write({FIRST: NO_ACTION}).root / FIRST, 86_400)
    assert shell(f"mv draft.md {FIRST}", duration_ms=10).status == 2


def test_an_unknown_program_counts_only_where_its_running_time_is_known(shell, project):
    project.write({FIRST: NO_ACTION})
    assert shell(f"./set-wave {FIRST} 2") == SILENT
    assert shell(f"./set-wave {FIRST} 2", duration_ms=500).status == 2


def test_a_parallel_agents_write_stays_its_own(shell, write, hook):
    write(FIRST, NO_ACTION, agent_id="planner")
    assert shell(f"grep -q old {FIRST} && sed -i s/old/new/ {FIRST}") == SILENT
    assert shell(f"./lint {FIRST}", duration_ms=5000) == hook("Stop") == SILENT


def test_moving_or_sweeping_over_a_finished_plan_does_not_reopen_it(shell, project):
    project.write(FINISHED_WITH_A_MISTAKE)
    assert shell(f"mv old.md {FIRST}") == shell(f"sed -i s/a/b/ {PHASE}/*.md") == SILENT


@pytest.mark.parametrize("piece", ["'", '"', "$(", "`", "<<A\n", "${", "a{b,c}$A", "cd ..;", "("])
def test_a_long_or_broken_command_is_read_to_its_end(shell, piece):
    assert shell(f"echo {piece * 2000}") == SILENT


@pytest.mark.skipif(os.name == "nt", reason="Links need a privilege on Windows")
def test_a_link_out_of_the_project_is_followed_only_if_named(shell, project, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside") / "PLAN.md"
    outside.write_text(STALE, "utf-8")
    (project.root / "PLAN.md").symlink_to(outside)
    assert shell("sed -i s/a/b/ *.md") == SILENT
    assert shell("echo >> PLAN.md").status == 2
