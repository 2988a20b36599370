"""The text, GitHub and SARIF forms of a report."""

import io
import json
import os
import unicodedata
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from planls import Finding, FixSummary, Position, RelatedPlace, Severity
from planls.cli.console import Console, width_of
from planls.cli.reports import FORMATS, github, sarif, text
from planls.cli.reports import json as json_report
from planls.cli.snippet import snippet
from planls.engine.batch import Report
from planls.engine.rule_registry import catalogue

HOSTILE = "\x1b]0;x\x07\u202e\x9b\n::error::x\r##[error]\udcff"


def finding(marked="wave: «3»", **fields):
    start, end = marked.index("«") + 1, marked.index("»")
    line = marked.replace("«", "").replace("»", "")
    place = Position(9, start), Position(9, end)
    plain = Finding(Path.cwd() / "PLAN.md", "wave-mismatch", Severity.ERROR, "Wrong.", *place)
    return replace(plain, source_line=line, **fields)


def written(form, *findings, encoding="utf-8"):
    stream = io.TextIOWrapper(io.BytesIO())
    console = Console(stream)
    stream.reconfigure(encoding=encoding)  # As a terminal with that encoding has it.
    form.write(console, Report(findings=list(findings)))
    return stream.buffer.getvalue().decode(encoding)


def quoted_lines(marked, **how):
    return [line[4:] for line in written(text, finding(marked), **how).split("\n")[3:5]]


def test_text_shows_the_line_the_other_party_and_the_fix_that_would_be_applied():
    other = RelatedPlace(Path.cwd() / "b.md", Position(12, 3), Position(12, 5), "Here.", "- ab")
    fixes = (FixSummary("Guess", safe=False), FixSummary("Set wave to 2", safe=True))
    assert written(text, finding(related=(other,), fixes=fixes)) == (
        "error[wave-mismatch]: Wrong.\n"
        "  --> PLAN.md:9:7\n"
        "   |\n"
        " 9 | wave: 3\n"
        "   |       ^\n"
        "  --> b.md:12:3: Here.\n"
        "12 | - ab\n"
        "   |   --\n"
        "   = fix: Set wave to 2\n\n"
    )


@pytest.mark.parametrize(
    ("marked", "shown", "indent", "length"),
    [
        ("\tkey:\t«value»", "    key:    value", 12, 5),
        ("计划 «登录» x", "计划 登录 x", 5, 4),
        ("- ⚙️ 👩‍💻 «Task»", "- ⚙️ 👩‍💻 Task", 8, 4),
        ("cafe\u0301 «x»", "cafe\u0301 x", 5, 1),
        ("\x1b[2J «x»", "\\x1b[2J x", 8, 1),
        ("key:«»", "key:", 4, 1),
    ],
)
def test_the_mark_stands_under_the_span(marked, shown, indent, length):
    assert quoted_lines(marked) == [shown, " " * indent + "^" * length]


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_the_mark_allows_for_what_the_stream_cannot_encode(encoding):
    assert quoted_lines("☐ «x»", encoding=encoding) == ["\\u2610 x", "       ^"]


def test_a_long_line_is_cut_around_the_span():
    shown, marks = quoted_lines("a" * 100_000 + "«here»" + "z" * 100_000)
    assert shown.startswith("...a")
    assert shown.endswith("z...")
    assert shown[marks.index("^") : len(marks)] == "here"
    assert len(shown) <= 116


@given(st.lists(st.text("a \t登🚀\x00", max_size=60), min_size=3, max_size=3), st.integers(24, 80))
def test_a_snippet_fits_its_room(pieces, room):
    start, end = len(pieces[0]), len(pieces[0] + pieces[1])
    shown, indent, length = snippet(Console(io.StringIO()), "".join(pieces), start, end, room)
    assert width_of(shown) <= room
    assert indent + length <= width_of(shown) + 1


@pytest.mark.parametrize("form", [text, json_report, github, sarif], ids=FORMATS)
def test_a_plans_text_commands_neither_the_terminal_nor_the_ci_runner(form):
    path, at = Path.cwd() / HOSTILE, Position(1, 1)
    hostile = finding(
        f"{HOSTILE}«x»{HOSTILE}",
        path=path,
        message=HOSTILE,
        fixes=(FixSummary(HOSTILE, safe=True),),
        related=(RelatedPlace(path, at, at, HOSTILE, HOSTILE),),
    )
    output = written(form, hostile)
    assert {c for c in output if unicodedata.category(c).startswith("C")} == {"\n"}
    assert "##[" not in output
    assert sum(line.lstrip().startswith("::") for line in output.split("\n")) == (form is github)


def test_github_escapes_properties_and_gives_no_columns_for_several_lines():
    one = finding(path=Path.cwd() / "a,b:c.md", message="100% wrong.")
    several = finding(severity=Severity.HINT, end=Position(11, 1))
    assert written(github, one, several).split("\n") == [
        "::error file=a%2Cb%3Ac.md,line=9,endLine=9,col=7,endColumn=8,"
        "title=planls (wave-mismatch)::a,b:c.md:9:7: 100%25 wrong.",
        "::notice file=PLAN.md,line=9,endLine=11,title=planls (wave-mismatch)::PLAN.md:9:7: Wrong.",
        "",
    ]


def test_past_githubs_limit_every_file_is_annotated_first(capsys):
    crowded = [finding(path=Path.cwd() / "a.md")] * 12
    lines = written(github, *crowded, finding(path=Path.cwd() / "b.md")).splitlines()
    assert (len(lines), lines[1].split(",")[0]) == (13, "::error file=b.md")
    assert "only this log has the other 3" in capsys.readouterr().err


def test_a_null_device_that_claims_to_be_a_terminal_has_a_width():
    with open(os.devnull, "w") as null:
        null.isatty = lambda: True
        assert Console(null).width == 120


def test_sarif_links_to_related_places():
    other = RelatedPlace(Path.cwd() / "b[1].md", Position(12, 3), Position(12, 5), "Here.")
    (run,) = json.loads(written(sarif, finding(message="A [ is open.", related=(other,))))["runs"]
    (result,) = run["results"]
    assert result["message"]["text"] == "A \\[ is open. See [b\\[1\\].md:12](0)."
    assert result["relatedLocations"][0]["id"] == 0


def test_sarif_describes_every_rule_with_its_braces_doubled():
    (run,) = json.loads(written(sarif, *(finding(rule=name) for name in catalogue())))["runs"]
    rules = run["tool"]["driver"]["rules"]
    assert all(10 < len(rule["fullDescription"]["text"]) <= 1024 for rule in rules)
    manuals = "".join(rule["help"]["markdown"] for rule in rules)
    assert "{{" in manuals
    assert "{" not in manuals.replace("{{", "")


def test_sarif_encodes_paths_and_keeps_a_message_from_being_a_link():
    found = finding(path=Path.cwd() / "é #1.md", message="[a](b) {0}", severity=Severity.INFO)
    (run,) = json.loads(written(sarif, found))["runs"]
    (result,) = run["results"]
    assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == "wave-mismatch"
    assert (result["level"], result["message"]) == ("note", {"text": "\\[a\\](b) {{0}}"})
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "%C3%A9%20%231.md"},
        "region": {"startLine": 9, "startColumn": 7, "endLine": 9, "endColumn": 8},
    }
