import json

import pytest

from planls.cli import main
from tests.dialects.kit import cursor
from tests.dialects.openspec import samples as s
from tests.dialects.openspec.samples import TASKS, TAX, added, modified, shop

HALF = "- [x] 1.1 A\n- [ ] 1.2 B\n"


@pytest.mark.parametrize(
    ("tasks", "state", "stage"),
    [
        ("", None, "draft"),
        ("- [ ] 1.1 A\n", "ready", "not started"),
        (HALF, "running", "in progress"),
        ("- [x] 1.1 A\n", "ready", "ready to archive"),
    ],
)
def test_a_live_change_is_never_finished(project, tasks, state, stage):
    found = cursor.overview(project.write(shop(added(TAX)) | {TASKS: tasks}), s.DELTA)
    assert (found.state, found.data["stage"], found.finished) == (state, stage, False)


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        (shop(modified(TAX)), '"Tax line" is not in the main spec'),
        (shop(modified(s.requirement("Cart total"))), '"Cart total" drops a scenario'),
        (shop(added(TAX, TAX)), '"Tax line" is in the delta twice'),
        (shop(added("### Requirement: A\n")), '"A" lacks text or a scenario'),
        (shop(added(TAX, "### Notes\n")), '"Notes" is not a requirement'),
        (shop(added(TAX), main=added(s.WRAP)), "the main spec of cart is malformed"),
        (shop(s.removed("Cart total", "Gift wrap")), "it leaves cart empty"),
        (shop(""), "the delta for cart changes nothing"),
        (shop("\0"), "the delta for cart cannot be read"),
        (shop(s.section("RENAMED", "TO: ### Requirement: A")), "a rename lacks its other half"),
        ({f"{s.CHANGE}/spec.md": added(TAX)}, "spec.md is where OpenSpec does not read it"),
        ({s.METADATA: "skip_specs: true"}, "skip_specs cannot be used"),
        (shop(s.removed("Nothing")), None),
        (shop(added(s.total())), None),
    ],
)
def test_an_error_blocks_the_change_and_a_row_leads_to_it(project, files, reason):
    found = cursor.overview(project.write(files | {TASKS: HALF}), TASKS)
    errors = [each.path for each in project.findings() if each.severity == "error"]
    rows = [part.location.source.path for part in found.parts if part.state == "blocked"]
    assert rows == errors
    assert (found.state, found.reason) == (("blocked", reason) if reason else ("running", ""))


def test_a_change_waits_for_the_one_that_adds_its_requirement(project):
    found = cursor.overview(project.write(shop(modified(TAX), other=added(TAX))), s.DELTA)
    assert (found.state, found.reason) == ("waiting", "waits for add-coupons")
    assert found.depends_on == [project.root / "openspec/changes/add-coupons"]


def test_status_in_each_format(project, capsys):
    project.write(shop(added(TAX)) | {TASKS: "- [x] 1.1 A\n", f"{s.ARCHIVED}/tasks.md": HALF})

    def status(*arguments):
        assert main(["status", *arguments]) == 0
        return capsys.readouterr().out

    listed = json.loads(status("--all", "--format", "json"))["checklists"]
    assert [(c["path"], c["dialect"], c["tasks"], c["done"], c["stage"]) for c in listed] == [
        (s.CHANGE, "openspec", 1, 1, "ready to archive"),
        (s.ARCHIVED, "openspec", 2, 1, "archived"),
    ]
    assert "ready to archive" in status()
    for form in ("text", "mermaid"):
        assert "add-tax" in status("--format", form)
        assert "05-old" not in status("--format", form)
        assert "05-old" in status("--format", form, "--all")
    assert "05-old" in status(s.ARCHIVED)
