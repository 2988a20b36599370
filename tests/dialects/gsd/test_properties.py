"""The fixes for waves and conflicts leave any phase in order."""

from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from planls.config import Options
from planls.engine.checking import CheckReason, check_file
from planls.engine.fixing import fix_files
from planls.text import Source
from planls.workspace import Workspace
from tests.dialects.gsd.plans import path, plan

ROOT = Path("/no-such-project").absolute()
OPTIONS = Options()
NUMBERS = ["01", "02", "03", "04", "05"]
PATHS = ["src/a.ts", "src/b.ts", "lib/a.ts", "lib"]


@given(
    st.lists(
        st.tuples(st.integers(1, 4), st.sets(st.sampled_from(NUMBERS)), st.sampled_from(PATHS)),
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
        texts.append(plan(number, wave=wave, depends_on=str(earlier), writes=file))
    files = Workspace()
    for number, text in zip(present, texts, strict=True):
        files.set_buffer(Source(ROOT / path(number), text))
    targets = [(ROOT / path(number), CheckReason.NAMED) for number in present]
    fix_files(files, targets, OPTIONS, unsafe=True)
    left = [check_file(files, target, OPTIONS, named).diagnostics for target, named in targets]
    assert not any(left)
