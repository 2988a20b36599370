"""Whatever is typed into an example plan, in any dialect, planls keeps working.

No rule or editor feature raises, every span is inside the text, every fix changes something, and
the findings equal those of a fresh check.
"""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from planls.config import Options
from planls.engine.changes import gather
from planls.engine.checking import CheckReason, check_file
from planls.text import Source, Span, apply_edits
from planls.workspace import Workspace
from tests.dialects.properties.examples import EXAMPLES, FOLDER, PLANS

PIECES = [
    *"\n\r\t :：,.-#>*`\"'\\{}[]()<0☑⚙➖⚓登\u2028",
    *(
        "",
        "\n```\n",
        "<!--",
        "-->",
        "\n---\n",
        "\n## ",
        "\n### Task 3: ",
        "\n- Anchors:",
        "</task>",
    ),
    *("\n- ☐ Task 1.1 ", "\n## ☐ Phase 2 ", "(depends on: Task 2.2)", "\n<<<PLAN_END>>>\n", "null"),
    *("\n- [ ] ", "\n  - [x] 1.1 ", "T001", " [P] ", " (depends on T005)", "\n  - _Depends: 1-2_"),
]


def check(files, name, text):
    path = FOLDER / name
    files.set_buffer(Source(path, text))
    return check_file(files, path, Options(), CheckReason.NAMED, name.partition("/")[0])


def is_inside(span, text):
    return 0 <= span.start <= span.end <= len(text)


def assert_applies(fix, path, files):
    for source, edits in gather(fix.changes(), path, files).edits.items():
        assert all(is_inside(edit.span, source.text) for edit in edits), fix.title
        assert apply_edits(source.text, edits) != source.text, fix.title


def assert_findings_are_sound(checked, files):
    for rule, _, problem in checked.diagnostics:
        assert rule != "internal-error", problem.message
        assert is_inside(problem.span, checked.source.text)
        for fix in problem.fixes:
            assert_applies(fix, checked.source.path, files)


def assert_editor_features_work(checked, files, cursor):
    dialect, plan = checked.dialect, checked.plan
    for action in dialect.actions(plan, Span(cursor, cursor)):
        assert_applies(action, plan.path, files)
    completions = list(dialect.complete(plan, cursor))
    assert all(completion.span.holds(cursor) for completion in completions)
    located = [
        *completions,
        *dialect.mentions(plan),
        *dialect.outline(plan),
        *dialect.lenses(plan),
        *filter(None, [dialect.describe(plan, cursor)]),
    ]
    assert all(is_inside(each.span, plan.text) for each in located)
    assert all(0 <= hint.offset <= len(plan.text) for hint in dialect.hints(plan))
    dialect.overview(plan)


@pytest.mark.parametrize("name", PLANS)
def test_every_prefix(name):
    files, text = Workspace(), EXAMPLES[name]
    for end in range(len(text)):
        checked = check(files, name, text[:end])
        assert_findings_are_sound(checked, files)
        assert_editor_features_work(checked, files, end)
        if end % 13 == 0:  # A fresh check parses every file again, so only some are compared.
            assert checked.findings() == check(Workspace(), name, text[:end]).findings()


@pytest.mark.parametrize("name", PLANS)
@given(
    st.lists(
        st.tuples(st.integers(0, 2_000), st.integers(0, 9), st.sampled_from(PIECES)), max_size=6
    )
)
def test_random_edits(name, edits):
    files, text = Workspace(), EXAMPLES[name]
    for at, length, piece in edits:
        at %= len(text) + 1
        text = text[:at] + piece + text[at + length :]
        checked = check(files, name, text)
        assert_findings_are_sound(checked, files)
        assert_editor_features_work(checked, files, at)
