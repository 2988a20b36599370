"""The fast reader must give the general parser's result for every text that it accepts."""

from random import Random

import pytest

from planls.syntax.markdown.general import read_any_markdown
from planls.syntax.markdown.simple import read_simple_markdown

USUAL = """\
# 🚀 Plan

> A quote
>
**Bold:** text

---
## Phase 1
- one
lazy
  - nested

    ```sh
    - code
    ```
1. first
2. second
<!-- checksum: 1 -->
"""
INDENTS = ["", "", "", "", " ", "  ", "  ", "   ", "    ", "     ", "      "]
COMMON = ["", "", "text", "- a", "- a", "* b", "1. c", "2) d", "## e", "> f", "```"]
RARE = [
    *["-", "--", "---", "- - -", "***", "___", "=", "#", "# g #", "#h", "####### i", "**j**", ">"],
    *["````", "~~~", "``` k", "```l`", "<!-- m -->", "<!-->", "<!--", "-->", "\xa0", "n\xa0"],
    *["- ", "-    ", "-     ", "10. ", "01. ", "1.", "> ", ">     ", "# ", " ", "\t", "\r", "\f"],
]


def generated(random):
    def line():
        words = random.choices(random.choice([COMMON, COMMON, RARE]), k=random.choice([1, 1, 1, 2]))
        return random.choice(INDENTS) + "".join(words)

    # A line is dropped if the fast reader then declines, so that long texts are accepted too.
    text, newline = "", random.choice(["\n", "\n", "\r\n"])
    for _ in range(random.randint(1, 12)):
        more = "".join(line() + newline for _ in range(random.choice([1, 1, 3])))
        if random.random() < 0.1:
            indent = random.choice(INDENTS)
            more = f"{indent}```{newline}{more}{indent}```{newline}"
        text += more if read_simple_markdown(text + more) else ""
    return text if random.random() < 0.5 else text.rstrip("\r\n")


@pytest.mark.parametrize("text", [USUAL, USUAL.replace("\n", "\r\n"), USUAL.rstrip(), ""])
def test_usual_markdown_takes_the_fast_path(text):
    assert read_simple_markdown(text) == read_any_markdown(text)


def test_both_readers_agree_on_generated_markdown():
    random = Random(1)
    texts = {generated(random) for _ in range(1500)}
    for text in texts:
        assert read_simple_markdown(text) == read_any_markdown(text), repr(text)
    assert len(texts) > 1000


@pytest.mark.parametrize("depth", range(12, 19))
def test_both_readers_agree_near_the_depth_limit(depth):
    text = "".join(f"{'  ' * n}- a\n" for n in range(depth)) + "  " * depth + "> b\n"
    assert read_simple_markdown(text) in (None, read_any_markdown(text))
