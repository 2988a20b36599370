"""The manual is current. When one of these fails, run `make docs` and read what it changed."""

import re

import pytest

from planls import __version__
from planls.engine import rule_docs
from planls.engine.rule_registry import rule_names
from planls.engine.settings_schema import SETTINGS_MODEL
from planls.schema.fields import fields_of
from tests.docs.pages import PAGES, ROOT, RULE_PAGE, with_true_output


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_sample_output_is_what_planls_prints(page):
    text = page.read_text("utf-8")
    assert text == with_true_output(text)


def test_stale_output_is_replaced_and_other_commands_are_left_alone():
    page = "```console\n$ ls\nfiles\n$ planls --version\n{}\n\n$ pwd\nhere\n```\n"
    assert with_true_output(page.format("stale")) == page.format(f"planls {__version__}")


def test_the_rule_page_is_current():
    assert RULE_PAGE.read_text("utf-8") == rule_docs.page()


def test_the_rule_page_has_one_heading_for_each_rule():
    prose = re.sub(r"(?ms)^(`{3,}).*?^\1$", "", rule_docs.page())
    assert re.findall(r"(?m)^## (.*)", prose) == rule_names()


def test_every_setting_is_documented():
    page = (ROOT / "docs/settings.md").read_text("utf-8")
    assert [key for key in fields_of(SETTINGS_MODEL) if f"| `{key}` |" not in page] == []
