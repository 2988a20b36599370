"""The status file, in its four variants."""

from collections.abc import Collection, Container
from enum import Enum
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, create_model

from planls.schema.fields import Choices, Model, TypeName
from planls.schema.json_types import OPTIONAL, Count, Text

STATES = {
    "designing": "The plan is being written for the first time.",
    "reviewing": "The plan is with the reviewer.",
    "revising": "The designer is revising the plan after a review or feedback.",
    "pending_approval": "The plan waits for the user.",
    "approved": "The user accepted the plan, and it was copied to `docs/ghs/plans/`. Final.",
    "rejected": "Listed by older versions, though no flow sets it. Final.",
    "aborted": "The user abandoned the plan. Final.",
}
FINAL = ("approved", "rejected", "aborted")
MOST_BREACHES = 2

State = Annotated[
    Literal[
        "designing", "reviewing", "revising", "pending_approval", "approved", "rejected", "aborted"
    ],
    Choices.of(STATES),
]
Lane = Annotated[
    Literal["light", "full"],
    Choices.of(
        {
            "light": "The contract and one task card, with no snapshot and no review.",
            "full": "A snapshot, a design and a review.",
        }
    ),
]


def _field(description: str, example: str) -> Any:
    return Field(description=description, examples=[example])


class RetryCounts(Model):
    """How often each agent was asked again."""

    plan: Count = _field("Retries of the designer.", '"plan": 0')
    review: Count = _field("Retries of the reviewer.", '"review": 1')
    context_snapshot: Count = _field("Retries of the snapshot.", '"context_snapshot": 0')


_ID = "2026-04-02-room-list"
_KEYS: dict[str, tuple[Any, str, str]] = {
    "plan_id": (Text, "The bundle's id, which begins the name of each of its files.", f'"{_ID}"'),
    "plan_file": (Text, "The plan's file name, without a folder.", f'"{_ID}.md"'),
    "context_file": (
        Text,
        "The name of the project snapshot that designer and reviewer both read.",
        f'"{_ID}-context.md"',
    ),
    "review_file": (
        Text,
        "The name of the latest review, once there is one.",
        f'"{_ID}-review.md"',
    ),
    "status": (State, "How far the plan has come.", '"reviewing"'),
    "round": (Count, "The current round of design and review, counted from 1.", "2"),
    "max_rounds": (
        Annotated[int, Field(ge=1), TypeName("a whole number from 1")],
        "The round after which the user decides. Usually 5, or 2 for a small job.",
        "5",
    ),
    "max_rounds_breaches": (
        Count,
        f"How many rounds the user has allowed past `max_rounds`, at most {MOST_BREACHES}.",
        "0",
    ),
    "accepted_with_fail": (
        bool,
        "Whether the user approved the plan despite a failed review.",
        "false",
    ),
    "keep_raw_on_success": (
        bool,
        "Whether to keep the agents' raw output, for debugging.",
        "false",
    ),
    "codegraph_available": (bool, "Whether the snapshot could use a code graph.", "true"),
    "lane": (Lane, "How much process the plan goes through.", '"full"'),
    "retry_counts": (
        RetryCounts,
        "How often each agent was asked again because its output was malformed.",
        '{"plan": 0, "review": 1, "context_snapshot": 0}',
    ),
    "reject_count": (Count, "How often the user has sent the plan back.", "0"),
    "final_fix_pending": (
        bool,
        "Whether the last fix, which is not reviewed again, is still to be made.",
        "false",
    ),
    "created_at": (str, "When the bundle was created, in local time.", '"2026-04-02T08:15:00"'),
    "updated_at": (str, "When this file last changed, in local time.", '"2026-04-02T09:40:00"'),
}

_COMMON = frozenset({"plan_file", "context_file", "status", "created_at", "updated_at"})
_ROUNDS = frozenset({"round", "max_rounds"})
_FLAGS = frozenset({"accepted_with_fail", "keep_raw_on_success"})
_SECOND = _FLAGS | {"max_rounds_breaches"}
_PORT = frozenset({"plan_id", "codegraph_available"})
_THIRD = frozenset({"retry_counts", "reject_count", "final_fix_pending"})

ESSENTIAL = frozenset({"status", "plan_file"})


class Variant(Enum):
    """The first to third generation of ghs, or its OpenCode port. The value is its set of keys."""

    G1 = _COMMON | _ROUNDS
    G2 = _COMMON | _ROUNDS | _SECOND
    PORT = _COMMON | _ROUNDS | _SECOND | _PORT
    G3 = _COMMON | _FLAGS | _THIRD

    @classmethod
    def of(cls, keys: Collection[str]) -> "Variant":
        # A single key from another variant does not decide it.
        if len((_THIRD | {"lane"}).intersection(keys)) > 2 * ("round" in keys):
            return cls.G3
        if len(_PORT.intersection(keys)) > _SECOND.isdisjoint(keys):
            return cls.PORT
        return cls.G1 if _SECOND.isdisjoint(keys) else cls.G2


@cache
def model_of(variant: Variant) -> type[BaseModel]:
    optional = {Variant.PORT: {"review_file"}, Variant.G3: {"lane"}}.get(variant, set())
    return _model(variant.value | optional, variant.value)


def _model(keys: Container[str], required: Container[str]) -> type[BaseModel]:
    fields: dict[str, Any] = {}
    for key, (annotation, description, example) in _KEYS.items():
        field = _field(description, f'"{key}": {example}')
        if key in keys:
            marked: Any = Annotated[annotation, field]
            fields[key] = marked if key in required else Annotated[marked, OPTIONAL]
    return create_model("Status", __base__=Model, __doc__="A ghs bundle's state.", **fields)


ANY_STATUS = _model(_KEYS, ESSENTIAL)
