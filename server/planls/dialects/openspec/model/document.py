"""Chooses the parser for a file by its path."""

from collections.abc import Callable

from planls.dialects.openspec.layout import ROLE_BY_NAME, Role, locate
from planls.dialects.openspec.model.delta import Delta, StrayDelta
from planls.dialects.openspec.model.main_spec import MainSpec
from planls.dialects.openspec.model.metadata import Metadata
from planls.dialects.openspec.model.proposal import Proposal
from planls.dialects.openspec.model.tasks_file import TasksFile
from planls.syntax.blocks import BlockCache
from planls.text import Source

Document = MainSpec | Delta | StrayDelta | TasksFile | Proposal | Metadata

_PARSERS: dict[Role, Callable[[Source, BlockCache], Document]] = {
    Role.MAIN_SPEC: MainSpec,
    Role.DELTA: Delta,
    Role.STRAY: StrayDelta,
    Role.TASKS: TasksFile,
    Role.PROPOSAL: Proposal,
    Role.METADATA: Metadata,
}


def parse(source: Source, cache: BlockCache) -> Document:
    """A file outside `openspec/`, as `--dialect` may give, goes by its name or else is a delta."""
    place = locate(source.path)
    role = place.role if place else ROLE_BY_NAME.get(source.path.name, Role.DELTA)
    return _PARSERS[role](source, cache)
