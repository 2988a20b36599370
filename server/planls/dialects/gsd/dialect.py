"""The GSD dialect."""

from planls.dialects.base.protocol import Dialect
from planls.dialects.base.rules import rules_in
from planls.dialects.gsd.actions import actions
from planls.dialects.gsd.completion import complete
from planls.dialects.gsd.hover import describe
from planls.dialects.gsd.layout import place_of
from planls.dialects.gsd.mentions import mentions, neighbours
from planls.dialects.gsd.outline import hints, lenses, outline
from planls.dialects.gsd.overview import overview
from planls.dialects.gsd.parse import parse
from planls.dialects.gsd.progress import is_finished
from planls.dialects.gsd.rules import (
    body,
    checkpoints,
    checks,
    coverage,
    dependencies,
    fields,
    files,
    frontmatter,
    identity,
    must_haves,
    research,
    tasks,
    waves,
)
from planls.dialects.gsd.schema import PlanFrontmatter

DIALECT = Dialect(
    name="gsd",
    parse=parse,
    rules=rules_in(
        frontmatter,
        fields,
        identity,
        dependencies,
        waves,
        files,
        tasks,
        checkpoints,
        body,
        checks,
        must_haves,
        coverage,
        research,
    ),
    example_path=".planning/phases/01-cart/01-01-PLAN.md",
    schemas={"gsd-frontmatter": PlanFrontmatter},
    finished=is_finished,
    applies=lambda plan, rule: rule == "yaml-syntax" or not plan.doc.header.superseded,
    actions=actions,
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
)
