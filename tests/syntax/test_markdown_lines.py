import subprocess
import sys

import pytest

from planls.syntax.markdown.lines import blank_out, find_regions, scan_lines

# In each text, every `yes` is prose and every `no` is code or comment.
TEXTS = {
    "backticks": "yes\n```sh\n# no\n```\nyes",
    "tildes": "~~~\nno\n```\nno\n~~~\nyes",
    "longer fence": "````md\n```\nno\n```\nno\n````\nyes",
    "longer closer": "```\nno\n`````\nyes",
    "info string does not close": "```\nno\n```sh\nno\n```\nyes",
    "deeper fence does not close": "```\n    ```\nno\n```\nyes",
    "quoted fence does not close": "```\n> ```\nno\n```\nyes",
    "indented in a tag": "<action>\n      ```\n# no\n      ```</action> yes\nyes",
    "on a bullet": "- ```\n  no\n  ```\n- yes",
    "in a nested item": "1. yes\n   - yes\n\n     ```\n     - no\n     ```\n     yes",
    "code left of its fence": "- yes\n  ```\nno\n  ```\nyes",
    "unclosed": "yes\n```\nno\n\n# no",
    "unclosed in an item": "- yes\n  ```\n  no\n- yes\n  ```\n  no\n\n## yes",
    "second fence of an item": "- yes\n  ```\n  no\n  ```\n  ```\n  no\n- yes",
    "after a list has ended": "- yes\n\nyes\n  ```\n# no\n  ```\nyes",
    "unclosed in a quote": "> ```\n> no\n\nyes",
    "backticks in the info string": "```yes``` yes\nyes",
    "mid-line backticks": "yes ``` yes\nyes",
    "comment": "yes <!-- no --> yes\n<!-- no\n\n# no\n--> yes",
    "fence in a comment": "<!--\n```\nno\n-->\nyes",
    "comment in a fence": "```\n<!-- no\n```\nyes -->",
    "comment in a code span": "`<!--` yes ``a`<!--`` yes -->",
    "escaped comment": "\\<!-- yes -->",
    "comment over two lines": "yes <!-- no\nno --> yes",
    "opener in prose": "yes <!-- yes\n\nyes --> yes <!-- no -->",
    "unclosed comment": "yes\n<!-- no\n\nno",
    "empty comment": "<!--> yes",
}


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("name", TEXTS)
def test_only_prose_is_left(name, newline):
    text = TEXTS[name].replace("\n", newline)
    left = blank_out(text)
    assert (left.count("yes"), left.count("no")) == (text.count("yes"), 0)
    assert all(
        new == old or (new == " " and old not in "\r\n")
        for new, old in zip(left, text, strict=True)
    )


def test_regions_say_how_they_begin_and_whether_they_end():
    text = "`a` <!-- b -->\n  ~~~~ sh \nc"
    assert [(r.kind, r.span.of(text), r.marker, r.closed, r.info) for r in find_regions(text)] == [
        ("code span", "`a`", "`", True, ""),
        ("comment", "<!-- b -->", "<!--", True, ""),
        ("fence", "~~~~ sh \nc", "~~~~", False, "sh"),
    ]


def test_lines_keep_their_offsets():
    text = "a <!-- b --> c\r\n\r\n```\r\nd\r\n```\r\ne"
    assert list(scan_lines(text)) == [(0, "a            c"), (text.index("e"), "e")]


def test_fences_and_comments_are_skipped_separately():
    text = "```\na\n```\n<!-- b -->\n`c`"
    assert [line.text for line in scan_lines(text, skip_fences=False)] == ["```", "a", "```", "`c`"]
    assert [line.text for line in scan_lines(text, skip_comments=False)] == ["<!-- b -->", "`c`"]
    assert blank_out(text, code_spans=True).isspace()


def test_text_before_the_start_opens_nothing():
    text = "a: |\n  ```\n---\nb"
    assert [line.text for line in scan_lines(text, start=text.index("b"))] == ["b"]


def test_no_markdown_parser_is_loaded():
    code = "import sys, planls.syntax.markdown.lines; sys.exit('markdown_it' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
