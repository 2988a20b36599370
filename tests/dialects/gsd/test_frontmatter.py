import pytest

from tests.dialects.gsd.plans import PHASE, path, phase, plan, task


def test_a_sound_plan_is_silent(project):
    assert project.write(phase(plan())).report() == []


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"type": "exeucte"}, "error invalid-value: exeucte"),
        ({"wave": "one"}, "error invalid-value: one"),
        ({"wave": "1.5"}, "error invalid-value: 1.5"),
        ({"wave": "9" * 5000}, "error invalid-value: " + "9" * 5000),
        ({"wave": ""}, "error invalid-value: wave"),
        ({"autonomous": "yes"}, "error invalid-value: yes"),
        ({"gap_closure": "TRUE"}, "error invalid-value: TRUE"),
        ({"must_haves": "[a]"}, "error invalid-value: must_haves"),
        ({"status": "superceded"}, "warning invalid-value: superceded"),
        ({"requirements": "FIND-01"}, "info invalid-value: FIND-01"),
        ({"estimate": "{confidence: medium}"}, "info invalid-value: medium"),
        ({"user_setup": "\n  - why: mail"}, "info invalid-value: why"),
        ({"type": None}, "error missing-field: ---"),
        ({"type": None, "tpye": "execute"}, "error missing-field: tpye"),
        ({"gap_closur": "true"}, "hint unknown-field: gap_closur"),
        ({"requirements": "[]"}, "error no-requirements: requirements"),
        ({"requirements": None}, "info no-requirements: ---"),
        ({"plan": "02"}, "warning plan-id-mismatch: 02"),
        ({"phase": "04-pay"}, "warning plan-id-mismatch: 04-pay"),
        ({"estimate": "{tokens: 100001}"}, "info over-budget: 100001"),
    ],
)
def test_one_wrong_field_is_one_finding(project, fields, expected):
    assert project.write(phase(plan(**fields))).report() == [expected]


@pytest.mark.parametrize(
    "fields",
    [
        {"plan": '"03-01"', "phase": "3"},
        {"plan": "1", "wave": '"1"', "autonomous": "'true'"},
        {"wave": 0, "type": "tdd"},
        {"depends_on": "", "user_setup": ""},
        {"status": "draft", "tickets": "[a, b]"},
        {"type": "\texecute\t# a comment"},
        {"title": "one\u2028two"},
        {"title": '"one\ntwo"', "plan": "01-oauth-2"},
        {"notes": "\n  - [P1]: first\n\t\n\t# later\n  - ! grep old"},
        {"must_haves": "\n  truths:\n  - statement: It is found\n    verification: test"},
        {"requirements": '[\n"FIND-01",\nFIND-02\n]'},
    ],
)
def test_other_spellings_are_silent(project, fields):
    assert project.write(phase(plan(**fields))).report() == []


@pytest.mark.parametrize(
    ("broken", "fixed"),
    [
        ("`find` returns books", '"`find` returns books"'),
        ('"A title" is found', "'\"A title\" is found'"),
        ('"It says "none" then"', "'It says \"none\" then'"),
        (r'"matches \.md"', r"'matches \.md'"),
        ("'It's found'", "'It''s found'"),
        ('"a" finds "b"', '\'"a" finds "b"\''),
        ("Status: found: yes", '"Status: found: yes"'),
        ("*.md files are read", '"*.md files are read"'),
        ("!important comes first", '"!important comes first"'),
        ("[beta] is shown", '"[beta] is shown"'),
        ("statement: found: yes", 'statement: "found: yes"'),
        ("It is found\n      by this: its title", '"It is found\n      by this: its title"'),
    ],
)
def test_a_yaml_error_in_a_value_is_one_finding_with_a_safe_fix(project, broken, fixed):
    def with_truth(truth):
        second = plan("02", wave=2, depends_on="[01]", must_haves=f"\n  truths:\n    - {truth} \n")
        return phase(plan(), second)

    assert [f.rule for f in project.write(with_truth(broken)).findings()] == ["yaml-syntax"]
    assert project.fix() == 1
    assert project.read(path("02")) == with_truth(fixed)[path("02")]
    assert project.report() == []


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("depends_on: []", 'depends_on: ["03-0', 'error yaml-syntax: ["03-0'),
        ("type: execute", 'type: "execute', 'error yaml-syntax: "execute'),
        ("wave: 1", "wave:1", "error yaml-syntax: wave:1"),
        ("wave: 1", "wave", "error yaml-syntax: wave"),
        ("wave: 1", "  wave: 1", "error yaml-syntax: wave: 1"),
        ("wave: 1", "wave: &first 1", "error yaml-syntax: &first 1"),
        ("  - src", "\t- src", "error yaml-syntax: \t- src/part01.ts"),
        ("wave: 1", "wave: 1\ntitle: Search: one", "warning yaml-syntax: Search: one"),
        ("wave: 1", "wave: 1\ntitle: Fix:", "warning yaml-syntax: Fix:"),
        ("wave: 1", "wave: 2\nwave: 1", "warning yaml-syntax: wave"),
        ("  truths:", "  truths: []\n  truths:", "warning yaml-syntax: truths"),
        ("wave: 1", "wave: 1\ntítulo: Uno: dos", "error yaml-syntax: Uno: dos"),
        ("---\n\n", "--- end\n\n", "warning yaml-syntax: --- end"),
    ],
)
def test_one_yaml_error_is_one_finding(project, old, new, expected):
    assert project.write(phase(plan().replace(old, new))).report() == [expected]


def test_an_anchor_and_its_alias_are_one_finding_and_are_never_quoted(project):
    project.write(phase(plan(files_modified="&all [src/part01.ts]", files_deleted="*all")))
    assert project.report() == ["error yaml-syntax: &all [src/part01.ts]"]
    assert project.fix(unsafe=True) == 0


@pytest.mark.parametrize("text", [plan()[4:], plan().replace("wave: 1", "wave:1")])
def test_a_missing_opener_or_space_is_added(project, text):
    assert project.write(phase(text)).fix() == 1
    assert project.read(path()) == plan()


def test_a_route_in_a_flow_list_is_quoted_alone(project):
    text = plan(files_modified="[src/part01.ts, app/[id]/page.tsx]")
    project.write(phase(text)).fix()
    assert project.read(path()) == text.replace("app/[id]/page.tsx", '"app/[id]/page.tsx"')


@pytest.mark.parametrize(
    "text",
    ["\n" + plan(), "# Search\n" + plan(), "--- " + plan()[3:], plan().replace("---\n\n", "\n")],
    ids=["blank line", "heading", "space", "unclosed"],
)
def test_hidden_frontmatter_is_one_finding_with_a_fix(project, text):
    assert [f.rule for f in project.write(phase(text)).findings()] == ["missing-frontmatter"]
    project.fix(unsafe=True)
    assert project.report() == []
    assert sorted(project.read(path()).split()) == sorted(
        [*text.split(), *["---"] * (text.count("---") == 1)]
    )


def test_an_empty_plan_says_so(project):
    (finding,) = project.write(phase("")).findings()
    assert (finding.rule, finding.message[:18]) == ("missing-frontmatter", "This plan is empty")


def test_new_frontmatter_comes_from_the_path_and_the_tasks(project):
    project.write(phase(task("src/a.ts, src/b.ts"))).fix(unsafe=True)
    assert project.read(path()).startswith(
        "---\nphase: 03-search\nplan: 01\ntype: execute\nwave: 1\ndepends_on: []\n"
        "files_modified:\n  - src/a.ts\n  - src/b.ts\nautonomous: true\n"
    )


def test_a_missing_field_goes_in_its_usual_place(project):
    project.write(phase(plan(type=None, wave=None, autonomous=None))).fix(unsafe=True)
    assert project.read(path()) == plan()


@pytest.mark.parametrize("folder", ["quick/12-typo", "milestones/v1-quick/12-typo"])
def test_a_quick_plan_needs_no_frontmatter_but_what_it_has_is_checked(project, folder):
    name = f".planning/{folder}/12-PLAN.md"
    assert project.write({name: "# Typo\n\n---\n\nstatus: todo\n\n" + task()}).report(name) == []
    project.write({name: "---\ntype: quick\nwave: x\n---\n" + task()})
    assert project.report(name) == ["error invalid-value: x"]


def test_a_name_that_gsd_never_runs(project):
    project.write({f"{PHASE}/03-PLAN-01-index.md": plan(), f"{PHASE}/03-PLAN-REVIEW.md": plan()})
    (finding,) = project.findings()
    assert finding.rule == "unscheduled-plan-name"
    assert finding.fixes[0].title == "Rename to 03-01-index-PLAN.md"


def test_other_peoples_files_are_not_plans(project):
    sample = "# How plans look\n\n```\n" + plan() + "```\n"
    project.write(
        {"PLAN.md": "# Plan\n- [ ] Paint\n", "docs/PLAN-FORMAT.md": sample, "a.md": sample}
    )
    assert project.report(".", "PLAN.md", "a.md", "docs/PLAN-FORMAT.md") == []


@pytest.mark.parametrize(
    "save",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        str.rstrip,
        lambda text: text.replace('"', "'"),
        lambda text: text.replace("\n  - ", "\n- "),
        lambda text: text.replace("  ", "    "),
        lambda text: text.replace("\n", "  \n").replace("---  ", "---"),
        lambda text: text.replace("Build", "构建 🚀\u2028"),
    ],
)
def test_files_as_people_save_them_give_the_same_findings_and_fixes(project, save):
    plans = plan(writes="src/a.ts"), plan("02", writes="src/a.ts", type="exec")
    expected = project.write(phase(*plans)).report()
    assert len(expected) == 3
    assert project.write(phase(*map(save, plans))).report() == expected
    project.fix(unsafe=True)
    fixed = save(plan("02", writes="src/a.ts", wave=2, depends_on="[@]"))
    assert project.read(path("02")) == fixed.replace("@", '"03-01"')


@pytest.mark.parametrize("truth", ['    - "It says â€\x9dnone"', '    - \t"It says none"'])
def test_yaml_that_gsd_reads_is_silent(project, truth):
    assert project.write(phase(plan(must_haves=f"\n  truths:\n{truth}"))).report() == []
