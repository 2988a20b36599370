"""Ignore comments."""

from typing import Any

from planls.dialects.protocol import Dialect, Plan
from planls.findings import Diagnostic


def without_ignored(
    found: list[Diagnostic], dialect: Dialect[Any], plan: Plan[Any]
) -> list[Diagnostic]:
    return found
