import pytest

from tests.dialects.gsd.plans import PHASE, decision, path, phase, plan, task, with_tasks

OPENER = '<task type="auto">'
LOOK = (
    '<task gate="blocking" type="checkpoint:human-verify">\n'
    "  <what-built>The search box</what-built>\n"
    "  <how-to-verify>Type a title</how-to-verify>\n"
    "  <resume-signal>Say ok</resume-signal>\n"
    "</task>\n"
)


@pytest.mark.parametrize(
    "action",
    [
        "Return Map<Title, Book[]> if a < b && c > d; see `<task>` and `</task>` and <name>.",
        "Don't break on one ` backtick.",
        'Write a <div class="hit"> for each, as in <!-- hit -->.',
        "`</action>` ends it.",
        "Count them:\n    <task type='auto'>\n      <action>x</action>\n    </task>\n  ",
        "Count them: <![CDATA[\n<task type='auto'>\n</task>\n]]>",
        "Note that\n<task> blocks are counted.\n<!-- </task> -->",
    ],
)
def test_prose_that_is_not_xml_is_silent(project, action):
    assert project.write(with_tasks(task(action=action))).report() == []


@pytest.mark.parametrize(
    "sample",
    [
        '```xml\n<task type="auto">\n  <action>x</action>\n</task>\n```\n',
        "```md\n```sh\nls\n```\n```\n",
        "```sh\nnever closed\n",
    ],
)
def test_code_samples_neither_add_a_task_nor_hide_one(project, sample):
    project.write(with_tasks(task(action=f"Parse this:\n{sample}  ") + task(done=None)))
    assert [line.partition(":")[0] for line in project.report()] == [
        "info code-in-action",
        "warning missing-task-element",
    ]


@pytest.mark.parametrize(
    "written",
    [
        task(action="Allow a ` here", done="`a` shows").replace("\n  ", "").replace("\n<", "<"),
        task(opener='<task type="auto" title="Wire <Search> in">'),
        "- " + task(),
        "### Task 1 " + task(),
    ],
)
def test_other_ways_to_write_a_task(project, written):
    assert project.write(with_tasks(written)).report() == []


def test_an_ordinary_task_with_a_checkpoints_word_for_its_type_stays_ordinary(project):
    project.write(with_tasks(task(opener='<task type="human-verify">')))
    assert project.report() == ['warning invalid-value: "human-verify"']


def test_a_typo_in_a_checkpoints_type_keeps_the_checkpoint(project):
    mistyped = decision().replace("checkpoint:decision", "decision")
    project.write(with_tasks(mistyped, autonomous="false"))
    assert project.report() == ['warning invalid-value: "decision"']
    project.fix(unsafe=True)
    assert decision() in project.read(path())


def test_bare_options_are_wrapped(project):
    bare = decision().replace("  <options>\n", "").replace("  </options>\n", "")
    project.write(with_tasks(bare, autonomous="false")).fix(unsafe=True)
    assert "".join(decision().split()) in "".join(project.read(path()).split())


def test_a_task_in_a_comment_or_a_sample_outside_tasks_does_not_count(project):
    broken = task(action=None)
    assert (
        project.write(with_tasks(f"<!--\n{broken}-->\n```\n{broken}```\n{task()}")).report() == []
    )


@pytest.mark.parametrize(
    ("tasks", "expected"),
    [
        (task(action=None), f"error missing-task-element: {OPENER}"),
        (task(name=None), f"error missing-task-element: {OPENER}"),
        (task(action=None, actoin="Do it"), "error missing-task-element: actoin"),
        (task(name=None, action="Run find <name>"), f"error missing-task-element: {OPENER}"),
        (task() + task(opener=""), "error unclosed-tag: </task>"),
        (task(verify=None), f"warning missing-task-element: {OPENER}"),
        (task(verify="<automated> </automated>"), "warning missing-task-element: <verify>"),
        (task(files=None), f"info missing-task-element: {OPENER}"),
        (task(files=None, done=""), f"warning missing-task-element: {OPENER}"),
        (task(read_first=None, readfirst="a.ts"), "hint unknown-field: readfirst"),
        (task() + "<verifcation>npm test</verifcation>\n", "hint unknown-field: verifcation"),
        (task().replace("</task>", "") + task(), f"error unclosed-tag: {OPENER}"),
        (task().replace("</task>", ""), f"error unclosed-tag: {OPENER}"),
        (task().replace("</action>", ""), "warning unclosed-tag: <action>"),
        (task().replace("</verify>", ""), "warning unclosed-tag: <verify>"),
        (task().replace("<verify>", "<verify>\n  <verify>"), "warning unclosed-tag: <verify>"),
        (task(opener='<task type="au'), "error unclosed-tag: <task"),
        (task(opener="<task\n  tdd='true'\n  type='atuo'>"), "warning invalid-value: 'atuo'"),
        (task(opener='<task type="auto" gate="hard">'), 'warning invalid-value: "hard"'),
        (task(opener='<task auto_select="a">'), "warning ignored-auto-select: auto_select"),
        (task(opener='<task type="auto" gaet="blocking">'), "hint unknown-field: gaet"),
        (task(precondition=" "), "info weak-precondition: <precondition>"),
        (task(precondition="Task 1 is done"), "info weak-precondition: Task 1 is done"),
        (task(opener='<task type="tracer">', verify="npm test"), "info manual-tracer: <verify>"),
        (task(acceptance_criteria="It looks good"), "info subjective-criterion: looks good"),
        (task() * 4, f"warning oversized-plan: {OPENER}"),
        (task() * 5, f"error oversized-plan: {OPENER}"),
        ("", "warning no-tasks: plan: 01"),
        ("## Implementation tasks\n", "info no-tasks: ## Implementation tasks"),
    ],
)
def test_one_mistake_in_a_task_is_one_finding(project, tasks, expected):
    assert project.write(with_tasks(tasks)).report() == [expected]


@pytest.mark.parametrize("closer", ["</task>", "</action>", "</verify>"])
def test_the_fix_closes_a_tag_where_it_ended(project, closer):
    project.write(with_tasks(task().replace(f"\n{closer}", "").replace(closer, "") + task()))
    project.fix(unsafe=True)
    assert project.read(path()) == with_tasks(task() * 2)[path()]


def test_an_added_element_is_a_placeholder_until_it_is_filled(project):
    project.write(with_tasks(task(action=None))).fix(unsafe=True)
    assert project.read(path()) == with_tasks(task(action="TODO: say what to do"))[path()]
    assert project.report() == ["warning missing-task-element: TODO: say what to do"]


def test_a_checkpoint_has_children_of_its_own_and_needs_a_person(project):
    project.write(with_tasks(task() * 3 + LOOK))
    nameless = f"info missing-task-element: {LOOK.partition(chr(10))[0]}"
    assert project.report() == ["error checkpoint-in-autonomous-plan: true", nameless]
    project.fix()
    assert project.report() == [nameless]


def test_a_tdd_plan_has_a_feature_for_tasks(project):
    feature = "<feature>\n<name>Search</name>\n</feature>\n"
    assert project.write(with_tasks(feature, type="tdd")).report() == []


@pytest.mark.parametrize(
    ("checkpoint", "expected"),
    [
        (decision(), []),
        (decision(" auto_select='disk'"), []),
        (decision(' auto_select="Disk"'), ["error unknown-auto-select: Disk"]),
        (decision(' auto_select=""'), ['error unknown-auto-select: ""']),
        (
            decision(' auto_select="disk" gate="blocking-human"'),
            ["warning ignored-auto-select: auto_select"],
        ),
        (decision(ids=("a", "a")), ["warning duplicate-option: a"]),
    ],
)
def test_auto_select(project, checkpoint, expected):
    assert project.write(with_tasks(checkpoint, autonomous="false")).report() == expected


def test_each_option_is_offered_nearest_first(project):
    project.write(with_tasks(decision(' auto_select="dsik"'), autonomous="false"))
    (finding,) = project.findings()
    assert [fix.title for fix in finding.fixes] == ["Change to disk", "Change to memory"]
    project.fix(unsafe=True)
    assert 'auto_select="disk">' in project.read(path())


ONE_WAY = task().replace(
    "<files>", '<reversibility rating="one-way">Stored.</reversibility><files>'
)


def test_a_one_way_task_gets_a_decision_before_it(project):
    assert project.write(with_tasks(ONE_WAY)).report() == ["warning ungated-one-way: one-way"]
    project.fix(unsafe=True)
    assert project.report() == ["warning missing-task-element: TODO: ask the question"]


def test_an_earlier_decision_makes_it_an_info(project):
    project.write(with_tasks(decision() + task() + ONE_WAY, autonomous="false"))
    assert project.report() == ["info ungated-one-way: one-way"]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ("src/index.ts, `src/rank.ts`", ["src/rank.ts"]),
        ("\n  - src/index.ts\n  - app/(shop)/[id].tsx (new, small)\n", ["app/(shop)/[id].tsx"]),
        ("./src/index.ts src/rank.ts", ["src/rank.ts"]),
        ("[src/index.ts, src/rank.ts]", ["src/rank.ts"]),
        ("@src/index.ts and src/a.ts\nCREATE: src/b.ts", ["src/a.ts", "src/b.ts"]),
        ("<file>src/index.ts</file>\n<file>src/a.ts</file>", ["src/a.ts"]),
        ('<file path="src/a.ts"/><file action="read">src/b.ts</file>', ["src/a.ts"]),
        ("Makefile, LICENSE, bin/deploy, and/or", ["Makefile", "LICENSE", "bin/deploy"]),
        ("src/index.ts — uses a.ts, b.ts", []),
        ("none, only notes in e.g. the wiki", []),
        ("(no files; see a.ts, b.ts)", []),
        ("src/book.ts (read only), src/*.ts, docs/, 03-01-SUMMARY.md, /tmp/x.log", []),
    ],
)
def test_a_tasks_files_must_be_declared(project, files, expected):
    project.write(with_tasks(task(files)))
    assert project.report() == [f"info undeclared-file: {name}" for name in expected]
    project.fix(unsafe=True)
    assert project.report() == []


def test_inexact_paths(project):
    modified = "[src/part01.ts (new), docs/, 'app/[id]/page.tsx']"
    assert project.write(
        phase(plan(files_modified=modified, files_deleted="[old/*]"))
    ).report() == [
        "info inexact-modified-path: src/part01.ts (new)",
        "info inexact-modified-path: docs/",
        "warning inexact-deleted-path: old/*",
    ]


@pytest.mark.parametrize(("count", "level"), [(11, "warning"), (15, "error")])
def test_too_many_files(project, count, level):
    names = ", ".join(f"src/part{number:02}.ts" for number in range(1, count + 1))
    project.write(phase(plan(files_modified=f"[{names}]")))
    assert project.report() == [f"{level} oversized-plan: files_modified"]


def test_all_that_a_task_lacks_is_one_finding_with_one_fix(project):
    project.write(with_tasks(task(action=None, actoin="Do it", verify=None, done=" ")))
    (finding,) = project.findings()
    assert finding.severity == "error"
    assert "`<actoin>` in place of `<action>`, no `<verify>` and an empty" in finding.message
    assert [fix.title for fix in finding.fixes] == ["Rename to <action>; Add <verify>"]


@pytest.mark.parametrize("name", ["<n>{}</n>", "<nmae>{}</name>", "<Name>{}</name>"])
def test_a_misspelt_child_is_renamed(project, name):
    written = task().replace("<name>Index the titles</name>", name.format("Index the titles"))
    assert [f.rule for f in project.write(with_tasks(written)).findings()] == [
        "missing-task-element"
    ]
    project.fix(unsafe=True)
    assert project.read(path()) == with_tasks(task())[path()]


def test_guidance_is_off_by_default_and_once_a_plan(project):
    project.write(with_tasks(task(read_first=None) + task(acceptance_criteria=None)))
    assert project.report() == []
    assert project.report(strict=True) == [f"error missing-task-guidance: {OPENER}"]


def test_code_in_actions_is_one_finding(project):
    actions = ("Use ```a``` as in\n```ts\nrun()\n```\n", "\n~~~css\na {}\n~~~\n")
    (finding,) = project.write(with_tasks("".join(task(action=a) for a in actions))).findings()
    assert (finding.source_line, finding.related[0].source_line) == ("```ts", "~~~css")


def test_a_quick_plan_without_tasks_is_an_info(project):
    project.write({".planning/quick/12-typo/12-PLAN.md": "# Typo\n\nFix it.\n"})
    assert project.report() == ["info no-tasks: # Typo"]


def test_a_bare_checkpoint_with_an_action_is_an_ordinary_task(project):
    project.write(with_tasks(task(opener='<task type="checkpoint">'), autonomous="false"))
    assert project.report() == ['warning invalid-value: "checkpoint"']


def test_a_bare_checkpoint_gets_the_type_that_its_children_show(project):
    bare = decision().replace("checkpoint:decision", "checkpoint")
    project.write(with_tasks(bare, autonomous="false"))
    assert project.report() == ['warning invalid-value: "checkpoint"']
    project.fix(unsafe=True)
    assert decision() in project.read(path())


@pytest.mark.parametrize(("cited", "is_settled"), [("D-01", True), ("D-02", False), ("D-9", False)])
def test_a_one_way_task_that_cites_a_persons_decision_needs_no_checkpoint(
    project, cited, is_settled
):
    context = "## Decisions\n- **D-01:** Use JSON\n### Claude's Discretion\n- **D-02:** Any name\n"
    project.write({f"{PHASE}/03-CONTEXT.md": context})
    project.write(with_tasks(ONE_WAY.replace("Stored.", f"Stored, per {cited}.")))
    assert ("warning ungated-one-way: one-way" in project.report()) != is_settled


def test_criteria_in_place_of_done_are_one_info_when_every_task_does_so(project):
    opener = '<task type="auto">'
    project.write(with_tasks(task(done=None) * 2))
    assert project.report() == [f"info missing-task-element: {opener}"]
    project.write(with_tasks(task(done=None) + task()))
    assert project.report() == [f"warning missing-task-element: {opener}"]
