"""The rules that resolve a plan's paths against the repository."""

import pytest

from planls.config import Options
from planls.engine.checking import CheckReason, check_file
from planls.workspace import Workspace
from tests.dialects.gsd.plans import path, phase, plan, task
from tests.dialects.gsd.shop import SECOND_WAVE, SOURCE, must_have, report, writing

EARLIER_PHASE = ".planning/phases/2.1-shelves/2.1-01-PLAN.md"
LATER_PHASE = ".planning/phases/10-loans/10-01-PLAN.md"
IMPORT = "Add `import { taxOn } from './tax.js'`."
LINK = must_have("key_links", "{from: src/book.ts, to: src/tax.ts, via: import}")


@pytest.fixture
def shop(project):
    return project.write(SOURCE)


def beside_creator(new="src/tax.ts", writes="src/book.ts", fields=None, **children):
    """Two plans of one wave, of which the first creates a file."""
    return phase(writing(new), writing(writes, "02", fields, **children))


# missing-dependency


@pytest.mark.parametrize(
    ("files", "underlined"),
    [
        (beside_creator(read_first="src/tax.ts:10-20 (the rates)"), "src/tax.ts"),
        (beside_creator(fields=LINK, read_first="src/tax.ts"), "src/tax.ts"),
        (beside_creator(fields=LINK), "src/tax.ts"),
        (beside_creator(action=IMPORT), "./tax.js"),
        (beside_creator(action='import Tax, {\n  type Rate,\n} from "@/tax"'), "@/tax"),
        (beside_creator(action="const tax = require('../src/tax')"), "../src/tax"),
        (beside_creator("src/tax/index.tsx", action="export * from './tax'"), "./tax"),
        (beside_creator("shop/tax.py", action="from shop.tax import tax_on"), "shop.tax"),
        (beside_creator("shop/tax.py", action="Add `from shop import tax`."), "shop"),
        (beside_creator("shop/tax.py", action="Add `import shop.tax`."), "shop.tax"),
        (beside_creator("shop/tax.py", action="from .tax import tax_on"), ".tax"),
    ],
)
def test_a_file_that_a_parallel_plan_creates_needs_a_dependency(shop, files, underlined):
    assert report(shop.write(files)) == [f"missing-dependency: {underlined}"]
    shop.fix(unsafe=True, select=frozenset({"missing-dependency"}))
    assert 'wave: 2\ndepends_on: ["03-01"]' in shop.read(path("02"))
    assert report(shop) == []


def test_a_missing_dependency_points_at_the_creator(shop):
    later = writing("src/tax.ts", "03", SECOND_WAVE)
    shop.write(phase(plan(), writing("src/book.ts", "02", action=IMPORT), later))
    (finding,) = shop.findings(select=["missing-dependency"])
    assert "03-03 runs later" in finding.message
    assert [(place.path.name, place.source_line) for place in finding.related] == [
        ("03-03-PLAN.md", "  - src/tax.ts")
    ]


@pytest.mark.parametrize(
    "files",
    [
        beside_creator(action=IMPORT) | {"src/tax.ts": ""},
        beside_creator(action=IMPORT) | {"src/lib/tax.ts": ""},
        beside_creator(action=IMPORT) | {EARLIER_PHASE: writing("src/*.ts")},
        beside_creator(read_first="src/tax.ts") | {EARLIER_PHASE: writing("src/tax.ts")},
        beside_creator(action=IMPORT, writes="src/tax.ts"),
        beside_creator(action=IMPORT, writes="docs/tax.md"),
        beside_creator(action=IMPORT, fields=SECOND_WAVE),
        beside_creator(action=IMPORT, fields={"depends_on": '["03-09"]'}),
        beside_creator(action="Do not import { taxOn } from './tax.js'."),
        beside_creator(action="- Remove: `import { taxOn } from './tax.js'`"),
        beside_creator(action="import { taxOn } from 'tax'"),
        beside_creator("src/json.py", action="Add `import json`."),
        beside_creator("shop/jobs/celery.py", action="from celery import task"),
        beside_creator(read_first="src/tax.ts — the rates, if it exists by then"),
        beside_creator("dist/tax.js", read_first="dist/tax.js"),
        beside_creator(fields=LINK, writes="src/other.ts"),
        beside_creator(fields=must_have("key_links", "{from: src/book.ts, to: src/tax.ts (01)}")),
        beside_creator(
            fields=must_have("key_links", "{from: ci.yml, to: src/tax.ts}"), writes="ci.yml"
        ),
        phase(writing("src/book.ts", action=IMPORT), writing("src/tax.ts", "02", SECOND_WAVE)),
    ],
)
def test_no_dependency_is_asked_for_when_the_need_is_met_or_unsure(shop, files):
    assert report(shop.write(files)) == []


def test_a_link_to_a_sibling_that_imports_this_plan_is_reported_in_the_sibling(shop):
    link = must_have("key_links", "{from: src/rates.ts, to: src/tax.ts}")
    importer = writing("src/tax.ts", action="import { rates } from './rates'")
    shop.write(phase(importer, writing("src/rates.ts", "02", link)))
    assert report(shop) == ["missing-dependency: ./rates"]


def test_a_later_phase_does_not_meet_the_need(shop):
    shop.write(beside_creator(action=IMPORT) | {LATER_PHASE: writing("src/tax.ts")})
    assert report(shop) == ["missing-dependency: ./tax.js"]


# misplaced-file


def test_a_misplaced_file_is_one_finding_and_is_corrected_throughout(shop):
    action = "Edit `./src/Shelf.tsx`, not old/src/Shelf.tsx or src/Shelf.tsx.bak."
    text = writing("src/Shelf.tsx", read_first="src/Shelf.tsx:12", action=action)
    assert report(shop.write(phase(text))) == ["misplaced-file: src/Shelf.tsx"]
    assert shop.fix() == 0
    shop.fix(unsafe=True)
    assert shop.read(path()) == writing(
        "src/views/Shelf.tsx",
        read_first="src/views/Shelf.tsx:12",
        action=action.replace("./src/", "./src/views/"),
    )


@pytest.mark.parametrize("copy", [{}, {"lib/money.ts": ""}])
def test_an_ignored_copy_of_a_tracked_file_is_misplaced(shop, copy):
    shop.write(phase(writing("lib/money.ts")) | {".gitignore": "/lib\n"} | copy)
    (finding,) = shop.findings(select=["misplaced-file"])
    assert finding.message.startswith("git ignores lib/money.ts")
    assert finding.message.endswith("Did you mean src/lib/money.ts?")


@pytest.mark.parametrize(
    "files",
    [
        phase(writing("src/Shelf.tsx")),
        phase(writing("src/Shelf.tsx", read_first="src/Shelf.tsx (new)")),
        phase(writing("src/Shelf.tsx (moved here)", read_first="src/Shelf.tsx")),
        phase(writing("src/tax.ts", read_first="src/tax.ts")),
        phase(writing("views/Shelf.tsx", read_first="views/Shelf.tsx")),
        phase(writing("dist/app.js", read_first="dist/app.js")),
        phase(
            writing(
                "src/Shelf.tsx",
                fields={"files_deleted": "[src/views/Shelf.tsx]"},
                read_first="src/Shelf.tsx",
            )
        ),
        phase(
            plan(
                tasks=task("src/Shelf.tsx") + task("src/Shelf.tsx", read_first="src/Shelf.tsx"),
                writes="src/Shelf.tsx",
            )
        ),
        beside_creator("src/Shelf.tsx", "src/Shelf.tsx", SECOND_WAVE, read_first="src/Shelf.tsx"),
    ],
)
def test_a_new_moved_or_built_file_is_not_misplaced(shop, files):
    assert report(shop.write(files)) == []


# missing-read-file


@pytest.mark.parametrize(
    ("read_first", "meant"),
    [
        ("src/money.ts", "src/lib/money.ts"),
        ("\n- src/book.ts\n- `src/money.ts:3-9` — rounding\n- src/money.ts\n", "src/lib/money.ts"),
        ("\n- **src/money.ts**: how amounts are rounded\n", "src/lib/money.ts"),
        ("\n1. src/money.ts lines 5-20\n", "src/lib/money.ts"),
        ("src/views/money.ts", "src/lib/money.ts"),
        ("src\\money.ts", "src/lib/money.ts"),
        ("src/coupons.ts (the discounts)", None),
        ("src/views/tool.ts", None),
    ],
)
def test_an_absent_file_to_read_is_reported_once(shop, read_first, meant):
    shop.write(phase(writing("src/book.ts", read_first=read_first)) | {"scripts/tool.ts": ""})
    (finding,) = shop.findings()
    assert (finding.rule, finding.severity) == ("missing-read-file", "warning")
    assert (f"Did you mean {meant}?" in finding.message) == bool(meant)
    shop.fix(unsafe=True)
    assert len(shop.findings()) == (0 if meant else 1)


def test_a_context_path_gets_one_rule(shop):
    lines = ["src/money.ts#L3", ".planning/GONE.md", "dist/a.js", "src/a.ts (if any)", "lost/a.ts"]
    context = "<context>\n" + "".join(f"@{line}\n" for line in lines) + "</context>\n"
    assert report(shop.write(phase(plan() + context))) == [
        "missing-read-file: src/money.ts",
        "missing-context-file: .planning/GONE.md",
        "missing-context-file: lost/a.ts",
    ]


@pytest.mark.parametrize(
    "read_first",
    [
        "money.ts",
        "src/money.ts (once it has been moved)",
        "Optional: src/money.ts",
        "\n- src/money.ts or whichever file rounds amounts\n",
        "src/.env.local",
        "dist/app.js",
        "lib/money.ts",
        "server/app.py",
        "/src/money.ts",
        "../shop/src/money.ts",
        "src/*/tax.ts",
        "src/$NAME.ts",
        "src/.../tax.ts",
        ".planning/phases/03-search/03-RESEARCH.md",
    ],
)
def test_an_unsure_path_to_read_is_not_reported(shop, read_first):
    assert report(shop.write(phase(writing("src/book.ts", read_first=read_first)))) == []


@pytest.mark.parametrize(
    ("other", "is_reported"),
    [
        ({LATER_PHASE: writing("src/ui/button.tsx")}, False),
        ({LATER_PHASE: writing("src/ui/")}, False),
        ({LATER_PHASE: plan(files_modified='["src/ui/button.tsx, [')}, False),
        ({LATER_PHASE: writing("'src/**/*.{ts,tsx}'")}, False),
        ({LATER_PHASE: plan(**must_have("artifacts", "{path: src/ui/button.tsx}"))}, False),
        ({EARLIER_PHASE: writing("ui.json", action="Run `shadcn add button`.")}, False),
        ({LATER_PHASE: writing("ui.json", action="Run `shadcn add button`.")}, True),
        ({EARLIER_PHASE: writing("ui.json", action="Style the button."), "src/ui/a.ts": ""}, True),
        (
            {
                EARLIER_PHASE: writing("src/ui/button.tsx"),
                EARLIER_PHASE.replace("PLAN", "SUMMARY"): "Done.",
            },
            True,
        ),
    ],
)
def test_another_unfinished_plan_may_create_the_file(shop, other, is_reported):
    shop.write(phase(writing("src/book.ts", read_first="src/ui/button.tsx")) | other)
    assert report(shop) == ["missing-read-file: src/ui/button.tsx"] * is_reported


@pytest.mark.parametrize("action", ["Rename draft.ts to book.ts.", "Run `rm -r src/old/`."])
def test_a_running_plan_may_have_removed_the_file(shop, action):
    shop.write(phase(writing("src/book.ts", read_first="src/old/draft.ts", action=action)))
    assert report(shop) == []


@pytest.mark.parametrize(
    "command", ["npx shadcn@latest add dialog button -y", "`shadcn add button`", "ng g c button"]
)
def test_a_generator_may_add_the_file_to_an_existing_folder(shop, command):
    reads = "src/views/button.tsx, src/views/card.tsx"
    by_itself = phase(writing("src/book.ts", read_first=reads, action=command))
    assert report(shop.write(by_itself)) == ["missing-read-file: src/views/card.tsx"]
    shop.write(phase(writing("src/book.ts", read_first=reads)))
    shop.write({EARLIER_PHASE: writing("ui.json", action=command)})
    assert report(shop) == ["missing-read-file: src/views/card.tsx"]


def test_removing_code_from_a_file_does_not_explain_its_absence(shop):
    action = "Remove the rounding from money.ts."
    shop.write(phase(writing("src/book.ts", read_first="src/money.ts", action=action)))
    assert report(shop) == ["missing-read-file: src/money.ts"]


# What the rules share

FAULTY = beside_creator(
    writes="src/Shelf.tsx",
    action=IMPORT,
    read_first="src/Shelf.tsx, src/money.ts",
    verify="<automated>npm run typecheck</automated>",
)


def test_without_source_nothing_is_reported(project):
    assert report(project.write(FAULTY | {"README.md": "", "docs/guide.md": ""})) == []
    assert len(report(project.write(SOURCE))) == 4


def test_a_finished_plan_is_skipped_even_when_asked_for(shop):
    shop.write(FAULTY | {path("02", "SUMMARY"): "Done."})
    assert report(shop, path("02"), all=True) == []


def test_a_checkpoint_is_skipped(shop):
    opener = '<task type="checkpoint:human-verify">'
    text = writing("src/book.ts", opener=opener, read_first="src/money.ts", verify="npm run gone")
    assert report(shop.write(phase(text))) == []


def test_a_submodule_that_is_not_checked_out_is_unknown(shop):
    shop.write(phase(writing("src/book.ts", read_first="src/engine/core.c")))
    (shop.root / "src/engine").mkdir()
    assert report(shop) == ["missing-read-file: src/engine/core.c"]
    assert report(shop.write({".gitmodules": '[submodule "e"]\r\n\tpath = src/engine\r\n'})) == []


def inputs_of_check(project, name):
    files = Workspace()
    checked = check_file(files, project.root / name, Options(), CheckReason.NAMED)
    assert checked.diagnostics == ()
    return files.inputs()


def test_links_that_loop_or_leave_the_project_are_not_followed(shop, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    (outside / "package.json").write_text("{}")
    links = {
        "src/loop": "loop",
        "src/up": "..",
        "src/out": outside,
        "src/lib/.gitignore": "../loop",
    }
    try:
        for name, target in links.items():
            (shop.root / name).symlink_to(target)
    except OSError:
        pytest.skip("this system does not allow symbolic links")
    reads = "src/new.ts, src/loop/a.ts, src/out/a.ts, src/out/deep/a.ts, src/lib/a.ts"
    verify = "<automated>cd src/out && npm test</automated>"
    shop.write(phase(writing("src/new.ts", read_first=reads, verify=verify)))
    read = [each.path for each in inputs_of_check(shop, path())]
    assert [each for each in read if shop.root / "src/out" in each.parents] == []


def test_saved_with_crlf_and_a_bom_the_findings_are_the_same(shop):
    clean = report(shop.write(FAULTY))
    shop.write(
        {name: "\ufeff" + text.replace("\n", "\r\n") for name, text in (FAULTY | SOURCE).items()}
    )
    assert report(shop) == clean != []


def test_a_sound_plan_lists_no_source_folder_and_reads_no_other_phase(shop):
    second = writing("src/book.ts", "02", SECOND_WAVE, action=IMPORT, read_first="src/tax.ts")
    shop.write(phase(writing("src/tax.ts"), second) | {EARLIER_PHASE: plan()})
    inputs = inputs_of_check(shop, path("02"))
    listed = [each.path for each in inputs if each.aspect.name == "ENTRIES"]
    assert [folder for folder in listed if folder.is_relative_to(shop.root / "src")] == []
    assert shop.root / EARLIER_PHASE not in [each.path for each in inputs]
