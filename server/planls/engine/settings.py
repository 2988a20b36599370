"""Finding the settings that apply to a file."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from planls.config import (
    FILE_NAME,
    Options,
    ProjectSettings,
    Settings,
    SettingsError,
    compile_patterns,
)
from planls.engine.rule_registry import rule_names
from planls.wording import nearest_first, quoted
from planls.workspace import Unreadable, Workspace


def settings_for(files: Workspace, path: Path, options: Options) -> ProjectSettings:
    """May raise `SettingsError`. A buffer with no place on disk takes the first root's."""
    if path.is_absolute() or not options.roots:
        return settings_in(files, path.parent, options)
    return settings_in(files, options.roots[0], options)


def settings_in(files: Workspace, folder: Path, options: Options) -> ProjectSettings:
    home = files.derive(_nearest_home, folder) if folder.is_absolute() else None
    root = home or next((root for root in options.roots if folder.is_relative_to(root)), None)
    return files.derive(_settings, root, home is not None, options)


def _nearest_home(files: Workspace, folder: Path) -> Path | None:
    if files.kind(folder / FILE_NAME):
        return folder
    return None if folder.parent == folder else files.derive(_nearest_home, folder.parent)


def _settings(
    files: Workspace, root: Path | None, has_file: bool, options: Options
) -> ProjectSettings:
    values = options.editor or Settings.model_construct()
    if root and has_file:
        values = _read(files, root / FILE_NAME).over(values)
    flags = {"strict": options.strict or values.strict, "all": options.all or values.all}
    return ProjectSettings(root, values.model_copy(update=flags))


def _read(files: Workspace, path: Path) -> Settings:
    import tomllib  # Most projects have no settings.

    source = files.read(path)
    if isinstance(source, Unreadable):
        raise SettingsError(f"{path}: {source.reason}")
    try:
        return parse_settings(tomllib.loads(source.text if source else ""))
    except tomllib.TOMLDecodeError as error:
        raise SettingsError(f"{path}: This is not valid TOML. {error}.") from error
    except ValueError as error:
        raise SettingsError(f"{path}: {error}") from error
    except RecursionError:
        raise SettingsError(f"{path}: It is nested too deeply.") from None


def parse_settings(values: Mapping[str, object]) -> Settings:
    """Validate a settings file's table, or the editor's section."""
    settings = Settings.of(values)
    require_rules(settings.rule_names)
    if patterns := [*settings.exclude, *settings.per_path_ignores]:
        compile_patterns(patterns)
    return settings


def require_rules(names: Iterable[str]) -> frozenset[str]:
    """The names, if each is a rule's."""
    listed = [names] if isinstance(names, str) else list(names)
    for name in listed:
        if name not in rule_names():
            meant = nearest_first(name, rule_names())[0]
            raise SettingsError(f"{quoted(name)} is not a rule. Did you mean `{meant}`?")
    return frozenset(listed)
