"""Calling a dialect. If it raises, the error is logged and the call returns no result."""

import logging
from collections.abc import Callable, Iterable
from typing import TypeVar, TypeVarTuple

log = logging.getLogger(__name__)

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


def attempt(function: Callable[[*Arguments], T] | None, *arguments: *Arguments) -> T | None:
    try:
        return function(*arguments) if function else None
    except Exception:
        log.exception("%r failed", function)
        return None


def collect(function: Callable[[*Arguments], Iterable[T]], *arguments: *Arguments) -> list[T]:
    """The items that the function yields. If it raises, those that it had yielded by then."""
    found: list[T] = []
    attempt(lambda: found.extend(function(*arguments)))
    return found
