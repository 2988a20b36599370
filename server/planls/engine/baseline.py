"""`--since`: dropping the findings that the plans already had at a git commit."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from planls.config import Options
from planls.dialects.base.detection import PathMatch
from planls.engine.batch import Targets
from planls.engine.checking import Checked, check_file
from planls.engine.discovery import best_match
from planls.engine.folding import fold_repeats
from planls.engine.identity import Identity, identities, which_are_new
from planls.engine.rule_registry import internal_error
from planls.text import LINE_END
from planls.workspace import Workspace, git
from planls.workspace.history import PastFiles
from planls.workspace.links import LinkPolicy, real_path

_RENAME_SIMILARITY = 0.5  # The share of lines that must be kept, as in git.
_CHECKS_BETWEEN_TRIMS = 64


class Baseline:
    """Raises `GitError` if a named path is in no repository, or the commit is unknown there."""

    def __init__(
        self,
        reference: str,
        named: Iterable[Path],
        targets: Targets,
        options: Options,
        links: LinkPolicy,
    ) -> None:
        self._targets, self._options = targets, options
        past, tracked = dict[Path, git.Blob | None](), set[Path]()
        for repository in _repositories(named):
            commit = git.commit_id(repository, reference)
            if commit is None:
                raise git.GitError(
                    f"`{reference}` is not a commit of the repository at {repository}. "
                    "In a shallow clone, fetch it first."
                )
            past |= dict(git.changes_since(repository, commit))
            tracked |= git.tracked_files(repository)
        by_real_path = {real_path(path): path for path in targets}
        # A plan that git ignores, or that lies outside the repository, has no history.
        past = dict.fromkeys(by_real_path.keys() - tracked) | past
        self._files = PastFiles(past, links)
        changed = {
            by_real_path.get(path, path): blob
            for path, blob in past.items()
            if path in by_real_path or best_match(path) >= PathMatch.POSSIBLE
        }
        old = [path for path, blob in changed.items() if blob]
        self._renamed = _renames(old, self._files, list(changed), Workspace(links))
        self._old_paths = {new: old for old, new in self._renamed.items()}
        self._known: dict[Path, list[Identity]] = {}

    def narrow(self, checked: Checked) -> Checked:
        """The check with only its new findings."""
        if not checked.diagnostics:
            return checked
        new = which_are_new(checked, self._findings_then(checked.source.path))
        return replace(checked, diagnostics=tuple(fold_repeats(new)))

    def _findings_then(self, path: Path) -> list[Identity]:
        if path not in self._known:
            if len(self._known) % _CHECKS_BETWEEN_TRIMS == 0:
                self._files.trim(keep=())
            old_path, checked = self._old_paths.get(path), None
            # A plan that a fix has just created is not among the targets.
            if path in self._targets and (old_path or path not in self._renamed):
                reason = self._targets[path]
                checked = check_file(self._files, old_path or path, self._options, reason)
            found = identities(checked, self._renamed) if checked else []
            self._known[path] = [each for each in found if each.rule != internal_error.name]
        return self._known[path]


def _repositories(named: Iterable[Path]) -> set[Path]:
    """The repository of each path. For a link, that is the one that holds the link."""
    found: dict[Path, Path] = {}
    for path in named:
        marked = (folder for folder in (path, *path.parents) if (folder / ".git").exists())
        folder = next(marked, path if path.is_dir() else path.parent)
        if folder not in found:
            found[folder] = git.top_folder(folder)
    return set(found.values())


def _renames(
    old_paths: list[Path], then: Workspace, new_paths: list[Path], now: Workspace
) -> dict[Path, Path]:
    """Each moved plan's new path, by its old path. git itself misses a move that is not staged."""
    from rapidfuzz import process
    from rapidfuzz.distance import Indel

    # A plan that kept its path and most of its lines has not moved.
    olds = set(old_paths)
    news = {}
    for path in new_paths:
        lines = _lines(now, path)
        kept = Indel.normalized_similarity(lines, _lines(then, path)) if path in olds else 0
        if kept >= _RENAME_SIMILARITY:
            olds.remove(path)
        elif lines:
            news[path] = lines
    choices = {path: _lines(then, path) for path in sorted(olds)} if news else {}
    pairs = [
        (-score, old.name != new.name, old, new)
        for new, lines in news.items()
        for _, score, old in process.extract(
            lines, choices, scorer=Indel.normalized_similarity, score_cutoff=_RENAME_SIMILARITY
        )
    ]
    renamed: dict[Path, Path] = {}
    for _, _, old, new in sorted(pairs):
        if old not in renamed and new in news:
            del news[new]
            renamed[old] = new
    return renamed


def _lines(files: Workspace, path: Path) -> list[int]:
    source = files.source(path)
    files.trim(keep=())
    lines = LINE_END.split(source.text) if source else []
    return [hash(line) for line in map(str.strip, lines) if line]
