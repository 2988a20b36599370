"""The GSD dialect."""

from planls.dialects.base.protocol import Dialect
from planls.dialects.base.refactorings import Refactorings
from planls.dialects.base.rules import rules_in
from planls.dialects.gsd.editor.actions import actions
from planls.dialects.gsd.editor.completion import complete
from planls.dialects.gsd.editor.hover import describe
from planls.dialects.gsd.editor.mentions import mentions, neighbours
from planls.dialects.gsd.editor.outline import hints, lenses, outline
from planls.dialects.gsd.editor.overview import brief_overview, overview, unit_has_name
from planls.dialects.gsd.edits.rename import rename
from planls.dialects.gsd.edits.split import split
from planls.dialects.gsd.edits.supersede import supersede
from planls.dialects.gsd.layout import place_of
from planls.dialects.gsd.model.document import parse
from planls.dialects.gsd.model.schema import PlanFrontmatter
from planls.dialects.gsd.project.chunked_planning import awaits_plan
from planls.dialects.gsd.project.outcome import is_finished
from planls.dialects.gsd.rules import (
    body,
    checkpoints,
    closing_tags,
    conflicts,
    coverage,
    dependencies,
    fields,
    files,
    frontmatter,
    identity,
    must_haves,
    repository_artifacts,
    repository_files,
    repository_scripts,
    research,
    reversibility,
    shell_syntax,
    summaries,
    tasks,
    verification,
    waves,
)

DIALECT = Dialect(
    name="gsd",
    parse=parse,
    rules=rules_in(
        frontmatter,
        fields,
        identity,
        dependencies,
        waves,
        conflicts,
        summaries,
        files,
        repository_files,
        repository_scripts,
        repository_artifacts,
        closing_tags,
        tasks,
        checkpoints,
        reversibility,
        body,
        shell_syntax,
        verification,
        must_haves,
        coverage,
        research,
    ),
    example_path=".planning/phases/01-cart/01-01-PLAN.md",
    schemas=lambda: {"gsd-frontmatter": PlanFrontmatter},
    finished=is_finished,
    applies=lambda plan, rule: rule == "yaml-syntax" or not plan.doc.header.superseded,
    unit_rules=frozenset(
        {"uncovered-requirement", "uncovered-decision", "missing-plan", "missing-validation"}
    ),
    awaits_plan=awaits_plan,
    actions=actions,
    refactorings=Refactorings(split, supersede, rename),
    describe=describe,
    complete=complete,
    mentions=mentions,
    neighbours=neighbours,
    outline=outline,
    lenses=lenses,
    hints=hints,
    section="phases",
    unit=lambda _, path: place_of(path).folder,
    overview=overview,
    brief_overview=brief_overview,
    unit_has_name=unit_has_name,
)
