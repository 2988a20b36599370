"""The ids and paths in a feature's file, for definition, references, rename and links."""

from collections.abc import Iterator
from functools import partial

from planls.dialects.base.protocol import Plan
from planls.dialects.base.symbols import Mention, Target
from planls.dialects.kit.passages import Passage
from planls.dialects.kit.paths import file_target
from planls.dialects.speckit.editor.hover import hover_id
from planls.dialects.speckit.edits.rename import rename
from planls.dialects.speckit.layout import project_root
from planls.dialects.speckit.model.document import FeatureFile
from planls.dialects.speckit.model.ids import REQUIREMENT, TASK
from planls.dialects.speckit.model.written_file import WrittenPath, paths_in
from planls.dialects.speckit.project.feature import Feature


def mentions(plan: Plan[FeatureFile]) -> Iterator[Mention]:
    feature = Feature.of(plan.files, plan.path)
    hover, renamer = partial(hover_id, feature), partial(rename, feature)
    note = "Issues and commits keep the old id."
    yield from feature.ids.mentions(plan.path, hover, renamer, (TASK, REQUIREMENT), note)
    for block in plan.doc.blocks if plan.source.on_disk else ():
        for path, span in block.derive(_paths):
            target = partial(_target, feature, path)
            yield Mention(span.shift(block.offset), ("file", path), definition=target, link=True)


def _paths(passage: Passage) -> list[WrittenPath]:
    return list(paths_in(passage.visible))


def _target(feature: Feature, path: str) -> Target | None:
    files, folder = feature.files, feature.folder
    root = files.derive(project_root, folder)
    return file_target(files, folder, path) or file_target(files, root, path.lstrip("/"))
