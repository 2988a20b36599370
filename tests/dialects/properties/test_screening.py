"""The hook's quick test lets every plan through, under its own name or any other."""

import pytest

from planls import dialects
from planls.dialects.screening import SCREENS, may_be_plan
from planls.engine.detection import recognise
from planls.workspace import Workspace
from tests.dialects.properties.examples import EXAMPLES
from tests.dialects.properties.test_rule_examples import examples


@pytest.mark.parametrize("dialect", dialects.NAMES)
def test_no_file_that_a_dialect_accepts_is_ruled_out(project, dialect):
    assert dialect in SCREENS
    loaded, files = dialects.load(dialect), dict(EXAMPLES)
    for rule in loaded.rules:
        wrong, _ = examples(rule.manual, loaded.example_path)
        files |= {f"{rule.name}/{name}": text for name, text in wrong.items()}
    files |= {f"{name}.copy/notes.{name.rpartition('.')[2]}": text for name, text in files.items()}
    paths, workspace = [project.root / name for name in files], Workspace()
    project.write(files)
    plans = [path for path in paths if recognise(workspace, path, named=True) == dialect]
    assert plans
    assert [path for path in plans if not may_be_plan(str(path))] == []
