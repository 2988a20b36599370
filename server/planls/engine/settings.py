"""Finding the settings that apply to a file."""

from dataclasses import replace
from pathlib import Path

from planls.config import FILE_NAME, Options, ProjectSettings, Settings, SettingsError
from planls.engine.settings_file import read_settings_file
from planls.engine.settings_validation import require_rules
from planls.workspace import Workspace

__all__ = ["require_rules", "settings_for", "settings_in"]


def settings_for(files: Workspace, path: Path, options: Options) -> ProjectSettings:
    """May raise `SettingsError`. An untitled buffer takes the first workspace folder's settings."""
    if path.is_absolute() or not options.roots:
        return settings_in(files, path.parent, options)
    return settings_in(files, options.roots[0], options)


def settings_in(files: Workspace, folder: Path, options: Options) -> ProjectSettings:
    home = files.derive(_nearest_folder_with_file, folder) if folder.is_absolute() else None
    root = home or next((root for root in options.roots if folder.is_relative_to(root)), None)
    return files.derive(_settings, root, home is not None, options)


def _nearest_folder_with_file(files: Workspace, folder: Path) -> Path | None:
    if files.kind(folder / FILE_NAME):
        return folder
    if folder.parent == folder:
        return None
    return files.derive(_nearest_folder_with_file, folder.parent)


def _settings(
    files: Workspace, root: Path | None, has_file: bool, options: Options
) -> ProjectSettings:
    values, doubtful = options.editor or Settings(), False
    if root and has_file:
        from_file, doubtful = _file_settings(files, root / FILE_NAME, options)
        values = from_file.over(values)
    values = replace(values, strict=options.strict or values.strict, all=options.all or values.all)
    return ProjectSettings(root, values, may_miss_exclusions=doubtful)


def _file_settings(files: Workspace, path: Path, options: Options) -> tuple[Settings, bool]:
    """The file's settings, and whether exclusions may be missing from them."""
    found, last_good = files.derive(read_settings_file, path), options.last_good
    if last_good is None:
        if found.problems:
            raise SettingsError(f"{path}: {found.problems[0].message}")
        last_good = {}
    if found.validated:
        last_good[path] = found.validated.settings, found.validated.may_miss_exclusions
    return last_good.setdefault(path, (Settings(), True))
