import pytest

from planls.syntax.blocks import BlockCache
from planls.syntax.yaml.cursor import cursor_in
from planls.syntax.yaml.frontmatter import Frontmatter
from planls.syntax.yaml.frontmatter_bounds import find_frontmatter, text_after_closer
from planls.text import Span, apply_edits

FILES, TRUTHS = "files:\n  - ", "must_haves:\n  truths:\n    - "


def read(yaml):
    text = f"---\n{yaml}\nlast: z\n---\n"
    return Frontmatter(text, find_frontmatter(text), BlockCache())


def mistakes(yaml):
    return [block.value.mistake for block in read(yaml).blocks if block.value.mistake]


def first_fix(yaml):
    """The YAML after the first fix, which must leave it valid, and whether that fix is safe."""
    (mistake,) = mistakes(yaml)
    fixed = apply_edits(yaml, mistake.fixes[0].changes())
    assert mistakes(fixed) == []
    return fixed, mistake.fixes[0].safe


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("lead", "broken", "fixed"),
    [
        (FILES, '"src/a.ts",', '"src/a.ts"'),
        (FILES, "'src/a.ts' ,  # new", "'src/a.ts'  # new"),
        (FILES, "{path: a.ts},", "{path: a.ts}"),
        (FILES, "[id]/page.tsx  # new", '"[id]/page.tsx"  # new'),
        (FILES, "{a,b}/page.tsx", '"{a,b}/page.tsx"'),
        (FILES, "@scope/a.ts #planls: ignore x", '"@scope/a.ts" #planls: ignore x'),
        (FILES, "**/*.ts", '"**/*.ts"'),
        ("pattern: ", r'"total\.js"  # say "why"', r"""'total\.js'  # say "why""" + '"'),
        ("pattern: ", r'"a # b\."', r"'a # b\.'"),
        ("files: ", "[a.ts, src/{cart,tax}.ts]  # all", '[a.ts, "src/{cart,tax}.ts"]  # all'),
        (
            "files: ",
            "[\n  a.ts,  # one\n  app/[id]/b.ts\n]",
            '[\n  a.ts,  # one\n  "app/[id]/b.ts"\n]',
        ),
        ("files: ", '["a.ts" "b.ts"]', '["a.ts", "b.ts"]'),
        (TRUTHS, "{path: app/[id]/a.ts, is: page}", '{path: "app/[id]/a.ts", is: page}'),
        (TRUTHS, "{a: [b, @c]}", '{a: [b, "@c"]}'),
        (TRUTHS, "`a # b` is shown  # why: so", '"`a # b` is shown"  # why: so'),
        (TRUTHS, r'"Say "hi"\n now"', r'"Say \"hi\"\n now"'),
        (TRUTHS, "provides: `total` function", 'provides: "`total` function"'),
        ("título: ", "Estante: uno", '"Estante: uno"'),
    ],
)
def test_a_mistake_with_one_reading_has_a_safe_fix(lead, broken, fixed, newline):
    before, after = ((lead + value).replace("\n", newline) for value in (broken, fixed))
    assert first_fix(before) == (after, True)


@pytest.mark.parametrize(
    ("lead", "broken", "fixed"),
    [
        ("depends_on: ", '"01-02", "01-03"', '["01-02", "01-03"]'),
        ("depends_on: ", "[01-02], [01-03]", "[01-02, 01-03]"),
        ("depends_on:", " - 01-02", "\n  - 01-02"),
        (FILES, '"a.ts", "b.ts"', '"a.ts"\n  - "b.ts"'),
        (FILES, "`src/a.ts`", '"src/a.ts"'),
        (FILES, "**src/a.ts**", '"src/a.ts"'),
        (TRUTHS, "`total` closes #12", '"`total` closes #12"'),
        ("", "  phase: 1", "phase: 1"),
    ],
)
def test_a_guess_offers_the_structure_that_was_meant(lead, broken, fixed):
    assert first_fix(lead + broken) == (lead + fixed, False)


@pytest.mark.parametrize(
    "yaml",
    [
        FILES + '"a.ts" (new)',
        FILES + "`a.ts` is new",
        FILES + '""a.ts""',
        FILES + '"a.ts"\n    b.ts',
        FILES + '"a.ts";',
        FILES + "[id]/a.ts,",
        TRUTHS + '"One" // why',
        TRUTHS + '"One"\n      Two',
        TRUTHS + 'Status: found: yes"',
        TRUTHS + "path: a.ts provides: page",
        TRUTHS + 'path: "a.ts" new file',
        TRUTHS + "exports: [GET] and more",
        TRUTHS + "{path: a.ts} more",
        TRUTHS + r'pattern: "a\\b\.c"',
        "type: execute wave: 1",
        "estimate: tokens: 100",
        "must_haves: truths:\n    - a",
        "notes: | some text",
        "files: [app/[id]/a.ts b.ts]",
        "files: [`a.ts`, `b.ts`]",
        "files: [a.ts]]",
        "files: [-]",
        "note:a: b: c",
    ],
)
def test_no_safe_fix_changes_what_may_have_been_meant(yaml):
    (mistake,) = mistakes(yaml)
    assert not any(fix.safe for fix in mistake.fixes)


@pytest.mark.parametrize(
    ("yaml", "value"),
    [
        ('a: "â€\x9d"', "â€\x9d"),
        ("a: b # \x01\x9d", "b"),
        ("a: b\u2028c", "b\u2028c"),
        ("a:\n \tb", "b"),
        ('a: "b\nc: d"', "b c: d"),
        ("a: 'b\nc'", "b c"),
        ("a: b: c", "b: c"),
    ],
)
def test_what_gsd_reads_is_read(yaml, value):
    assert all(mistake.bare_colon for mistake in mistakes(yaml))
    assert read(yaml).entry("a").value.text == value


@pytest.mark.parametrize(
    "yaml",
    [
        "a: b\x9d",
        'a: "\x01"',
        'a: "\ue000"',
        "título: a: b",
        "a.b: c: d",
        '"a": b: c',
        "a: b: c\n  d",
        "a: !!seq b",
        "a:\n\tb",
        "a:\n  -\tb: c",
        "a:\n  - : b",
        "a: b\n...",
        " a: b",
    ],
)
def test_what_gsd_discards_is_an_error(yaml):
    assert [mistake.bare_colon for mistake in mistakes(yaml)] == [False]
    assert read(yaml).entry("last").value.text == "z"


@pytest.mark.parametrize(("closer", "extra"), [("--- \t", None), ("----", "-"), ("--- x", " x")])
def test_text_after_the_closing_dashes_is_found(closer, extra):
    text = f"---\na: b\n{closer}\r\nbody"
    found = text_after_closer(text, find_frontmatter(text))
    assert (found and found.of(text)) == extra


@pytest.mark.parametrize(
    ("yaml", "key"),
    [("a:\n‸\nb: c", "a"), ("a: # x\ntr‸", "a"), ("a:\n  ‸", None), ("a: b\n‸", None)],
)
def test_the_cursor_knows_an_empty_key_above_it(yaml, key):
    text = yaml.replace("‸", "")
    assert cursor_in(text, Span(0, len(text)), yaml.index("‸")).empty_key_above == key
