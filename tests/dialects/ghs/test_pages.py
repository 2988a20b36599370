import pytest

from tests.dialects.ghs.samples import (
    CARD,
    CONTEXT,
    CONTRACT,
    COPY,
    G3,
    ID,
    PLAN,
    REVIEW,
    SECTIONS,
    STATUS,
    bundle,
    review,
    status,
)


@pytest.mark.parametrize(
    "line", ["<<<PLAN_END>>>", "  《 review end 》", "<<CONTEXT_SNAPSHOTEND>>"]
)
def test_a_delimiter_after_the_text_is_deleted(project, line):
    project.write({COPY: f"{SECTIONS}{line}\n".replace("\n", "\r\n")})
    assert project.report() == [f"error leaked-delimiter: {line.strip()}"]
    project.fix()
    assert project.read(COPY) == SECTIONS.replace("\n", "\r\n")


@pytest.mark.parametrize(
    "files",
    [
        {PLAN: SECTIONS + "Cut at `<<<PLAN_END>>>`, or at <<<PLAN_END>>> alone.\n"},
        {PLAN: SECTIONS + "```sh\n# a comment\n<<<PLAN_END>>>\n```\n"},
        {
            f".ghs/plans/{ID}.plan.raw.md": "<<<PLAN_END>>>",
            ".ghs/plans/.tmp/a.md": "<<<PLAN_END>>>",
        },
        {REVIEW: review("PASS") + "\nREVIEW COMPLETE | Verdict: PASS | Severe: 0 Medium: 0\n"},
        {STATUS: status("designing"), f".ghs/plans/{ID}-probe.md": "# Notes\n"},
        {COPY: "## §1 背景\n## 2、现状（详）\n## 设计\n## 阶段一：排序\n## 风险\n"},
        {COPY: SECTIONS + "### Task 1: Not a card in this generation\n"},
        {COPY: CONTRACT},
        {COPY: CONTRACT + CARD.replace("rooms\n", "rooms\n\n").replace(": Sort", ":\n  - Sort")},
        {COPY: CONTRACT + CARD + "- [UNDEFINED-INPUT] no rooms:\n"},
    ],
)
def test_what_is_normal_is_quiet(project, files):
    assert project.write(files).report() == []


@pytest.mark.parametrize(
    ("files", "finding"),
    [
        ({CONTEXT: "QUESTION: Which store?\n"}, "warning leaked-delimiter: QUESTION:"),
        ({PLAN: "# Rooms\n~~~sql\nselect"}, "warning truncated-document: ~~~"),
        (
            {CONTEXT: "<!-- WARNING: manually accepted -->"},
            "info extraction-note: <!-- WARNING: manually accepted -->",
        ),
        ({PLAN: SECTIONS.replace("## Risks", "")}, "hint missing-section: # Rooms"),
        ({"docs/ghs/plans/rooms.md": SECTIONS}, "hint undated-plan-name: # Rooms"),
        (
            {COPY: CONTRACT.replace("Non-Goals", "Non-goals")},
            "warning incomplete-contract: Non-goals",
        ),
        (
            bundle("reviewing", G3) | {PLAN: CONTRACT.replace(">", "")},
            "warning incomplete-contract: # Rooms",
        ),
    ],
)
def test_one_mistake_is_one_finding(project, files, finding):
    assert project.write(files).report() == [finding]


def test_a_truncated_plan_gets_no_hint_about_missing_sections(project):
    note = "<!-- WARNING: extracted via fallback strategy: open_ended; warnings: x -->"
    found = project.write({PLAN: f"{note}\n# Rooms\n```\n"}).report()
    assert found == [f"warning truncated-document: {note}"]


def test_a_slug_may_end_in_review(project):
    files = {
        name.replace(ID, f"{ID}-review"): text.replace(ID, f"{ID}-review")
        for name, text in bundle("approved").items()
    }
    assert project.write(files).report() == []


@pytest.mark.parametrize("gone", ["## Anti-Goals\n\n## Decisions\n\n", "## Global Constraints\n\n"])
def test_contract_headings_are_put_back_in_their_place(project, gone):
    project.write({COPY: CONTRACT.replace(gone, "") + CARD}).fix(unsafe=True)
    assert project.read(COPY) == CONTRACT + CARD


@pytest.mark.parametrize(
    ("right", "wrong", "underlined", "mendable"),
    [
        ("- Files: src/rooms.ts, src/list.ts\n", "", "### Task 1: List the rooms", False),
        ("Files: src/rooms.ts, src/list.ts", "Files:\n  - src/rooms.ts", "- Files:", False),
        ("- Files:", "* **Files:**", "* **Files:**", True),
        ("Points: ", "Points：", "- Points：", True),
        (" Sort by number.", "", "- Points:", False),
        ("Task 1", "Task 3", "3", True),
        ("Anchors:\n", "Anchors:\n\n", "- Anchors:", True),
        ("Anchors:\n  -", "Anchors:", "- Anchors: test_order: room 2 comes before room 10", True),
        ("order: ", "order：", "- test_order：room 2 comes before room 10", True),
        (" room 2 comes before room 10", "", "- test_order:", False),
        ("room 2 comes before room 10", "Works fine…", "- test_order: Works fine…", False),
        ("10\n", "10\n" + "  - a: 1\n" * 4 + "  - b: 2\n", "  - b: 2", False),
        ("10\n", "10\n\n```\n## In a fence\n```\n", "## In a fence", False),
    ],
)
def test_a_faulty_card(project, right, wrong, underlined, mendable):
    project.write({COPY: CONTRACT + CARD.replace(right, wrong)})
    assert project.report() == [f"error malformed-card: {underlined}"]
    project.fix(unsafe=True)
    assert (project.read(COPY) == CONTRACT + CARD) == mendable


def test_a_malformed_heading_is_fixed_before_the_numbers(project):
    cards = [CARD.replace("Task 1", f"Task {n}") for n in (1, 2, 3, 4)]
    project.write({COPY: CONTRACT + "\n".join(cards).replace("### Task 2: ", "#### Task 2：")})
    assert project.report() == ["error malformed-card: #### Task 2：List the rooms"]
    project.fix(unsafe=True)
    assert project.read(COPY) == CONTRACT + "\n".join(cards)


G3_REVIEW = "## Restatement\nRooms.\n## Findings\n### Severe\n- No lock\n### Medium\nNone\n"


@pytest.mark.parametrize(
    ("text", "findings"),
    [
        (review("FAIL"), []),
        (review("PASS", 1), ["warning verdict-mismatch: PASS"]),
        (review("**FAIL**", 0), ["warning verdict-mismatch: FAIL"]),
        (review("FAIL").replace("Medium: 1", "Medium: 3"), ["warning verdict-mismatch: 3"]),
        (review("FAIL").replace("Medium #1: ", ""), ["warning ungraded-finding: No paging"]),
        (review("PASS") + "## Last round\n### Medium #1: Paging\n", []),
        (review("PASS / FAIL"), ["info missing-verdict: # Review"]),
        (
            "**Conclusion**: FAIL\n## Severe Issues\nNo lock.\n## Medium Issues\nNone\n",
            [],
        ),
        ("## 结论：PASS\n## 问题清单\n### M2：没有分页\n", ["warning verdict-mismatch: PASS"]),
        (G3_REVIEW, []),
        (
            G3_REVIEW + "\n## End\nREVIEW COMPLETE | Verdict: PASS\n",
            ["warning verdict-mismatch: PASS"],
        ),
        (G3_REVIEW.replace("lock", "lock: ADDRESSED") + "\nREVIEW COMPLETE | Verdict: PASS\n", []),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_review_agrees_with_itself(project, text, findings, newline):
    assert project.write({REVIEW: text.replace("\n", newline)}).report() == findings


def test_fixes_grade_and_count_but_leave_the_verdict(project):
    wrong = review("PASS", 2).replace("Medium: 2", "Medium: 0").replace("Medium #2: ", "")
    project.write({REVIEW: wrong}).fix(unsafe=True)
    assert project.read(REVIEW) == review("PASS", 2)


def test_the_outline_nests_and_lenses_lead_to_the_bundle(project):
    checked = project.write(bundle("approved", G3)).checked(PLAN)
    (title,) = checked.dialect.outline(checked.plan)
    task = title.children[-1]
    assert (task.name, task.span.of(checked.plan.text)) == ("Task 1: List the rooms", CARD.strip())
    lenses = [lens.title for lens in checked.dialect.lenses(checked.plan)]
    assert lenses == ["approved", "context", "review", "published copy"]


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        (CARD + "## Risks\n## Notes\n", "error malformed-card: ## Risks"),
        (
            CARD + CARD.replace("### Task 1", "## Task 2"),
            "error malformed-card: ## Task 2: List the rooms",
        ),
        (CARD + CARD.replace("1:", "3:") + CARD.replace("1:", "2:"), "error malformed-card: 3"),
        (
            f"```\n### Task 1: Sample\n```\n## Risks\n{CARD}",
            "error malformed-card: ### Task 1: Sample",
        ),
        (CARD.replace("1:", "1"), "warning near-card-heading: ### Task 1 List the rooms"),
    ],
)
def test_one_mistake_in_the_cards_is_one_finding(project, cards, expected):
    assert project.write({COPY: CONTRACT + cards}).report() == [expected]


def test_an_anchor_below_a_wrapped_one_is_dropped(project):
    project.write({COPY: f"{CONTRACT}{CARD}    and room 11\n  - test_none: no rooms, no list\n"})
    assert project.report() == ["info malformed-card:   - test_none: no rooms, no list"]


def test_only_a_line_of_its_own_marks_a_contract(project):
    mention = SECTIONS.replace("\n\n", "\n\nLater plans have a `> SCOPE CONTRACT`.\n\n", 1)
    assert project.write({COPY: mention}).report() == []
    assert project.write({COPY: (CONTRACT + CARD).replace("\n", "\r")}).report() == []


@pytest.mark.parametrize("line", ["**{}**", '"{}"', "{}."])
def test_a_signal_line_in_bold_or_quotes_is_deleted(project, line):
    project.write({COPY: f"{SECTIONS}{line.format('PLAN DESIGN COMPLETE')}\n"})
    assert project.report() == ["warning leaked-delimiter: PLAN DESIGN COMPLETE"]
    project.fix()
    assert project.read(COPY) == SECTIONS


def test_a_safe_deletion_loses_nothing_else_on_the_line(project):
    kept = "PLAN DESIGN COMPLETE | ADDITIONAL FILES READ: a.ts\n"
    project.write({COPY: f"{SECTIONS}<<<PLAN_END>>> <!-- ask Ana -->\n{kept}"}).fix()
    assert project.read(COPY) == f"{SECTIONS} <!-- ask Ana -->\n{kept}"


@pytest.mark.parametrize(
    ("heading", "mended"),
    [
        ("**Task 1: List the rooms**", "### Task 1: List the rooms"),
        ("# Task 1: List the rooms", "### Task 1: List the rooms"),
        ("### Task 1：**List** the **rooms**", "### Task 1: **List** the **rooms**"),
        ("### Task A: List", "### Task A: List"),
        ("### Task 1.1: List", "### Task 1.1: List"),
        ("### Task 2a: List", "### Task 2a: List"),
    ],
)
def test_any_task_heading_above_a_card_s_parts_is_a_near_card(project, heading, mended):
    parts = CARD[CARD.index("\n") :]
    project.write({COPY: CONTRACT + heading + parts})
    assert project.report() == [f"warning near-card-heading: {heading}"]
    project.fix(unsafe=True)
    assert project.read(COPY) == CONTRACT + mended + parts


@pytest.mark.parametrize(
    "text",
    [
        f"{CONTRACT}## Design\n#### Task 1: why numbers\nGuests know them.\n\n{CARD}",
        f"{CONTRACT}{CARD}\n- Note: ask Ana\n",
        CONTRACT.replace("## Goals", "## Goals 目标").replace("## Intent", "## Intent: rooms"),
        CONTRACT.replace("SCOPE CONTRACT", "**SCOPE CONTRACT**"),
    ],
)
def test_a_third_generation_plan_may_have_extra_text(project, text):
    assert project.write({COPY: text}).report() == []


def test_a_card_with_no_parts_is_one_finding(project):
    project.write({COPY: f"{CONTRACT}### Task 1: List\n"})
    assert project.report() == ["error malformed-card: ### Task 1: List"]
    project.fix(unsafe=True)
    assert project.read(COPY).endswith("List\n- Files:\n- Points:\n- Anchors:\n")


@pytest.mark.parametrize(("right", "wrong"), [("order: ", "order： "), ("Files: ", "文件：")])
def test_chinese_punctuation_and_labels_are_fixed(project, right, wrong):
    project.write({COPY: CONTRACT + CARD.replace(right, wrong)}).fix()
    assert project.read(COPY) == CONTRACT + CARD


def test_changing_an_indented_point_to_a_label_is_unsafe(project):
    card = "### Task 1: List\n- Points:\n  - file: keep it small\n- Anchors:\n  - test_a: 2 rows\n"
    assert project.write({COPY: CONTRACT + card}).fix() == 0


@pytest.mark.parametrize("wrong", ["## Non goals (for now)", "### Non-Goals (for now)"])
def test_a_contract_heading_is_fixed_in_place(project, wrong):
    project.write({COPY: CONTRACT.replace("## Non-Goals", wrong)}).fix(unsafe=True)
    assert project.read(COPY) == CONTRACT.replace("## Non-Goals", "## Non-Goals (for now)")


def test_no_contract_at_all_is_one_finding(project):
    files = bundle("designing", G3, None) | {PLAN: "# Rooms\n"}
    assert project.write(files).report() == ["warning incomplete-contract: # Rooms"]


@pytest.mark.parametrize("heading", [" ### Task 2: Page", "### Step 2: Page", "### 2. Page"])
def test_a_last_card_that_ghs_would_drop_is_one_finding(project, heading):
    first = CARD.replace("  - test", "- test")
    second = first.replace("### Task 1: List the rooms", heading)
    project.write({PLAN: f"{CONTRACT}{first}\n{second}"})
    assert project.report() == [f"warning near-card-heading: {heading}"]
    project.fix(unsafe=True)
    assert "\n### Task 2: Page\n" in project.read(PLAN)


def test_a_numbered_section_that_lists_files_is_not_a_card(project):
    design = "## Design\n\n### Phase 1: Storage\n- Files: src/db.ts\n\n"
    assert project.write({PLAN: CONTRACT + design + CARD}).report() == []


def test_a_line_of_a_code_sample_is_not_turned_into_a_label(project):
    card = CARD.replace("- Files: src/rooms.ts, src/list.ts", "```yaml\nfiles: [a]\n```")
    project.write({PLAN: CONTRACT + card})
    assert project.report() == ["error malformed-card: ### Task 1: List the rooms"]
    assert project.fix() == 0
