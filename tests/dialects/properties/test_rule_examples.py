"""The examples in the rules' docstrings are true."""

import pytest
from markdown_it import MarkdownIt

from planls import dialects
from tests.platforms import CASE_SENSITIVE


def examples(manual, default_path):
    """The files under "Wrong:" and under "Right:"."""
    found, current = {}, None
    for token in MarkdownIt().parse(manual):
        if token.type == "inline" and token.content in ("Wrong:", "Right:"):
            current = found.setdefault(token.content, {})
        elif token.type == "fence" and current is not None:
            _, _, path = token.info.partition(" ")
            current[path or default_path] = token.content
    return found["Wrong:"], found["Right:"]


RULES = [
    pytest.param(name, rule, id=f"{name}-{rule.name}")
    for name in dialects.NAMES
    for rule in dialects.load(name).rules
]


@pytest.mark.parametrize(("dialect", "rule"), RULES)
def test_the_rule_reports_the_wrong_example_and_not_the_right_one(project, dialect, rule):
    def reported(files):
        select = [rule.name] if rule.off_by_default else []
        findings = project.write(files).findings(next(iter(files)), dialect=dialect, select=select)
        return {finding.rule for finding in findings}

    wrong, right = examples(rule.manual, dialects.load(dialect).example_path)
    if not CASE_SENSITIVE and len({name.lower() for name in wrong}) < len(wrong):
        pytest.skip("The example's file names differ only in case, which this disk ignores")
    assert rule.name in reported(wrong)
    assert rule.name not in reported(right)
