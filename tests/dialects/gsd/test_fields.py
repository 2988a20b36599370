"""Absent keys, lone values where a list belongs, and `must_haves`."""

import pytest

from tests.dialects.gsd.plans import path, phase, plan


def test_absent_and_misspelt_keys_are_one_finding_with_one_fix(project):
    text = plan(type=None, autonomous=None).replace("wave:", "wvae:")
    (finding,) = project.write(phase(text)).findings()
    assert "no `type`, `wave` or `autonomous`" in finding.message
    assert project.fix() == 0
    assert project.fix(unsafe=True) == 1
    assert sorted(project.read(path()).splitlines()) == sorted(plan().splitlines())


@pytest.mark.parametrize("key", ["depends_on", "files_modified", "requirements"])
@pytest.mark.parametrize("value", ["TBD", "todo", "'?'", "a;b", "-a"])
def test_a_lone_value_that_is_not_one_item_has_no_safe_fix(project, key, value):
    project.write(phase(plan(**{key: value})))
    assert any(finding.rule == "invalid-value" for finding in project.findings())
    assert project.fix() == 0


@pytest.mark.parametrize(
    ("key", "value", "fixed", "safe"),
    [
        ("depends_on", "none # first", "[] # first", True),
        ("requirements", "FIND-01", "[FIND-01]", True),
        ("requirements", "FIND-01, FIND-02", "[FIND-01, FIND-02]", False),
    ],
)
def test_a_lone_value_becomes_a_list(project, key, value, fixed, safe):
    assert project.write(phase(plan(**{key: value}))).fix() == safe
    project.fix(unsafe=True)
    assert project.read(path()) == plan(**{key: fixed})


@pytest.mark.parametrize(
    ("fields", "is_rejected"),
    [
        ({}, False),
        ({"agent_hint": "librarian"}, True),
        ({"autonomous": "false"}, True),
        ({"executor_runtime": "run codex"}, True),
    ],
)
def test_executor_runtime(project, fields, is_rejected):
    fields = {"executor_runtime": "codex"} | fields
    expected = [f"info invalid-value: {fields['executor_runtime']}"] * is_rejected
    assert project.write(phase(plan(**fields))).report() == expected


@pytest.mark.parametrize("folder", ["lib", "src", "build/"])
def test_an_artifact_that_is_or_will_be_a_folder(project, folder):
    project.write({"lib/book.ts": ""} | phase(plan(must_haves=f"{{artifacts: [path: {folder}]}}")))
    assert project.report() == [f"warning unverifiable-must-have: {folder}"]


def test_a_folder_is_replaced_by_a_file_that_the_plan_writes_in_it(project):
    project.write(phase(plan(must_haves="\n  artifacts:\n    - path: src/"))).fix(unsafe=True)
    assert project.read(path()) == plan(must_haves="\n  artifacts:\n    - path: src/part01.ts")


def test_artifacts_in_prose_are_off_by_default_and_once_a_plan(project):
    project.write(phase(plan(must_haves="{artifacts: [An index, A search box]}")))
    assert project.report() == []
    assert project.report(strict=True) == ["hint unverifiable-must-have: An index"]


def test_a_plain_word_is_not_safely_made_a_list_of_paths(project):
    project.write(phase(plan(files_deleted="various")))
    assert project.report() == ["info invalid-value: various"]
    assert project.fix() == 0


@pytest.mark.parametrize(
    "fields",
    [
        {"requirements": "FIND-01]"},
        {"title": "“Search: titles”"},
        {"files_deleted": "[src/old.ts, “app/[slug]/old.tsx”]"},
        {"must_haves": '\n  truths:\n    - ""*.md files are read""'},
        {"must_haves": "\n  truths:\n    - `*.md files are read`"},
        {"must_haves": "\n  truths:\n    - 'It says 'none\" for no match'"},
    ],
)
def test_no_safe_fix_makes_a_stray_bracket_or_quote_part_of_a_value(project, fields):
    assert project.write(phase(plan(**fields))).report() != []
    assert project.fix() == 0
