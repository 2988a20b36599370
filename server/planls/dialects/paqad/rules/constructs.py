"""What a change adds must be declared, and must not exist already."""

import re
from collections.abc import Iterator

from planls.dialects.base.rules import rule
from planls.dialects.paqad.model.document import PaqadPlan, root_of
from planls.dialects.paqad.model.schema import Construct
from planls.dialects.paqad.project.code_index import CodeIndex, code_index
from planls.dialects.paqad.project.settings import frameworks, lookalike_mode
from planls.findings import Fix, Problem, Related, Severity
from planls.schema.json_checks import PLACEHOLDER, lacks
from planls.syntax.json.edits import add_element, add_member
from planls.syntax.json.elements import Elements
from planls.syntax.json.parser import string, text_of
from planls.syntax.tree import Node, Object
from planls.text import Span
from planls.wording import all_of, quoted

# As in the compile, with no word boundaries: "renew utilities" holds "new util".
_CREATE_PHRASE = re.compile(
    r"(?:(?:add|create)(?: a)?|new) (?:helper|util|component)", re.IGNORECASE | re.ASCII
)


@rule("undeclared-construct", Severity.ERROR)
def undeclared_construct(plan: PaqadPlan) -> Iterator[Problem]:
    """A plan whose steps create a helper, utility or component must declare a new construct.

    The compile looks for "add", "add a", "create", "create a" or "new" before "helper", "util" or
    "component". It ignores negation, so "no new helper is needed" counts. One construct of any
    name satisfies every step.

    Wrong:

    ```json
    {
      "steps": [{"id": "S1", "description": "Add a component to pick a room"}],
      "reuse": {"new_constructs": []}
    }
    ```

    Right:

    ```json
    {
      "steps": [{"id": "S1", "description": "Add a component to pick a room"}],
      "reuse": {"new_constructs": [{"name": "RoomPicker", "justification": "None exists"}]}
    }
    ```
    """
    declared = plan.doc.json.get("reuse", "new_constructs")
    if not isinstance(declared, Elements) or declared.nodes:
        return
    first = next(plan.doc.steps.where(_create_phrase), None)
    description = first and string(plan.doc.steps.item(first[0]), "description")
    if first and description:
        written = _CREATE_PHRASE.search(plan.text, *description.span)
        construct = {"name": PLACEHOLDER, "justification": PLACEHOLDER}
        yield Problem(
            Span(*written.span()) if written else description.span,
            f"This step says {quoted(first[1])}, but `reuse.new_constructs` is empty, so the "
            "compile refuses the plan. Declare what is new, or reword the step.",
            [Fix("Declare a new construct", [add_element(plan.text, declared, construct)])],
            [Related(declared.span, "Nothing is declared here")],
        )


def _create_phrase(step: Node) -> str | None:
    found = _CREATE_PHRASE.search(text_of(step, "description"))
    return found[0] if found else None


@rule("missing-framework-check", Severity.ERROR)
def missing_framework_check(plan: PaqadPlan) -> Iterator[Problem]:
    """In a project with a framework, a new construct must show that the framework was considered.

    Either give `framework_checked`, or write the framework's id, as the profile spells it, in the
    justification: "Next.js" does not match `nextjs`.

    Wrong:

    ```json
    {"reuse": {"new_constructs": [{"name": "RoomPicker", "justification": "None exists"}]}}
    ```

    ```yaml .paqad/project-profile.yaml
    stack_profile:
      frameworks: [vue]
    ```

    Right:

    ```json
    {"reuse": {"new_constructs": [{"name": "RoomPicker", "justification": "Vue has none"}]}}
    ```
    """
    constructs = plan.doc.constructs
    ids = plan.files.derive(frameworks, root_of(plan)) if constructs.nodes else ()
    for position, _ in constructs.where(_is_unchecked, ids) if ids else ():
        construct = constructs.item(position)
        if isinstance(construct, Object) and (name := string(construct, "name")):
            check = {"package": ids[0], "nearest": PLACEHOLDER, "verdict": "absent"}
            edit = add_member(plan.text, construct, "framework_checked", check)
            yield Problem(
                name.span,
                f"The project uses {all_of(map(quoted, ids))}, so the compile refuses "
                f"{quoted(name.text)} without `framework_checked`. Add that, or name the "
                "framework in the justification.",
                [Fix("Add framework_checked", [edit])],
            )


def _is_unchecked(construct: Node, ids: tuple[str, ...]) -> bool:
    justification = text_of(construct, "justification").lower()
    named = any(name.lower() in justification for name in ids)
    return not named and lacks(construct, "framework_checked", Construct)


@rule("similar-construct", Severity.WARNING)
def similar_construct(plan: PaqadPlan) -> Iterator[Problem]:
    """A new construct should not be named like a symbol that exists.

    Names are scored as the compile scores them, by shared words and by spelling. A score of 0.85 or
    more is reported, unless `decision_arm_mode` is `off`. With `strict`, the compile also opens a
    decision. An identical name is always reported, although the compile misses it.

    Wrong:

    ```json
    {"reuse": {"new_constructs": [{"name": "sortByStartDate"}]}}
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
    {"reuse": {"new_constructs": [{"name": "groupByRoom"}]}}
    ```
    """
    if plan.doc.constructs.nodes:
        index = plan.files.derive(code_index, root_of(plan))
        if isinstance(index, CodeIndex):
            mode = plan.files.derive(lookalike_mode, root_of(plan))
            yield from plan.doc.constructs.problems(_lookalike, index, mode)


def _lookalike(construct: Node, index: CodeIndex, mode: str) -> list[Problem]:
    name = string(construct, "name")
    if name is None:
        return []
    if same := index.find(name.text):
        message = f"{quoted(name.text)} already exists, in {quoted(same.file)}."
    elif mode != "off" and (found := index.most_similar(name.text)):
        other, score = found
        message = (
            f"{quoted(name.text)} is much like {quoted(other)} in "
            f"{quoted(index.symbols[other][0].file)} (score {score:.2f})"
            f"{', so the compile opens a decision' if mode == 'strict' else ''}."
        )
    else:
        return []
    return [Problem(name.span, f"{message} Reuse that, or choose a name that tells them apart.")]
