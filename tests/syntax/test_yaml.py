from hypothesis import given
from hypothesis import strategies as st

from planls.syntax.tree import plain
from planls.syntax.yaml import incremental
from planls.syntax.yaml.incremental import IncrementalReader
from planls.syntax.yaml.parser import read_yaml

BLOCK = f"""must_haves:
  note: {"long " * 80}end
  truths:
  - "A reader finds a book"
  - plain text
    that goes on
  - last # a comment
  story: |
    - looks like: an item
  quoted: "one
    key: two
    three"
  flow: [
    a: b
  ]
  artifacts:
    - path: src/a.ts
      exports:
        - find
    - path: 'src/b.ts'
"""


def test_scalars_stay_the_text_that_was_typed():
    text = "a: 02\nb: 1.10\nc: 2026-13-45\nd: True\ne:\nf: ~\n"
    values = {"a": "02", "b": "1.10", "c": "2026-13-45", "d": "True", "e": None, "f": "~"}
    assert plain(read_yaml(text).root) == values


def test_a_failure_or_a_directive_does_not_reach_the_next_text():
    for text in ['a: "\\UFFFFFFFF"', "%YAML 1.3\n---\na: b", "%YAML 1.1\n---\na: b", "a: [\x01"]:
        read_yaml(text)
        assert plain(read_yaml("a: [b:c]").root) == {"a": ["b:c"]}


def test_typing_in_a_value_parses_its_line_alone(monkeypatch):
    reader, parsed = IncrementalReader(), []
    reader.read(BLOCK)
    monkeypatch.setattr(incremental, "read_yaml", lambda t: parsed.append(t) or read_yaml(t))
    reader.read(BLOCK.replace("a book", "a new book"))
    assert parsed == ['  - "A reader finds a book"', '  - "A reader finds a new book"']


EDITS = st.tuples(
    st.integers(400, len(BLOCK)),
    st.integers(0, 3),
    st.sampled_from([*"xxx :#\"'|-[\n\t", "", ": ", "- ", "\r\n"]),
)


@given(st.lists(EDITS, min_size=5, max_size=20))
def test_an_incremental_parse_equals_a_fresh_one(edits):
    reader, text = IncrementalReader(), BLOCK
    reader.read(text)
    for at, length, new in edits:
        edited = text[:at] + new + text[at + length :]
        fresh = read_yaml(edited)
        assert reader.read(edited) == fresh
        text = text if fresh.error else edited
