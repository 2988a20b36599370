"""Finding the files to check under the paths that a user names."""

import os
from itertools import count
from pathlib import Path

from planls.cli.console import Progress, complain
from planls.cli.paths import shown
from planls.config import Options
from planls.engine.batch import Targets, find_targets
from planls.workspace import Workspace


def targets_of(files: Workspace, paths: list[str], options: Options, progress: Progress) -> Targets:
    folders = count(1)

    def visit(folder: Path) -> None:
        progress.show(f"Looking for plans: {next(folders):,} folders")
        if not os.access(folder, os.R_OK):
            progress.close()
            complain(f"{shown(folder)} cannot be read, so any plans in it were missed.", "warning")

    walked = Workspace(files.links)  # Its folder listings are not worth keeping in memory.
    targets = find_targets(walked, paths, options, visit)
    files.skipped_links |= walked.skipped_links
    return targets
