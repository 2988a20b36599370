"""The fast reader must give the general parser's tree for every text that it accepts."""

from random import Random

import pytest

from planls.syntax.yaml.general import read_any_yaml
from planls.syntax.yaml.result import Yaml
from planls.syntax.yaml.simple import read_simple_yaml

USUAL = """\
# A comment
plan: 02  # another
depends_on: ["01-01", 01-02 , 'it''s', src/a b.ts]
user_setup:
files: []
must_haves:
  truths:
  - "A \\"quoted\\" \\\\. word"
  - see http://example.com/a#b, [c] 🚀

  artifacts:
    - path: src/名前.ts
      exports:
        - load
    -   path: b
        blank:
"""
PIECES = [
    *" \n\t\r\xa0\x85\u2028\ufeff\ue000-?:,[]{}#&*!|>'\"%@`\\~=<.a1",
    *["  ", "\n  ", "\n    ", "- ", ": ", " #", "\n- ", "key: ", "key:\n", "plan: ", "---", "..."],
]


def edited(random):
    lines = USUAL.splitlines(keepends=True)
    first = random.choice([0, 1, 2, 3, 5, 5, 6, 7, 10, 11])
    text = "".join(lines[first : first + random.randint(1, 12)])
    for _ in range(random.randint(1, 3)):
        at = random.randint(0, len(text))
        new = random.choice(PIECES) * (random.random() < 0.8)
        text = text[:at] + new + text[at + random.choice([0, 0, 1, 2, 9]) :]
    return text.replace("\n", random.choice(["\n", "\n", "\r\n"]))


@pytest.mark.parametrize("text", [USUAL, USUAL.replace("\n", "\r\n"), USUAL.rstrip(), "- a-"])
def test_usual_yaml_takes_the_fast_path(text):
    assert Yaml(read_simple_yaml(text)) == read_any_yaml(text)


def test_both_readers_agree_on_edited_yaml():
    random, accepted = Random(1), 0
    for text in (edited(random) for _ in range(3000)):
        if root := read_simple_yaml(text):
            assert Yaml(root) == read_any_yaml(text), repr(text)
            accepted += 1
    assert accepted > 500


def test_deep_nesting_is_left_to_the_general_parser():
    assert read_simple_yaml("".join(f"{'  ' * n}- a:\n" for n in range(17))) is None
