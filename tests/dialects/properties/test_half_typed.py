"""On a spoilt example, no rule raises, every span lies in the text and every fix applies."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from planls.config import Options
from planls.engine.changes import gather
from planls.engine.checking import CheckReason, check_file
from planls.text import Source, apply_edits
from planls.workspace import Workspace
from tests.dialects.properties.examples import EXAMPLES, FOLDER

PLANS = [name for name in EXAMPLES if not name.endswith(("ROADMAP.md", "REQUIREMENTS.md"))]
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
]


def checked(files, name, text):
    path = FOLDER / name
    files.set_buffer(Source(path, text))
    result = check_file(files, path, Options(), CheckReason.NAMED, name.partition("/")[0])
    for rule, _, problem in result.diagnostics:
        assert rule != "internal-error", problem.message
        assert 0 <= problem.span.start <= problem.span.end <= len(text)
        for fix in problem.fixes:
            for source, edits in gather(fix.changes(), path, files).edits.items():
                assert all(0 <= e.span.start <= e.span.end <= len(source.text) for e in edits)
                assert apply_edits(source.text, edits) != source.text, fix.title
    return [(d.rule, d.problem.span, d.problem.message) for d in result.diagnostics]


@pytest.mark.parametrize("name", PLANS)
def test_every_prefix(name):
    files, text = Workspace(), EXAMPLES[name]
    for end in range(len(text)):
        checked(files, name, text[:end])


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
        checked(files, name, text)
