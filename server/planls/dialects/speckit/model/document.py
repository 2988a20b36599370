"""Parses any of a feature's files."""

from planls.dialects.speckit.layout import PLAN, SPEC
from planls.dialects.speckit.model.spec_file import PlanFile, SpecFile
from planls.dialects.speckit.model.tasks_file import TasksFile
from planls.syntax.blocks import BlockCache
from planls.text import Source

FeatureFile = SpecFile | PlanFile | TasksFile


def parse(source: Source, cache: BlockCache) -> FeatureFile:
    if source.path.name == SPEC:
        return SpecFile(source, cache)
    return PlanFile(source, cache) if source.path.name == PLAN else TasksFile(source, cache)
