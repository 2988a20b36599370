import json
from pathlib import Path

import pytest

from planls.dialects.paqad.layout import bundle_of
from tests.dialects.paqad.samples import RECORD, ULID, record, step, template


def rules(project, text, path=RECORD):
    return [finding.rule for finding in project.write({path: text}).findings()]


@pytest.mark.parametrize("version", [1, 2])
def test_the_hash_survives_layout_and_times_but_no_edit(project, version):
    text = record(version)
    reordered = dict(reversed(json.loads(text).items()))
    assert rules(project, text.replace("2026-04-02", "today").replace("\n", "\r\n")) == []
    assert rules(project, json.dumps(reordered, ensure_ascii=False)) == []
    assert rules(project, json.dumps(reordered, sort_keys=True)) == ["content-hash-mismatch"]
    assert rules(project, text.replace("Sort", "List")) == ["content-hash-mismatch"]


@pytest.mark.parametrize(
    "summary", ["", 'a\t"/\\\x01\x7f\u2028', "half \ud83d", "\ufffd 😀"], ids=ascii
)
def test_any_text_hashes(project, summary):
    assert rules(project, record(summary=summary)) == []


def test_a_template_s_refusals_do_not_apply(project):
    reuse = {"consulted": [], "reusing": [{"symbol": "gone", "how": "x"}], "new_constructs": []}
    assert rules(project, record(steps=[step("Add a helper")], reuse=reuse)) == []


def test_each_version_forbids_the_other_s_header(project):
    assert rules(project, record(2, title="Rooms")) == ["unknown-field"]
    assert rules(project, record(1, change=ULID)) == ["unknown-field"]
    assert rules(project, record(2, schema_version=3)) == ["invalid-value"]


@pytest.mark.parametrize(
    "keys", [{"issue": None}, {"slug": "x", "ulid": "y"}, {"version": 2, "change": "0" * 26}]
)
def test_identity_follows_the_folder(project, keys):
    assert rules(project, record(**keys)) == ["bundle-mismatch"]


def test_a_record_elsewhere_has_no_folder_to_match(project):
    assert rules(project, record(slug="x"), "kept.json") == []


@pytest.mark.parametrize(
    ("name", "identity"),
    [
        ("INN-7-rooms", ("INN-7", "rooms")),
        ("1-2-3", ("1", "2-3")),
        ("404", (None, "404")),
        ("inn-7-rooms", (None, "inn-7-rooms")),
        ("INN-7", None),
        ("a_b", None),
    ],
)
def test_folder_names(name, identity):
    bundle = bundle_of(Path(RECORD.replace("31-rooms", name)))
    assert (bundle and bundle[:2]) == identity


@pytest.mark.parametrize("slip", [('"steps"', '"step"'), ("[]", "[],"), ('"S1"', "1")])
def test_a_record_is_never_fixed(project, slip):
    findings = project.write({RECORD: record().replace(*slip)}).findings()
    assert findings
    assert not any(finding.fixes for finding in findings)


def test_extracts_a_template_beside_any_earlier_one(project):
    project.write({RECORD: "‸" + record(), "rooms-plan-template.json": "{}"})
    project.apply(project.actions()["Extract a template from this record"].changes())
    assert project.read(RECORD) == record()
    assert json.loads(project.read("rooms-plan-template-2.json"))["steps"] == [step()]
    assert project.report() == ['info unfilled-placeholder: "TODO"']


@pytest.mark.parametrize("version", [1, 2])
def test_true_is_not_a_schema_version(project, version):
    assert rules(project, record(version, schema_version=True)) == ["invalid-value"]


def test_an_edited_identity_is_not_blamed_on_the_folder(project):
    assert rules(project, record().replace('"rooms"', '"inn"')) == ["content-hash-mismatch"]


@pytest.mark.parametrize(
    ("text", "path"),
    [
        (template(title="Rooms"), RECORD),
        (template(doc_type="paqad.plan"), "plan.json"),
        ('{"doc_type": "paqad.plan"}', "plan.json"),
    ],
)
def test_a_record_that_was_never_compiled_is_one_finding(project, text, path):
    assert rules(project, text, path) == ["missing-field"]
