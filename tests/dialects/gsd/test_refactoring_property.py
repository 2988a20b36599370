"""No refactoring of a sound phase leaves a finding, or loses a task."""

import tempfile
from pathlib import Path

from hypothesis import given, reject
from hypothesis import strategies as st

from planls.dialects.base.refactorings import RefactoringError
from tests.dialects.gsd.plans import path, phase, plan, task
from tests.support import Project


@st.composite
def sound_phases(draw):
    """Plans of two tasks that may share files, but never within one wave."""
    plans, waves, written = [], [], set()
    for index in range(draw(st.integers(2, 6))):
        targets = sorted(draw(st.sets(st.integers(0, index - 1), max_size=2))) if index else []
        waves.append(1 + max((waves[target] for target in targets), default=0))
        names = [draw(st.sampled_from("abc")) for _ in range(2)]
        names = [f"own{index}" if (name, waves[-1]) in written else name for name in names]
        written |= {(name, waves[-1]) for name in names}
        tasks = (task(f"src/{name}.ts", f"Step {index}.{n}") for n, name in enumerate(names))
        fields = {
            "wave": waves[-1],
            "depends_on": f"[{', '.join(f'03-{target + 1:02}' for target in targets)}]",
            "files_modified": "".join(f"\n  - src/{name}.ts" for name in sorted(set(names))),
        }
        plans.append(plan(f"{index + 1:02}", "".join(tasks), **fields))
    return phase(*plans)


@given(sound_phases(), st.data())
def test_a_refactoring_leaves_no_finding(files, data):
    name, other = data.draw(st.permutations(list(files)))[:2]
    action, argument = data.draw(
        st.sampled_from([("split", 2), ("supersede", other), ("rename", "9")])
    )
    with tempfile.TemporaryDirectory() as root:
        project = Project(Path(root)).write(files)
        checked = project.checked(name)
        try:
            fix = getattr(checked.dialect.refactorings, action)(checked.plan, argument)
        except RefactoringError:
            reject()
        project.apply(fix.changes(), name)
        assert project.report() == []
        texts = [each.read_text("utf-8") for each in Path(root, path()).parent.iterdir()]
        assert "".join(texts).count("<name>Step") == 2 * len(files)
