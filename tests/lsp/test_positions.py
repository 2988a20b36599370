"""Compares the server's buffer with a simple reference implementation, in each encoding."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lsprotocol import types

from planls.lsp.documents import Documents, path_of
from planls.text import LineIndex, Span

CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
URI = "untitled:Untitled-1"

texts = st.text("ab \r\n\u2028\f\x85é計🚀⚙\ufe0f\ufeff", max_size=12)
positions = st.builds(types.Position, st.integers(0, 5), st.integers(0, 14))


def width(text, encoding):
    codec, size = CODECS[encoding]
    return len(text.encode(codec)) // size


def offset_in(text, position, encoding):
    lines = re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", text)
    if position.line >= len(lines):
        return len(text)
    line = lines[position.line].rstrip("\r\n")
    while width(line, encoding) > position.character:
        line = line[:-1]
    return len("".join(lines[: position.line]) + line)


def opened(text, encoding):
    documents = Documents(encoding)
    return documents, documents.add(types.TextDocumentItem(URI, "markdown", 0, text))


@pytest.mark.parametrize("encoding", CODECS)
@given(texts, st.lists(st.tuples(positions, positions, texts), max_size=8))
def test_the_buffer_follows_any_edits(encoding, text, edits):
    documents, source = opened(text, encoding)
    for version, (one, other, new) in enumerate(edits):
        start, end = sorted(offset_in(text, position, encoding) for position in (one, other))
        text = text[:start] + new + text[end:]
        change = types.TextDocumentContentChangePartial(types.Range(one, other), new)
        source = documents.change(source.path, version, [change])
        assert source.raw == text
        assert source.lines.starts == LineIndex(source.text).starts


@pytest.mark.parametrize(("encoding", "columns"), [("utf-8", 18), ("utf-16", 7), ("utf-32", 6)])
def test_columns_count_the_clients_units(encoding, columns):
    documents, source = opened("a\r\n🚀計\u2028é⚙\ufe0fb", encoding)
    found = documents.positions(source).position(source.text.index("b"))
    assert (found.line, found.character) == (1, columns)


@pytest.mark.parametrize(("encoding", "mark"), [("utf-8", 3), ("utf-16", 1), ("utf-32", 1)])
def test_a_byte_order_mark_from_the_client_takes_up_room(encoding, mark):
    documents, source = opened("\ufeff# Plan\nx", encoding)
    positions = documents.positions(source)
    title = types.Range(types.Position(0, mark), types.Position(1, 0))
    assert positions.range(Span(0, 7)) == title
    assert positions.span(title) == Span(0, 7)
    assert positions.offset(types.Position(0, 0)) == 0


def test_half_a_surrogate_pair_counts_as_one_unit():
    documents, source = opened("\ud83dé", "utf-16")
    assert documents.positions(source).position(2) == types.Position(0, 2)


def test_only_a_file_uri_has_a_place_on_disk():
    assert path_of("file://localhost/a/./b%20c/PLAN.md") == Path("/a/b c/PLAN.md")
    head, index = path_of("git:/a/PLAN.md?HEAD"), path_of("git:/a/PLAN.md?~")
    assert (head.name, head.is_absolute(), head == index) == ("PLAN.md", False, False)


def test_a_closed_files_uri_starts_with_its_workspace_folders():
    documents = Documents()
    root = "file:///C%3A/My%20Work/"
    documents.roots = {path_of(root): root}
    assert documents.uri(path_of(root) / "a b" / "PLAN.md") == f"{root}a%20b/PLAN.md"
