import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from planls.assist import Hover
from planls.ide import markup
from planls.text import Span

pieces = [*"\\`*_[]()<>&|~#!-+=.:\n 1a", "&amp;", "<b>", "```", "http://a.example", "    "]
user_text = st.lists(st.sampled_from(pieces), max_size=12).map("".join).filter(str.strip)
reader = MarkdownIt("commonmark").enable(["strikethrough", "table"])


@given(user_text, user_text, user_text)
def test_a_users_text_stays_text(title, note, example):
    hover = Hover(Span(0, 0), title, notes=[note], example=example)
    _, heading, _, _, paragraph, _, _, _, _, fence = reader.parse(markup.markdown(hover))
    [code] = (token for token in heading.children if token.type == "code_inline")
    assert code.content == " ".join(title.split())
    assert {token.type for token in paragraph.children} <= {"text", "code_inline"}
    assert "".join(token.content for token in paragraph.children) == " ".join(note.split())
    assert fence.content == example + "\n"


def test_an_address_makes_no_link():
    assert markup.escaped("http://a.example www.a.example") == "`http://a.example` `www.a.example`"


def test_no_backslash_is_added_since_neovim_would_show_it():
    text = "1. Fix #12 in cart_total & <task> for src/*.ts"
    assert markup.escaped(text) == "`1.` Fix #12 in cart_total & `<task>` for `src/*.ts`"


def test_plain_text_has_no_markdown():
    hover = Hover(Span(0, 0), "wave", ["required"], "See `depends_on`.", ["a `b`"], "wave: 2")
    assert markup.plain(hover) == "wave · required\n\nSee depends_on.\n\na `b`\n\nExample:\nwave: 2"


@pytest.mark.parametrize(
    ("snippet", "text"),
    [
        ("<name>${1:What to do}</name>$0", "<name>What to do</name>"),
        ("${1}a$2", "a"),
        (r"\$1 ${1:a\}b}", "$1 a}b"),
    ],
)
def test_tab_stops_are_replaced_by_their_defaults(snippet, text):
    assert markup.without_tab_stops(snippet) == text
