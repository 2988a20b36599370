"""The ids and paths that a plan writes: plans, options, requirements, decisions and files."""

import os
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from planls.assist import Hover
from planls.dialects.base.symbols import Mention, Target
from planls.dialects.gsd.editor.hover import plan_hover
from planls.dialects.gsd.editor.repository import path_hover
from planls.dialects.gsd.edits.rename import renumber
from planls.dialects.gsd.edits.rename_option import rename_option
from planls.dialects.gsd.layout import place_of
from planls.dialects.gsd.model.document import GsdPlan
from planls.dialects.gsd.model.repository_paths import reads_of
from planls.dialects.gsd.model.tasks import Task
from planls.dialects.gsd.project.decisions import CITATION, decisions_of
from planls.dialects.gsd.project.phase import Phase, PhasePlan, phase_of, plans_in
from planls.dialects.gsd.project.planning_folder import phases_around
from planls.dialects.gsd.project.requirements import ID, Requirement, requirement_index, section_of
from planls.dialects.kit.paths import file_target
from planls.repo.paths import is_file_path, normalise
from planls.syntax.blocks import Block
from planls.syntax.tree import Object, Scalar
from planls.text import Location, Span
from planls.wording import clip

_REQUIREMENT = re.compile(rf"(?<![\w-]){ID}\b")
_AT_PATH = re.compile(r"""(?<![^\s>(`*])@([^\s`'"<>,;]{0,300}\w)""")
_HOME = re.compile(r"^(?:~|\$HOME|\$\{HOME\})(?=/)")


def mentions(plan: GsdPlan) -> Iterator[Mention]:
    yield from _plans(plan)
    yield from _requirements(plan)
    yield from _decisions(plan)
    for block in plan.doc.tasks:
        yield from _options(plan, block)
    root = place_of(plan.path).project or next(iter(plan.roots), plan.path.parent)
    for span, path in (dict(_at_paths(plan)) | dict(_paths(plan))).items():
        target = partial(_target, plan, root, path)
        hover = partial(path_hover, plan, span, path)
        yield Mention(span, ("file", root, path), definition=target, link=True, hover=hover)


def _target(plan: GsdPlan, root: Path, path: str) -> Target | None:
    return file_target(plan.files, root, _HOME.sub(lambda _: os.path.expanduser("~"), path))


def neighbours(plan: GsdPlan) -> Iterator[Path]:
    place = place_of(plan.path)
    for folder in dict.fromkeys([place.folder, *phases_around(plan.files, place).folders]):
        yield from (path for path in plan.files.derive(plans_in, folder) if path != plan.path)


def _plans(plan: GsdPlan) -> Iterator[Mention]:
    phase, header = phase_of(plan), plan.doc.header
    own = phase.by_path.get(plan.path)
    if own and (scalar := header.scalar("plan")):
        rename = partial(renumber, plan.files, phase, own)
        yield Mention(scalar.inner, ("plan", plan.path), declares=True, rename=rename)
    tokens = [(token.inner, token.text) for token in header.dependencies]
    for span, name in [*tokens, *((span, name) for span, name, _ in header.couplings())]:
        if member := phase.names.find(name) or phase.superseded.find(name):
            yield _reference(plan, phase, member, span)


def _reference(plan: GsdPlan, phase: Phase, member: PhasePlan, span: Span) -> Mention:
    scalar = member.header.scalar("plan")
    return Mention(
        span,
        ("plan", member.place.path),
        definition=lambda: Location(member.doc.source, scalar.inner) if scalar else member.location,
        hover=partial(plan_hover, plan, phase, member, span),
        rename=partial(renumber, plan.files, phase, member),
    )


def _requirement(plan: GsdPlan, name: str) -> Requirement | None:
    place = place_of(plan.path)
    register, section = requirement_index(plan.files, place), section_of(plan.files, place)
    if register and name in register.defined:
        return register.defined[name]
    return Requirement(section.ids[name], "") if section and name in section.ids else None


def _requirements(plan: GsdPlan) -> Iterator[Mention]:
    def definition(name: str) -> Location | None:
        found = _requirement(plan, name)
        return found.location if found else None

    def hover(name: str, span: Span) -> Hover | None:
        found = _requirement(plan, name)
        return found and _quotation(span, name, "requirement", found.location, found.text)

    header, text = plan.doc.header, plan.text
    claims = (scalar.inner for scalar in header.items("requirements"))
    claimed = [found for span in claims for found in _REQUIREMENT.finditer(text, *span)]
    cited = list(_REQUIREMENT.finditer(text, header.bounds.end))
    # In the body, only listed ids count as requirements, since `UTF-8` looks like one.
    known = {name for name in {found[0] for found in cited} if _requirement(plan, name)}
    for found in [*claimed, *(found for found in cited if found[0] in known)]:
        span, name = Span(*found.span()), found[0]
        yield Mention(
            span,
            ("requirement", place_of(plan.path).planning, name),
            definition=partial(definition, name),
            hover=partial(hover, name, span),
        )


def _quotation(span: Span, name: str, kind: str, source: Location, text: str) -> Hover:
    return Hover(
        span, name, [kind, source.source.path.name], notes=[clip(text, 600)] if text else []
    )


def _decisions(plan: GsdPlan) -> Iterator[Mention]:
    folder = place_of(plan.path).folder
    decisions = decisions_of(plan.files, folder)
    for found in CITATION.finditer(plan.text) if decisions else ():
        if decision := decisions.get(found[0]):
            span, kind = Span(*found.span()), "locked decision" if decision.locked else "decision"
            yield Mention(
                span,
                ("decision", folder, decision.id),
                definition=partial(Location, *decision.location),
                hover=partial(
                    _quotation, span, decision.id, kind, decision.location, decision.text
                ),
            )


def _options(plan: GsdPlan, block: Block[Task]) -> Iterator[Mention]:
    task = block.value
    choice = task.attribute("auto_select")
    ids = [id_ for id_, _ in task.options]
    for scalar in [*ids, *([choice] if choice else [])] if ids else ():
        yield Mention(
            scalar.inner.shift(block.offset),
            ("option", plan.path, block.offset, scalar.text),
            declares=scalar is not choice,
            rename=partial(rename_option, block, scalar.text),
        )


def _paths(plan: GsdPlan) -> Iterator[tuple[Span, str]]:
    doc, header = plan.doc, plan.doc.header
    scalars = [*header.items("files_modified"), *header.items("files_deleted")]
    for item in (*header.must_have("artifacts"), *header.must_have("key_links")):
        values = (
            [item.get(key) for key in ("path", "from", "to")] if isinstance(item, Object) else []
        )
        scalars += [v for v in values if isinstance(v, Scalar) and is_file_path(v.text)]
    yield from ((scalar.inner, path) for scalar in scalars if (path := normalise(scalar.text)))
    for block in doc.tasks:
        yield from ((file.span.shift(block.offset), file.path) for file in block.value.files)
        yield from ((read.span.shift(block.offset), read.path) for read in block.derive(reads_of))
    for prose in doc.prose:
        for span in prose.value.references:
            yield span.shift(prose.offset), normalise(span.of(prose.text))


def _at_paths(plan: GsdPlan) -> Iterator[tuple[Span, str]]:
    """`@path` anywhere in the body. A package such as `@types/node` names no file."""
    for found in _AT_PATH.finditer(plan.text, plan.doc.header.bounds.end):
        if is_file_path(_HOME.sub("~", found[1])):
            yield Span(*found.span(1)), normalise(found[1])
