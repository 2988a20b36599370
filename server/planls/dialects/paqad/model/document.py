"""A parsed template or record."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TypeAlias

from pydantic import BaseModel

from planls.dialects.base.protocol import Plan
from planls.dialects.paqad.layout import DOC_TYPE, HOME, is_record_path
from planls.dialects.paqad.model.record_schema import RecordV1, RecordV2
from planls.dialects.paqad.model.schema import Template
from planls.limits import MAX_REUSE_ENTRIES, InputTooLargeError
from planls.schema import json_checks
from planls.schema.validation import SchemaError
from planls.syntax.blocks import BlockCache
from planls.syntax.json import parser as json_parser
from planls.syntax.tree import Scalar
from planls.text import Source
from planls.workspace import Workspace

_RECORDS = (RecordV1, RecordV2)


class Change:
    """The plan for one change."""

    def __init__(self, document: json_parser.JsonDocument, model: type[BaseModel]) -> None:
        self.json = document
        self.model = model
        self.is_record = model is not Template
        self.steps = document.elements("steps")
        self.reusing = document.elements("reuse", "reusing")
        self.constructs = document.elements("reuse", "new_constructs")
        # Each entry may cost a search of the whole code index.
        if len(self.reusing.nodes) + len(self.constructs.nodes) > MAX_REUSE_ENTRIES:
            raise InputTooLargeError(f"`reuse` has over {MAX_REUSE_ENTRIES:,} entries, the limit.")

    @cached_property
    def schema_errors(self) -> list[SchemaError]:
        found = json_checks.schema_errors(self.json, self.model)
        if not self.is_record:
            return found
        return [replace(error, problem=replace(error.problem, fixes=())) for error in found]

    def texts(self, key: str) -> list[Scalar]:
        return json_parser.strings(self.json.get(key))


PaqadPlan: TypeAlias = Plan[Change]


def parse(source: Source, cache: BlockCache) -> Change:
    document = json_parser.parse(source.text, cache)
    doc_type, version = (
        json_parser.string(document.root, "doc_type"),
        document.get("schema_version"),
    )
    if not is_record_path(source.path) and not (doc_type and doc_type.text == DOC_TYPE):
        return Change(document, Template)
    if isinstance(version, Scalar) and type(version.value) is int and version.value in (1, 2):
        return Change(document, RecordV1 if version.value == 1 else RecordV2)
    # Guess the version from the other keys, so that one mistake does not give ten findings.
    v1, v2 = (sum(document.get(key) is not None for key in m.model_fields) for m in _RECORDS)
    return Change(document, RecordV1 if v1 > v2 else RecordV2)


def root_of(plan: PaqadPlan) -> Path:
    """The folder that the plan's paths and paqad's own files are relative to."""
    return plan.files.derive(_root, plan.path, plan.roots)


def _root(files: Workspace, path: Path, roots: tuple[Path, ...]) -> Path:
    # An agent often writes its template outside the project, in a temporary folder.
    projects = (folder for folder in (*path.parents, *roots) if files.kind(folder / HOME))
    around = (root for root in roots if path.is_relative_to(root) or not path.is_absolute())
    return next(projects, None) or next(around, path.parent)
