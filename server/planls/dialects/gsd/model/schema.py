"""The frontmatter of a GSD plan. Scalars arrive as the text that was typed, as in GSD itself."""

import re
from typing import Annotated, Literal, TypeVar

from pydantic import BeforeValidator, Discriminator, Field, Tag, WithJsonSchema

from planls.schema.fields import Choices, Model, TypeName
from planls.schema.validation import UNION_TAGS

M = TypeVar("M", bound=Model)

_TEXT, _OBJECT = map(Tag, UNION_TAGS)


def whole_number(text: object) -> int | None:
    return int(text) if isinstance(text, str) and re.fullmatch("[0-9]{1,15}", text) else None


def _as_number(value: object) -> object:
    return value if (number := whole_number(value)) is None else number


def _as_flag(value: object) -> object:
    return value == "true" if value in ("true", "false") else value


def _shape(value: object) -> str:
    return UNION_TAGS[isinstance(value, dict)]


Count = Annotated[int, Field(ge=0), BeforeValidator(_as_number)]
Flag = Annotated[bool, BeforeValidator(_as_flag), Choices.of({"true": "", "false": ""})]
Id = Annotated[str, WithJsonSchema({"type": ["string", "number"]})]
TextOr = Annotated[Annotated[str, _TEXT] | Annotated[M, _OBJECT], Discriminator(_shape)]
# A key with no value is present and empty.
MayBeBlank = BeforeValidator(lambda value: [] if value is None else value)
Paths = Annotated[list[str], MayBeBlank, TypeName("a list of paths")]


class Statement(Model):
    statement: str = Field(
        default="",
        description="The claim itself.",
        examples=['statement: "An empty cart shows a total of 0"'],
    )
    verification: str = Field(
        default="", description="How the claim gets confirmed.", examples=["verification: test"]
    )
    status: str = Field(
        default="", description="Whether the claim is settled.", examples=["status: resolved"]
    )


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


Statements = Annotated[
    list[TextOr[Statement]],
    MayBeBlank,
    TypeName("a list of sentences"),
]


class MustHaves(Model):
    truths: Statements = Field(
        default=[],
        description="What someone using the product can see to be so, once the plan is done.",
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
    prohibitions: Statements = Field(
        default=[],
        description="What the finished work must never do.",
        examples=['prohibitions:\n  - "Never round a line before summing"'],
    )


class Estimate(Model):
    tokens: Count = Field(
        default=0,
        description="The expected context use, after calibration. Past "
        "`workflow.smart_zone_tokens`, GSD advises a split.",
        examples=["tokens: 60000"],
    )
    raw_tokens: Count = Field(
        default=0, description="The same figure before calibration.", examples=["raw_tokens: 45000"]
    )
    tasks: Count = Field(
        default=0, description="How many tasks the figure covers.", examples=["tasks: 3"]
    )
    confidence: Literal["low", "med", "high"] = Field(
        default="low",
        description="Follows from how many finished plans the calibration rests on.",
        examples=["confidence: med"],
    )


class EnvironmentVariable(Model):
    name: str = Field(description="The variable to set.", examples=["name: TAX_API_KEY"])
    source: str = Field(
        default="",
        description="Where a person finds its value.",
        examples=['source: "The tax service\'s console, under Keys"'],
    )


class DashboardStep(Model):
    task: str = Field(description="What to do there.", examples=['task: "Add a webhook"'])
    location: str = Field(
        default="", description="The page to do it on.", examples=['location: "Settings, Webhooks"']
    )


class Setup(Model):
    service: str = Field(description="The outside service.", examples=["service: tax-api"])
    why: str = Field(
        default="", description="What the plan needs it for.", examples=['why: "Tax rates"']
    )
    env_vars: Annotated[
        list[TextOr[EnvironmentVariable]],
        MayBeBlank,
        TypeName("a list of variables"),
    ] = Field(
        default=[],
        description="Secrets and settings that a person must fetch.",
        examples=["env_vars:\n  - name: TAX_API_KEY"],
    )
    dashboard_config: Annotated[
        list[TextOr[DashboardStep]],
        MayBeBlank,
        TypeName("a list of steps"),
    ] = Field(
        default=[],
        description="Steps that can only be taken in the service's own console.",
        examples=['dashboard_config:\n  - task: "Add a webhook"'],
    )


class PlanFrontmatter(Model):
    """The YAML frontmatter of a GSD plan."""

    phase: Id = Field(
        description="The phase that this plan belongs to, as its folder is named.",
        examples=["phase: 04-checkout"],
    )
    plan: Id = Field(
        description="The plan's number in its phase. Other plans refer to it by its file name, "
        "so the two should agree.",
        examples=["plan: 02"],
    )
    type: Annotated[
        Literal["execute", "tdd"],
        Choices.of({"execute": "work through the tasks", "tdd": "write failing tests first"}),
    ] = Field(description="How the executor goes about the plan.", examples=["type: execute"])
    wave: Count = Field(
        description="Plans in one wave run at the same time. GSD works the wave out from "
        "`depends_on`, so this number alone holds nothing back.",
        examples=["wave: 2"],
    )
    depends_on: Annotated[list[Id], MayBeBlank, TypeName("a list of plan ids")] = Field(
        description="Plans of the same phase that must finish first, by full id, `04-01` or "
        "`01`. GSD drops an id that it cannot find.",
        examples=['depends_on: ["04-01"]'],
    )
    files_modified: Paths = Field(
        description="All the files that the plan writes, new ones too. Plans that share one "
        "must not share a wave.",
        examples=["files_modified:\n  - src/cart/total.ts"],
    )
    files_deleted: Paths = Field(
        default=[],
        description="The files that the plan removes, each by its exact path. A deletion that "
        "is not listed here stops the plan's branch from merging.",
        examples=["files_deleted:\n  - src/cart/legacy.ts"],
    )
    coupling_justified: Annotated[list[str], MayBeBlank, TypeName('a list of "id: reason"')] = (
        Field(
            default=[],
            description="Plans of the same wave that share a table, setting or the like with this "
            "one on purpose, in any order. It does not excuse a shared file.",
            examples=['coupling_justified: ["04-03: each adds its own column"]'],
        )
    )
    autonomous: Flag = Field(
        description="Whether the plan can run with nobody there. One checkpoint makes it `false`.",
        examples=["autonomous: true"],
    )
    requirements: Annotated[list[Id], MayBeBlank, TypeName("a list of requirement ids")] = Field(
        description="The roadmap's requirements that this plan works towards. Between them, a "
        "phase's plans must claim all of the phase's.",
        examples=["requirements: [CART-01, CART-03]"],
    )
    user_setup: Annotated[list[Setup], MayBeBlank, TypeName("a list of services")] = Field(
        default=[],
        description="What a person must set up in outside services. GSD turns it into a checklist.",
        examples=['user_setup:\n  - service: tax-api\n    why: "Tax rates"'],
    )
    status: Annotated[
        str, TypeName("text"), Choices.of({"superseded": "the plan will never run"})
    ] = Field(
        default="",
        description="Takes an abandoned plan out of the phase's graph and its progress. No "
        "other value does anything.",
        examples=["status: superseded"],
    )
    estimate: Estimate | None = Field(
        default=None,
        description="What running the plan is expected to cost. It is advice and blocks nothing.",
        examples=["estimate:\n  tokens: 60000\n  confidence: med"],
    )
    agent_hint: str | None = Field(
        default=None,
        description="A specialist agent to run the plan. If none has that name, the usual "
        "executor runs it.",
        examples=["agent_hint: payments-engineer"],
    )
    gap_closure: Flag = Field(
        default=False,
        description="Marks a plan that closes gaps found in verification. `--gaps-only` runs "
        "it only if this is `true`, in lower case.",
        examples=["gap_closure: true"],
    )
    must_haves: Annotated[
        MustHaves, TypeName("a mapping of `truths`, `artifacts` and `key_links`")
    ] = Field(
        description="What the verifier holds the finished work against.",
        examples=['must_haves:\n  truths:\n    - "A shopper sees the total"'],
    )
