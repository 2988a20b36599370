"""Check the plan files that coding agents write. Only the names in `__all__` are public."""

TYPE_CHECKING = False  # Importing `typing` would slow down `planls hook`.
if TYPE_CHECKING:
    from planls.api import check
    from planls.findings import Finding, FixSummary, RelatedPlace, Severity
    from planls.text import Position

__version__ = "0.1.0"
__all__ = ["Finding", "FixSummary", "Position", "RelatedPlace", "Severity", "check"]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that the command line starts fast.
    if name not in __all__:
        raise AttributeError(f"module 'planls' has no attribute {name!r}")
    from importlib import import_module

    home = {"check": "api", "Position": "text"}.get(name, "findings")
    return getattr(import_module(f"planls.{home}"), name)
