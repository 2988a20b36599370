"""Closing tags that are mistyped, repeated or left over, and their fixes."""

import pytest

from tests.dialects.gsd.plans import decision, path, phase, plan, task, with_tasks

TASKS = task(action="\n    Wrap each in <b>bold</b>\n  ") + decision()


@pytest.mark.parametrize(
    ("closer", "typo", "safe"),
    [
        *(("</name>", typo, True) for typo in ("</n>", "</nmae>", "</Name>", "</name", "<\\name>")),
        *(("</name>", typo, True) for typo in ("</ name>", "< /name>", "<//name>")),
        *(("</name>", typo, False) for typo in ("<name>", "<name/>", "/name>", "</files>", "</>")),
        ("</action>", "</actoin>", True),
        ("</action>", "<action>", False),
        ("</action>", "</parameter>", False),
        ("</verify>", "</verfy>", True),
        ("</verify>", "<verify>", False),
        ("</automated>", "</automate>", True),
        ("</done>", "</don>", True),
        ("</options>", "</option>", True),
        ("</resume-signal>", "</resume_signal>", True),
        ("</task>", "</tsak>", True),
        ("</task>", "</ task>", True),
    ],
)
def test_a_mistyped_closing_tag_is_one_finding_and_is_replaced(project, closer, typo, safe):
    project.write(with_tasks(TASKS.replace(closer, typo, 1), autonomous="false"))
    (finding,) = project.findings()
    assert finding.rule == "unclosed-tag"
    assert [(fix.title, fix.safe) for fix in finding.fixes] == [(f"Change to {closer}", safe)]
    project.fix(unsafe=True)
    assert project.read(path()) == with_tasks(TASKS, autonomous="false")[path()]


def test_an_inner_elements_closing_tag_is_not_a_typo(project):
    (finding,) = project.write(with_tasks(task().replace("</verify>", ""))).findings()
    assert finding.fixes[0].title == "Add </verify>"


@pytest.mark.parametrize("gap", ["", "\n  ", "\n    "])
def test_a_repeated_opening_tag_is_removed_alone(project, gap):
    project.write(with_tasks(task().replace("<verify>", f"<verify>{gap}<verify>"))).fix()
    assert project.read(path()) == with_tasks(task())[path()]


def test_a_misspelt_task_opener_is_renamed(project):
    project.write(with_tasks(task() + task(opener='<tsak type="auto">'))).fix(unsafe=True)
    assert project.read(path()) == with_tasks(task() * 2)[path()]


def test_leftover_closing_tags_are_one_finding_and_are_removed(project):
    project.write(phase(plan() + "</tasks>\n</content>\n</invoke>\n"))
    assert project.report() == ["info stray-closing-tag: </tasks>"]
    project.fix()
    assert project.read(path()) == plan()


@pytest.mark.parametrize(
    "text",
    [
        plan().replace("</objective>\n\n<tasks>", "</objective><tasks>"),
        plan() + "\nEnd the page with:\n\n    </body>\n    </html>\n",
        plan() + "\nSee <output>the summary\n</output>\n",
        plan() + "\nThe page ends with </html>\n",
        plan().replace("\n", "\r"),
    ],
)
def test_a_closing_tag_that_is_needed_or_is_text_is_left_alone(project, text):
    assert project.write(phase(text)).report() == []


def test_a_closing_tag_whose_opener_is_missing_is_not_removed_safely(project):
    project.write(phase(plan().replace("<tasks>\n", "")))
    assert project.report() == ["info stray-closing-tag: </tasks>"]
    assert project.fix() == 0


def test_the_last_sections_mistyped_closing_tag_is_corrected(project):
    project.write(phase(plan() + "<output>\nA summary\n</outptu>\n")).fix(unsafe=True)
    assert project.read(path()).endswith("A summary\n</output>\n")


@pytest.mark.parametrize("ending", ["The feed ends with </content>\n", "See:\n\n    </content>\n"])
def test_a_tool_calls_tag_that_may_be_text_is_not_removed_safely(project, ending):
    project.write(phase(plan() + ending))
    assert project.report() == ["info stray-closing-tag: </content>"]
    assert project.fix() == 0
