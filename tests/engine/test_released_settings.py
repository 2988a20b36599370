"""Settings and ignore comments that were written for version 0.1.0 still work."""

import pytest

from planls.config import Options
from planls.engine.settings import settings_for
from planls.workspace import Workspace
from tests.cli.plans import FIRST, NO_ACTION, STALE

RELEASED_RULES = """
    ambiguous-dependency approved-over-fail bad-timestamp bare-dependency bundle-mismatch
    checkpoint-in-autonomous-plan checksum-mismatch code-in-action content-hash-mismatch
    cross-phase-dependency dependency-cycle deprecated-symbol duplicate-key duplicate-option
    duplicate-plan-id duplicate-step-id empty-phase empty-plan extraction-note file-name-mismatch
    fragile-check ignored-auto-select impossible-state incomplete-contract inexact-deleted-path
    inexact-modified-path input-too-large internal-error invalid-coupling invalid-link-pattern
    invalid-status invalid-value json-syntax leaked-delimiter malformed-card malformed-line
    manual-tracer missing-bundle-file missing-context-file missing-field missing-framework-check
    missing-frontmatter missing-section missing-task-element missing-task-guidance
    missing-validation missing-verdict missing-version near-card-heading no-automated-check
    no-requirements no-tasks numbering open-questions over-budget oversized-plan
    path-outside-project plan-id-mismatch premature-start round-out-of-range similar-construct
    stale-pointer stale-status stray-closing-tag subjective-criterion superseded-dependency
    truncated-document unchecked-dependencies unclosed-tag uncovered-decision uncovered-requirement
    undated-plan-name undeclared-construct undeclared-file unfilled-placeholder ungated-one-way
    ungraded-finding unknown-auto-select unknown-decision unknown-dependency unknown-field
    unknown-library-symbol unknown-package unknown-requirement unknown-rule unknown-symbol
    unlisted-module unplanned-must-have unpublished-plan unreadable-file unresolved-decision
    unscheduled-plan-name unverifiable-library-symbol unverifiable-must-have unverified-reuse
    verdict-mismatch version-mismatch wave-file-conflict wave-mismatch weak-precondition
    wrong-symbol-file yaml-syntax
"""
NAMES = RELEASED_RULES.split()


@pytest.mark.parametrize("level", ["error", "warning", "info", "hint", "off"])
def test_a_settings_file_with_every_key_and_rule_is_read_whole(project, level):
    lines = [
        "strict = true\nall = true\ncode-lens = false\ninlay-hints = false",
        'exclude = ["docs/samples/", "./a", "/b", "*-draft-PLAN.md", "!keep-draft-PLAN.md"]',
        "[rules]",
        *(f'{name} = "{level}"' for name in NAMES),
        f'[per-path-ignores]\n".planning/quick/" = {NAMES}',
    ]
    root = project.write({".planls.toml": "\n".join(lines)}).root
    settings = settings_for(Workspace(), root / "PLAN.md", Options())
    values = settings.values
    assert (values.strict, values.all, values.code_lens, values.inlay_hints) == (
        True,
        True,
        False,
        False,
    )
    assert values.rules == dict.fromkeys(NAMES, level)
    assert settings.ignored_rules(root / ".planning/quick/1-PLAN.md") == set(NAMES)
    names = ["docs/samples/x", "a", "b", "x-draft-PLAN.md", "keep-draft-PLAN.md", "x/a"]
    assert [settings.excludes(root / name) for name in names] == [True] * 4 + [False] * 2


@pytest.mark.parametrize(
    ("name", "text", "before", "comment"),
    [
        (FIRST, NO_ACTION, "<task ", "<!-- planls: ignore {} -- a reason -->"),
        (FIRST, NO_ACTION, "<objective>", "<!-- planls: ignore-file {} -->"),
        (FIRST, NO_ACTION, "wave:", "# planls: ignore-file {}"),
        (
            FIRST,
            NO_ACTION.replace("<done>", "<action>Go.</action><done>").replace("wave: 1", "wave: x"),
            "wave:",
            "# planls: ignore {}",
        ),
        ("PLAN.md", STALE, "## ☐", "<!-- planls: ignore {} -->"),
    ],
    ids=["task", "file", "file in frontmatter", "key", "phase"],
)
def test_an_ignore_comment_takes_every_rule(project, name, text, before, comment):
    assert project.write({name: text}).report() != []
    commented = text.replace(before, f"{comment.format(', '.join(NAMES))}\n{before}")
    assert project.write({name: commented}).report() == []
