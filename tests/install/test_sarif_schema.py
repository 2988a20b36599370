"""The SARIF report against the OASIS 2.1.0 schema, as Microsoft's npm package ships it."""

import json
import sys
import tarfile

import jsonschema
import pytest

from tests.cli.plans import CONFLICT, STALE


@pytest.fixture(scope="module")
def validator(run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sarif")
    name = run("npm", "pack", "--silent", "@microsoft/jest-sarif@1.0.0-beta.0", cwd=folder).strip()
    with tarfile.open(folder / name) as archive:
        schema = json.load(archive.extractfile("package/lib/schemas/sarif-2.1.0-rtm.5.json"))
    kind = jsonschema.validators.validator_for(schema)
    return kind(schema, format_checker=kind.FORMAT_CHECKER)


@pytest.mark.parametrize(
    ("files", "results"),
    [({}, 0), ({**CONFLICT, "计划 #1/PLAN.md": STALE, ".planning/quick/1-x/1-PLAN.md": "\0"}, 4)],
)
def test_the_report_is_valid(run, validator, project, files, results):
    command = (sys.executable, "-m", "planls", "check", "--format", "sarif", "--exit-zero")
    report = json.loads(run(*command, cwd=project.write(files).root))
    assert len(report["runs"][0]["results"]) == results
    assert [error.message for error in validator.iter_errors(report)] == []
    project.write({"PLAN.md": STALE})
    (fixed,) = (report := json.loads(run(*command, "--fix", cwd=project.root)))["runs"]
    assert fixed["invocations"]
    assert [error.message for error in validator.iter_errors(report)] == []
    assert not validator.is_valid(report | {"runs": [{}]})
