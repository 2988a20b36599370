"""Whatever is typed, nothing raises, spans lie in the text, and fixes apply and converge."""

from dataclasses import replace
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from planls.config import Options
from planls.engine.changes import gather
from planls.engine.checking import CheckReason, check_file
from planls.engine.fixing import fix_files
from planls.text import Source, Span, apply_edits
from planls.workspace import Workspace
from tests.dialects.gsd.plans import decision, path, plan, task

ROOT = Path("/no-such-project").absolute()
OPTIONS = Options()
FULL = plan(
    tasks=decision(' auto_select="dsk"') + task(action="Do:\n```\n<task>\n```\n", done=None),
    depends_on='["03-02", 9]',
    coupling_justified='["03-02: fine"]',
    must_haves="\n  key_links:\n    - from: a.ts\n      pattern: 'x('\n  truths: [a, b]",
)
PIECES = [
    *"\n\t :-\"'`[]{}<>/#&*!|,\\é🚀\u2028",
    "\r\n",
    "---\n",
    "<task",
    "</task>",
    "```",
    "<!--",
    ": ",
]


def workspace(*texts):
    files = Workspace()
    for number, text in enumerate(texts, 1):
        files.set_buffer(Source(ROOT / path(f"{number:02}"), text))
    return files


def exercise(files, cursor):
    checked = check_file(files, ROOT / path(), OPTIONS, CheckReason.NAMED)
    dialect, subject, text = checked.dialect, checked.plan, checked.source.text
    assert [d.problem.message for d in checked.diagnostics if d.rule == "internal-error"] == []
    fixes = [fix for d in checked.diagnostics for fix in d.problem.fixes]
    for fix in (*fixes, *dialect.actions(subject, Span(cursor, cursor))):
        for source, edits in gather(fix.changes(), subject.path, files).edits.items():
            assert all(0 <= edit.span.start <= edit.span.end <= len(source.text) for edit in edits)
            apply_edits(source.text, edits)
    completions = list(dialect.complete(subject, cursor))
    assert all(item.span.holds(cursor) for item in completions)
    located = [
        *(d.problem for d in checked.diagnostics),
        *dialect.mentions(subject),
        *dialect.outline(subject),
        *dialect.lenses(subject),
        *filter(None, [dialect.describe(subject, cursor)]),
        *completions,
    ]
    assert all(0 <= item.span.start <= item.span.end <= len(text) for item in located)
    return checked


@given(st.lists(st.tuples(st.integers(0, len(FULL)), st.integers(0, 12), st.sampled_from(PIECES))))
def test_after_random_edits_the_findings_equal_a_fresh_checks(edits):
    files, source = workspace(FULL, plan("02")), Source(ROOT / path(), FULL)
    for at, length, new in edits[:8]:
        source = replace(source, text=source.text[:at] + new + source.text[at + length :])
        files.set_buffer(source)
        cursor = min(at, len(source.text))
        fresh = exercise(workspace(source.text, plan("02")), cursor)
        assert exercise(files, cursor).findings() == fresh.findings()


NUMBERS = ["01", "02", "03", "04", "05"]


@given(
    st.lists(
        st.tuples(st.integers(1, 4), st.sets(st.sampled_from(NUMBERS)), st.sampled_from("ab")),
        min_size=2,
        max_size=5,
    ),
    st.permutations(NUMBERS),
)
def test_fixes_leave_any_phase_without_a_cycle_in_order(shapes, order):
    present = NUMBERS[: len(shapes)]
    texts = []
    for number, (wave, targets, file) in zip(present, shapes, strict=True):
        earlier = sorted(
            t for t in targets if t in present and order.index(t) < order.index(number)
        )
        texts.append(plan(number, wave=wave, depends_on=str(earlier), writes=f"src/{file}.ts"))
    files = workspace(*texts)
    targets = [(ROOT / path(number), CheckReason.NAMED) for number in present]
    fix_files(files, targets, OPTIONS, unsafe=True)
    left = [check_file(files, target, OPTIONS, named).diagnostics for target, named in targets]
    assert not any(left)
