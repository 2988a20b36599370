"""Parses any of a spec's files."""

from planls.dialects.kiro.layout import BUGFIX, REQUIREMENTS
from planls.dialects.kiro.model.requirements_file import RequirementsFile
from planls.dialects.kiro.model.tasks_file import TasksFile
from planls.syntax.blocks import BlockCache
from planls.text import Source

SpecFile = RequirementsFile | TasksFile


def parse(source: Source, cache: BlockCache) -> SpecFile:
    if source.path.name in (REQUIREMENTS, BUGFIX):
        return RequirementsFile(source, cache)
    return TasksFile(source, cache)
