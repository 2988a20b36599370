import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from planls.config import Options
from planls.engine.checking import CheckReason, check_file, dialect_of
from planls.text import Source
from planls.workspace import Workspace
from tests.dialects.paqad.samples import FULL, INDEXED, dumps, step, template


def report(project, text):
    return project.write({"plan.json": text}).report("plan.json", dialect="paqad")


def test_a_full_template_is_clean(project):
    assert project.write(INDEXED | {"plan.json": FULL}).report() == []


@pytest.mark.parametrize(
    "text",
    [
        template(steps=None, risks=None, decisions=None, modules_touched=None),
        template(summary=" ", **{"$schema": "./schema.json"}),
        template().replace('"hits": 2', '"hits": 1e2'),
        template().replace("List the", "\\ud83d"),
        template(steps=[step("Add a date helper", files=[])]),
    ],
)
def test_what_the_compile_takes_is_clean(project, text):
    assert report(project, text) == []


@pytest.mark.parametrize(
    ("text", "finding"),
    [
        (template(summary=""), 'error invalid-value: ""'),
        (template(title=None), "error invalid-value: null"),
        (template(now="today"), 'error unknown-field: "now"'),
        (template(slug="rooms"), 'warning unknown-field: "slug"'),
        (template().replace("summary", "sumary"), 'error unknown-field: "sumary"'),
        (template(steps=[step(owner="Ana")]), 'error unknown-field: "owner"'),
        (template(steps=[step(module=None)]), "error invalid-value: null"),
        (template(steps=[step(), "Test"]), 'error invalid-value: "Test"'),
        (template(steps={}), 'error invalid-value: "steps"'),
        (template(decisions=[{"id": 1}]), "error invalid-value: {"),
        (template(risks=[{"description": "Slow"}]), "error missing-field: {"),
        (template().replace('"hits": 2', '"hits": true'), "error invalid-value: true"),
        (
            template().replace('"hits": 2', f'"hits": {"9" * 5000}'),
            f"error invalid-value: {'9' * 5000}",
        ),
        (template().replace('"hits": 2', '"hits": 1, "hits": 2'), 'warning duplicate-key: "hits"'),
        ("\ufeff" + template(), "error json-syntax: {"),
        ("[]", "error invalid-value: ["),
        (template(steps=[step(), step()]), 'warning duplicate-step-id: "S1"'),
        (
            template(steps=[step(files=["a/../../b.ts"])]),
            'warning path-outside-project: "a/../../b.ts"',
        ),
        (template(steps=[step(module="b")], modules_touched=["a"]), 'info unlisted-module: "b"'),
        (template(decisions=["ask Ana"]), 'warning unknown-decision: "ask Ana"'),
    ],
    ids=lambda value: value[:40],
)
def test_one_mistake_is_one_finding(project, text, finding):
    assert report(project, text) == [finding]


def test_a_misspelt_root_key_is_a_warning_with_a_guess(project):
    right = template(risks=[{"description": "Slow", "mitigation": "Page it"}])
    assert report(project, right.replace("risks", "risk")) == ['warning unknown-field: "risk"']
    assert project.fix() == 0
    project.fix(unsafe=True)
    assert project.read("plan.json") == right


def test_a_trailing_comma_is_one_finding_and_hides_no_other(project):
    wrong = template().replace('"hits": 2', '"hits": "2",')
    assert report(project, wrong) == ['error invalid-value: "2"', "error json-syntax: ,"]
    project.fix()
    assert project.read("plan.json") == template()


@pytest.mark.parametrize("mark", ',:"{}[]')
def test_missing_punctuation_causes_no_schema_finding(project, mark):
    project.write(INDEXED)
    for at in (at for at, character in enumerate(FULL) if character == mark):
        found = report(project, FULL[:at] + FULL[at + 1 :])
        assert [line.partition(":")[0] for line in found] == ["error json-syntax"], at


def test_fixes_build_a_skeleton_that_says_what_is_left(project):
    project.write({"plan.json": dumps({"summary": "x", "steps": [step("Create a util")]})})
    project.fix(unsafe=True)
    assert project.report() == ['info unfilled-placeholder: "TODO"'] * 3


def test_fixes_converge_and_keep_line_ends(project):
    wrong = FULL.replace('"summary"', "// why\n  summary").replace('"grep"', "'grpe'")
    wrong = (
        wrong.replace('"S2"', '"S1"').replace("3.5.0", "^3.5").replace("sortByDate", "sortbyDate")
    )
    project.write(INDEXED | {"plan.json": wrong.replace("\n", "\r\n")}).fix(unsafe=True)
    assert project.read("plan.json") == FULL.replace("\n", "\r\n")


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", " \r\n"),
        lambda text: json.dumps(json.loads(text), separators=(",", ":")),
        lambda text: json.dumps(json.loads(text), indent="\t", sort_keys=True),
    ],
)
def test_layout_and_key_order_change_nothing(project, save):
    wrong = FULL.replace('"grep"', '"web"').replace("computed", "oldModel")
    found = report(project.write(INDEXED), save(wrong))
    assert found == ['error invalid-value: "web"', 'error deprecated-symbol: "oldModel"']


def checked(files, source):
    files.set_buffer(source)
    found = check_file(files, source.path, Options(), CheckReason.NAMED, "paqad").diagnostics
    return [(*d, [fix.changes() for fix in d.problem.fixes]) for d in found]


@pytest.mark.hypothesis
def test_typing_in_a_project_with_indexes_gives_the_findings_of_a_fresh_check(project):
    path = project.write(INDEXED).root / "plan.json"
    pieces = st.sampled_from([*'{}],"x1 \n', "", "", json.dumps(step()) + ",", '"id": 0,'])

    @given(st.lists(st.tuples(st.integers(0, len(FULL)), st.integers(0, 2), pieces), max_size=6))
    def check(edits):
        files, text = Workspace(), FULL
        for at, length, new in [(0, 0, ""), *edits]:
            text = text[:at] + new + text[at + length :]
            found = checked(files, Source(path, text))
            assert found == checked(Workspace(), Source(path, text))
            assert all(rule != "internal-error" for rule, *_ in found)

    check()


@pytest.mark.parametrize(
    ("files", "recognised"),
    [
        ({"tmp/draft.json": template()}, True),
        ({"draft.json": template(steps=[step()]).replace("}", "", 1)}, True),
        ({"plan.json": '{"summary": "x", "steps": []}'}, True),
        ({"my-plan.json": '{"summary": "x"}', ".paqad/.config": ""}, True),
        ({"my-plan.json": '{"summary": "x"}'}, False),
        ({"plan.json": '{"summary": "x", "steps": [], "owner": "Ana"}'}, False),
        ({"plan.json": '{"summary": "x", "verdict": "ok"}', ".paqad/.config": ""}, False),
        ({"plan.json": '{"format_version": "1.2", "planned_values": {"steps": 1}}'}, False),
        ({"package.json": '{"reuse": true, "summary": "x"}'}, False),
        ({"review.json": '{"doc_type": "paqad.review", "reuse": {"reusing": []}}'}, False),
    ],
)
def test_recognition(project, files, recognised):
    path = project.write(files).root / next(iter(files))
    assert (dialect_of(Workspace(), path, Options(), named=False) == "paqad") == recognised


def test_a_new_tab_is_recognised_by_content_and_uses_the_workspace(project):
    files, path = Workspace(), Path("Untitled-1")
    files.set_buffer(Source(path, template([{"symbol": "sortByDay"}])))
    found = check_file(
        files, path, Options(roots=(project.write(INDEXED).root,)), CheckReason.OPENED
    )
    assert [diagnostic.rule for diagnostic in found.diagnostics] == ["unknown-symbol"]


def test_a_template_still_in_its_markdown_fence_is_recognised(project):
    project.write({"plan.json": f"```json\n{template()}```\n"})
    assert project.report() == ["error json-syntax: ```json", "error json-syntax: ```"]


@pytest.mark.parametrize("beside", [["new_constructs"], ["consulted", "reusing", "new_constructs"]])
def test_lists_outside_reuse_are_one_finding_and_are_not_added_again(project, beside):
    values = json.loads(template(constructs=[{"name": "Picker"}]))
    values |= {name: values["reuse"].pop(name) for name in beside}
    text = dumps({key: value for key, value in values.items() if value != {}})
    assert report(project, text) == [f'error unknown-field: "{beside[0]}"']
    assert project.fix("plan.json", unsafe=True, dialect="paqad") == 0
