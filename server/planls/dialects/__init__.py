"""The plan formats. Each is a folder with two fixed modules, loaded only when a file needs them.

`detect` is light and says which files are the dialect's. `dialect` holds `DIALECT`.
Each dialect also has a line in `screening.SCREENS`.
"""

from functools import cache
from importlib import import_module

TYPE_CHECKING = False  # Importing `typing` would slow down `planls hook`.
if TYPE_CHECKING:
    from typing import Any

    from planls.dialects.base.detection import Detector
    from planls.dialects.base.protocol import Dialect

# The first to recognise a file has it.
NAMES = (
    "emoji",
    "gsd",
    "paqad",
    "ghs",
    "speckit",
    "openspec",
    "kiro",
)


@cache
def detector(name: str) -> "Detector":
    return import_module(f"{__name__}.{name}.detect")


@cache
def load(name: str) -> "Dialect[Any]":
    dialect: Dialect[Any] = import_module(f"{__name__}.{name}.dialect").DIALECT
    return dialect
