"""The documents that a plan points at: decisions, and its change's frozen specification."""

from pathlib import Path
from typing import NamedTuple

from planls.dialects.paqad.layout import HOME
from planls.limits import InputTooLargeError
from planls.syntax.json import parser as json_parser
from planls.syntax.json.parser import text_of
from planls.text import Location, Source
from planls.workspace import Workspace

_SPECIFICATION = "specification.json"


class Decision(NamedTuple):
    state: str
    path: Path


class Clause(NamedTuple):
    """An acceptance criterion or an invariant."""

    location: Location
    text: str


def decisions(files: Workspace, root: Path) -> dict[str, Decision] | None:
    """The decisions by id, or None if there is no such folder. The ids come from file names."""
    home = root / HOME / "decisions"
    if not files.kind(home):
        return None
    return {
        name.removesuffix(".json"): Decision(state, home / state / name)
        for state in ("expired", "pending", "resolved")
        for name in files.entries(home / state)
        if name.startswith("D-") and name.endswith(".json")
    }


def decision_notes(files: Workspace, path: Path) -> list[str]:
    """A decision's question, then what was chosen and why."""
    source = files.source(path)
    document = source and _parse(source)
    if not document:
        return []
    question = text_of(document.root, "title") or text_of(document.root, "question")
    chosen = text_of(document.root, "chosen")
    options = document.elements("options").items
    labels = {text_of(option, "option_key"): text_of(option, "label") for option in options}
    choice = chosen and f"Chosen: {labels.get(chosen) or chosen}"
    return [note for note in (question, choice, text_of(document.root, "rationale")) if note]


def clauses(files: Workspace, bundle: Path) -> dict[str, Clause]:
    source = files.source(bundle / _SPECIFICATION)
    document = source and _parse(source)
    if not source or not document:
        return {}
    found = {}
    for key, id_key in ("acceptance_criteria", "criterion_id"), ("invariants", "invariant_id"):
        for node in document.elements(key).items:
            parts = [f"{w} {text}" for w in ("given", "when", "then") if (text := text_of(node, w))]
            if name := json_parser.string(node, id_key):
                wording = text_of(node, "statement") or ", ".join(parts)
                found[name.text] = Clause(Location(source, name.inner), wording)
    return found


def _parse(source: Source) -> json_parser.JsonDocument | None:
    try:
        return json_parser.parse(source.text)
    except InputTooLargeError:
        return None
