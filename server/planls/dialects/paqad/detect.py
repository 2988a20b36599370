"""Which files are paqad plans. A template has no fixed name, so its shape decides."""

import re
from pathlib import Path

from planls.dialects.base.detection import PathMatch
from planls.dialects.paqad.layout import DOC_TYPE, HOME, RECORD_NAME, is_record_path
from planls.limits import InputTooLargeError
from planls.text import Source
from planls.workspace import Workspace

_REUSE_KEYS = frozenset({"consulted", "reusing", "new_constructs"})
_TYPICAL_KEYS = frozenset({"summary", "steps", "modules_touched", "risks"})
_TEMPLATE_KEYS = _TYPICAL_KEYS | {"title", "decisions", "reuse", "$schema"}
# Keys of paqad's review template, and of Terraform and Cabal plans.
_OTHER_FORMATS_KEYS = frozenset(
    {"verdict", "findings", "rollback", "format_version", "terraform_version", "install-plan"}
)
_OWN_FOLDERS = ("indexes", "decisions", "ledger")
_BEGINNING = r"\s*[{/`]"
_REUSE_SECTION = r'"reuse"[\s:{]*+"(?:consulted|reusing|new_constructs)"'


def match_path(path: Path) -> PathMatch:
    if ".json" not in path.name.lower() or path.suffix in (".jsonl", ".md", ".gz"):
        return PathMatch.NONE
    if is_record_path(path):
        return PathMatch.LIKELY
    parts = path.parts
    if HOME in parts and parts[parts.index(HOME) + 1] in _OWN_FOLDERS:
        return PathMatch.NONE
    return PathMatch.POSSIBLE if path.suffix.lower() in (".json", ".jsonc") else PathMatch.IF_NAMED


def detect(source: Source, files: Workspace, *, named: bool) -> bool:
    path, text = source.path, source.text
    if is_record_path(path):
        return True
    called_plan = source.on_disk and "plan" in path.name.lower()
    typical = [DOC_TYPE, "reuse", *(_TYPICAL_KEYS if called_plan else ())]
    if not re.match(_BEGINNING, text) or not any(word in text for word in typical):
        return False
    root, complete = _root_of(text)
    if "doc_type" in root:
        return root["doc_type"] == DOC_TYPE
    reuse = root.get("reuse")
    if isinstance(reuse, dict) and _REUSE_KEYS & reuse.keys():
        return True
    if not complete and re.search(_REUSE_SECTION, text):
        return True
    if not called_plan or _OTHER_FORMATS_KEYS & root.keys():
        return False
    keys = root.keys()
    if path.name == RECORD_NAME and len(_TYPICAL_KEYS & keys) > 1 and keys <= _TEMPLATE_KEYS:
        return True
    in_project = (files.kind(folder / HOME) for folder in path.parents)
    return bool(keys & {"summary", "reuse", "modules_touched"}) and any(in_project)


def _root_of(text: str) -> tuple[dict[str, object], bool]:
    """The root object, and whether all of it could be read."""
    import json

    try:
        return json.loads(text), True
    except (ValueError, RecursionError):
        from planls.syntax.json.parser import parse
        from planls.syntax.tree import plain
    try:
        document = parse(text)
    except InputTooLargeError as failure:
        document = parse(text[: failure.span.start])
    root = plain(document.root)
    return root if isinstance(root, dict) else {}, document.unreliable_from is None
