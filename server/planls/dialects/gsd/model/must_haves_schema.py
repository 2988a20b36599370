"""The schema of `must_haves` in a GSD plan's frontmatter."""

from typing import Annotated, Any

from pydantic import Field

from planls.dialects.gsd.model.field_types import Count, MayBeBlank, TextOr
from planls.schema.fields import Choices, Model, TypeName

_SENTENCES = TypeName("a list of sentences")
_STATUSES = {
    "resolved": "the plan deals with it",
    "dismissed": "it does not apply, and `reason` says why",
    "unresolved": "it is still open",
}
_TRUTH_CHECKS = {
    "explicit": "an acceptance criterion covers it",
    "backstop": "it needs a test or other direct evidence, and otherwise goes to a person",
}
_PROHIBITION_CHECKS = {
    "test": "a test or lint rule must prove it, or verification fails",
    "judgment": "a person or an agent reviews it",
}
_CHECK_KINDS = {"node-test": "a `node --test` file", "lint-rule": "an ESLint rule"}


def _text(description: str, example: str) -> Any:
    return Field(default=None, description=description, examples=[example])


class _ProbeResult(Model):
    """The keys that GSD copies from its review of a requirement's edge cases."""

    status: Annotated[str | None, TypeName("text"), Choices.of(_STATUSES)] = _text(
        "Whether this point is settled.", "status: resolved"
    )
    requirement_id: str | None = _text(
        "The requirement that raised this point.", "requirement_id: CART-01"
    )
    category: str | None = _text(
        "The kind of concern, such as `boundary` or `privacy`.", "category: boundary"
    )
    resolution: str | None = _text(
        "How a resolved point was settled.", 'resolution: "The rounding test covers it"'
    )
    reason: str | None = _text(
        "Why a dismissed point does not apply. GSD wants one for each dismissal.",
        'reason: "A cart is never shared"',
    )


class Truth(_ProbeResult):
    statement: str | None = _text(
        "What must be true once the plan is done.", 'statement: "An empty cart shows a total of 0"'
    )
    verification: Annotated[str | None, TypeName("text"), Choices.of(_TRUTH_CHECKS)] = _text(
        "How the verifier confirms the statement.", "verification: backstop"
    )


class Prohibition(_ProbeResult):
    statement: str | None = _text(
        "What the finished work must never do.", 'statement: "Never store a card number"'
    )
    verification: Annotated[str | None, TypeName("text"), Choices.of(_PROHIBITION_CHECKS)] = _text(
        "How the verifier confirms that the prohibition holds.", "verification: test"
    )
    check_kind: Annotated[str | None, TypeName("text"), Choices.of(_CHECK_KINDS)] = _text(
        "What runs the check, for `verification: test`.", "check_kind: node-test"
    )
    check_target: str | None = _text(
        "The test file, or the file that the lint rule checks.", "check_target: test/card.test.js"
    )
    check_rule: str | None = _text("The id of the lint rule.", "check_rule: no-console")
    check_violation_fixture: str | None = _text(
        "A file that breaks the prohibition. The check must fail on it.",
        "check_violation_fixture: test/stores-card.js",
    )
    check_clean_fixture: str | None = _text(
        "A file that obeys the prohibition. The check must pass on it.",
        "check_clean_fixture: test/stores-token.js",
    )


class Assumption(_ProbeResult):
    requirement: str | None = _text("The requirement that it is about.", "requirement: CART-01")
    note: str | None = _text("What the plan assumes.", 'note: "A cart has one currency"')


class Artifact(Model):
    path: str = Field(
        description="The file, from the project's root.", examples=["path: src/cart/total.ts"]
    )
    provides: str = Field(
        default="",
        description="What the project can do once this file is there.",
        examples=['provides: "The sum of a cart\'s lines"'],
    )
    min_lines: Count = Field(
        default=0,
        description="A shorter file is taken for a stub, and fails verification.",
        examples=["min_lines: 30"],
    )
    exports: Annotated[list[str], MayBeBlank, TypeName("a list of names")] = Field(
        default=[],
        description="Names that the file must export. GSD looks for each as plain text.",
        examples=["exports: [sumCart]"],
    )
    contains: str = Field(
        default="",
        description="Text that must be in the file. GSD matches it literally, never as a pattern.",
        examples=['contains: "function sumCart"'],
    )


class KeyLink(Model):
    source: str = Field(
        alias="from",
        description="The file that makes the call or the import. A path, not a symbol.",
        examples=["from: src/cart/Header.tsx"],
    )
    to: str = Field(
        description="The file that it reaches. A path: endpoints and symbols go in `via`.",
        examples=["to: src/cart/total.ts"],
    )
    via: str = Field(
        default="", description="The connection, in words.", examples=['via: "calls sumCart"']
    )
    pattern: str = Field(
        default="",
        description="An RE2 expression of at most 512 characters that proves the link is there.",
        examples=["pattern: 'sumCart\\('"],
    )


class MustHaves(Model):
    truths: Annotated[list[TextOr[Truth]], MayBeBlank, _SENTENCES] = Field(
        default=[],
        description="What someone using the product can observe once the plan is done.",
        examples=['truths:\n  - "A shopper sees the total change with the cart"'],
    )
    artifacts: Annotated[
        list[TextOr[Artifact]],
        MayBeBlank,
        TypeName("a list of files, each with a `path`"),
    ] = Field(
        default=[],
        description="Files that must be there afterwards, with real content.",
        examples=["artifacts:\n  - path: src/cart/total.ts\n    exports: [sumCart]"],
    )
    key_links: Annotated[
        list[TextOr[KeyLink]],
        MayBeBlank,
        TypeName("a list of links, each with `from` and `to`"),
    ] = Field(
        default=[],
        description="Places where one file must use another, or the parts do nothing together.",
        examples=["key_links:\n  - from: src/cart/Header.tsx\n    to: src/cart/total.ts"],
    )
    prohibitions: Annotated[list[TextOr[Prohibition]], MayBeBlank, _SENTENCES] = Field(
        default=[],
        description="What the finished work must never do.",
        examples=['prohibitions:\n  - "Never round a line before summing"'],
    )
    flagged_assumptions: Annotated[list[TextOr[Assumption]], MayBeBlank, _SENTENCES] = Field(
        default=[],
        description="Edge cases that the phase's spec left open, and what the plan assumes about "
        "them. They are for a reviewer: GSD's tools do not check them.",
        examples=['flagged_assumptions:\n  - "CART-01: a cart has one currency"'],
    )
