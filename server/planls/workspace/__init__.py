"""Reading, caching and writing files. Nothing here knows a dialect."""

from planls.workspace.disk import Kind, Unreadable
from planls.workspace.store import Workspace

__all__ = ["Kind", "Unreadable", "Workspace"]
