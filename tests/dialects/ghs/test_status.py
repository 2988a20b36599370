import json

import pytest

from tests.dialects.ghs.samples import (
    COPY,
    G1,
    G2,
    G3,
    ID,
    PLAN,
    PORT,
    REVIEW,
    SECTIONS,
    STATUS,
    bundle,
    status,
)
from tests.support import Project


@pytest.mark.parametrize("variant", [G1, G2, PORT, G3])
@pytest.mark.parametrize("state", ["designing", "reviewing", "pending_approval", "approved"])
def test_a_sound_bundle_is_clean_though_git_ignores_it(project, variant, state):
    assert project.write(bundle(state, variant) | {".gitignore": ".ghs/\n"}).report() == []


@pytest.mark.parametrize(
    ("files", "finding"),
    [
        (bundle("in_review"), 'error invalid-value: "in_review"'),
        (bundle("designing | reviewing"), 'error invalid-value: "designing | reviewing"'),
        (bundle("reviewing", round="1"), 'error invalid-value: "1"'),
        (bundle("reviewing", G3, reject_count=-1), "error invalid-value: -1"),
        (bundle("reviewing", G3, lane="fast"), 'error invalid-value: "fast"'),
        (bundle("reviewing", without=["plan_file"]), "error missing-field: {"),
        (bundle("reviewing", without=["max_rounds"]), "warning missing-field: {"),
        (bundle("reviewing", without=["context_file"]), "warning missing-field: {"),
        (bundle("reviewing", PORT, without=["max_rounds"]), "error missing-field: {"),
        (bundle("reviewing", owner="Ana"), 'hint unknown-field: "owner"'),
        (bundle("reviewing", PORT, owner="Ana"), 'error unknown-field: "owner"'),
        (bundle("x", without=["status"], staus="reviewing"), 'error unknown-field: "staus"'),
        (bundle("reviewing", PORT, plan_id="rooms"), 'warning file-name-mismatch: "rooms"'),
        (bundle("reviewing", created_at="today"), 'warning bad-timestamp: "today"'),
        (bundle("reviewing", updated_at="2026-04-01"), 'warning bad-timestamp: "2026-04-01"'),
        (
            bundle("reviewing", updated_at="2026-04-02T07:00Z"),
            'hint bad-timestamp: "2026-04-02T07:00Z"',
        ),
        (bundle("reviewing", round=6), "info round-out-of-range: 6"),
        (bundle("reviewing", G2, round=7, max_rounds_breaches=1), "warning round-out-of-range: 7"),
        (bundle("reviewing", G2, max_rounds_breaches=3), "warning round-out-of-range: 3"),
        (bundle("aborted", G3, final_fix_pending=True), "warning impossible-state: true"),
        (bundle("rejected", G3), 'warning impossible-state: "rejected"'),
        (bundle("approved", verdict=None), 'warning missing-bundle-file: "approved"'),
        ({STATUS: status("reviewing")}, 'info missing-bundle-file: "reviewing"'),
        (bundle("approved", G2, "FAIL"), 'warning approved-over-fail: "approved"'),
        (bundle("approved", G1, "FAIL"), 'info approved-over-fail: "approved"'),
        (bundle("approved") | {COPY: SECTIONS + "More"}, 'info unpublished-plan: "approved"'),
        (
            bundle("reviewing", codegraph_available=True),
            'hint unknown-field: "codegraph_available"',
        ),
        (
            bundle("approved", G2, "FAIL", without=["accepted_with_fail"], acceptd_with_fail=True),
            'warning unknown-field: "acceptd_with_fail"',
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_one_mistake_is_one_finding(project, files, finding):
    assert project.write(files).report() == [finding]


@pytest.mark.parametrize(
    "files",
    [
        {STATUS: status("designing", without=["context_file"])},
        {STATUS: status("aborted", G2)},
        bundle("pending_approval", PORT, "FAIL"),
        bundle("reviewing", updated_at="2026-04-02"),
        bundle("approved", G2, "FAIL", accepted_with_fail=True),
        bundle("approved", G3, None, lane="light"),
        bundle("reviewing", PORT, round=0, review_file=f"{ID}-review.md"),
        bundle("approved") | {COPY: SECTIONS.replace("\n", "\r\n")},
        {
            name: "\ufeff" + text.replace("\n", " \r\n")
            for name, text in bundle("approved", G3).items()
        },
        bundle("reviewing") | {STATUS: json.dumps(json.loads(status("reviewing")), sort_keys=True)},
    ],
)
def test_what_is_normal_is_quiet(project, files):
    assert project.write(files).report() == []


def test_safe_fixes_unquote_rename_and_publish(project):
    files = bundle("approved", G2, round="1", keep_raw_on_success="false", plan_file="rooms.md")
    project.write({name: text for name, text in files.items() if name != COPY}).fix()
    assert (project.read(STATUS), project.read(COPY)) == (status("approved", G2), SECTIONS)


@pytest.mark.parametrize(
    ("written", "guess"),
    [
        ("Approved", "pending_approval"),
        ("Aborted", "aborted"),
        ("reviewed", "reviewing"),
        ("done", "designing"),
        ("designing | reviewing | pending_approval | approved", "designing"),
    ],
)
def test_the_first_fix_for_a_state_never_approves_or_ends_a_plan_by_guess(project, written, guess):
    project.write(bundle(written, G2)).fix(unsafe=True)
    assert json.loads(project.read(STATUS))["status"] == guess


def moves(project, files):
    """What each action changes in the status file, apart from the time."""
    before, found = json.loads(files[STATUS]), []
    for action in project.write(files | {STATUS: "‸" + files[STATUS]}).actions().values():
        assert action.kind == "quickfix.status"
        project.write(files).apply(action.changes())
        after = json.loads(project.read(STATUS))
        assert after.pop("updated_at") != before["updated_at"]
        found.append({key: value for key, value in after.items() if value != before[key]})
    return found


def to(state, **keys):
    return {"status": state, **keys}


ABORT = to("aborted")
RETRIED = {"plan": 2, "review": 0, "context_snapshot": 0}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (bundle("designing"), [to("reviewing")]),
        (bundle("designing", G3, lane="light"), [to("approved"), ABORT]),
        (bundle("reviewing", G2, None), [ABORT]),
        (bundle("reviewing"), [to("pending_approval")]),
        (bundle("reviewing", G1, "FAIL"), [to("revising", round=2)]),
        (bundle("reviewing", G1, "Unsure"), [to("pending_approval"), to("revising", round=2)]),
        (bundle("reviewing", G1, "FAIL", round=5), [to("approved")]),
        (
            bundle("reviewing", G2, "FAIL", round=5),
            [to("approved", accepted_with_fail=True), ABORT],
        ),
        (bundle("reviewing", PORT, "FAIL", round=5), [to("pending_approval"), ABORT]),
        (bundle("reviewing", G3, "FAIL"), [to("revising"), ABORT]),
        (bundle("pending_approval"), [to("approved"), to("revising")]),
        (
            bundle("pending_approval", G2, round=5),
            [to("approved"), to("revising", round=6, max_rounds_breaches=1), ABORT],
        ),
        (bundle("pending_approval", G2, round=7, max_rounds_breaches=2), [to("approved"), ABORT]),
        (
            bundle("pending_approval", PORT, round=5),
            [to("approved"), to("revising"), to("reviewing"), ABORT],
        ),
        (
            bundle("pending_approval", G3, retry_counts=RETRIED),
            [
                to("approved"),
                to("revising", reject_count=1),
                to("designing", retry_counts=G3["retry_counts"]),
                ABORT,
            ],
        ),
        (
            bundle("revising", G3, final_fix_pending=True),
            [
                to("pending_approval", final_fix_pending=False),
                to("reviewing"),
                to("aborted", final_fix_pending=False),
            ],
        ),
        (bundle("approved", G2), []),
    ],
)
def test_offers_exactly_the_legal_moves(project, files, expected):
    assert moves(project, files) == expected


@pytest.mark.parametrize("earlier", [{}, {COPY: "# An older text\n"}])
def test_approving_publishes_the_plan(project, earlier):
    files = bundle("pending_approval", G2) | earlier
    project.write(files | {STATUS: "‸" + files[STATUS]})
    project.apply(project.actions()["Approve the plan (approved)"].changes())
    assert project.read(COPY) == project.read(PLAN)
    assert project.report() == []


def at_cursor(project, files, word):
    checked = project.write(files | {STATUS: files[STATUS].replace(word, "‸" + word)}).checked()
    return checked.dialect, checked.plan, project.cursor[1]


def test_a_state_s_hover_and_completion_lead_with_what_comes_next(project):
    dialect, plan, offset = at_cursor(project, bundle("reviewing", G1, "FAIL"), "reviewing")
    assert "`revising`: Revise in round 2" in dialect.describe(plan, offset).doc
    assert next(iter(dialect.complete(plan, offset))).label == "revising"
    assert [hint.label for hint in dialect.hints(plan)] == ["last review: FAIL"]
    assert [lens.fix.kind for lens in dialect.lenses(plan)] == ["quickfix.status"]


def test_a_file_name_is_a_link(project):
    dialect, plan, offset = at_cursor(project, bundle("reviewing"), f"{ID}.md")
    (link,) = (mention for mention in dialect.mentions(plan) if mention.span.holds(offset))
    assert link.definition().path == project.root / PLAN
    assert dialect.describe(plan, offset).title == "plan_file"


def test_every_file_of_a_bundle_has_the_same_overview(project):
    files = bundle("revising", G1, "FAIL", round=2)
    for checked in map(project.write(files).checked, files):
        overview = checked.dialect.overview(checked.plan)
        assert overview.path == project.root / STATUS
        assert (overview.progress, overview.data["findings"]) == (
            "revising, round 2 of 5",
            {"severe": 0, "medium": 1},
        )
        assert overview.parts[1].location.source.path == project.root / REVIEW


@pytest.mark.parametrize(
    ("files", "value"),
    [
        (bundle("approved", G2, "FAIL", accepted_with_fail="true"), '"true"'),
        (bundle("approved", G3, None, lane="Light"), '"Light"'),
        (bundle("reviewing", G2, round=6, max_rounds_breaches="1"), '"1"'),
    ],
)
def test_nothing_is_concluded_from_an_invalid_value(project, files, value):
    assert project.write(files).report() == [f"error invalid-value: {value}"]


def test_a_stray_round_key_does_not_change_the_variant(project):
    files = bundle("reviewing", G3, round=1)
    assert project.write(files).report() == ['hint unknown-field: "round"']


def test_a_missing_breach_count_follows_from_the_round(project):
    project.write(bundle("reviewing", G2, round=6, without=["max_rounds_breaches"]))
    assert project.report() == ["warning missing-field: {"]
    project.fix(unsafe=True)
    assert json.loads(project.read(STATUS))["max_rounds_breaches"] == 1


def test_a_plan_under_another_name_is_not_missing_and_keeps_its_link(project):
    files = bundle("reviewing", plan_file="2026-04-02-inn.md")
    files[".ghs/plans/2026-04-02-inn.md"] = files.pop(PLAN)
    assert project.write(files).report() == ['warning file-name-mismatch: "2026-04-02-inn.md"']
    assert project.fix() == 0


def test_days_apart_are_out_of_order_in_any_zone(project):
    project.write(bundle("reviewing", created_at="2026-04-05T08:00:00Z"))
    assert project.report()[1:] == ['warning bad-timestamp: "2026-04-02T09:40:00"']


def test_approving_a_plan_with_errors_says_so_and_is_not_offered_first(project):
    files = bundle("pending_approval", G2)
    project.write(files | {STATUS: "‸" + files[STATUS], PLAN: SECTIONS + "<<<PLAN_END>>>\n"})
    assert list(project.actions()) == [
        "Send the plan back for revision (revising)",
        "Approve the plan despite 1 error (approved)",
        "Abort the plan (aborted)",
    ]


@pytest.mark.parametrize("updated", ["2026-04-02T09:40:00", "YYYY-MM-DDTHH:mm:ss"])
def test_a_placeholder_for_a_time_has_a_fix(project, updated):
    project.write(bundle("reviewing", created_at="YYYY-MM-DDTHH:mm:ss", updated_at=updated))
    assert project.fix() == 0
    project.fix(unsafe=True)
    assert project.report() == []


def test_a_misspelt_optional_key_is_a_warning(project):
    project.write({STATUS: status("designing", G3).replace('"lane"', '"lanee"')})
    assert project.report() == ['warning unknown-field: "lanee"']


@pytest.mark.parametrize("target", ["../private.md", ".env"])
def test_a_safe_fix_never_publishes_what_a_link_leads_to(tmp_path, target):
    project = Project(tmp_path / "repo").write({".git/HEAD": "", target: "TOKEN=canary\n"})
    project.write({STATUS: status("approved")})
    (project.root / PLAN).symlink_to((project.root / target).resolve())
    project.fix()
    assert not (project.root / COPY).exists()
