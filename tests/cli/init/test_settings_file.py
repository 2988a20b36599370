"""Adding to a JSON file changes nothing else in it."""

from pathlib import Path

import pytest

from planls.cli.init.settings_file import SettingsFile
from planls.text import BOM, Source

CASES = [
    ("", '{\n  "a": [\n    1\n  ]\n}\n'),
    ("// Ours\n", '// Ours\n{\n  "a": [\n    1\n  ]\n}\n'),
    ('{"b": "//,}"}', '{"b": "//,}", "a": [1]}'),
    ('{"a": []}', '{"a": [1]}'),
    ('{"a": null}', '{"a": [1]}'),
    ('{"a": [0], "a": [2 /* , */]}', '{"a": [0], "a": [2, /* , */ 1]}'),
    ('{\n\t"é": 1.50 // Why\n}', '{\n\t"é": 1.50, // Why\n\t"a": [\n\t\t1\n\t]\n}'),
    ('{\n "a": [\n  0,\n ],\n}\n', '{\n "a": [\n  0,\n  1,\n ],\n}\n'),
    ('{\n    "a": []\n}\n', '{\n    "a": [\n        1\n    ]\n}\n'),
    ('{\n  "a": [ // None yet\n  ]\n}\n', '{\n  "a": [ // None yet\n    1\n  ]\n}\n'),
    ('{\n  "a": [0] /* x\n */\n}\n', '{\n  "a": [0, 1] /* x\n */\n}\n'),
]


def appended(raw):
    settings = SettingsFile(Source.of(Path("settings.json"), raw))
    settings.append(["a"], 1)
    return settings.source.raw


@pytest.mark.parametrize(("before", "after"), CASES)
def test_the_new_value_follows_the_files_layout(before, after):
    assert appended(before) == after


@pytest.mark.parametrize("newline", ["\r\n", "\r"])
@pytest.mark.parametrize(("before", "after"), CASES[1:])
def test_line_ends_and_a_byte_order_mark_are_kept(before, after, newline):
    assert appended(BOM + before.replace("\n", newline)) == BOM + after.replace("\n", newline)
