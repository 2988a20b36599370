"""The numbers in a spec's file, for hover, definition, references and rename."""

from collections.abc import Iterator
from functools import partial

from planls.dialects.base.protocol import Plan
from planls.dialects.base.symbols import Mention
from planls.dialects.kiro.editor.hover import hover_number
from planls.dialects.kiro.edits.rename import rename
from planls.dialects.kiro.model.document import SpecFile
from planls.dialects.kiro.project.spec import CRITERION, TASK, Spec


def mentions(plan: Plan[SpecFile]) -> Iterator[Mention]:
    spec = Spec.of(plan.files, plan.path)
    hover, renamer = partial(hover_number, spec), partial(rename, spec)
    return spec.ids.mentions(plan.path, hover, renamer, (TASK, CRITERION))
