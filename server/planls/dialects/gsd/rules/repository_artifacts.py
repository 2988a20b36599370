"""The rule for the text that an artifact must contain."""

import re
from collections.abc import Iterator
from dataclasses import replace

from planls.dialects.base.rules import rule
from planls.dialects.gsd.layout import place_of
from planls.dialects.gsd.model.document import GsdPlan
from planls.dialects.gsd.model.repository_paths import artifact_texts
from planls.dialects.gsd.project.outcome import is_finished
from planls.dialects.gsd.project.repository_plans import PlannedWork
from planls.findings import Fix, Problem, Severity
from planls.repo.paths import is_inside
from planls.repo.tree import may_contain
from planls.syntax.yaml.edits import set_scalar
from planls.wording import quoted

_LOOKS_LIKE_A_PATTERN = re.compile(r"\.\*|\w\\?\|\w|\\[.(\[sb]")
# An escaped punctuation mark, which stands for itself, or else a piece of pattern syntax.
_SYNTAX = re.compile(r"\\([^\w|])|(?:\\[\w|]|\[[^\[\]]*+\]|\.(?=[*+?]))[*+?]*+|[|()^$*+?]")
# Almost every file contains these, so they would prove nothing.
_KEYWORDS = frozenset({"import", "export", "from", "function", "class", "const", "def", "describe"})
_SHORTEST_TEXT = 3
_MOST_FIXES = 3


@rule("pattern-in-contains", Severity.WARNING)
def pattern_in_contains(plan: GsdPlan) -> Iterator[Problem]:
    r"""An artifact's `contains` must be plain text, not a regular expression.

    GSD looks for the exact characters, so it fails a finished file that matches the pattern. A
    value counts as a pattern if it has `.*`, a `|` between two words, or an escape such as `\.` or
    `\s`. It is not reported if the file or one of the plan's actions has that exact text.

    The fixes replace the pattern with one of its plain parts.

    Wrong:

    ```markdown
    ---
    must_haves:
      artifacts: [{path: src/cart.ts, contains: "function.*total"}]
    ---
    ```

    Right:

    ```markdown
    ---
    must_haves:
      artifacts: [{path: src/cart.ts, contains: "function total"}]
    ---
    ```
    """
    texts = plan.doc.header.derive(artifact_texts)
    suspects = [(path, text) for path, text in texts if _LOOKS_LIKE_A_PATTERN.search(text.text)]
    if not suspects or is_finished(plan.files, plan.path):
        return
    root, actions = place_of(plan.path).project, PlannedWork(plan.doc).actions
    for path, scalar in suspects:
        if scalar.text in actions or (
            root and is_inside(path) and plan.files.derive(may_contain, root, path, scalar.text)
        ):
            continue
        quotable = replace(scalar, quote=scalar.quote or '"')
        yield Problem(
            scalar.span,
            f"GSD looks for {quoted(scalar.text)} as exact text, not as a pattern, so it will "
            "fail this artifact. Write text that the finished file will contain.",
            [
                Fix(f"Change to {quoted(part)}", [set_scalar(quotable, part)])
                for part in _plain_parts(scalar.text, actions)
            ],
        )


def _plain_parts(pattern: str, actions: str) -> list[str]:
    """The runs of plain text in a pattern. Those that an action names come first, longest first."""
    lines = _SYNTAX.sub(lambda found: found[1] or "\n", pattern).split("\n")
    parts = dict.fromkeys(line.strip() for line in lines[:100] if line.strip() not in _KEYWORDS)
    usable = (p for p in parts if len(p) >= _SHORTEST_TEXT and not _LOOKS_LIKE_A_PATTERN.search(p))
    return sorted(usable, key=lambda part: (part not in actions, -len(part)))[:_MOST_FIXES]
