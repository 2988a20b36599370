import pytest

from planls.engine.ignores import ignore_fix
from tests.dialects.openspec import samples as s
from tests.dialects.openspec.samples import METADATA, PROPOSAL, message

WHY = {PROPOSAL: "## Why\nTax.\n"}
SKIP = "schema: spec-driven\nskip_specs: true\n"


def test_no_deltas_is_advice_that_the_flag_settles(project):
    [finding] = project.write(WHY).findings()
    assert (finding.severity, finding.rule, finding.needs_siblings) == ("info", "no-deltas", True)
    assert project.report(strict=True) == ["error no-deltas: ## Why"]
    assert project.fix() == 0
    project.fix(unsafe=True)
    assert project.read(METADATA) == SKIP
    assert project.report() == []


def test_the_flag_is_not_offered_beside_other_files_under_specs(project):
    project.write(WHY | {f"{s.CHANGE}/specs/README.md": "None."})
    assert project.report() == ["info no-deltas: ## Why"]
    assert s.fixes(project, PROPOSAL) == {}


@pytest.mark.parametrize("name", [METADATA, "openspec/config.yaml"])
def test_under_another_schema_only_the_deltas_are_checked(project, name):
    project.write(WHY | {s.TASKS: "- Build it\n", name: "schema: lean\n"})
    assert project.report() == []
    assert project.write(s.shop(s.modified(s.TAX))).report() == [
        "error unknown-requirement: Tax line"
    ]


def capabilities(*bullets):
    text = "### Modified Capabilities\n" + "\n".join(bullets) + "\n\n## Impact\n- `server`\n"
    return s.shop(s.added(s.TAX)) | {PROPOSAL: text}


def test_a_listed_capability_needs_a_delta(project):
    project.write(capabilities("- `cart`: tax", "* **`receipt`**: tax"))
    assert project.report() == ["info uncovered-capability: receipt"]
    assert "Did you mean `cart`?" in message(project.write(capabilities("- `carts`")), PROPOSAL)


@pytest.mark.parametrize(
    "bullet",
    ["- None. `receipt` stays.", "- `none`", "<!--\n- `receipt`\n-->", "  - `total`", "- `<name>`"],
)
def test_other_text_lists_no_capability(project, bullet):
    assert project.write(capabilities("- `cart`", bullet)).report() == []


@pytest.mark.parametrize(
    "text",
    [
        SKIP + "created: 2026-01-05\nowner: 7\naffected_areas: [web]\n",
        '\ufeff"schema": "spec-driven"\r\nskip_specs: True # docs only\r\n',
        SKIP + "initiative:\n  store: main\n  id: tidy-up\n",
        "schema: lean\nskip_specs: true\n",
        "skip_specs: false\n",
        "schema: [\n",
        "# skip_specs: true\n",
    ],
)
def test_metadata_is_quiet_unless_it_spoils_skip_specs(project, text):
    project.write({METADATA: text, "openspec/schemas/lean/schema.yaml": ""})
    assert project.report() == []


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("skip_specs: true\n", "`schema` is missing"),
        ("schema: spec-drivn\nskip_specs: true\n", "`spec-drivn` is neither built in"),
        (SKIP.replace("true", "'true'"), "without quotes"),
        (SKIP.replace("true", "yes"), "`true` or `false`"),
        (SKIP + "created: today\n", "a date"),
        (SKIP + "goal: 7\n", "`goal` must be text"),
        (SKIP + "affected_areas: web\n", "a list"),
        (SKIP + "initiative: tidy-up\n", "`store` and `id`"),
        (SKIP + SKIP, "`schema` is written twice"),
        ("goal: a: b\n" + SKIP, "syntax error"),
    ],
)
def test_skip_specs_in_an_invalid_file_is_one_error(project, text, says):
    [finding] = project.write(WHY | {METADATA: text}).findings()
    assert (finding.severity, finding.rule) == ("error", "invalid-value")
    assert says in finding.message


def test_skip_specs_beside_a_delta(project):
    project.write(s.shop(s.added(s.TAX)) | {METADATA: SKIP})
    assert project.report() == ["error invalid-value: skip_specs: true"]


def test_no_markdown_comment_is_offered_in_yaml(project):
    checked = project.write({METADATA: "skip_specs: true\n"}).checked(METADATA)
    assert ignore_fix(checked.dialect, checked.plan, checked.diagnostics[0]) is None
