"""A store of files that knows no dialect: buffers over the disk, and who read what."""

from planls.workspace.disk import Kind, Unreadable
from planls.workspace.store import Workspace

__all__ = ["Kind", "Unreadable", "Workspace"]
