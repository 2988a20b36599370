"""The schema of a template, and of the parts that a record shares with it."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from planls.schema.fields import Choices, Model
from planls.schema.json_types import OPTIONAL, Count, Text

Classification = Annotated[
    Literal["ac-satisfying", "necessary-setup", "scaffolding", "over-build"],
    Choices.of(
        {
            "ac-satisfying": "It meets an acceptance criterion.",
            "necessary-setup": "A step that meets a criterion cannot be done without it.",
            "scaffolding": "It supports the work, and no criterion needs it.",
            "over-build": "It goes beyond what was asked for.",
        }
    ),
]
SearchSource = Annotated[
    Literal[
        "existing-surface",
        "index-query",
        "reuse-catalog",
        "module-doc",
        "grep",
        "framework-api",
        "framework-docs",
    ],
    Choices.of(
        {
            "existing-surface": "The digest of existing code that paqad gives the agent.",
            "index-query": "A look-up in the code index.",
            "reuse-catalog": "The project's catalogue of reusable parts.",
            "module-doc": "A module's documentation.",
            "grep": "A text search of the project.",
            "framework-api": "The index of what installed libraries export.",
            "framework-docs": "A library's documentation.",
        }
    ),
]
Provenance = Annotated[
    Literal["asserted", "unknown-dynamic", "doc-derived"],
    Choices.of(
        {
            "asserted": "The library's own declarations have the symbol.",
            "unknown-dynamic": "The library makes it at run time, so it could not be checked.",
            "doc-derived": "It is known only from documentation.",
        }
    ),
]
Verdict = Annotated[
    Literal["reuse", "extend", "insufficient", "absent"],
    Choices.of(
        {
            "reuse": "The framework's own part is used as it is.",
            "extend": "The new construct builds on the framework's part.",
            "insufficient": "The framework has something close that falls short.",
            "absent": "The framework has nothing like it.",
        }
    ),
]


class Closed(Model):
    """An object that takes no other keys."""

    model_config = ConfigDict(extra="forbid")


class Step(Closed):
    """One piece of the work."""

    id: Text = Field(description="A short name for the step.", examples=['"id": "S1"'])
    description: Text = Field(
        description="What the step does. Words such as “add a helper” or “new component” "
        "require the plan to list something under `reuse.new_constructs`.",
        examples=['"description": "Sort the bookings by date"'],
    )
    module: Annotated[Text, OPTIONAL] = Field(
        description="The module that the step changes.", examples=['"module": "rooms"']
    )
    classification: Annotated[Classification, OPTIONAL] = Field(
        description="How far the change needs this step.",
        examples=['"classification": "necessary-setup"'],
    )
    files: Annotated[list[Text], OPTIONAL] = Field(
        description="The files that the step will change or create, from the project's root. "
        "paqad 1.77.1 and earlier refuse this key.",
        examples=['"files": ["src/rooms/list.ts"]'],
    )


class Risk(Closed):
    """Something that may go wrong."""

    description: Text = Field(
        description="What may go wrong.", examples=['"description": "Two guests book at once"']
    )
    mitigation: Text = Field(
        description="What the plan does about it.", examples=['"mitigation": "Lock the row"']
    )


class Search(Closed):
    """One search for existing code."""

    source: SearchSource = Field(description="Where you looked.", examples=['"source": "grep"'])
    query: Text = Field(description="What you looked for.", examples=['"query": "sort bookings"'])
    hits: Count = Field(description="How many results there were.", examples=['"hits": 3'])
    target: Annotated[Text, OPTIONAL] = Field(
        description="For a search of a library, its package and version.",
        examples=['"target": "vue@3.5.0"'],
    )


class Reused(Closed):
    """Something that exists and that the change will use."""

    symbol: Text = Field(
        description="Its exact name. The compile looks for it in the code index or, "
        "when `package` is set, in the framework index.",
        examples=['"symbol": "sortByDate"'],
    )
    how: Text = Field(description="How it will be used.", examples=['"how": "pass it the list"'])
    file: Annotated[Text, OPTIONAL] = Field(
        description="The project file that defines it.",
        examples=['"file": "src/dates.ts"'],
    )
    package: Annotated[Text, OPTIONAL] = Field(
        description="The library that it comes from. Leave it out for the project's own code.",
        examples=['"package": "vue"'],
    )
    version: Annotated[Text, OPTIONAL] = Field(
        description="The library's locked version, not a range. Needed with `package`.",
        examples=['"version": "3.5.0"'],
    )
    provenance: Annotated[Provenance, OPTIONAL] = Field(
        description="How a library symbol is known to exist. The compile fills it in.",
        examples=['"provenance": "asserted"'],
    )


class FrameworkCheck(Closed):
    """What the framework has in place of a new construct."""

    package: Text = Field(description="The library you looked in.", examples=['"package": "vue"'])
    nearest: Text = Field(
        description="The closest thing that it has.", examples=['"nearest": "Teleport"']
    )
    verdict: Verdict = Field(
        description="Whether that is enough.", examples=['"verdict": "insufficient"']
    )


class Construct(Closed):
    """Something that the change will add."""

    name: Text = Field(description="What it will be called.", examples=['"name": "RoomPicker"'])
    justification: Text = Field(
        description="Why no existing code is enough.",
        examples=['"justification": "No list lets a guest pick"'],
    )
    framework_checked: Annotated[FrameworkCheck, OPTIONAL] = Field(
        description="What the framework offers. Needed when the project profile lists a "
        "framework, unless the justification names that framework.",
        examples=[
            '"framework_checked": {"package": "vue", "nearest": "none", "verdict": "absent"}'
        ],
    )


_CONSULTED = Field(
    description="The searches made for existing code. A template needs at least one.",
    examples=['"consulted": [{"source": "grep", "query": "sort bookings", "hits": 3}]'],
)


class RecordedReuse(Closed):
    """What was searched, what is reused and what is new."""

    consulted: Annotated[list[Search], _CONSULTED]
    reusing: list[Reused] = Field(
        description="The existing code that the change builds on. It may be empty.",
        examples=['"reusing": [{"symbol": "sortByDate", "how": "pass it the list"}]'],
    )
    new_constructs: list[Construct] = Field(
        description="The helpers, utilities and components that the change adds. It may be empty.",
        examples=['"new_constructs": [{"name": "RoomPicker", "justification": "None exists"}]'],
    )


class Reuse(RecordedReuse):
    """What was searched, what is reused and what is new."""

    consulted: Annotated[list[Search], _CONSULTED, Field(min_length=1)]


SUMMARY = Field(
    description="How the change will be made, in a few sentences.",
    examples=['"summary": "List bookings by date, with the sorter that reports use."'],
)
STEPS = Field(
    description="The work, in order.",
    examples=['"steps": [{"id": "S1", "description": "Sort the bookings by date"}]'],
)
MODULES = Field(
    description="The modules that the change affects.", examples=['"modules_touched": ["rooms"]']
)
DECISIONS = Field(
    description="The decisions that the plan depends on: names of files in `.paqad/decisions/`.",
    examples=['"decisions": ["D-12"]'],
)
RISKS = Field(
    description="What may go wrong, each with its remedy.",
    examples=[
        '"risks": [{"description": "Two guests book at once", "mitigation": "Lock the row"}]'
    ],
)
REUSE = Field(
    description="Evidence that you looked before building: the searches, what the change reuses "
    "and what it adds. The compile refuses a template without it.",
    examples=['"reuse": {"consulted": [...], "reusing": [], "new_constructs": []}'],
)


class Template(Closed):
    """A plan as it is written, for `paqad-ai plan compile`."""

    model_config = ConfigDict(extra="ignore")

    summary: Annotated[Text, SUMMARY]
    reuse: Annotated[Reuse, REUSE]
    title: Annotated[Text, OPTIONAL] = Field(
        description="The change's name. A bundle still called `change-…` is renamed after it.",
        examples=['"title": "Bookings by date"'],
    )
    steps: Annotated[list[Step] | None, STEPS] = None
    modules_touched: Annotated[list[Text] | None, MODULES] = None
    decisions: Annotated[list[Text] | None, DECISIONS] = None
    risks: Annotated[list[Risk] | None, RISKS] = None
