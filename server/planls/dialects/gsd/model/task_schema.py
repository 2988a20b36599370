"""The tags of a GSD plan's body: their attributes, and the children that each task needs."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from planls.dialects.gsd.model.field_types import Flag
from planls.findings import Severity
from planls.schema.fields import Choices, Model, SchemaField, TypeName, fields_of

DECISION = "checkpoint:decision"

TASK_TYPES = {
    "auto": "the executor does it alone",
    "tracer": "a thin first slice through every layer, verified before the rest is built",
    "checkpoint:human-verify": "stops for a person to look at the result",
    DECISION: "stops for a person to choose an option",
    "checkpoint:human-action": "stops for a step that only a person can take",
}
GATES = {
    "blocking": "waits for a person, unless GSD is running unattended",
    "blocking-human": "waits for a person in every mode",
}
RATINGS = {
    "reversible": "cheap to undo",
    "costly": "undoing it means changing many places",
    "one-way": "undoing it takes a migration or breaks a promise, so a decision comes first",
}


@dataclass(frozen=True)
class Needed:
    """Marks a required child: the level of the finding when it is absent, and what it is for."""

    level: Severity
    prompt: str


@dataclass(frozen=True)
class Guidance(Needed):
    """Required by the spec, but not by GSD's validator."""


class TaskAttributes(Model):
    type: Annotated[
        Literal[
            "auto",
            "tracer",
            "checkpoint:human-verify",
            "checkpoint:decision",
            "checkpoint:human-action",
        ],
        Choices.of(TASK_TYPES),
    ] = Field(default="auto", description="Who does the task.", examples=['<task type="auto">'])
    gate: Annotated[Literal["blocking", "blocking-human"], Choices.of(GATES)] = Field(
        default="blocking",
        description="Whether an unattended run may continue past this task without a person.",
        examples=['<task type="checkpoint:human-verify" gate="blocking-human">'],
    )
    auto_select: Annotated[str, TypeName("an option's id")] = Field(
        default="",
        description="The option that an unattended run takes. GSD 1.14 ignores it and takes the "
        "first option. Later versions obey it, and wait for a person when it is absent.",
        examples=['<task type="checkpoint:decision" auto_select="sqlite">'],
    )
    tdd: Flag = Field(
        default=False,
        description="Whether the task begins with failing tests for its `<behavior>`.",
        examples=['<task type="auto" tdd="true">'],
    )


class OptionAttributes(Model):
    id: str = Field(
        description="What a person answers, or `auto_select` names, to take this option.",
        examples=['<option id="sqlite">'],
    )


class ReversibilityAttributes(Model):
    rating: Annotated[Literal["reversible", "costly", "one-way"], Choices.of(RATINGS)] = Field(
        default="reversible",
        description="What it would cost to undo the task's choice.",
        examples=['<reversibility rating="costly">'],
    )


ATTRIBUTES: dict[str, type[BaseModel]] = {
    "task": TaskAttributes,
    "option": OptionAttributes,
    "reversibility": ReversibilityAttributes,
}


def _tag(name: str, description: str, content: str, *, optional: bool = False) -> object:
    example = f"<{name}>{content}</{name}>"
    field = {"alias": name, "description": description, "examples": [example]}
    return Field(default="", **field) if optional else Field(**field)  # type: ignore[call-overload]


class Verify(Model):
    automated: Annotated[
        str, _tag("automated", "A command that fails if the task did.", "npm test", optional=True)
    ]
    fails_when: Annotated[
        str,
        _tag("fails_when", "How a failure of that command shows.", "it exits 1", optional=True),
    ]
    human_check: Annotated[
        str,
        _tag("human-check", "What only a person can judge.", "The total is legible", optional=True),
    ]


class Option(Model):
    name: Annotated[str, _tag("name", "The option's title.", "SQLite")]
    pros: Annotated[str, _tag("pros", "The option's advantages.", "No server", optional=True)]
    cons: Annotated[str, _tag("cons", "The option's drawbacks.", "One writer", optional=True)]


class Options(Model):
    option: Annotated[
        Option,
        TypeName("a name, pros and cons"),
        Field(
            description="One answer to the decision.",
            examples=['<option id="sqlite"><name>SQLite</name></option>'],
        ),
    ]


Name = Annotated[str, _tag("name", "The task's title, also used for its commit.", "Sum the cart")]
Action = Annotated[
    str,
    Needed(Severity.ERROR, "say what to do"),
    _tag(
        "action",
        "What to do, with the exact names, paths and values, and no code blocks.",
        "Export `sumCart(lines)` from src/cart/total.ts.",
    ),
]


class WorkTask(Model):
    name: Annotated[Name, Needed(Severity.ERROR, "name the task")]
    precondition: Annotated[
        str,
        _tag(
            "precondition",
            "An outside fact that the executor checks first. If it is false, the run stops.",
            "TAX_API_KEY is set",
            optional=True,
        ),
    ]
    reversibility: Annotated[
        str,
        Field(
            default="",
            description="How hard the task's choice is to undo, and why.",
            examples=['<reversibility rating="one-way">Orders keep this format.</reversibility>'],
        ),
    ]
    files: Annotated[
        str,
        Needed(Severity.INFO, "list the files it writes"),
        _tag("files", "The only files that this task may write.", "src/cart/total.ts"),
    ]
    read_first: Annotated[
        str,
        Guidance(Severity.INFO, "list the files to read"),
        _tag("read_first", "Files to read before changing anything.", "src/cart/line.ts"),
    ]
    behavior: Annotated[
        str,
        _tag("behavior", "The cases to write tests for first.", "No lines: 0", optional=True),
    ]
    action: Action
    verify: Annotated[
        Verify,
        TypeName("a command, bare or in `<automated>`"),
        Needed(Severity.WARNING, "give a command that can fail"),
        _tag(
            "verify",
            "The check that shows whether the task succeeded.",
            "<automated>npm test</automated>",
        ),
    ]
    acceptance_criteria: Annotated[
        str,
        Guidance(Severity.INFO, "list checkable conditions"),
        _tag(
            "acceptance_criteria", "Conditions that need no opinion to check.", "- npm test exits 0"
        ),
    ]
    done: Annotated[
        str,
        Needed(Severity.WARNING, "state the outcome"),
        _tag("done", "The outcome, in one line.", "The header shows the total"),
    ]


class Checkpoint(Model):
    name: Annotated[Name, Needed(Severity.INFO, "name the checkpoint")]
    resume_signal: Annotated[
        str,
        Needed(Severity.ERROR, "say what to answer"),
        _tag("resume-signal", "What the person answers to let the run go on.", 'Type "approved"'),
    ]


class VerifyCheckpoint(Checkpoint):
    what_built: Annotated[
        str,
        Needed(Severity.ERROR, "say what there is to look at"),
        _tag("what-built", "What the person is asked to look at.", "The total in the header"),
    ]
    how_to_verify: Annotated[
        str,
        Needed(Severity.ERROR, "list the steps to check it"),
        _tag("how-to-verify", "The steps, and what each should show.", "Add an item: it rises"),
    ]


class DecisionCheckpoint(Checkpoint):
    decision: Annotated[
        str,
        Needed(Severity.ERROR, "ask the question"),
        _tag("decision", "The question to settle.", "Where are carts stored?"),
    ]
    context: Annotated[
        str, _tag("context", "Why the answer matters.", "Carts outlive a visit", optional=True)
    ]
    options: Annotated[
        Options,
        TypeName("a list of `<option>`"),
        Needed(Severity.ERROR, "list the options"),
        _tag("options", "The answers to choose from.", '<option id="sqlite">…</option>'),
    ]


class ActionCheckpoint(Checkpoint):
    action: Action
    instructions: Annotated[
        str,
        Needed(Severity.ERROR, "list the person's steps"),
        _tag("instructions", "The steps that the person takes.", "Open the link in the email"),
    ]
    verification: Annotated[
        str,
        Needed(Severity.ERROR, "say how to confirm it"),
        _tag("verification", "How the executor confirms the step.", "The API key is accepted"),
    ]


class Body(Model):
    """The tags outside tasks."""

    objective: Annotated[str, _tag("objective", "What the plan delivers, and why.", "Show totals.")]
    execution_context: Annotated[
        str,
        _tag(
            "execution_context",
            "GSD's own workflow files. The paths point into an install, not the project.",
            "@~/.claude/gsd-core/workflows/execute-plan.md",
            optional=True,
        ),
    ]
    context: Annotated[
        str, _tag("context", "Files to load first, each as `@path`.", "@src/cart.ts", optional=True)
    ]
    tasks: Annotated[
        str, TypeName("a list of `<task>`"), _tag("tasks", "The work, in order.", "<task>…</task>")
    ]
    task: Annotated[
        str,
        TypeName("child tags, by its `type`"),
        Field(
            description="One unit of work that gets its own commit, or a stop for a person.",
            examples=['<task type="auto">\n  <name>Sum the cart</name>\n  …\n</task>'],
        ),
    ]
    feature: Annotated[
        WorkTask | None,
        TypeName("a name, files and behavior"),
        Field(
            default=None,
            description="The one feature of a `type: tdd` plan. It takes the place of tasks.",
            examples=["<feature>\n  <name>Cart total</name>\n  …\n</feature>"],
        ),
    ]
    threat_model: Annotated[
        str,
        _tag(
            "threat_model", "What could be abused, and the defence.", "Forged prices", optional=True
        ),
    ]
    verification: Annotated[
        str, _tag("verification", "Checks for the plan as a whole.", "npm test", optional=True)
    ]
    success_criteria: Annotated[
        str, _tag("success_criteria", "When the plan is complete.", "Totals show", optional=True)
    ]
    output: Annotated[
        str, _tag("output", "The summary to write at the end.", "04-02-SUMMARY.md", optional=True)
    ]


_CHECKPOINTS: dict[str, type[BaseModel]] = {
    "checkpoint:human-verify": VerifyCheckpoint,
    DECISION: DecisionCheckpoint,
    "checkpoint:human-action": ActionCheckpoint,
}


def children_of(task_type: str) -> dict[str, SchemaField]:
    """The children that a task of this type can have, in the order that they are written."""
    general = Checkpoint if task_type.startswith("checkpoint:") else WorkTask
    slots = fields_of(_CHECKPOINTS.get(task_type, general))
    return dict(sorted(slots.items(), key=lambda item: item[0] == "resume-signal"))


def need_of(slot: SchemaField) -> Needed | None:
    marks = slot.field.metadata if slot.field else []
    return next((mark for mark in marks if isinstance(mark, Needed)), None)


TASK_CHILDREN = {name: slot for kind in TASK_TYPES for name, slot in children_of(kind).items()}
