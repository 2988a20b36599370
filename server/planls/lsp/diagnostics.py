"""Publishing findings."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types

from planls.findings import Diagnostic, Severity
from planls.limits import MAX_PLAN_BYTES
from planls.lsp.client import Client
from planls.lsp.documents import Documents
from planls.lsp.positions import corners
from planls.text import Location, Source
from planls.workspace import disk

_RULE_PAGE = Path(__file__).parents[1] / "rules.md"
_SEVERITIES = {
    Severity.ERROR: types.DiagnosticSeverity.Error,
    Severity.WARNING: types.DiagnosticSeverity.Warning,
    Severity.INFO: types.DiagnosticSeverity.Information,
    Severity.HINT: types.DiagnosticSeverity.Hint,
}


class Shown(NamedTuple):
    """A summary of a file's published diagnostics, enough to compare and to count them."""

    uri: str
    digest: int
    errors: tuple[int, ...]
    """Their offsets, in order."""
    warnings: tuple[int, ...]


class Publisher:
    def __init__(
        self,
        documents: Documents,
        client: Client,
        send: Callable[[types.PublishDiagnosticsParams], None],
    ) -> None:
        self._documents, self._client, self._send = documents, client, send
        self.shown: dict[Path, Shown] = {}
        self.awaited: set[Path] = set()
        """Opened or edited documents. Their diagnostics are published even if unchanged."""

    def publish(self, path: Path, source: Source | None, found: Sequence[Diagnostic]) -> bool:
        """Returns whether the file's diagnostics have changed."""
        before = self.shown.pop(path, None)
        if not (found or before or path in self.awaited):
            return False
        uri = self._documents.uri(path)
        diagnostics = self.converted(source, found) if source else []
        if found:
            offsets = (
                tuple(d.problem.span.start for d in found if d.severity is severity)
                for severity in (Severity.ERROR, Severity.WARNING)
            )
            self.shown[path] = Shown(uri, hash(tuple(map(_comparable, diagnostics))), *offsets)
        changed = self.shown.get(path) != before
        uri_changed = before is not None and before.uri != uri
        if before and uri_changed:
            self._send(types.PublishDiagnosticsParams(before.uri, []))
        if path in self.awaited or (changed and (found or not uri_changed)):
            self.awaited.discard(path)
            version = self._documents.version(path)
            self._send(types.PublishDiagnosticsParams(uri, diagnostics, version))
        return changed

    def converted(self, source: Source, found: Iterable[Diagnostic]) -> list[types.Diagnostic]:
        positions, locate = self._documents.positions(source), self._documents.location
        return [
            types.Diagnostic(
                range=positions.range(problem.span),
                message=problem.message,
                severity=_SEVERITIES[severity],
                code=rule,
                code_description=_rule_links().get(rule) if self._client.rule_links else None,
                source="planls",
                related_information=[
                    types.DiagnosticRelatedInformation(locate(Location(home or source, span)), text)
                    for span, text, home in problem.related
                ]
                or None,
            )
            for rule, severity, problem in found
        ]


def _comparable(diagnostic: types.Diagnostic) -> tuple[object, ...]:
    related = (
        (other.location.uri, corners(other.location.range), other.message)
        for other in diagnostic.related_information or ()
    )
    own = diagnostic.code, diagnostic.severity, diagnostic.message
    return *own, corners(diagnostic.range), *related


@cache
def _rule_links() -> dict[str, types.CodeDescription]:
    """Links go to line numbers, because editors ignore heading anchors in a `file:` link."""
    page = disk.read(_RULE_PAGE, MAX_PLAN_BYTES)
    lines = page.text.split("\n") if isinstance(page, Source) else []
    return {
        line[3:].strip(): types.CodeDescription(f"{_RULE_PAGE.as_uri()}#L{number}")
        for number, line in enumerate(lines, 1)
        if line.startswith("## ")
    }
