"""Settings: one model for `.planls.toml`, the editor's `planls` section and the flags."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal, get_args

from pydantic import ConfigDict, Field, ValidationError

from planls.schema.fields import Model, Slot
from planls.schema.validation import label
from planls.wording import nearest_first, quoted

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

FILE_NAME = ".planls.toml"

Level = Literal["error", "warning", "info", "hint", "off"]


class SettingsError(ValueError):
    """A setting is wrong. The message says which, and what would be right."""


class Settings(Model):
    """What a `.planls.toml` may hold."""

    model_config = ConfigDict(extra="forbid", alias_generator=lambda name: name.replace("_", "-"))

    strict: bool = Field(
        default=False,
        description="Make an error of every warning, and of every info that breaks the spec.",
    )
    all: bool = Field(default=False, description="Check finished plans as if they were live.")
    exclude: list[str] = Field(
        default=[], description="Paths to leave alone, written as in `.gitignore`."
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
            error = failure.errors()[0]
        key, keys = str(error["loc"][0]), Slot(cls).keys
        if error["type"] == "extra_forbidden":
            if error["input"] in get_args(Level):
                advice = "A rule's level goes under [rules]."
                raise SettingsError(f"{quoted(key)} is not a setting. {advice}")
            meant = nearest_first(key, keys)[0]
            raise SettingsError(f"{quoted(key)} is not a setting. Did you mean `{meant}`?")
        raise SettingsError(f"{quoted(label(error['loc']))} is wrong. {error['msg']}.")

    def over(self, base: "Settings") -> "Settings":
        """These settings, with `base` for what they leave unsaid."""
        said = {name: getattr(self, name) for name in self.model_fields_set}
        return base.model_copy(update=said | {"rules": base.rules | self.rules})

    @property
    def rule_names(self) -> list[str]:
        return [*self.rules, *(name for names in self.per_path_ignores.values() for name in names)]


@dataclass(frozen=True, eq=False)
class Options:
    """What a run is told from outside the project. The project's file outranks the editor."""

    editor: Settings | None = None
    strict: bool = False
    all: bool = False
    dialect: str | None = None
    select: frozenset[str] = frozenset()
    ignore: frozenset[str] = frozenset()
    roots: tuple[Path, ...] = ()
    """The working directory, or the editor's workspace folders."""


@dataclass(frozen=True, eq=False)
class ProjectSettings:
    """The settings in force in one folder. Patterns count from `root`."""

    root: Path | None = None
    values: Settings = field(default_factory=Settings.model_construct)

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

    try:
        return GitIgnoreSpec.from_lines(patterns)
    except (ValueError, re.error) as error:
        raise SettingsError(f"A path pattern is wrong. {error}.") from error
