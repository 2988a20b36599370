"""Settings: one model for `.planls.toml`, the editor's `planls` section and the flags."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal, get_args

from pydantic import ConfigDict, Field, ValidationError

from planls.schema.fields import Model, SchemaField
from planls.schema.validation import label
from planls.wording import nearest_first, quoted

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec
    from pydantic_core import ErrorDetails

FILE_NAME = ".planls.toml"

Level = Literal["error", "warning", "info", "hint", "off"]

_FROM_HERE = re.compile(r"^(!?)\./")
_MATCHES_NOTHING = re.compile(r"\\[\w.]|^!?\.\./")


class SettingsError(ValueError):
    """A setting is wrong. The message says which, and what would be right."""


class Settings(Model):
    """What a `.planls.toml` may hold."""

    model_config = ConfigDict(extra="forbid", alias_generator=lambda name: name.replace("_", "-"))

    strict: bool = Field(
        default=False,
        description="Report every warning, and every info that breaks the spec, as an error.",
    )
    all: bool = Field(default=False, description="Check finished plans as if they were live.")
    exclude: list[str] = Field(
        default=[], description="Paths not to check, written as in `.gitignore`."
    )
    rules: dict[str, Level] = Field(default={}, description="A level, or `off`, by rule name.")
    per_path_ignores: dict[str, list[str]] = Field(
        default={}, description="The rules to silence, by path pattern."
    )
    code_lens: bool = Field(default=True, description="Show code lenses in the editor.")
    inlay_hints: bool = Field(default=True, description="Show inlay hints in the editor.")

    @classmethod
    def of(cls, values: Mapping[str, object]) -> "Settings":
        try:
            return cls.model_validate(values)
        except ValidationError as failure:
            raise SettingsError(_explained(failure.errors()[0])) from None

    def over(self, base: "Settings") -> "Settings":
        """These settings, with values from `base` for the keys that they do not set."""
        given = {name: getattr(self, name) for name in self.model_fields_set}
        return base.model_copy(update=given | {"rules": base.rules | self.rules})

    @property
    def rule_names(self) -> list[str]:
        return [*self.rules, *(name for names in self.per_path_ignores.values() for name in names)]


def _explained(error: "ErrorDetails") -> str:
    (key, *inner), value, keys = error["loc"], error["input"], SchemaField(Settings).keys
    if error["type"] == "extra_forbidden":
        if value in get_args(Level) or key in ("select", "ignore"):
            advice = "A rule's level goes under [rules]."
        elif key in ("planls", "tool"):
            advice = "Put settings at the top of the file, under no heading."
        else:
            advice = f"Did you mean `{nearest_first(str(key), keys)[0]}`?"
        return f"{quoted(str(key))} is not a setting. {advice}"
    if inner and inner[0] in keys:  # It was added at the end of the file.
        return f"`{inner[0]}` does not belong under [{key}]. Move it above the first heading."
    dotted = key == "per-path-ignores" and inner and isinstance(value, dict)
    advice = "Put a pattern that has a dot in quotes" if dotted else error["msg"]
    names = [step for step in error["loc"] if isinstance(step, str)]
    subject = "An item of " * (len(names) < len(error["loc"])) + quoted(label(names))
    return f"{subject} is wrong. {advice}."


LastGoodSettings = dict[Path, tuple[Settings, bool]]
"""By settings file: its last readable settings, and whether exclusions may be missing from them."""


@dataclass(frozen=True, eq=False)
class Options:
    """Settings from the command line or the editor. The project's file overrides the editor's."""

    editor: Settings | None = None
    strict: bool = False
    all: bool = False
    dialect: str | None = None
    select: frozenset[str] = frozenset()
    ignore: frozenset[str] = frozenset()
    roots: tuple[Path, ...] = ()
    """The working directory, or the editor's workspace folders."""
    last_good: LastGoodSettings | None = None
    """An editor passes this, and keeps working when a settings file is wrong. Without it, a wrong
    file raises `SettingsError`."""


@dataclass(frozen=True, eq=False)
class ProjectSettings:
    """The settings that apply in one folder. Patterns are relative to `root`."""

    root: Path | None = None
    values: Settings = field(default_factory=Settings.model_construct)
    may_miss_exclusions: bool = False
    """The settings file has a mistake that may hide which files to leave alone."""

    def excludes(self, path: Path, *, folder: bool = False) -> bool:
        if not self.values.exclude:
            return False
        return self._excluded.match_file(self._relative(path) + "/" * folder)

    def ignored_rules(self, path: Path) -> set[str]:
        matching = (names for spec, names in self._ignores if spec.match_file(self._relative(path)))
        return {name for names in matching for name in names}

    def _relative(self, path: Path) -> str:
        inside = self.root is not None and path.is_relative_to(self.root)
        return (path.relative_to(self.root) if self.root and inside else path).as_posix()

    @cached_property
    def _excluded(self) -> "GitIgnoreSpec":
        return compile_patterns(self.values.exclude)

    @cached_property
    def _ignores(self) -> list[tuple["GitIgnoreSpec", list[str]]]:
        ignores = self.values.per_path_ignores.items()
        return [(compile_patterns([pattern]), names) for pattern, names in ignores]


def compile_patterns(patterns: list[str]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec  # Most projects have no patterns.

    if wrong := next(filter(_MATCHES_NOTHING.search, patterns), None):
        advice = "Write it relative to the settings file, with `/` between folders."
        raise SettingsError(f"The pattern {quoted(wrong)} can match nothing. {advice}")
    try:
        return GitIgnoreSpec.from_lines(_FROM_HERE.sub(r"\1/", each) for each in patterns)
    except (ValueError, re.error) as error:
        raise SettingsError(f"A path pattern is wrong. {error}.") from error
