"""The Spec Kit dialect."""

from planls.dialects.base.rules import rules_in
from planls.dialects.kit.builder import FileRole, checklist_dialect
from planls.dialects.speckit.editor import outline
from planls.dialects.speckit.editor.completion import complete
from planls.dialects.speckit.editor.hover import hover_parallel_mark
from planls.dialects.speckit.editor.mentions import mentions
from planls.dialects.speckit.editor.overview import overview
from planls.dialects.speckit.model.document import parse
from planls.dialects.speckit.model.spec_file import PlanFile, SpecFile
from planls.dialects.speckit.model.tasks_file import TasksFile
from planls.dialects.speckit.project.feature import Feature, is_finished
from planls.dialects.speckit.rules import ordering, spec, task_list

_PLAN_RULES = (spec.unfilled_placeholder, spec.unknown_requirement)

DIALECT = checklist_dialect(
    "speckit",
    [
        FileRole(
            TasksFile,
            (*rules_in(task_list, ordering), spec.unknown_story, *_PLAN_RULES),
            describe=hover_parallel_mark,
            complete=complete,
            mentions=mentions,
        ),
        FileRole(
            SpecFile,
            (spec.unfilled_placeholder, spec.open_questions, spec.duplicate_requirement),
            complete=complete,
            mentions=mentions,
            outline=outline.spec_outline,
            lenses=outline.spec_lenses,
        ),
        FileRole(
            PlanFile,
            _PLAN_RULES,
            complete=complete,
            mentions=mentions,
            outline=outline.plan_outline,
        ),
    ],
    parse=parse,
    example_path="specs/001-cart/tasks.md",
    finished=is_finished,
    neighbours=lambda plan: Feature.of(plan.files, plan.path).paths,
    overview=overview,
)
