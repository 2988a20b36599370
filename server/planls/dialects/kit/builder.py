"""Builds a dialect whose plan is a folder of Markdown files, one of them a task list."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from planls.assist import Completion, Hover
from planls.dialects.base.overview import Overview
from planls.dialects.base.protocol import Dialect, Plan
from planls.dialects.base.rules import Rule
from planls.dialects.base.symbols import Item, Lens, Mention
from planls.dialects.kit.overview import SECTION
from planls.dialects.kit.task_editor import progress_lenses, task_outline, tick_actions
from planls.dialects.kit.tasks import Checklist
from planls.findings import Fix
from planls.syntax.blocks import BlockCache
from planls.text import Source, Span
from planls.workspace import Workspace

D = TypeVar("D")


@dataclass(frozen=True)
class FileRole(Generic[D]):
    """One kind of file, such as `tasks.md`, with its own rules and editor features.

    A `Checklist` has actions, an outline and lenses already. Give others to replace them.
    """

    document: type[D]
    """What the dialect's `parse` returns for this kind of file."""
    rules: Sequence[Rule[Any]] = ()
    """Several roles may list the same rule, but two rules may not have the same name."""
    describe: Callable[[Plan[D], int], Hover | None] | None = None
    complete: Callable[[Plan[D], int], Iterable[Completion]] | None = None
    mentions: Callable[[Plan[D]], Iterable[Mention]] | None = None
    actions: Callable[[Plan[D], Span], Iterable[Fix]] | None = None
    outline: Callable[[Plan[D]], Iterable[Item]] | None = None
    lenses: Callable[[Plan[D]], Iterable[Lens]] | None = None


def checklist_dialect(
    name: str,
    roles: Sequence[FileRole[Any]],
    *,
    parse: Callable[[Source, BlockCache], Any],
    example_path: str,
    finished: Callable[[Workspace, Path], bool],
    neighbours: Callable[[Plan[Any]], Iterable[Path]],
    overview: Callable[[Plan[Any]], Overview | None],
    unit: Callable[[Workspace, Path], Path] = lambda files, path: path.parent,
) -> Dialect[Any]:
    """The keyword arguments are the `Dialect` fields of the same names."""
    by_document = {role.document: role for role in roles}
    rule_names = {role.document: {rule.name for rule in role.rules} for role in roles}

    def by_role(
        feature: str, for_checklists: Callable[..., Any] | None = None, absent: object = ()
    ) -> Callable[..., Any]:
        def call(plan: Plan[Any], *arguments: object) -> Any:
            function = getattr(by_document[type(plan.doc)], feature)
            if function is None and isinstance(plan.doc, Checklist):
                function = for_checklists
            return function(plan, *arguments) if function else absent

        return call

    return Dialect(
        name=name,
        parse=parse,
        rules=tuple(dict.fromkeys(rule for role in roles for rule in role.rules)),
        example_path=example_path,
        finished=finished,
        applies=lambda plan, rule: rule in rule_names[type(plan.doc)],
        actions=by_role("actions", tick_actions),
        describe=by_role("describe", absent=None),
        complete=by_role("complete"),
        mentions=by_role("mentions"),
        neighbours=neighbours,
        outline=by_role("outline", task_outline),
        lenses=by_role("lenses", progress_lenses),
        section=SECTION,
        unit=unit,
        overview=overview,
        unit_has_name=_has_name,
    )


def _has_name(folder: Path, name: str) -> bool:
    """A folder such as `001-cart` is called `001-cart`, `cart`, `001` or `1`."""
    number, _, rest = folder.name.partition("-")
    if number.isdecimal() and (name == rest or name.lstrip("0") == number.lstrip("0")):
        return bool(name)
    return name == folder.name
