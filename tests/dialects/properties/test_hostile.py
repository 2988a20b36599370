"""Hostile input through the real command, in a process that dies if it takes too much."""

import json
import os
import subprocess
import sys

import pytest

from planls import limits
from tests.dialects.emoji import plans as emoji
from tests.dialects.ghs import samples as ghs
from tests.dialects.gsd import plans as gsd
from tests.dialects.kiro import samples as kiro
from tests.dialects.openspec import samples as openspec
from tests.dialects.paqad import samples as paqad
from tests.dialects.speckit import samples as speckit
from tests.platforms import WINDOWS, make_pipe

TOO_LARGE = {"input-too-large"}
DIGITS = "7" * 5_000
ONE_TASK = "## ☐ Phase 1 Index\n- ☐ Task 1.1 Split\n"
A_PLAN_OF_EACH = [
    openspec.DELTA,
    gsd.path(),
    "PLAN.md",
    paqad.RECORD,
    ghs.PLAN,
    ghs.STATUS,
    speckit.TASKS,
    kiro.TASKS,
]


def cap():
    import resource

    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


def rules():
    """Those of the errors and warnings in the working directory."""
    command = [sys.executable, "-m", "planls", "check", "--format", "json"]
    before = None if WINDOWS else cap  # There, only the timeout limits the process.
    done = subprocess.run(command, capture_output=True, preexec_fn=before, timeout=300)
    assert done.returncode in (0, 1), done.stderr
    findings = json.loads(done.stdout)["findings"]
    assert all(len(finding["message"]) < 1_500 for finding in findings)
    return {f["rule"] for f in findings if f["severity"] in ("error", "warning")}


def alias_bomb():
    levels = (f"\n  k{n}: &k{n} [{', '.join([f'*k{n - 1}'] * 9)}]" for n in range(1, 30))
    return "\n  k0: &k0 [a]" + "".join(levels)


def emoji_tasks(count, after=lambda number: ""):
    tasks = (f"- ☐ Task 1.{n} Step {after(n)}\n" for n in range(1, count + 1))
    return {"PLAN.md": emoji.plan("## ☐ Phase 1 Index\n" + "".join(tasks))}


def emoji_chain(count, last="NONE"):
    targets = [*(f"../{n}/PLAN.md" for n in range(1, count)), last]
    return {f"{n}/PLAN.md": emoji.plan(ONE_TASK, depends_on=to) for n, to in enumerate(targets)}


def gsd_phase(count, fields):
    return {gsd.path(f"{n:04}"): gsd.plan(f"{n:04}", **fields(n)) for n in range(1, count + 1)}


def template_with(text):
    return {"plan.json": paqad.template().replace('"hits": 2', f'"hits": {text}')}


def speckit_tasks(count, rest):
    return speckit.feature(*(f"T{n:05} {rest(n)}" for n in range(1, count + 1)))


def kiro_wave(count, title, *waves):
    """One parent with many sub-tasks. Unless other waves are given, one wave has them all."""
    numbers = [f"1.{n}" for n in range(1, count + 1)]
    tasks = (f"  - [ ] {number} {title}" for number in numbers)
    return kiro.spec("- [ ] 1. All", *tasks, kiro.graph(*waves or [" ".join(numbers)]))


def spaced_requirements(word):
    """4,900 requirements whose names differ only in spacing."""
    gaps = [" " * width for width in range(1, 71)]
    return [openspec.requirement(f"{word}{one}b{two}c") for one in gaps for two in gaps]


CASES = {
    "openspec many lines": (lambda: openspec.shop("\n" * 100_000), TOO_LARGE),
    "openspec large metadata": (lambda: {openspec.METADATA: "a: b\n" * 50_000}, TOO_LARGE),
    "openspec 10,000 tasks": (lambda: {openspec.TASKS: "- [ ] 1.1 A\n" * 10_000}, TOO_LARGE),
    "openspec fenced headings": (
        lambda: openspec.shop("```\n## ADDED Requirements\n```\n" * 15_000),
        {"malformed-delta"},
    ),
    "openspec endless box": (lambda: {openspec.TASKS: f"- [{' ' * 900_000}a"}, {"no-tasks"}),
    "openspec long number": (
        lambda: {openspec.TASKS: "## 1. A\n" + f"- [ ] 1.{DIGITS} A\n" * 2},
        {"numbering"},
    ),
    "openspec similar names": (
        lambda: openspec.shop(
            openspec.modified(*spaced_requirements("A")),
            main=openspec.main_spec(*spaced_requirements("a")),
        ),
        {"unknown-requirement"},
    ),
    "speckit 10,000 tasks": (lambda: speckit_tasks(10_000, str), TOO_LARGE),
    "speckit tasks that share a file": (
        lambda: speckit_tasks(5_000, lambda n: "[P] Edit src/a.py"),
        {"wave-file-conflict"},
    ),
    "speckit ring of tasks": (
        lambda: speckit_tasks(5_000, lambda n: f"(depends on T{n % 5_000 + 1:05})"),
        {"dependency-cycle"},
    ),
    "speckit wide ranges": (
        lambda: speckit_tasks(5_000, lambda n: "(depends on T00001-T99999)"),
        TOO_LARGE,
    ),
    "speckit endless line": (
        lambda: speckit_tasks(1, lambda n: "[a] (depends on [(a.py ~~ " * 50_000),
        set(),
    ),
    "speckit long number": (lambda: speckit.feature("T001 A", f"- [ ] T{DIGITS} B"), set()),
    "kiro 10,000 tasks": (lambda: kiro_wave(10_000, "A"), TOO_LARGE),
    "kiro tasks that share a file": (
        lambda: kiro_wave(4_999, "Edit `src/a.ts`"),
        {"wave-file-conflict"},
    ),
    "kiro tasks in no wave": (lambda: kiro_wave(4_999, "A", "1.1"), {"unscheduled-task"}),
    "kiro deep nesting": (
        lambda: kiro.spec(*(f"{' ' * n}- [ ] 1.{n} A" for n in range(100))),
        TOO_LARGE,
    ),
    "kiro open brackets": (lambda: kiro.spec("- [ ] 1. A", kiro.fence("[" * 100_000)), TOO_LARGE),
    "kiro endless line": (
        lambda: kiro.spec("- [ ] 1. A " + "_Requirements: 1-2, ( " * 50_000),
        set(),
    ),
    "kiro long number": (lambda: kiro.spec(f"- [ ] 1. A\n  - _Requirements: {DIGITS}_"), set()),
    "gsd alias bomb": (lambda: gsd.phase(gsd.plan(notes=alias_bomb())), {"yaml-syntax"}),
    "gsd open brackets": (lambda: gsd.phase(gsd.plan(wave="[" * 100_000)), TOO_LARGE),
    "gsd open tags": (lambda: gsd.phase(gsd.plan() + "<a>" * 100_000), set()),
    "gsd open tasks": (lambda: gsd.phase(gsd.plan(tasks="<task>\n" * 100_000)), TOO_LARGE),
    "gsd endless line": (lambda: gsd.phase(gsd.plan() + "word " * 300_000), set()),
    "gsd long number": (lambda: gsd.phase(gsd.plan(wave=DIGITS)), {"invalid-value"}),
    "gsd 10,000 tasks": (lambda: gsd.with_tasks("<task></task>\n" * 10_000), TOO_LARGE),
    "gsd plans that share a file": (
        lambda: gsd_phase(1_000, lambda n: {"writes": "src/a.ts"}),
        {"wave-file-conflict"},
    ),
    "gsd chain": (
        lambda: gsd_phase(
            1_000, lambda n: {"wave": n, "depends_on": f"[{f'03-{n - 1:04}' * (n > 1)}]"}
        ),
        set(),
    ),
    "emoji open brackets": (lambda: {"PLAN.md": emoji.MIDWAY + "[(<" * 100_000}, set()),
    "emoji nested lists": (lambda: {"PLAN.md": emoji.MIDWAY + "- > " * 100_000}, set()),
    "emoji endless line": (lambda: emoji_tasks(1, lambda n: "(depends on: " * 100_000), set()),
    "emoji long number": (
        lambda: {"PLAN.md": emoji.plan(f"{ONE_TASK}## ☑ Phase {DIGITS}\n")},
        {"numbering", "missing-field", "empty-phase", "stale-status"},
    ),
    "emoji 10,000 tasks": (lambda: emoji_tasks(10_000), TOO_LARGE),
    "emoji ring of tasks": (
        lambda: emoji_tasks(5_000, lambda n: f"(depends on: Task 1.{n % 5_000 + 1})"),
        {"dependency-cycle"},
    ),
    "emoji ring of plans": (lambda: emoji_chain(100, "../0/PLAN.md"), {"dependency-cycle"}),
    "emoji chain of plans": (lambda: emoji_chain(limits.MAX_LINKED_PLANS + 2), TOO_LARGE),
    "emoji endless Depends On": (
        lambda: {"PLAN.md": emoji.plan(ONE_TASK, depends_on="a," * 100_000)},
        TOO_LARGE,
    ),
    "paqad alias bomb": (
        lambda: {paqad.PROFILE: f"stack_profile:{alias_bomb()}", "plan.json": paqad.FULL},
        set(),
    ),
    "paqad open brackets": (lambda: template_with("[" * 100_000), TOO_LARGE),
    "paqad many values": (lambda: template_with([[1] * 10_000] * 30), TOO_LARGE),
    "paqad long number": (lambda: template_with(DIGITS), {"invalid-value"}),
    "paqad 10,000 steps": (
        lambda: {"plan.json": paqad.template(steps=[paqad.step()] * 10_000)},
        {"duplicate-step-id"},
    ),
    "paqad many claims": (lambda: {"plan.json": paqad.template([{}] * 1_001)}, TOO_LARGE),
    "paqad endless path": (
        lambda: {"plan.json": paqad.template(steps=[paqad.step(files=["/a" * 100_000])])},
        {"path-outside-project"},
    ),
    "ghs open brackets": (lambda: {ghs.STATUS: "[" * 100_000}, TOO_LARGE),
    "ghs endless line": (lambda: {ghs.COPY: "<" * 1_000_000}, set()),
    "ghs many lines": (lambda: {ghs.COPY: "\n" * 100_000}, TOO_LARGE),
    "ghs broken quotes": (lambda: {ghs.COPY: "> # a\nb\n" * 5_000}, set()),
    "ghs long number": (
        lambda: {ghs.COPY: ghs.CONTRACT + ghs.CARD.replace("1:", f"{DIGITS}:")},
        {"malformed-card"},
    ),
    "ghs 10,000 tasks": (lambda: {ghs.COPY: ghs.CONTRACT + "### Task 1: a\n" * 10_000}, TOO_LARGE),
}


@pytest.mark.parametrize(("files", "expected"), CASES.values(), ids=CASES)
def test_hostile_text(project, files, expected):
    project.write(files())
    assert rules() == expected


@pytest.mark.parametrize("name", A_PLAN_OF_EACH)
@pytest.mark.parametrize(
    ("spoil", "expected"),
    [
        pytest.param(lambda path: os.truncate(path, 100_000_000), TOO_LARGE, id="100 MB"),
        pytest.param(lambda path: (path.unlink(), make_pipe(path)), {"unreadable-file"}, id="pipe"),
        pytest.param(
            lambda path: (path.unlink(), path.symlink_to(path)), {"unreadable-file"}, id="loop"
        ),
    ],
)
def test_hostile_file(project, name, spoil, expected):
    project.write({name: ""})
    spoil(project.root / name)
    assert rules() == expected


def test_a_folder_that_links_to_itself(project):
    project.write({"a/PLAN.md": emoji.plan(ONE_TASK, depends_on="again/PLAN.md")})
    (project.root / "a/again").symlink_to(".")
    assert rules() == {"dependency-cycle"}
