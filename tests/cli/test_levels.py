"""`--level`, and the text report's count of a folder's info and hints."""

import pytest

from tests.cli.plans import EMPTY_PHASE, STALE


@pytest.fixture(autouse=True)
def _one_hint_and_two_infos(project):
    settings = '[rules]\nempty-phase = "info"\nstale-status = "hint"\n'
    project.write({".planls.toml": settings, "a/PLAN.md": STALE})
    project.write({"b/PLAN.md": EMPTY_PHASE, "c/PLAN.md": EMPTY_PHASE})


def test_a_folders_advice_is_counted_by_rule(planls):
    assert planls("check").out.splitlines()[:4] == [
        "Checked 3 plans: 2 infos and 1 hint.",
        "Advice, which --level hint lists in full:",
        "  2 info[empty-phase]",
        "  1 hint[stale-status]",
    ]


def test_a_named_files_advice_is_listed_even_beside_a_folder(planls):
    out = planls("check", ".", "b/PLAN.md").out
    assert (out.count("-->"), "--> b/PLAN.md" in out) == (1, True)
    assert "  1 info[empty-phase]" in out


@pytest.mark.parametrize(
    ("level", "count"), [("error", 0), ("warning", 0), ("info", 2), ("hint", 3)]
)
def test_level_sets_the_lowest_level_shown_in_every_format(planls, level, count):
    def report(form):
        return planls("check", "--level", level, "--format", form)

    assert report("text").out.count("-->") == count
    assert "Advice" not in report("text").out
    assert len(report("json").json["findings"]) == count
    assert len(report("sarif").json["runs"][0]["results"]) == count
    assert report("github").out.count("::notice") == count


def test_hidden_findings_are_not_called_no_findings(planls):
    assert planls("check", "--level", "error").out == "Checked 3 plans: no errors.\n"


def test_formats_for_programs_keep_all_advice(planls):
    assert len(planls("check", "--format", "json").json["findings"]) == 3
    assert len(planls("check", "--format", "sarif").json["runs"][0]["results"]) == 3
