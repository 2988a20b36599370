import re

from planls import limits
from tests.docs.pages import ROOT


def test_the_page_gives_every_limit_with_its_value():
    page = (ROOT / "docs/limits.md").read_text("utf-8")
    stated = dict(re.findall(r"(?m)^\| `(MAX_\w+)` \| ([0-9,]+) \|", page))
    assert stated == {k: f"{v:,}" for k, v in vars(limits).items() if k.startswith("MAX_")}
