"""Rules that check reused symbols against the project's code index."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from planls.dialects.base.rules import rule
from planls.dialects.kit.paths import resolve
from planls.dialects.paqad.model.document import PaqadPlan, root_of
from planls.dialects.paqad.model.reuse import library_claim, not_in, own_symbol
from planls.dialects.paqad.project.code_index import CodeIndex, code_index
from planls.dialects.paqad.project.json_files import Unusable
from planls.dialects.paqad.project.libraries import library_index, locked_versions
from planls.findings import Problem, Severity
from planls.syntax.json.edits import change_to
from planls.syntax.json.parser import string
from planls.syntax.tree import Node
from planls.wording import all_of, one_of, quoted

_LINES = re.compile(r"(?::|#L)[0-9]{1,9}(?:[-:]L?[0-9]{1,9})?$")


@rule("unknown-symbol", Severity.ERROR)
def unknown_symbol(plan: PaqadPlan) -> Iterator[Problem]:
    """A reused symbol must be in the code index.

    The name must match exactly, case included. A library's symbol needs `package` and `version`.

    Wrong:

    ```json
    {"reuse": {"reusing": [{"symbol": "sortByDay", "how": "call it"}]}}
    ```

    ```json .paqad/indexes/code-knowledge.json
    {"schema_version": 1, "files": [], "import_edges": [], "reference_edges": [],
     "dependencies": [], "header": {"schema_version": 1, "generated_at": "2026-04-02",
       "branch": null, "head_commit": null, "entry_point_globs": []},
     "symbols": [{"name": "sortByDate", "file": "dates.ts", "line": 8, "kind": "function",
       "signature": "sortByDate(rows)", "exported": true, "module_slug": null,
       "extraction_tier": "ast", "caller_count": 1, "orphan": false}]}
    ```

    Right:

    ```json
    {"reuse": {"reusing": [{"symbol": "sortByDate", "how": "call it"}]}}
    ```
    """
    if index := _index_for(plan):
        yield from plan.doc.reusing.problems(_unknown, index)


def _index_for(plan: PaqadPlan) -> CodeIndex | None:
    """The code index. It is read only if the plan reuses one of the project's symbols."""
    if not any(plan.doc.reusing.each(own_symbol)):
        return None
    index = plan.files.derive(code_index, root_of(plan))
    return None if isinstance(index, Unusable) else index


def _unknown(entry: Node, index: CodeIndex) -> list[Problem]:
    symbol = own_symbol(entry)
    if symbol is None or symbol.text in index.symbols:
        return []
    advice = "Correct the name, give its `package`, or list it under `new_constructs`."
    return not_in("the code index", symbol, index.nearest(symbol.text), advice)


@rule("wrong-symbol-file", Severity.WARNING)
def wrong_symbol_file(plan: PaqadPlan) -> Iterator[Problem]:
    """A reused symbol's `file` should be one that defines it.

    The compile never looks at `file`, so whoever follows the plan is sent to the wrong place.

    Wrong:

    ```json
    {"reuse": {"reusing": [{"symbol": "sortByDate", "file": "sort.ts", "how": "call it"}]}}
    ```

    ```json .paqad/indexes/code-knowledge.json
    {"schema_version": 1, "files": [], "import_edges": [], "reference_edges": [],
     "dependencies": [], "header": {"schema_version": 1, "generated_at": "2026-04-02",
       "branch": null, "head_commit": null, "entry_point_globs": []},
     "symbols": [{"name": "sortByDate", "file": "dates.ts", "line": 8, "kind": "function",
       "signature": "sortByDate(rows)", "exported": true, "module_slug": null,
       "extraction_tier": "ast", "caller_count": 1, "orphan": false}]}
    ```

    Right:

    ```json
    {"reuse": {"reusing": [{"symbol": "sortByDate", "file": "dates.ts", "how": "call it"}]}}
    ```
    """
    if index := _index_for(plan):
        yield from plan.doc.reusing.problems(_misplaced, index, root_of(plan))


def _misplaced(entry: Node, index: CodeIndex, root: Path) -> list[Problem]:
    symbol, file = own_symbol(entry), string(entry, "file")
    if symbol is None or file is None or symbol.text not in index.symbols:
        return []
    defined_in = list(dict.fromkeys(found.file for found in index.symbols[symbol.text]))
    written = resolve(root, _LINES.sub("", file.text))
    if any(resolve(root, home) == written for home in defined_in):
        return []
    message = (
        f"The code index has {quoted(symbol.text)} in {one_of(map(quoted, defined_in))}, "
        f"not in {quoted(file.text)}. Correct the path."
    )
    return [Problem(file.span, message, [change_to(file, home) for home in defined_in[:5]])]


@rule("unverified-reuse", Severity.INFO)
def unverified_reuse(plan: PaqadPlan) -> Iterator[Problem]:
    """A claim of reuse can be checked only against paqad's indexes.

    They are git-ignored, so a fresh clone and CI have none. Like the compile, planls ignores an
    index that is corrupt or has an unknown key. This is reported once for each plan.

    Wrong:

    ```json
    {"reuse": {"reusing": [{"symbol": "sortByDate", "how": "call it"}]}}
    ```

    Right:

    ```json
    {"reuse": {"reusing": [{"symbol": "sortByDate", "how": "call it"}]}}
    ```

    ```json .paqad/indexes/code-knowledge.json
    {"schema_version": 1, "files": [], "import_edges": [], "reference_edges": [],
     "dependencies": [], "header": {"schema_version": 1, "generated_at": "2026-04-02",
       "branch": null, "head_commit": null, "entry_point_globs": []},
     "symbols": [{"name": "sortByDate", "file": "dates.ts", "line": 8, "kind": "function",
       "signature": "sortByDate(rows)", "exported": true, "module_slug": null,
       "extraction_tier": "ast", "caller_count": 1, "orphan": false}]}
    ```
    """
    reusing = plan.doc.reusing
    unusable: dict[Unusable, int] = {}
    needs = (
        (own_symbol, code_index),
        (library_claim, locked_versions),
        (library_claim, library_index),
    )
    for claim, reader in needs:
        for position, _ in islice(reusing.where(claim), 1):
            if isinstance(found := plan.files.derive(reader, root_of(plan)), Unusable):
                unusable[found] = position
    if unusable and (symbol := string(reusing.item(min(unusable.values())), "symbol")):
        reasons = all_of(f"{name} {why}" for name, why in unusable)
        yield Problem(
            symbol.span,
            f"planls could not check what this plan reuses, because {reasons}. "
            "The compile only warns of that. Have paqad build its indexes.",
        )
