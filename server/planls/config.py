"""Settings: one model for `.planls.toml`, the editor's `planls` section and the flags."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from planls.wording import quoted

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

FILE_NAME = ".planls.toml"

Level = Literal["error", "warning", "info", "hint", "off"]

_FROM_HERE = re.compile(r"^(!?)\./")
_MATCHES_NOTHING = re.compile(r"\\[\w.]|^!?\.\./")


class SettingsError(ValueError):
    """A setting is wrong. The message says which, and what would be right."""


@dataclass(frozen=True)
class Settings:
    """What a `.planls.toml` may hold.

    `engine.settings_schema` makes the pydantic model from these fields, so that a project with no
    settings need not load pydantic for them.
    """

    strict: Annotated[
        bool, "Report every warning, and every info that breaks the spec, as an error."
    ] = False
    all: Annotated[bool, "Check finished plans as if they were live."] = False
    exclude: Annotated[list[str], "Paths not to check, written as in `.gitignore`."] = field(
        default_factory=list
    )
    rules: Annotated[dict[str, Level], "A level, or `off`, by rule name."] = field(
        default_factory=dict
    )
    per_path_ignores: Annotated[dict[str, list[str]], "The rules to silence, by path pattern."] = (
        field(default_factory=dict)
    )
    code_lens: Annotated[bool, "Show code lenses in the editor."] = True
    inlay_hints: Annotated[bool, "Show inlay hints in the editor."] = True

    given: frozenset[str] = frozenset()
    """The names of the fields above that the user has set. It is not a setting."""

    def over(self, base: "Settings") -> "Settings":
        """These settings, with values from `base` for the keys that they do not set."""
        given = {name: getattr(self, name) for name in self.given}
        given["rules"] = base.rules | self.rules
        return replace(base, **given)

    @property
    def rule_names(self) -> list[str]:
        return [*self.rules, *(name for names in self.per_path_ignores.values() for name in names)]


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
    values: Settings = field(default_factory=Settings)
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
