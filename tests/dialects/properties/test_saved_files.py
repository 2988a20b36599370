"""The examples as people save them give the findings of the clean ones."""

import json
import re

import pytest

from tests.dialects.properties.examples import EXAMPLES


def redumped(**options):
    return lambda text: json.dumps(json.loads(text), **options) if text[0] == "{" else text


def in_frontmatter(pattern, replacement):
    def change(text):
        return re.sub(r"(?s)\A---\n.*?\n---\n", lambda f: re.sub(pattern, replacement, f[0]), text)

    return change


WAYS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "no final newline": str.rstrip,
    "blank lines at the end": lambda text: text + "\n\n",
    "trailing spaces": lambda text: re.sub(r"(?<!\A---)\n", "  \n", text),
    "trailing tabs": lambda text: re.sub(r"(?<!\A---)\n", "\t\n", text),
    "wider indentation": lambda text: re.sub(r"(?m)^ +", r"\g<0>\g<0>", text),
    "other scripts": lambda text: text.replace(" the ", " 这个 الذي 🚚 "),
    "JSON on one line": redumped(),
    "JSON with tabs and sorted keys": redumped(indent="\t", sort_keys=True),
    "YAML in single quotes": in_frontmatter(r'"([^"\'\n]*)"', r"'\1'"),
    "YAML with quoted keys": in_frontmatter(r"(?m)^(\w+):", r'"\1":'),
    "YAML in another order": in_frontmatter(r"(?m)^(phase:.*\n)(plan:.*\n)", r"\2\1"),
}


def verdicts(project, way):
    project.write({name: way(text) for name, text in EXAMPLES.items()})
    return sorted((f.path.name, f.rule, f.severity) for f in project.findings())


@pytest.mark.parametrize("way", WAYS.values(), ids=WAYS)
def test_the_findings_stay_the_same(project, way):
    assert any(way(text) != text for text in EXAMPLES.values())
    assert verdicts(project, way) == verdicts(project, str) != []


def test_only_paqad_minds_a_byte_order_mark(project):
    marked = verdicts(project, lambda text: f"\ufeff{text}")
    assert marked == sorted([*verdicts(project, str), ("plan.json", "json-syntax", "error")])
