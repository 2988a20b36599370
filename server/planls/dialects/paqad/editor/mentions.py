"""The symbols, files, modules, decisions and criteria that a plan names."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from planls.assist import Hover
from planls.dialects.base.symbols import Hint, Mention, Target
from planls.dialects.kit.paths import file_target, resolve
from planls.dialects.paqad.layout import BUNDLES, RECORD_NAME
from planls.dialects.paqad.model.document import PaqadPlan, root_of
from planls.dialects.paqad.model.reuse import LibraryClaim, library_claim, own_symbol
from planls.dialects.paqad.project.code_index import CodeIndex, Symbol, code_index
from planls.dialects.paqad.project.documents import clauses, decision_notes, decisions
from planls.dialects.paqad.project.libraries import LibraryIndex, library_index
from planls.syntax.json.parser import string, strings, text_of
from planls.syntax.tree import Node, Object, Scalar
from planls.text import Location, Span
from planls.wording import clip, counted

_CLAUSE = re.compile(r"(?:AC|INV)-[0-9]+")


def mentions(plan: PaqadPlan) -> Iterator[Mention]:
    root = root_of(plan)
    for position, named in plan.doc.steps.where(_named_in_step):
        for key, value in named:
            span = value.inner.shift(plan.doc.steps.shifts[position])
            yield (
                _file(plan, root, value.text, span)
                if key == "file"
                else Mention(span, (key, value.text, root))
            )
    for module in plan.doc.texts("modules_touched"):
        yield Mention(module.inner, ("module", module.text, root), declares=True)
    for entry in plan.doc.reusing.items:
        yield from _reused(plan, root, entry)
    for construct in plan.doc.constructs.items:
        if name := string(construct, "name"):
            yield Mention(name.inner, ("symbol", name.text, root), declares=True)
    for name in plan.doc.texts("decisions"):
        yield Mention(
            name.inner,
            ("decision", name.text, root),
            definition=partial(_decision_target, plan, name),
            hover=partial(_decision_hover, plan, name),
        )
    if plan.doc.is_record:
        yield from _clauses(plan)


def neighbours(plan: PaqadPlan) -> Iterator[Path]:
    bundles = root_of(plan).joinpath(*BUNDLES)
    records = (bundles / name / RECORD_NAME for name in plan.files.entries(bundles))
    return (path for path in records if path != plan.path and plan.files.kind(path))


def hints(plan: PaqadPlan) -> Iterator[Hint]:
    """Where a symbol is defined, if the plan does not say, and what a decision was about."""
    for entry in plan.doc.reusing.items:
        name = own_symbol(entry)
        if name and not text_of(entry, "file") and (found := _symbol(plan, entry)):
            yield Hint(name.span.end, f"{found.file}:{found.line}", found.signature)
    for name in plan.doc.texts("decisions"):
        if (hover := _decision_hover(plan, name)) and hover.notes:
            yield Hint(name.span.end, clip(hover.notes[0], 50), hover.facts[0])


def _named_in_step(step: Node) -> list[tuple[str, Scalar]]:
    files = strings(step.get("files") if isinstance(step, Object) else None)
    module = string(step, "module")
    return [("file", file) for file in files] + ([("module", module)] if module else [])


def _file(plan: PaqadPlan, root: Path, written: str, span: Span) -> Mention:
    target = partial(file_target, plan.files, root, written)
    return Mention(span, ("file", written.removeprefix("./"), root), definition=target, link=True)


def _reused(plan: PaqadPlan, root: Path, entry: Node) -> Iterator[Mention]:
    if file := string(entry, "file"):
        yield _file(plan, root, file.text, file.inner)
    if claim := library_claim(entry):
        identity = ("export", claim.package.text, claim.symbol.text)
        yield Mention(claim.symbol.inner, identity, hover=partial(_export_hover, plan, claim))
    elif name := own_symbol(entry):
        yield Mention(
            name.inner,
            ("symbol", name.text, root),
            definition=partial(_symbol_target, plan, entry),
            hover=partial(_symbol_hover, plan, entry, name),
        )


def _symbol(plan: PaqadPlan, entry: Node) -> Symbol | None:
    index = plan.files.derive(code_index, root_of(plan))
    if not isinstance(index, CodeIndex):
        return None
    return index.find(text_of(entry, "symbol"), text_of(entry, "file"))


def _symbol_target(plan: PaqadPlan, entry: Node) -> Target | None:
    found = _symbol(plan, entry)
    return Target(resolve(root_of(plan), found.file), found.line - 1) if found else None


def _symbol_hover(plan: PaqadPlan, entry: Node, name: Scalar) -> Hover | None:
    found = _symbol(plan, entry)
    if found is None:
        return None
    facts = [found.kind, counted(found.callers, "caller")]
    notes = [found.signature, f"{found.file}:{found.line}"]
    return Hover(name.inner, name.text, facts, notes=list(filter(None, notes)))


def _export_hover(plan: PaqadPlan, claim: LibraryClaim) -> Hover | None:
    index = plan.files.derive(library_index, root_of(plan))
    if not isinstance(index, LibraryIndex):
        return None
    library = index.library(claim.package.text, claim.version)
    export = library and library.find(claim.symbol.text)
    if not library or not export:
        return None
    notes = [f"It is deprecated{export.deprecation}"] if export.deprecation else []
    return Hover(claim.symbol.inner, export.name, [export.kind, library.label], notes=notes)


def _decision_target(plan: PaqadPlan, name: Scalar) -> Target | None:
    found = (plan.files.derive(decisions, root_of(plan)) or {}).get(name.text)
    return Target(found.path) if found else None


def _decision_hover(plan: PaqadPlan, name: Scalar) -> Hover | None:
    target = _decision_target(plan, name)
    if target is None:
        return None
    notes = plan.files.derive(decision_notes, target.path)
    return Hover(name.inner, name.text, [f"{target.path.parent.name} decision"], notes=notes)


def _clauses(plan: PaqadPlan) -> Iterator[Mention]:
    known = plan.files.derive(clauses, plan.path.parent)
    for found in _CLAUSE.finditer(plan.text) if known else ():
        if clause := known.get(found[0]):
            span = Span(*found.span())
            yield Mention(
                span,
                ("clause", found[0], plan.path.parent),
                definition=partial(Location, *clause.location),
                hover=partial(Hover, span, found[0], notes=[clause.text]),
            )
