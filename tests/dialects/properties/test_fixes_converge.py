"""Whatever is typed into a plan, fixing it once is enough, and breaks no syntax."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from planls import dialects
from tests.dialects.properties.examples import EXAMPLES
from tests.dialects.properties.test_half_typed import PIECES
from tests.dialects.properties.test_rule_examples import examples
from tests.dialects.properties.test_safe_fixes import SYNTAX_RULES
from tests.support import Project


def projects(name):
    """The manual's example, and the wrong example of each rule."""
    dialect = dialects.load(name)
    manual = {path: text for path, text in EXAMPLES.items() if path.startswith(f"{name}/")}
    of_rules = [examples(rule.manual, dialect.example_path)[0] for rule in dialect.rules]
    return st.just(manual) | st.sampled_from(of_rules)


@st.composite
def edited(draw, text):
    """With a piece typed in, or a line copied to another place, or a line deleted."""
    lines = text.splitlines(keepends=True) or [""]
    one, other = (draw(st.integers(0, len(lines) - 1)) for _ in range(2))
    at = draw(st.integers(0, len(lines[one])))
    typed = lines[one][:at] + draw(st.sampled_from(PIECES)) + lines[one][at + 1 :]
    lines[one] = draw(st.sampled_from([typed, lines[other] + lines[one], ""]))
    return "".join(lines)


def broken_files(project):
    return {finding.path for finding in project.findings() if finding.rule in SYNTAX_RULES}


@pytest.mark.parametrize("name", dialects.NAMES)
@given(data=st.data(), unsafe=st.booleans())
def test_a_second_round_of_fixes_finds_nothing_to_do(name, data, unsafe):
    files = dict(data.draw(projects(name)))
    for path in data.draw(st.lists(st.sampled_from(sorted(files)), max_size=4)):
        files[path] = data.draw(edited(files[path]))
    with tempfile.TemporaryDirectory() as folder:
        project = Project(Path(folder)).write(files)
        broken = broken_files(project)
        if project.fix(unsafe=unsafe):
            assert project.fix(unsafe=unsafe) == 0
            assert broken_files(project) <= broken
