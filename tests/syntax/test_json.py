import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from planls.limits import InputTooLargeError
from planls.syntax.blocks import BlockCache
from planls.syntax.json.parser import parse
from planls.syntax.json.scalars import number
from planls.syntax.tree import plain, walk
from planls.text import apply_edits

VALUE = {
    "name": 'A "kiosk" \\ 値',
    "rows": [{"id": "a", "tags": ["x", "y"]}, {"id": "b", "n": -1.5e-7}, {"id": "c"}, {"id": "d"}],
    "inner": {"words": ["one", "two", 3, None], "on": True},
    "last": [],
}
PRETTY = json.dumps(VALUE, indent=2, ensure_ascii=False)

scalars = (
    st.none() | st.booleans() | st.integers(-(2**53), 2**53) | st.floats(-1e9, 1e9) | st.text()
)
values = st.recursive(scalars, lambda v: st.lists(v) | st.dictionaries(st.text(), v), max_leaves=15)
pieces = st.sampled_from([*"{}[],:\"'\\ \n\tx1.-/#é", "", "", "//", "/*", '"k": 1', '{"id": 0}, '])
edits = st.lists(st.tuples(st.integers(0, 999), st.integers(0, 3), pieces), max_size=8)


def versions(text, changes):
    for at, length, new in changes:
        at %= len(text) + 1
        text = text[:at] + new + text[at + length :]
        yield text


def fixed(text):
    (problem,) = parse(text).problems
    return apply_edits(text, problem.fixes[0].changes())


def is_json(text):
    try:
        json.loads(text, parse_constant=lambda word: int("no"))
    except ValueError:
        return False
    return True


def assert_sound(text):
    document = parse(text)
    assert bool(document.problems) != is_json(text)
    spans = [node.span for node in walk(document.root)] + [p.span for p in document.problems]
    assert all(0 <= start <= end <= len(text) for start, end in spans)
    for problem in document.problems:
        assert all(apply_edits(text, fix.changes()) != text for fix in problem.fixes)
    if not document.problems:
        assert plain(document.root) == json.loads(text, parse_int=number, parse_float=number)


@given(values, st.sampled_from([None, 2, "\t"]), st.booleans())
def test_reads_what_json_loads_reads(value, indent, ascii_only):
    text = json.dumps(value, indent=indent, ensure_ascii=ascii_only)
    document = parse(text)
    assert (plain(document.root), document.problems) == (value, [])


@given(edits)
def test_refuses_exactly_what_json_loads_refuses(changes):
    for text in versions(PRETTY, changes):
        assert_sound(text)


@pytest.mark.parametrize("text", [PRETTY, json.dumps(VALUE)])
def test_a_file_cut_off_anywhere_has_one_problem(text):
    for end in range(len(text)):
        assert_sound(text[:end])
        assert len(parse(text[:end]).problems) == 1, text[:end]


@pytest.mark.parametrize("mark", ',:"{}[]')
def test_one_missing_punctuation_mark_is_one_problem(mark):
    text = json.dumps(VALUE | {"name": "kiosk"}, indent=2)
    for at in (at for at, character in enumerate(text) if character == mark):
        broken = text[:at] + text[at + 1 :]
        assert len(parse(broken).problems) == 1, broken
        if mark in ",:}]":
            assert json.loads(fixed(broken)) == json.loads(text), broken


@pytest.mark.parametrize(
    ("text", "underlined", "mended"),
    [
        ("[1, 2,]", ",", "[1, 2]"),
        ("[1,, 2]", ",", "[1, 2]"),
        ("[1; 2]", ";", "[1, 2]"),
        ("[true{}]", "e", "[true,{}]"),
        ('{"a": 1 "b": 2}', "1", '{"a": 1, "b": 2}'),
        ('{"a" = 1}', "=", '{"a" : 1}'),
        ("{a: 1}", "a", '{"a": 1}'),
        ("{'a': 1}", "'a'", '{"a": 1}'),
        ("['it\\'s \"so\"']", "'it\\'s \"so\"'", '["it\'s \\"so\\""]'),
        ("[“curly”]", "“curly”", '["curly"]'),
        ("[1 // one\n]", "// one", "[1\n]"),
        ("[\r\n  // a\r\n  // b\r\n  1]", "// a", "[\r\n  1]"),
        ("[/* a */1]", "/* a */", "[1]"),
        ("[\u00a01]", "\u00a0", "[1]"),
        ("[True]", "True", "[true]"),
        ("[None]", "None", "[null]"),
        ("[NaN]", "NaN", '["NaN"]'),
        ("[007]", "007", "[7]"),
        ("[plain words, 1]", "plain words", '["plain words", 1]'),
        ('["a\tb"]', "\t", '["a\\tb"]'),
        ('["src\\main"]', "\\", '["src\\\\main"]'),
        ('["one\ntwo"]', '"one', '["one\\ntwo"]'),
        ('["say "hi", then go"]', '"', '["say \\"hi\\", then go"]'),
        ('["say "hi""]', '"', '["say \\"hi\\""]'),
        ('{"a": "x, "b": 1}', '"x', '{"a": "x", "b": 1}'),
        ('{"a: "x"}', '"a', '{"a": "x"}'),
        ('{"a": [1}}', "}", '{"a": [1]}'),
        ('{"a": [1}', "[", '{"a": [1]}'),
        ("{}}", "}", "{}"),
    ],
)
def test_a_mistake_is_underlined_and_fixed(text, underlined, mended):
    assert [problem.span.of(text) for problem in parse(text).problems] == [underlined]
    assert fixed(text) == mended


def test_a_key_without_a_value_leaves_the_next_key_alone():
    document = parse('{\n  "a":\n  "b": 2\n}')
    assert [problem.message[:16] for problem in document.problems] == ["`a` has no value"]
    assert plain(document.root) == {"a": None, "b": 2}


@pytest.mark.parametrize(
    "text", ["[" * 100_000, "[" + "1," * 30_000, "{" + '"a":1,' * 600], ids=len
)
def test_past_a_limit_is_too_large(text):
    with pytest.raises(InputTooLargeError):
        parse(text)


@pytest.mark.parametrize("unit", ["9", '"', "'", '"a" ', "/*", "a ", ",", '"a":', "\\", '"\\'])
def test_one_endless_line_is_read(unit):
    assert parse("[" + unit * 200_000).problems


@given(edits, st.sampled_from([PRETTY, json.dumps(VALUE)]))
def test_an_incremental_parse_equals_a_fresh_one(changes, start):
    cache = BlockCache()
    for text in (start, *versions(start, changes), start):
        again, fresh = parse(text, cache), parse(text)
        assert (again.root, again.problems, again.unreliable_from) == (
            fresh.root,
            fresh.problems,
            fresh.unreliable_from,
        )
        assert again.elements("rows").each(plain) == fresh.elements("rows").each(plain)


def test_an_edit_leaves_the_other_elements_unread():
    cache, seen = BlockCache(), []
    parse(PRETTY, cache).elements("rows").each(seen.append)
    seen.clear()
    parse(PRETTY.replace('"b"', '"bee"'), cache).elements("rows").each(seen.append)
    assert [plain(node)["id"] for node in seen] == ["bee"]
