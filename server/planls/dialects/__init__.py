"""The plan formats. Each is a folder with two fixed modules, loaded only when a file needs them.

`detect` is light and says which files are the dialect's. `dialect` holds `DIALECT`.
"""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, cast

from planls.dialects.base.detection import Detector

if TYPE_CHECKING:
    from planls.dialects.base.protocol import Dialect

# The first to recognise a file has it.
NAMES = (
    "emoji",
    "gsd",
    "paqad",
    "ghs",
    "speckit",
)


@cache
def detector(name: str) -> Detector:
    return cast("Detector", import_module(f"{__name__}.{name}.detect"))


@cache
def load(name: str) -> "Dialect[Any]":
    return cast("Dialect[Any]", import_module(f"{__name__}.{name}.dialect").DIALECT)
