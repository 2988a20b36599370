"""Rules that check that a compiled record has not been edited or moved."""

from collections.abc import Iterator

from planls.dialects.base.rules import rule
from planls.dialects.paqad.layout import bundle_of, is_record_path
from planls.dialects.paqad.model.document import PaqadPlan
from planls.dialects.paqad.model.hashing import content_hash
from planls.findings import Problem, Severity
from planls.syntax.json.edits import literal, replace_value
from planls.syntax.json.parser import parse, string, text_of
from planls.syntax.tree import Scalar
from planls.text import Edit, Span, apply_edits
from planls.wording import quoted


@rule("content-hash-mismatch", Severity.ERROR)
def content_hash_mismatch(plan: PaqadPlan) -> Iterator[Problem]:
    """A record must match its `content_hash`.

    Indentation, line ends, times and the order of top-level keys are not hashed. The order of
    nested keys is, so a formatter that sorts them breaks the hash. There is no fix, since a new
    hash would only hide the edit: extract a template from the record, and compile that.

    Wrong:

    ```json
    {
      "doc_type": "paqad.plan",
      "summary": "Edited.",
      "content_hash": "abacaf91fe05b8d88fc4bed3b1fe30fa55eabe7a2d33f0f2abda12fdcf320fad"
    }
    ```

    Right:

    ```json
    {
      "doc_type": "paqad.plan",
      "summary": "As compiled.",
      "content_hash": "abacaf91fe05b8d88fc4bed3b1fe30fa55eabe7a2d33f0f2abda12fdcf320fad"
    }
    ```
    """
    document = plan.doc.json
    stored = string(document.root, "content_hash")
    if stored is None or document.problems or _is_invalid(plan, "content_hash"):
        return
    if stored.text != content_hash(document):
        yield Problem(
            stored.span,
            "This record was changed after paqad compiled it, so it no longer matches its hash. "
            "Undo the change, or make it in a template and run `paqad-ai plan compile`.",
        )


@rule("bundle-mismatch", Severity.WARNING)
def bundle_mismatch(plan: PaqadPlan) -> Iterator[Problem]:
    """A record's identity must be that of its folder.

    paqad takes `issue`, `slug` and `ulid` (in version 2, `change`) from the folder's name,
    `[ISSUE-]SLUG-ULID`. A difference means that the folder was renamed or the record copied.

    Wrong:

    ```json .paqad/ledger/feature-evidence/7-rooms-01HZX3V9QK4N7B2C5D8E6F0GAM/plan.json
    {"schema_version": 1, "issue": "7", "slug": "guests"}
    ```

    Right:

    ```json .paqad/ledger/feature-evidence/7-rooms-01HZX3V9QK4N7B2C5D8E6F0GAM/plan.json
    {"schema_version": 1, "issue": "7", "slug": "rooms"}
    ```
    """
    if not is_record_path(plan.path):
        return
    bundle, start = bundle_of(plan.path), plan.doc.json.root.span.start
    if bundle is None:
        folder = quoted(plan.path.parent.name)
        message = f"paqad sees no bundle in {folder}. Name the folder `[ISSUE-]slug-ULID`."
        yield Problem(Span(start, min(start + 1, len(plan.text))), message)
        return
    wrong = [
        (key, node, expected)
        for key, expected in (bundle._asdict() | {"change": bundle.ulid}).items()
        if isinstance(node := plan.doc.json.get(key), Scalar)
        and node.value != expected
        and not _is_invalid(plan, key)
    ]
    if wrong and not _is_as_compiled(plan, [replace_value(n, value) for _, n, value in wrong]):
        key, node, expected = wrong[0]  # A copied record differs in every key, for one reason.
        yield Problem(
            node.span,
            f"`{key}` is {quoted(literal(node.value))}, but the folder's name gives "
            f"{quoted(literal(expected))}. Restore the folder's name, or compile again.",
        )


def _is_as_compiled(plan: PaqadPlan, undoing: list[Edit]) -> bool:
    """Whether these edits restore the hash. Then the record was edited, not moved."""
    document = parse(apply_edits(plan.text, undoing))
    stored = text_of(document.root, "content_hash")
    return not document.problems and content_hash(document) == stored


def _is_invalid(plan: PaqadPlan, key: str) -> bool:
    return any(error.steps == (key,) for error in plan.doc.schema_errors)
