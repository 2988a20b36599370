"""The rules for the scripts that a plan runs and the text that its artifacts must contain."""

import pytest

from tests.dialects.gsd.plans import path, phase
from tests.dialects.gsd.shop import SECOND_WAVE, SOURCE, must_have, report, writing


@pytest.fixture
def shop(project):
    return project.write(SOURCE | {"web/package.json": '{"scripts": {"build": "vite build"}}'})


def verifying(command, writes="src/book.ts", **children):
    return phase(writing(writes, verify=command, **children))


@pytest.mark.parametrize(
    ("command", "name", "manifest"),
    [
        ("<automated>npm run lint &amp;&amp; npm run lint</automated>", "lint", "package.json"),
        (
            "CI=1 pnpm run -s lint:js -- --fix 2>&1",
            "lint:js",
            "package.json",
        ),
        ("Run `npm run lint`, and read the output.", "lint", "package.json"),
        ("Run npm run lint.", "lint", "package.json"),
        ("cd src/lib && npm run lint", "lint", "package.json"),
        ("cd 'web'\nnpm run lint", "lint", "web/package.json"),
        ("cd web && cd .. && npm run lint", "lint", "package.json"),
        ("npm --prefix web run lint", "lint", "web/package.json"),
        ("npm run lint --prefix=./web/", "lint", "web/package.json"),
        ("pnpm -C web run lint", "lint", "web/package.json"),
    ],
)
def test_a_script_that_no_manifest_defines(shop, command, name, manifest):
    assert report(shop.write(verifying(command))) == [f"unknown-script: {name}"]
    (finding,) = shop.findings(select=["unknown-script"])
    assert finding.message.startswith(f"{manifest} has no script `{name}`")


@pytest.mark.parametrize(
    ("scripts", "before", "after"),
    [
        ('"type-check": ""', "npm run typecheck", "npm run type-check"),
        ('"test:unit": ""', "npm test -- cart", "npm run test:unit -- cart"),
    ],
)
def test_the_fix_changes_each_call_to_a_similar_script(shop, scripts, before, after):
    manifest = {"package.json": f'\ufeff{{"scripts": {{{scripts}}}}}'}
    shop.write(verifying(f"{before}; {before}") | manifest)
    assert shop.fix() == 0
    shop.fix(unsafe=True)
    assert f"{after}; {after}" in shop.read(path())


@pytest.mark.parametrize(
    "files",
    [
        *map(
            verifying,
            [
                "npm test && npm run type-check",
                "npm run build",
                "npm run lint --if-present",
                "npm run lint -w web",
                "pnpm --filter web run lint",
                "pnpm -r run lint",
                "npm run --loglevel error test",
                "npm run lint || npx eslint .",
                "npx eslint . || npm run lint",
                "Run `npm run lint` if it exists.",
                "`npm run lint` or the like",
                "cd /srv/shop && npm run lint",
                'cd "$APP" && npm run lint',
                "cd api && npm run lint",
                "cd .. && npm run lint",
                "npm run $SCRIPT",
                "npm run lint:*",
                "npm run env",
                "grep -q 'npm run lint' README.md",
            ],
        ),
        verifying("npm run start") | {"server.js": ""},
        verifying("npm run lint", "package.json"),
        verifying("cd src && npm run lint", "src/package.json"),
        verifying("npm run lint", action="Add `lint` to package.json."),
        phase(writing("package.json"), writing("a.ts", "02", SECOND_WAVE, verify="npm run lint")),
    ],
)
def test_a_script_that_exists_or_may_exist_is_not_reported(shop, files):
    assert report(shop.write(files)) == []


def test_a_parallel_plan_adds_the_script_too_late(shop):
    shop.write(phase(writing("package.json"), writing("a.ts", "02", verify="npm run lint")))
    assert report(shop) == ["unknown-script: lint"]


@pytest.mark.parametrize("name", ["package.json", "web/package.json"])
@pytest.mark.parametrize(
    "content",
    [b"", b"{", b"[]", b'{"scripts": 1}', b"\0\xff", b"[" * 100_000, b"{}" + b" " * 3_000_000],
    ids=["empty", "broken", "list", "wrong type", "binary", "deep", "huge"],
)
def test_an_unreadable_manifest_gives_no_finding(shop, name, content):
    (shop.root / name).write_bytes(content)
    assert shop.write(verifying("<automated>npm run lint</automated>")).report() == []


def containing(text, **children):
    artifact = must_have("artifacts", f"{{path: src/book.ts, contains: '{text}'}}")
    return phase(writing("src/book.ts", fields=artifact, **children))


@pytest.mark.parametrize(
    ("pattern", "fixed"),
    [
        ("function.*indexTitles", "indexTitles"),
        ("sortAllTheTitles|indexTitles", "indexTitles"),
        ("import.*jspdf", "jspdf"),
        (r"load\|saveAll", "saveAll"),
        (r"books\.push\(", "books.push("),
        (r"class\s+Catalogue\b", "Catalogue"),
    ],
)
def test_a_pattern_in_contains_is_reported_even_without_source(project, pattern, fixed):
    assert report(project.write(containing(pattern))) == [f"pattern-in-contains: '{pattern}'"]
    assert project.fix() == 0
    project.fix(unsafe=True)
    assert project.read(path()) == containing(fixed)[path()]


@pytest.mark.parametrize(
    "files",
    [
        containing("total(items: Item[]): number | null"),
        containing("a || b"),
        containing("import java.util.*") | {"src/book.ts": "import java.util.*;"},
        containing("a.*b") | {"src/book.ts": "\0"},
        containing("jpg|png", action="Match the names with /jpg|png/."),
        containing("a.*b") | {path("01", "SUMMARY"): "Done."},
    ],
)
def test_plain_text_in_contains_is_not_reported(shop, files):
    assert report(shop.write(files), all=True) == []
