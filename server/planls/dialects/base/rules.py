"""A rule is a small function named for the mistake. Its docstring is its manual.

The docstring has a one-line summary, the reasons, then `Wrong:` and `Right:` lines, each followed
by fenced files. A fence's info string is a language and, optionally, a path. The first file of
each is the one checked; the other files of `Wrong:` stay in place for `Right:`. The test suite
runs both: the rule must report on the first and be silent on the second.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from types import ModuleType
from typing import Any, Generic, TypeVar

from planls.findings import Problem, Severity

P = TypeVar("P")


@dataclass(frozen=True)
class Rule(Generic[P]):
    name: str
    severity: Severity
    check: Callable[[P], Iterable[Problem]]
    off_by_default: bool = False
    """Its advice shows only when the rule is selected or has a level, or under `--strict`."""

    @property
    def manual(self) -> str:
        from inspect import cleandoc

        return cleandoc(self.check.__doc__ or "")


def rule(
    name: str, severity: Severity, *, off_by_default: bool = False
) -> Callable[[Callable[[P], Iterable[Problem]]], Rule[P]]:
    """Declare a rule. `severity` is the level of each problem that does not set its own."""
    return lambda check: Rule(name, severity, check, off_by_default)


def rules_in(*modules: ModuleType) -> tuple[Rule[Any], ...]:
    return tuple(v for module in modules for v in vars(module).values() if isinstance(v, Rule))
