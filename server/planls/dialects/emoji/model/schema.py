"""The header of an emoji plan."""

from typing import Annotated

from pydantic import Field

from planls.dialects.emoji.model.lines import (
    CREATED,
    CURRENT_PHASE,
    CURRENT_TASK,
    DEPENDS_ON,
    UPDATED,
)
from planls.schema.fields import Model, TypeName

Timestamp = Annotated[str, TypeName("an ISO 8601 time")]


class Header(Model):
    """The fields under the title of an emoji plan."""

    depends_on: Annotated[str, TypeName("`NONE`, or paths with commas between them")] = Field(
        alias=DEPENDS_ON,
        description="The plans that should be done before this one begins. Paths are relative to "
        "this plan's folder, and must not form a cycle.",
        examples=["../schema/PLAN.md , ../login/PLAN.md"],
    )
    created: Timestamp = Field(
        alias=CREATED,
        description="When the plan was first written, in UTC.",
        examples=["2026-04-02T08:30:00Z"],
    )
    updated: Timestamp = Field(
        alias=UPDATED,
        description="When the plan last changed, in UTC. Every status action sets it.",
        examples=["2026-04-03T16:05:00Z"],
    )
    current_phase: Annotated[str, TypeName("a mark and a phase, or `NONE`")] = Field(
        alias=CURRENT_PHASE,
        description="The phase of the current task, with its mark.",
        examples=["⚙️ Phase 2"],
    )
    current_task: Annotated[str, TypeName("a mark and a task, or `NONE`")] = Field(
        alias=CURRENT_TASK,
        description="The task at which an interrupted agent resumes. It moves to a task when that "
        "task starts, and to the next open one when a task is done.",
        examples=["⚙️ Task 2.3"],
    )
