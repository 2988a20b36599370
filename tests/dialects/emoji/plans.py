"""Plans for the tests, and ways to run things on them."""

import re
from hashlib import sha256
from pathlib import Path

from planls.dialects.base.protocol import Plan
from planls.dialects.emoji.dialect import DIALECT
from planls.syntax.blocks import BlockCache
from planls.text import Source
from planls.workspace import Workspace

THEN = "2020-02-02T10:00:00Z"
FLAVOURS = ("colon", "compact", "spaced")


def plan(body, mark="☐", phase="NONE", task="NONE", depends_on="NONE"):
    return f"""\
# {mark} Plan: Search

**Depends On:** {depends_on}
**Created:** {THEN}
**Updated:** {THEN}
**Current Phase:** {phase}
**Current Task:** {task}

{body}"""


def in_flavour(text, flavour):
    """A plan of the colon flavour as another flavour's script would have written it."""
    if flavour == "colon":
        return text
    text = re.sub(r"Plan: (.*)\n\n", r"Plan ➖ \1\n", text)
    text = re.sub(r"(?m)^\*\*(.*?):\*\*", r"- \1:", text)
    text = re.sub(r"(?m)^((?:##|-) \S+ (?:Phase|Task) [0-9.]+) ", r"\1 ➖ ", text)
    text = re.sub(r"\(depends on: (.*)\)", r"⚓ \1", text)
    if flavour == "compact":
        text = re.sub(r"(?m)^(## .*\n)\n", r"\1", text)
    else:
        text = text.replace("☑", "✅")
    return sealed(text, flavour)


def sealed(text, flavour):
    hashed = text if flavour == "compact" else text.rstrip()
    return f"{text}<!-- checksum: {sha256(hashed.encode()).hexdigest()[:16]} -->\n"


def timeless(text):
    """With the times that planls wrote put back to `THEN`."""
    return re.sub(r"\d{4}-\d\d-\d\dT[\d:]{8}Z", THEN, text)


def parsed(text, cache=None):
    """As an untitled buffer."""
    source, cache = Source(Path("Untitled-1"), text), cache or BlockCache()
    cache.begin()
    return Plan(source, DIALECT.parse(source, cache), Workspace())


def problems(subject):
    rules = (rule for rule in DIALECT.rules if DIALECT.applies(subject, rule.name))
    return [(rule.name, problem) for rule in rules for problem in rule.check(subject)]


MIDWAY = plan(
    """\
## ☑ Phase 1 Index

- ☑ Task 1.1 Split titles into words
  - keeps accents

## ⚙️ Phase 2 Query

- ⚙️ Task 2.1 Look a word up (depends on: Phase 1 - Task 1.1)
- ☐ Task 2.2 Rank the hits (depends on: Task 2.1)
- ☐ Task 2.3 Page through them (depends on: Task 2.1 , Task 2.2)
""",
    "⚙️",
    "⚙️ Phase 2",
    "⚙️ Task 2.1",
)
