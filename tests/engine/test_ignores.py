"""Ignore comments, and the action that adds one. A made-up rule reports every `@`."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from planls.engine.ignores import ignore_fix
from planls.findings import Problem
from planls.syntax.markdown.comments import markdown_regions, yaml_comments
from planls.text import Span
from tests.cli.plans import CLEAN, FIRST, STALE, gsd
from tests.engine.rigging import rig

HTML, YAML = "<!-- planls: ignore at -->", "# planls: ignore at"


@pytest.fixture(autouse=True)
def _at_rule(monkeypatch):
    def at(plan):
        return (Problem(Span(*found.span()), found[0]) for found in re.finditer(r"@\w*", plan.text))

    for name in ("gsd", "emoji"):
        rig(monkeypatch, name, at)


def left(project, text, name="PLAN.md"):
    return [f.message for f in project.write({name: text}).findings(name) if f.rule == "at"]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (f"@a\n{HTML}\n@b\n@c", ["@a", "@c"]),
        (f"{HTML}\n\n<!-- a note -->\n@a\n@b", ["@b"]),
        (f"@a {HTML}\n@b", ["@b"]),
        (f"{HTML}\n- @a\n\n  - @b\n- @c", ["@c"]),
        (f"{HTML}\n| @a |\n|---|\n| @b |\n\n@c", ["@c"]),
        (f"{HTML}\n```\n@a\n```\n@b", ["@b"]),
        (f"{HTML}\n## ☐ Phase 2 Horn\n\n- ☐ Task 2.1 @a\n\n## ☐ Phase 3 @b", ["@b"]),
        ("@a\n\n<!--planls:ignore-file at-->\n@b\n@c", []),
        ("<!-- planls: ignore numbering, at -- it is a handle -->\n@a", []),
        ("<!--\n  planls: ignore at because of the handle\n-->\n@a", []),
        ("<!-- planls: ignore numbering -->\n@a", ["@a"]),
        ("<!-- planls: ignore `numbering`, `at` -->\n@a", []),
        ("<!-- planls: ignore[numbering; at] -->\n@a", []),
        ("<!-- planls: ignore numbering (at least for now) -->\n@a", ["@a"]),
        (f"```\n{HTML}\n@a\n```", ["@a"]),
        (f"````md\n```\n{HTML}\n@a\n````", ["@a"]),
        (f"- ~~~\n  {HTML}\n  @a\n  ~~~\n{HTML}\n@b", ["@a"]),
        (f"@a `{HTML}` and `` ` {HTML} ``", ["@a"]),
        (f"An odd ` mark.\n{HTML}\n@a `", []),
        (f"{YAML}\n@a", ["@a"]),
    ],
)
def test_in_markdown(project, body, expected, newline):
    assert left(project, f"{CLEAN}\n{body}\n".replace("\n", newline)) == expected


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        (f"{YAML}\na: x@a\nb: x@b", ["@b"]),
        (f"a: x@a {YAML}\nb: x@b", ["@b"]),
        (f"{YAML}\n# why\na:\n- x@a\n# note\n- b:\n    x@b\nc: x@c", ["@c"]),
        (f"a:\n  {YAML}\n  - x@a\n  - x@b", ["@b"]),
        (f"a: |\n  {YAML}\n  @a", ["@a"]),
        (f'a: "@a {YAML}"', ["@a"]),
        (f'a: "open\n{YAML}\nb: x@b', []),
        ("a: x@a\n# planls: ignore-file at", []),
    ],
)
def test_in_frontmatter(project, keys, expected):
    assert left(project, gsd().replace("type:", f"{keys}\ntype:", 1), FIRST) == expected


def test_a_comment_above_a_task_covers_all_of_it(project):
    plan = gsd().replace("<task ", f"{HTML}\n<task ").replace("  <done>", "<done>@a ")
    assert left(project, plan + "@b\n", FIRST) == ["@b"]


@pytest.mark.parametrize(
    ("words", "mended"),
    [
        ("disable stale-status, numbering", "ignore stale-status, numbering"),
        ("ignore-next-line stale-status", "ignore stale-status"),
        ("disable-file stale-status", "ignore-file stale-status"),
        ("ignore numbering stale-staus", "ignore numbering stale-status"),
        ("ignore numbering, because", "ignore numbering, because"),
    ],
)
def test_a_typo_in_a_comment_is_reported_once_and_fixed_only_if_it_is_close(project, words, mended):
    project.write({"PLAN.md": f"{CLEAN}\n<!-- planls: {words} -->\n"})
    assert [finding.rule for finding in project.findings()] == ["unknown-rule"]
    project.fix(unsafe=True)
    assert project.read("PLAN.md") == f"{CLEAN}\n<!-- planls: {mended} -->\n"


@pytest.mark.parametrize("words", ["run it before each commit", "ignore numbering hand-made"])
def test_a_comment_that_only_mentions_planls_is_not_reported(project, words):
    assert project.write({"PLAN.md": f"{CLEAN}\n<!-- planls: {words} -->\n"}).report() == []


def test_a_wrong_or_missing_name_is_reported(project):
    comments = "<!-- planls: ignore stale-staus -->\n<!-- planls: ignore -->\n"
    project.write({"PLAN.md": STALE.replace("## ", f"{comments}## ")})
    assert project.report() == [
        "warning unknown-rule: stale-staus",
        "warning unknown-rule: ",
        "error stale-status: ☐",
    ]
    assert "Did you mean `stale-status`?" in project.findings()[0].message


def ignored(project, text, name):
    """The plan after the action on its first `@`."""
    checked = project.write({name: text}).checked(name)
    diagnostic = next(d for d in checked.diagnostics if d.rule == "at")
    project.apply(ignore_fix(checked.dialect, checked.plan, diagnostic).changes(), name)
    assert project.report(name) == []
    return project.read(name)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("plan", "old", "new"),
    [
        (gsd(), "    - The lamp turns", f"«    {YAML}\n»    - The lamp @"),
        (gsd(), "    - The lamp turns", f"«    {YAML}\n»    - >\n      The lamp\n      @"),
        (gsd(), "    - The lamp turns", f'«    {YAML}\n»    - "The lamp\n      @"'),
        (gsd(), '<task type="auto">\n  <name>', f'«{HTML}\n»<task type="auto">\n  <name>@'),
        (gsd(), "<objective>Turn", f"«{HTML}\n»<objective>\n@ Turn"),
        (CLEAN, "Lighthouse", "Lighthouse @«\n<!-- planls: ignore-file at -->»"),
        (CLEAN, "- ⚙️ Task 1.1 Polish", f"«{HTML}\n»- ⚙️ Task 1.1 Polish\n  @"),
        (CLEAN, "## ", f"«{HTML}\n»```\ncode\n@\n```\n\n## "),
        (CLEAN, "## ", f"«{HTML}\n»| a |\n|---|\n| @ |\n\n## "),
        (CLEAN, "## ", "«<!-- planls: ignore-file at -->\n»<!--\n@\n-->\n\n## "),
    ],
    ids=lambda value: "" if len(value) > 200 else None,
)
def test_the_action_puts_its_comment_where_it_does_no_harm(project, plan, old, new, newline):
    marked = plan.replace(old, new, 1).replace("\n", newline)
    before, after = re.sub("(?s)«.*»", "", marked), re.sub("[«»]", "", marked)
    assert ignored(project, before, "PLAN.md" if plan is CLEAN else FIRST) == after


def test_the_action_stays_below_the_frontmatters_first_line(project):
    checked = project.write({FIRST: gsd().replace("autonomous: true\n", "")}).checked(FIRST)
    (diagnostic,) = checked.diagnostics
    project.apply(ignore_fix(checked.dialect, checked.plan, diagnostic).changes(), FIRST)
    assert project.read(FIRST).startswith("---\n# planls: ignore")
    assert project.report() == []


def test_json_takes_no_comment(project):
    checked = project.write({"plan.json": '{"doc_type": "paqad.plan",}'}).checked("plan.json")
    assert {ignore_fix(checked.dialect, checked.plan, d) for d in checked.diagnostics} == {None}


@given(
    st.lists(st.sampled_from(["`", "```", "~~~", "<!--", "-->", "\n", "#", " ", "a: ", '"', "|"]))
)
def test_comments_lie_inside_the_text_and_in_order(pieces):
    text = "".join(pieces)
    for spans in (*markdown_regions(text, Span(0, 0)), yaml_comments(text, Span(0, len(text)))):
        edges = [0, *(edge for span in spans for edge in span), len(text)]
        assert edges == sorted(edges)
