"""From the paths that a user names to the files to look at."""

import os
from itertools import count
from pathlib import Path

from planls.cli.console import Progress, complain
from planls.cli.paths import shown
from planls.config import Options
from planls.engine.batch import Targets, find_targets
from planls.workspace import Workspace


def targets_of(paths: list[str], options: Options, progress: Progress) -> Targets:
    folders = count(1)

    def visit(folder: Path) -> None:
        progress.show(f"Looking for plans: {next(folders):,} folders")
        if not os.access(folder, os.R_OK):
            progress.close()
            complain(f"{shown(folder)} cannot be read, so any plans in it were missed.", "warning")

    return find_targets(Workspace(), paths, options, visit)
