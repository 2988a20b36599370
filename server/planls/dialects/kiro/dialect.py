"""The Kiro dialect."""

from planls.dialects.base.rules import rules_in
from planls.dialects.kiro.editor import outline
from planls.dialects.kiro.editor.actions import actions
from planls.dialects.kiro.editor.completion import complete
from planls.dialects.kiro.editor.hover import hover_mark
from planls.dialects.kiro.editor.mentions import mentions
from planls.dialects.kiro.editor.overview import overview
from planls.dialects.kiro.model.document import parse
from planls.dialects.kiro.model.requirements_file import RequirementsFile
from planls.dialects.kiro.model.tasks_file import TasksFile
from planls.dialects.kiro.project.spec import Spec, is_finished
from planls.dialects.kiro.rules import graph, numbering, requirements, task_list
from planls.dialects.kit.builder import FileRole, checklist_dialect

DIALECT = checklist_dialect(
    "kiro",
    [
        FileRole(
            TasksFile,
            (*rules_in(task_list, numbering, graph), requirements.unknown_requirement),
            describe=hover_mark,
            complete=complete,
            mentions=mentions,
            actions=actions,
            lenses=outline.parent_lenses,
        ),
        FileRole(
            RequirementsFile,
            (numbering.numbering, requirements.uncovered_requirement),
            mentions=mentions,
            outline=outline.requirements_outline,
            lenses=outline.requirement_lenses,
        ),
    ],
    parse=parse,
    example_path=".kiro/specs/cart/tasks.md",
    finished=is_finished,
    neighbours=lambda plan: Spec.of(plan.files, plan.path).paths,
    overview=overview,
)
