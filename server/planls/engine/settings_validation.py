"""Validating settings, so that one wrong setting does not invalidate the others."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from planls.config import Settings, SettingsError, compile_patterns
from planls.engine.rule_registry import is_rule, rule_names
from planls.wording import nearest_first, quoted


class WrongSetting(NamedTuple):
    keys: tuple[str, ...]
    """The keys that lead to it. For an item of a list, the item's text comes last."""
    value: object
    message: str

    @property
    def may_hide_exclusions(self) -> bool:
        """Whether it may be a failed attempt to name files that planls must leave alone."""
        if self.keys[0] == "rules":
            return isinstance(self.value, list | dict)
        return not isinstance(self.value, bool) or self.keys[0] in ("exclude", "per-path-ignores")


class Validated(NamedTuple):
    settings: Settings
    """Every valid setting."""
    wrong: list[WrongSetting]

    @property
    def may_miss_exclusions(self) -> bool:
        return any(setting.may_hide_exclusions for setting in self.wrong)


def validate(values: Mapping[str, object]) -> Validated:
    """Validate the table of a settings file, or the editor's section."""
    try:
        return Validated(_parse(values), [])
    except SettingsError:
        wrong: list[WrongSetting] = []
        return Validated(_parse(_valid_entries(dict(values), (), lambda top: top, wrong)), wrong)


def require_rules(names: Iterable[str]) -> frozenset[str]:
    """Return the names as a set. Raises `SettingsError` if one is not a rule."""
    listed = [names] if isinstance(names, str) else list(names)
    for name in listed:
        if not is_rule(name):
            meant = nearest_first(name, rule_names())[0]
            raise SettingsError(f"{quoted(name)} is not a rule. Did you mean `{meant}`?")
    return frozenset(listed)


def _parse(values: Mapping[str, object]) -> Settings:
    from planls.engine.settings_schema import settings_of  # pydantic is slow to load.

    settings = settings_of(values)
    require_rules(settings.rule_names)
    if patterns := [*settings.exclude, *settings.per_path_ignores]:
        compile_patterns(patterns)
    return settings


def _valid_entries(
    container: dict[str, Any] | list[Any],
    keys: tuple[str, ...],
    in_context: Callable[[Any], Any],
    wrong: list[WrongSetting],
) -> Any:
    """Copy a table or list without its wrong entries, which are appended to `wrong`.

    Each entry is validated alone. `in_context` nests a value under the container's keys.
    """
    is_table, kept = isinstance(container, dict), []
    for key, value in container.items() if isinstance(container, dict) else enumerate(container):

        def alone(value: object, key: object = key) -> Any:
            return in_context({key: value} if is_table else [value])

        path = (*keys, str(key if is_table else value))
        message = _error_in(alone(value))
        if message is None:
            kept.append((key, value))
        elif isinstance(value, dict | list) and _error_in(alone(type(value)())) is None:
            kept.append((key, _valid_entries(value, path, alone, wrong)))
        else:
            wrong.append(WrongSetting(path, value, message))
    return dict(kept) if is_table else [value for _, value in kept]


def _error_in(values: Mapping[str, object]) -> str | None:
    try:
        _parse(values)
    except SettingsError as error:
        return str(error)
    return None
