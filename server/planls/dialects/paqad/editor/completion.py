"""The names that a template's values can take: symbols, packages, modules, decisions and paths."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice

from planls.assist import Completion, CompletionKind
from planls.dialects.kit.paths import complete_path
from planls.dialects.paqad.model.document import PaqadPlan, root_of
from planls.dialects.paqad.project.code_index import CodeIndex, code_index
from planls.dialects.paqad.project.documents import decisions
from planls.dialects.paqad.project.libraries import LibraryIndex, library_index, locked_versions
from planls.dialects.paqad.project.settings import modules
from planls.schema import json_help
from planls.schema.json_help import JsonPlace
from planls.syntax.json.parser import text_of
from planls.text import Span

_MOST = 200

_Names = Iterable[tuple[str, str]]
"""Names, each with a few words about it."""


def complete(plan: PaqadPlan, offset: int) -> Iterable[Completion]:
    if plan.doc.is_record:
        return ()
    return json_help.complete(plan.doc.json, plan.doc.model, offset, partial(_suggest, plan))


def _suggest(plan: PaqadPlan, place: JsonPlace, span: Span, typed: str) -> Iterator[Completion]:
    key, in_list = place.keys[-1], isinstance(place.steps[-1], int)
    if in_list != (key in ("files", "modules_touched", "decisions")):
        return
    names = list(_names(plan, place, typed))
    for name, words in names:
        yield Completion(span, name, CompletionKind.REFERENCE, words, more=len(names) == _MOST)
    if key in ("file", "files") and not names:
        yield from complete_path(plan.files, root_of(plan), typed, span)


def _names(plan: PaqadPlan, place: JsonPlace, typed: str) -> _Names:
    files, root, entry = plan.files, root_of(plan), place.owner
    package = text_of(entry, "package")
    match place.keys[-1]:
        case "symbol" | "nearest" if package:
            return _exports(plan, package, text_of(entry, "version"), typed)
        case "symbol" if isinstance(index := files.derive(code_index, root), CodeIndex):
            found = _matching(index.names, typed)
            return ((name, index.symbols[name][0].file) for name in found)
        case "file" if isinstance(index := files.derive(code_index, root), CodeIndex):
            defined_in = index.symbols.get(text_of(entry, "symbol"), ())
            return {symbol.file: symbol.signature for symbol in defined_in}.items()
        case "package":
            return _locked(plan).items()
        case "version" if package in _locked(plan):
            return [(_locked(plan)[package], "locked")]
        case "target":
            return ((f"{name}@{version}", "") for name, version in _locked(plan).items())
        case "module" | "modules_touched":
            listed = (module.text for module in plan.doc.texts("modules_touched"))
            used = (text_of(step, "module") for step in plan.doc.steps.nodes)
            own = (name for name in chain(listed, used) if name not in ("", typed))
            return dict.fromkeys(chain(own, files.derive(modules, root)), "module").items()
        case "decisions":
            return ((name, d.state) for name, d in (files.derive(decisions, root) or {}).items())
    return ()


def _locked(plan: PaqadPlan) -> dict[str, str]:
    versions = plan.files.derive(locked_versions, root_of(plan))
    return versions if isinstance(versions, dict) else {}


def _exports(plan: PaqadPlan, package: str, version: str, typed: str) -> _Names:
    index = plan.files.derive(library_index, root_of(plan))
    library = index.library(package, version) if isinstance(index, LibraryIndex) else None
    exports = library.exports if library else {}
    usable = (n for n, e in exports.items() if not e.deprecation and not n.endswith(".*"))
    return ((name, exports[name].kind) for name in _matching(usable, typed))


def _matching(names: Iterable[str], typed: str) -> Iterable[str]:
    """The first names that contain the typed text. An index may have too many to send."""
    wanted = typed.lower()
    return islice((name for name in names if wanted in name.lower()), _MOST)
