"""The manual's examples of the formats that keep their tasks in a checklist."""

import shutil
from typing import NamedTuple

from tests.editors.harness import REPOSITORY


class Checklist(NamedTuple):
    dialect: str
    task: str
    """The id of a task that is ready."""
    title: str
    """The start of that task's title."""
    rule: str
    """A rule that the example breaks."""
    faulty: str = "tasks.md"
    """The pattern of the file that breaks it."""

    def copy_to(self, project):
        """Returns the path of the task list."""
        example = REPOSITORY / "docs/examples" / self.dialect
        shutil.copytree(example, project.root, dirs_exist_ok=True)
        [tasks] = project.root.rglob("tasks.md")
        return tasks

    def is_ticked_in(self, text):
        return f"- [x] {self.task} ".lower() in text.lower()


CHECKLISTS = [
    Checklist("speckit", "T002", "Test saving", "wave-file-conflict"),
    Checklist("kiro", "1.2", "Reject expired", "unknown-requirement"),
    Checklist("openspec", "1.2", "Add the renewal", "dropped-scenario", "changes/**/spec.md"),
]
