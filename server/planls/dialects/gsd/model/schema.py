"""The frontmatter of a GSD plan. As in GSD, every scalar is read as text."""

from typing import Annotated, Literal

from pydantic import Field

from planls.dialects.gsd.model.field_types import Count, Flag, Id, MayBeBlank, Paths, TextOr
from planls.dialects.gsd.model.must_haves_schema import MustHaves
from planls.schema.fields import Choices, Model, TypeName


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
        description="Depends on how many finished plans the estimate was calibrated with.",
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
        "`depends_on`, so a higher number here does not delay the plan.",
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
        description="Whether the plan can run without a person. One checkpoint makes it `false`.",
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
    executor_runtime: str | None = Field(
        default=None,
        description="Another agent program to run the plan. GSD 1.14 ignores it. Later versions "
        "reject it beside `agent_hint`, a checkpoint or `autonomous: false`.",
        examples=["executor_runtime: codex"],
    )
    cross_ai: Flag = Field(
        default=False,
        description="Hands the plan to an outside AI command, if `workflow.cross_ai_execution` "
        "is on.",
        examples=["cross_ai: true"],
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
        description="What the verifier checks the finished work against.",
        examples=['must_haves:\n  truths:\n    - "A shopper sees the total"'],
    )
