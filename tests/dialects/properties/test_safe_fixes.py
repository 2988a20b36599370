"""After one mistake, safe fixes restore what the plan meant, or leave the finding standing."""

import tempfile
from importlib import import_module
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import Project

SYNTAX_RULES = {"yaml-syntax", "json-syntax"}
DIALECTS = sorted(path.parent.name for path in Path(__file__).parents[1].glob("*/mistakes.py"))


def reported(project):
    return {f.rule for f in project.findings() if f.severity in ("error", "warning")}


@pytest.mark.parametrize("name", DIALECTS)
@settings(max_examples=settings.default.max_examples * 3)
@given(data=st.data())
def test_safe_fixes_restore_the_meaning_or_leave_the_finding(name, data):
    dialect = import_module(f"tests.dialects.{name}.mistakes")
    mistake = data.draw(dialect.MISTAKES)
    with tempfile.TemporaryDirectory() as folder:
        project = Project(Path(folder)).write(mistake.sound)
        assert reported(project) == set()
        meant = dialect.meaning(project)

        before = reported(project.write(mistake.broken))
        if not project.fix():
            return
        after = reported(project)
        assert not (after - before) & SYNTAX_RULES
        assert before & after or dialect.meaning(project) == meant
