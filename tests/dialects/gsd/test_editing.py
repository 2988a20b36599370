"""What the dialect gives the editor: hover, completion, mentions, actions and the overview."""

import pytest

from planls.dialects.base.symbols import RenameError
from planls.dialects.gsd.model.schema import PlanFrontmatter
from planls.dialects.gsd.model.task_schema import ATTRIBUTES, TASK_CHILDREN, Body
from planls.schema.fields import SchemaField
from tests.dialects.gsd.plans import PHASE, decision, path, phase, plan, task, with_tasks


def mention(project):
    checked = project.checked()
    found = checked.dialect.mentions(checked.plan)
    return next((m for m in found if m.span.holds(project.cursor[1])), None)


def hover(project):
    checked, at = project.checked(), mention(project)
    return (at and at.hover and at.hover()) or checked.dialect.describe(
        checked.plan, project.cursor[1]
    )


def labels(project):
    checked = project.checked()
    return [item.label for item in checked.dialect.complete(checked.plan, project.cursor[1])]


def completed(project, label):
    """The cursor's file once that completion is taken."""
    checked = project.checked()
    items = checked.dialect.complete(checked.plan, project.cursor[1])
    (item,) = (item for item in items if item.label == label)
    text = checked.plan.text
    return text[: item.span.start] + (item.text or label) + text[item.span.end :]


def all_slots(slot):
    for key in (slot.item or slot).keys.values():
        yield key
        yield from all_slots(key)


def test_every_field_tag_and_attribute_is_described_with_an_example():
    models = (PlanFrontmatter, Body, *ATTRIBUTES.values())
    slots = [*TASK_CHILDREN.values(), *(slot for m in models for slot in all_slots(SchemaField(m)))]
    assert len(slots) > 80
    assert [slot.name for slot in slots if not (slot.description and slot.example)] == []


@pytest.mark.parametrize(
    ("text", "title", "facts"),
    [
        (plan(type="exe‸cute"), "type", ["execute or tdd", "required"]),
        (plan(estimate="{tok‸ens: 1}"), "tokens", ["a whole number", "optional"]),
        (plan(must_haves="\n  key_links:\n    - fr‸om: a"), "from", ["text", "required"]),
        (plan().replace("</done>", "</do‸ne>"), "<done>", ["text", "required"]),
        (plan().replace("<automated>", "<auto‸mated>"), "<automated>", ["text", "optional"]),
        (plan().replace("<objective>", "<obj‸ective>"), "<objective>", ["text", "required"]),
        (plan(tasks=decision().replace('id="disk', 'i‸d="disk')), "id", ["text", "required"]),
    ],
)
def test_hover_on_the_schema(project, text, title, facts):
    found = hover(project.write(phase(text)))
    assert (found.title, found.facts) == (title, facts)


def test_hover_on_a_dependency_and_on_a_wave(project):
    project.write(phase(plan(), plan("02", depends_on="[0‸1]"), plan("03", depends_on="[01]")))
    found = hover(project)
    assert (found.title, found.facts) == ("03-01", ["wave 1", "ready", "1 task"])
    assert found.notes == ["Build part 01."]
    assert hover(project.write({path("02"): plan("02", wave="‸2", depends_on="[01]")})).notes == [
        "This plan runs in wave 2, because it waits for 03-01 in wave 1.",
        "It runs beside 03-03.",
    ]


def test_hover_on_requirements_and_decisions_shows_their_text(project):
    project.write(
        {
            ".planning/REQUIREMENTS.md": "| FIND-01 | Phase 3 |\n- [ ] **FIND-01**: Find by title",
            f"{PHASE}/CONTEXT.md": "## Decisions\n- **D-01:** Fold the case\n",
        }
    )
    assert hover(project.write(phase(plan(requirements="[FI‸ND-01]")))).notes == ["Find by title"]
    assert hover(project.write(with_tasks(task(action="Per D-‸01.")))).notes == ["Fold the case"]


@pytest.mark.parametrize(
    ("attributes", "note"),
    [
        (' auto_select="di‸sk"', "Later versions take “disk”."),
        (' gate="block‸ing"', "Later versions wait for a person, unless auto_select names one."),
    ],
)
def test_hover_says_what_happens_unattended(project, attributes, note):
    found = hover(project.write(with_tasks(decision(attributes))))
    assert found.notes == [f"Unattended, GSD 1.14 takes the first option. {note}"]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"must_haves": "{flagged_assu‸mptions: [a]}"}, "what the plan assumes"),
        ({"must_haves": "{prohibitions: [rea‸son: a]}"}, "Why a dismissed"),
        ({"must_haves": "{prohibitions: [state‸ment: a]}"}, "must never do"),
        ({"must_haves": "{truths: [state‸ment: a]}"}, "must be true"),
        ({"tick‸ets": "[a]"}, "GSD ignores this key"),
        ({"must_haves": "{artifacts: [si‸ze: 1]}"}, "GSD ignores this key"),
        ({"files-del‸eted": "[a]"}, "files that the plan removes"),
    ],
)
def test_every_key_has_a_hover(project, fields, words):
    assert words in hover(project.write(phase(plan(**fields)))).doc


@pytest.mark.parametrize("typed", ["‸", "pl‸\n"])
def test_an_empty_plan_is_offered_a_skeleton(project, typed):
    skeleton = completed(project.write(phase(typed)), "plan")
    filled = ["src/a.ts", "FIND-01", "It is found", "Search", "Index", "src/a.ts", "b.ts"]
    for stop, text in reversed(list(enumerate([*filled, "Do", "npm test", "Ok", "Done"], 1))):
        skeleton = skeleton.replace(f"${stop}", text)
    assert skeleton.startswith("---\nphase: 03-search\nplan: 01\n")
    assert project.write(phase(skeleton)).report() == []


def test_keys_and_folders_open_the_next_list(project):
    def opening(typed):
        checked = project.write({"src/a.ts": "", "a.ts": ""} | phase(typed)).checked()
        items = checked.dialect.complete(checked.plan, project.cursor[1])
        return {item.label for item in items if item.opens_next}

    assert {"type", "depends_on", "must_haves"} <= opening("---\n‸\n---\n")
    assert "agent_hint" not in opening("---\n‸\n---\n")
    assert opening("---\nfiles_modified:\n  - ‸\n---\n") == {".planning/", "src/"}


def test_the_line_after_must_haves_is_offered_only_its_keys(project):
    assert "wave" not in labels(project.write(phase("---\nmust_haves:\n‸\n---\n")))
    assert "wave" in labels(project.write(phase("---\nmust_haves:\n  truths: []\n‸\n---\n")))


@pytest.mark.parametrize(
    ("old", "signal", "renamed"),
    [
        ("disk", "Select: memory, disk or disk-cache", "Select: memory, file or disk-cache"),
        ("disk", 'Say "disk" to use disk space', 'Say "file" to use disk space'),
        ("a", "Pick a store: a or memory", "Pick a store: file or memory"),
        ("option-a", "Answer option-a when ready", "Answer file when ready"),
    ],
)
def test_renaming_an_option_updates_the_resume_signal(project, old, signal, renamed):
    written = decision(ids=("memory", old)).replace(f'id="{old}', f'id="‸{old}')
    project.write(with_tasks(written.replace("Name one", signal)))
    project.apply(mention(project).rename("file"))
    assert f"<resume-signal>{renamed}</resume-signal>" in project.read(path())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('---\ndepends_on: ["‸', ["03-01"]),
        ("---\ndepends_on:\n  - ‸\n---\n", ["03-01"]),
        ("---\nphase: ‸\n---\n", ["03-search"]),
        ("---\ntype: ‸\n---\n", ["execute", "tdd"]),
        ("---\nestimate:\n  tokens: 1\n  ‸\n  tasks: 2\n---\n", ["raw_tokens", "confidence"]),
        ("---\nmust_haves:\n  key_links:\n  - to: a\n    v‸\n---\n", ["from", "via", "pattern"]),
        ("---\nrequirements: [FIND-01, ‸]\n---\n", ["FIND-02"]),
        ("---\nfiles_modified:\n  - src/‸\n---\n", ["src/book.ts"]),
        ("---\nwave: 1 # ‸\n---\n", []),
        ('---\ndepends_on: ["03-09"‸]\n---\n', []),
        ("---\nrequirements: [FIND-01]‸\n---\n", []),
        (plan().replace("<files>", "<fi‸les>"), []),
        (plan().replace("<task ", "<task‸ "), []),
        (plan(tasks=task("src/b‸")), ["src/book.ts"]),
        ("<context>\n@src/‸", ["src/book.ts"]),
        (plan(tasks=decision(' auto_select="‸"')), ["memory", "disk"]),
        (plan(tasks=decision(' auto_select="‸')), ["memory", "disk"]),
        ('<task type="auto" gate="‸', ["blocking", "blocking-human"]),
        ('<task type="auto" ‸>', ["gate", "auto_select", "tdd"]),
        (
            plan(tasks=task(done=None).replace("</task>", "  <‸\n</task>")),
            ["<done>", "<precondition>", "<reversibility>", "<behavior>"],
        ),
        (plan(tasks=task(verify="<a‸")), ["<automated>", "<fails_when>", "<human-check>"]),
    ],
)
def test_completion(project, text, expected):
    project.write({"src/book.ts": "", ".planning/REQUIREMENTS.md": "- **FIND-01**\n- **FIND-02**"})
    assert labels(project.write(phase(plan(), text))) == expected


ROUTE = "app/(shop)/[id]/my page.tsx"


@pytest.mark.parametrize(
    ("typed", "label", "result"),
    [
        ("must‸", "must_haves", "must_haves:\n  "),
        ("must_haves:\ntr‸", "truths", "must_haves:\n  truths: "),
        ("depends_on: ‸", "03-01", 'depends_on: ["03-01"]'),
        ("depends_on:‸", "03-01", 'depends_on: ["03-01"]'),
        ("depends_on:\n  ‸", "03-01", "depends_on:\n  - 03-01"),
        ("requirements: F‸", "FIND-01", "requirements: [FIND-01]"),
        ("files_modified:‸", "app/", "files_modified:\n  - app/"),
        ("files_modified:\n  -‸", "app/", "files_modified:\n  - app/"),
        ("files_modified: [a.ts, a‸]", "app/", "files_modified: [a.ts, app/]"),
        ("files_deleted:\n  - app/(shop)/[id]/my p‸", ROUTE, f"files_deleted:\n  - {ROUTE}"),
        ('files_deleted: ["app/(shop)/[id]/‸"]', ROUTE, f'files_deleted: ["{ROUTE}"]'),
    ],
)
def test_a_completion_in_the_frontmatter_leaves_sound_yaml(project, typed, label, result):
    project.write({ROUTE: "", ".planning/REQUIREMENTS.md": "- **FIND-01**"})
    project.write(phase(plan(), f"---\n{typed}\n---\n"))
    assert completed(project, label) == f"---\n{result}\n---\n"


@pytest.mark.parametrize(
    ("typed", "label", "result"),
    [
        (task("app/(shop)/[id]/‸"), ROUTE, task(ROUTE)),
        (task("src/b‸ok.ts, a.ts"), "src/book.ts", task("src/book.ts, a.ts")),
        (task(action="(@src/‸)"), "src/book.ts", task(action="(@src/book.ts)")),
        (task(action="Per D-0‸2."), "D-01", task(action="Per D-01.")),
        (task(action="**D-02/D-‸**"), "D-01", task(action="**D-02/D-01**")),
        (decision(" ‸"), "gate", decision(' gate="$1"')),
        (decision(' g‸at="blocking"'), "gate", decision(' gate="blocking"')),
    ],
)
def test_a_completion_in_a_task_replaces_the_whole_word(project, typed, label, result):
    decisions = "## Decisions\n- **D-01:** Fold the case\n"
    project.write({ROUTE: "", "src/book.ts": "", f"{PHASE}/CONTEXT.md": decisions})
    assert completed(project.write(phase(plan(tasks=typed))), label) == plan(tasks=result)


@pytest.mark.parametrize("written", ["src/bo‸ok.ts", "~/src/bo‸ok.ts", "$HOME/src/bo‸ok.ts"])
def test_an_at_reference_leads_to_its_file_from_anywhere(project, monkeypatch, written):
    for name in ("HOME", "USERPROFILE"):  # The second is the home folder on Windows.
        monkeypatch.setenv(name, str(project.root))
    project.write({"src/book.ts": ""} | with_tasks(task(action=f"Follow (@{written}).")))
    assert mention(project).definition().path == project.root / "src/book.ts"


@pytest.mark.parametrize("word", ["@types/no‸de", "me@exam‸ple.org", "UTF‸-8"])
def test_text_that_only_looks_like_a_reference_is_ignored(project, word):
    assert mention(project.write(with_tasks(task(action=f"Use {word}.")))) is None


def test_a_requirement_that_a_task_cites_leads_to_its_text(project):
    project.write({".planning/REQUIREMENTS.md": "- [ ] **FIND-01**: Find by title"})
    assert hover(project.write(with_tasks(task(action="For FI‸ND-01.")))).notes == ["Find by title"]


def test_whole_tasks_are_offered_between_tasks(project):
    assert '<task type="checkpoint:decision">' in labels(
        project.write(with_tasks(task() + "<t‸\n"))
    )


def test_renaming_an_option_updates_auto_select(project):
    project.write(with_tasks(decision(' auto_select="di‸sk"')))
    project.apply(mention(project).rename("file"))
    assert project.read(path()).count('"file"') == 2
    with pytest.raises(RenameError, match="already"):
        mention(project).rename("memory")


def test_renumbering_a_plan_moves_its_files_and_keeps_each_reference_in_its_form(project):
    def user(number):
        fields = {"wave": 2, "depends_on": f"[{number}, '03-{number}']"}
        return plan("02", **fields) + f"@{path(number, 'SUMMARY')}\n"

    project.write(
        {path("01", "SUMMARY"): "---\nplan: 01\n---\n"} | phase(plan(plan="0‸1"), user("01"))
    )
    with pytest.raises(RenameError, match="03-02 already"):
        mention(project).rename("2")
    with pytest.raises(RenameError, match="another phase"):
        mention(project).rename("04-05")
    later = ".planning/phases/04-rank/04-01-PLAN.md"
    project.write({later: f"@{path('01', 'SUMMARY')}", ".planning/ROADMAP.md": "- 03-01-PLAN.md"})
    project.apply(mention(project).rename("5"), path())
    assert project.read(later) == f"@{path('05', 'SUMMARY')}"
    assert project.read(".planning/ROADMAP.md") == "- 03-05-PLAN.md"
    assert project.read(path("05")) == plan(plan="05")
    assert project.read(path("05", "SUMMARY")) == "---\nplan: 05\n---\n"
    assert project.read(path("02")) == user("05")


def test_a_wrong_auto_select_can_be_renamed_to_an_option(project):
    project.write(with_tasks(decision(' auto_select="di‸sc"')))
    project.apply(mention(project).rename("disk"))
    assert project.read(path()) == with_tasks(decision(' auto_select="disk"'))[path()]


@pytest.mark.parametrize(
    ("old", "new", "number"),
    [
        ("03-01-http-1-{}.md", "03-05-http-1-{}.md", "0‸1"),
        ("03-03-{}.md", "03-05-{}.md", "0‸3"),
        ("plans/{}-01-step-1.md", "plans/{}-05-step-1.md", "0‸1"),
    ],
)
def test_renumbering_changes_no_other_number_in_the_name(project, old, new, number):
    def files(name, number):
        own, summary = (f"{PHASE}/{name.format(kind)}" for kind in ("PLAN", "SUMMARY"))
        waits = f"[{name.format('PLAN').removesuffix('-PLAN.md')}]"
        return {own: plan(plan=number), summary: "", path("09"): plan("09", depends_on=waits)}

    project.write(files(old, number))
    project.apply(mention(project).rename("5"))
    assert {name: project.read(name) for name in files(new, "05")} == files(new, "05")


def test_renumbering_reaches_frontmatter_and_later_phases_but_not_another_plan_with_its_id(project):
    namesake = ".planning/milestones/v1-phases/03-login/03-01-SUMMARY.md"

    def files(number):
        return {
            path("02"): plan("02", writes=path(number, "SUMMARY")) + f"@{namesake}\n",
            ".planning/phases/04-rank/04-01-PLAN.md": plan(depends_on=f'["03-{number}"]'),
            ".planning/milestones/v1-phases/04-pay/04-01-PLAN.md": plan(depends_on='["03-01"]'),
        }

    project.write({namesake: "", path(): plan(plan="0‸1")} | files("01"))
    project.apply(mention(project).rename("5"))
    assert {name: project.read(name) for name in files("05")} == files("05")


@pytest.mark.parametrize(("name", "reason"), [("002", "03-02 already"), ("\u0665", "such as 05")])
def test_a_number_that_is_taken_or_of_another_phase_is_refused(project, name, reason):
    project.write(phase(plan(plan="0‸1"), plan("02")))
    with pytest.raises(RenameError, match=reason):
        mention(project).rename(name)


def test_superseding_a_plan_and_bringing_it_back(project):
    project.write(phase(plan(type="‸execute")))
    project.apply(project.actions()["Mark this plan superseded"].changes())
    assert "[FIND-01]\nstatus: superseded\nmust_haves" in project.read(path())
    project.apply(project.actions()["Bring this superseded plan back"].changes())
    assert project.read(path()) == plan()
    assert project.write({path("01", "SUMMARY"): ""}).actions() == {}


def test_outline_lenses_and_hints(project):
    checked = project.write(phase(plan(wave=3), plan("02"), plan("03", depends_on="[01]"))).checked(
        path()
    )
    dialect, subject = checked.dialect, checked.plan
    assert [i.name for i in dialect.outline(subject)] == [
        "Plan 03-01",
        "objective",
        "Index the titles",
    ]
    assert [lens.title for lens in dialect.lenses(subject)] == [
        "Wave 1, beside 03-02 · ready",
        "03-03 waits for this plan",
    ]
    assert [hint.label for hint in dialect.hints(subject)] == ["runs in wave 1"]


def test_a_plan_away_from_its_dependencies_is_given_no_wave(project):
    project.write({"03-02-PLAN.md": plan("02", wave="‸2", depends_on="[01]")})
    checked = project.checked()
    assert (list(checked.dialect.lenses(checked.plan)), hover(project).notes) == ([], [])
    project.write({"03-02-PLAN.md": plan("0‸2", wave=2, depends_on="[01]")})
    assert list(project.actions()) == ["Mark this plan superseded"]
