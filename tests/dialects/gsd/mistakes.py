"""One mistake in a sound GSD phase, for `properties/test_safe_fixes.py`."""

import re

from hypothesis import strategies as st
from ruamel.yaml import YAML, YAMLError

from tests.dialects.gsd.plans import decision, path, plan, task
from tests.dialects.properties.mistake import Mistake

FRONTMATTER = r"""---
# Written by the planner.
phase: 03-search
plan: 03  # third
type: execute
title: "Search: titles"  # shown in lists
wave: 2
depends_on: ["03-01", "03-02"]  # both indexes
files_modified:
  - "src/index.ts"
  - "[id]/page.tsx"  # new
  - src/rank.ts
files_deleted: [src/old.ts, "app/[slug]/old.tsx"]
autonomous: false  # has a decision
gap_closure: true
requirements: [FIND-01]
must_haves:
  truths:
    - "`find` returns books"  # the main one
    - 'It says "none" for no match'
    - "Status: found"
    - "It's quick"
    - "*.md files are read"
  artifacts:
    - {path: "app/[id]/page.tsx", provides: page}
    - path: src/index.ts
      exports: [indexTitles]  # public
      contains: "#hits"
  key_links:
    - from: src/index.ts
      to: src/rank.ts
      pattern: 'rank\.js'  # the import
---
"""
TASKS = task(action="Wrap each hit in <b>bold</b>, as in `<name>`.")
TASKS += decision(' auto_select="disk"')
BODY = f"""
<objective>Build the search.</objective>

<tasks>
<!-- The index comes first. -->
{TASKS}</tasks>

<output>
Write the summary.
</output>
"""
SOUND = FRONTMATTER + BODY
SIBLINGS = {path(number): plan(number) for number in ("01", "02")}

QUOTED = r""""[^"\n]*"|'[^'\n]*'"""
# Each is a pattern, and what may be written by mistake in place of one of its matches.
IN_FRONTMATTER = [
    (r'"([^"\n]*)"', [r"\1", r'"\1', r'\1"', r"'\1" + '"', r"“\1”", r"`\1`", r'""\1""']),
    (r"'([^'\n]*)'", [r"\1", r'"\1"', r"'\1", r"\1'"]),
    (r'"(It\'s quick)"', [r"'\1'"]),
    (QUOTED, [r"\g<0>,", r"\g<0>;"]),
    (r"\[([^\n]*)\](?=  #|\n)", [r"\1", r"[\1", r"\1]", r"[\1]]", r"[\1],", r"[\1,]"]),
    (r", ", ["], [", ",, "]),
    (r"[{}]", [""]),
    (r"(?m)^([ -]*\w+): ", [r"\1:", r"\1 ", r"\1:\t"]),
    (r"(?m)^(\w+):$", [r"\1"]),
    (r"(?m)^  ", ["\t", " ", "   ", "", "    "]),
    (r"(?m)^(?=\w)", [" ", "  ", "\t"]),
    (r"- ", ["-", "* ", "", "- - "]),
    (r"(?m)^\w+:.*\n", ["", r"\g<0>\g<0>"]),
    (r"(?m)^(\w)(\w)", [r"\2\1", r"\1"]),
    (r"(?<=[a-z])_(?=\w+:)", ["-"]),
    (r"wave|type|plan(?=:)", [lambda key: key[0].title(), lambda key: key[0].upper()]),
    (r"true|false", [lambda flag: flag[0].title(), lambda flag: flag[0].upper(), "yes", "no"]),
    (r"false", ["true"]),
    (r"execute", ["excute", "Execute", "standard"]),
    (r"wave: 2", ["wave: 1", "wave: 3", "wave: two", "wave:"]),
    (r"\[[^\n]*\](?=  #|\n)", ["TBD", "todo", "?", "[TBD]"]),
    (r"\A---\n", ["", "\n---\n", "--- \n", " ---\n", "--\n", "# Search\n---\n"]),
    (r"---\n\Z", ["", "--\n", "--- end\n"]),
]
IN_BODY = [
    (r"</([\w-]+)>", ["", r"<\1>", r"</\1", r"<\\\1>", r"</ \1>", r"</\1s>", r"/\1>", "</div>"]),
    (r"</(\w)(\w)([\w-]*)>", [r"</\1>", r"</\2\1\3>", r"\g<0>\g<0>"]),
    (r"(?<!`)<(\w)(\w)([\w-]*)>", ["", r"<\2\1\3>", r"\1\2\3>", r"<\1\2\3", r"\g<0>\g<0>"]),
    (r'(\w+)="([^"]*)"', [r"\1=\2", r'\1="\2', r'\1="\2x"', r'\1x="\2"']),
    (r"\Z", ["</content>\n", "</content>\n</invoke>\n", "</output>\n", "</tasks>\n"]),
]


def _versions(text, mistakes):
    for pattern, replacements in mistakes:
        for found in re.finditer(pattern, text):
            for new in replacements:
                written = new(found) if callable(new) else found.expand(new)
                yield text[: found.start()] + written + text[found.end() :]


BROKEN = [
    *(frontmatter + BODY for frontmatter in _versions(FRONTMATTER, IN_FRONTMATTER)),
    *(FRONTMATTER + body for body in _versions(BODY, IN_BODY)),
]
MISTAKES = st.builds(
    lambda broken, end: Mistake(
        SIBLINGS | {path("03"): SOUND.replace("\n", end)},
        SIBLINGS | {path("03"): broken.replace("\n", end)},
    ),
    st.sampled_from(BROKEN),
    st.sampled_from(["\n", "\r\n"]),
)


def meaning(project):
    """Each plan's YAML with every scalar as text, its comments, and its body."""
    return [_meaning(project.read(path(number))) for number in ("01", "02", "03")]


def _meaning(text):
    found = re.match(r"---\n(.*?\n)---\n(.*)", text.replace("\r\n", "\n"), re.DOTALL)
    if found is None:
        return text
    try:
        fields = YAML(typ="base", pure=True).load(found[1])
    except YAMLError:
        return text
    return fields, re.findall(r"(?m)(?:^|\s)(# .*)", found[1]), found[2].split()
