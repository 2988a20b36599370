"""`.planls.toml`."""

import re

import pytest

from planls.config import Options, SettingsError
from planls.engine.settings import settings_for
from planls.engine.settings_file import read_settings_file
from planls.engine.settings_validation import validate
from planls.workspace import Workspace
from tests.cli.plans import CLEAN, EMPTY_PHASE, FINISHED_WITH_A_MISTAKE


def levels(project, *names, **options):
    return [str(finding.severity) for finding in project.findings(*names, **options)]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ("", ["warning"]),
        ("strict = true", ["error"]),
        ("\ufeffstrict = true\r\n", ["error"]),
        ('[rules]\nempty-phase = "hint"', ["hint"]),
        ('strict = true\n[rules]\nempty-phase = "info"', ["info"]),
        ('[rules]\nempty-phase = "off"', []),
        ('[per-path-ignores]\n"docs/**" = ["empty-phase"]', []),
        ('[per-path-ignores]\n"/PLAN.md" = ["empty-phase"]', ["warning"]),
        ('exclude = ["PLAN.md"]', []),
        ('exclude = ["*.md", "!docs/PLAN.md"]', ["warning"]),
        ('exclude = ["./docs/"]', []),
        ('exclude = ["./PLAN.md"]', ["warning"]),
        ('exclude = ["*.md", "!./docs/PLAN.md"]', ["warning"]),
        ('[per-path-ignores]\n"./docs/PLAN.md" = ["empty-phase"]', []),
    ],
)
def test_settings_decide_the_level(project, settings, expected):
    assert (
        levels(project.write({".planls.toml": settings, "docs/PLAN.md": EMPTY_PHASE})) == expected
    )


def test_all_brings_back_finished_plans(project):
    assert levels(project.write(FINISHED_WITH_A_MISTAKE)) == []
    assert levels(project.write({".planls.toml": "all = true"})) == ["error"]


def test_the_nearest_file_alone_counts(project):
    project.write({".planls.toml": "strict = true", "b/.planls.toml": ""})
    project.write({"a/deep/PLAN.md": EMPTY_PHASE, "b/PLAN.md": EMPTY_PHASE})
    assert levels(project) == ["error", "warning"]


def test_select_turns_a_rule_back_on(project):
    project.write({".planls.toml": 'rules.empty-phase = "off"', "PLAN.md": EMPTY_PHASE})
    assert levels(project, select=["empty-phase"]) == ["warning"]


def test_the_projects_file_overrides_the_editor_key_by_key(project):
    project.write({".planls.toml": 'strict = false\nrules.numbering = "hint"'})
    rules = {"numbering": "off", "empty-phase": "off"}
    editor = validate({"strict": True, "all": True, "rules": rules}).settings
    values = settings_for(Workspace(), project.root / "PLAN.md", Options(editor=editor)).values
    assert (values.strict, values.all) == (False, True)
    assert values.rules == {"numbering": "hint", "empty-phase": "off"}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("per_path_ignores = {}", "Did you mean `per-path-ignores`?"),
        (
            'empty-phase = "off"',
            "`empty-phase` is not a setting. A rule's level goes under [rules].",
        ),
        ('rules.empty-fase = "off"', "`empty-fase` is not a rule. Did you mean `empty-phase`?"),
        ('per-path-ignores.a = ["numbring"]', "Did you mean `numbering`?"),
        (
            'rules.numbering = "warn"',
            "`rules.numbering` is wrong. Input should be 'error', 'warning'",
        ),
        ('strict = "yes"', "`strict` is wrong."),
        ('exclude = "drafts"', "`exclude` is wrong. Input should be a valid list."),
        ('exclude = ["!"]', "A path pattern is wrong."),
        ('exclude = ["[z-a]"]', "A path pattern is wrong."),
        ("exclude = ['docs\\drafts']", "`docs\\drafts` can match nothing."),
        ('per-path-ignores."../docs" = []', "`../docs` can match nothing."),
        ("[rules]\nstrict = true", "`strict` does not belong under [rules]."),
        ("[per-path-ignores]\nall = true", "`all` does not belong under [per-path-ignores]."),
        ("[per-path-ignores]\nPLAN.md = []", "Put a pattern that has a dot in quotes."),
        ("[tool.planls]\nstrict = true", "under no heading."),
        ('ignore = ["numbering"]', "A rule's level goes under [rules]."),
        ("strict = True", "This is not valid TOML. Invalid value (at line 1"),
        pytest.param("a = " + "[" * 5_000, "nested too deeply", id="deep"),
        pytest.param("a = " + "1" * 5_000, "digits", id="long-number"),
        ("\0", "NUL byte"),
    ],
)
def test_a_wrong_setting_names_its_file_and_the_way_out(project, settings, message):
    project.write({".planls.toml": settings, "PLAN.md": CLEAN})
    with pytest.raises(SettingsError, match=rf"\.planls\.toml: .*{re.escape(message)}"):
        project.findings()


def test_each_mistake_is_found_at_its_place_and_the_rest_is_kept(project):
    text = """\
# strcit is marked on the next line, not in this comment.
strcit = true
all = true
exclude = ["old/", "../up", 'a\\b']

[rules]
numbering = "warn"
empty-phase = "off"

[per-path-ignores]
"a/" = ["numbering", "numbring"]
"b/" = ["numbring"]
"""
    project.write({".planls.toml": text})
    found = read_settings_file(Workspace(), project.root / ".planls.toml")
    assert [
        (found.source.lines.position(problem.span.start).line, problem.span.of(text))
        for problem in found.problems
    ] == [
        (2, "strcit"),
        (4, '"../up"'),
        (4, "'a\\b'"),
        (7, "numbering"),
        (11, '"numbring"'),
        (12, '"numbring"'),
    ]
    kept = found.validated.settings
    assert (kept.all, kept.exclude, kept.rules) == (True, ["old/"], {"empty-phase": "off"})
    assert kept.per_path_ignores == {"a/": ["numbering"], "b/": []}
