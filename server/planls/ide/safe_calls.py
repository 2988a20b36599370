"""Calling a dialect. A crash in it costs its answer, and never the request."""

import logging
from collections.abc import Callable, Iterable
from typing import TypeVar, TypeVarTuple

log = logging.getLogger(__name__)

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


def attempt(hook: Callable[[*Arguments], T] | None, *arguments: *Arguments) -> T | None:
    try:
        return hook(*arguments) if hook else None
    except Exception:
        log.exception("%r failed", hook)
        return None


def collect(hook: Callable[[*Arguments], Iterable[T]], *arguments: *Arguments) -> list[T]:
    """All that the hook yields before any crash."""
    found: list[T] = []
    attempt(lambda: found.extend(hook(*arguments)))
    return found
