"""Every safe fix of one plan, as a single change to it."""

from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from planls.engine.changes import ChangeSet
from planls.engine.checking import CheckReason
from planls.engine.fixing import fix_files
from planls.ide.analysis import Analysis
from planls.text import Edit, Source, Span
from planls.workspace import Workspace


def safe_fixes(analysis: Analysis) -> int:
    return sum(any(fix.safe for fix in d.problem.fixes) for d in analysis.diagnostics)


def fix_all(analysis: Analysis, scratch: Workspace) -> ChangeSet:
    """The fixes are applied in `scratch`, which the caller must discard afterwards."""
    source = analysis.plan.source
    options = replace(analysis.options, dialect=analysis.dialect.name)

    def refusal(path: Path) -> str | None:
        """A fix that needs another file is skipped whole, as nobody would see that change."""
        return None if path == source.path else "it is another file"

    fix_files(scratch, [(source.path, CheckReason.NAMED)], options, unsafe=False, refusal=refusal)
    edits = differences(source, scratch.source(source.path) or source)
    return ChangeSet({source: edits} if edits else {})


def differences(old: Source, new: Source) -> list[Edit]:
    """Edits of the characters that differ, so that the editor keeps its cursor and its marks."""
    from rapidfuzz.distance import Levenshtein  # Imported late, to keep start-up fast.

    old_cuts, new_cuts = ([*source.lines.starts, len(source.text)] for source in (old, new))
    runs: list[tuple[Span, Span]] = []
    for step in Levenshtein.opcodes(_lines(old.text, old_cuts), _lines(new.text, new_cuts)):
        if step.tag != "equal":
            gone = Span(old_cuts[step.src_start], old_cuts[step.src_end])
            come = Span(new_cuts[step.dest_start], new_cuts[step.dest_end])
            if runs and runs[-1][0].end == gone.start:
                earlier = runs.pop()
                gone, come = Span(earlier[0].start, gone.end), Span(earlier[1].start, come.end)
            runs.append((gone, come))
    return [_narrowed(gone, gone.of(old.text), come.of(new.text)) for gone, come in runs]


def _lines(text: str, cuts: list[int]) -> list[str]:
    return [text[start:end] for start, end in pairwise(cuts)]


def _narrowed(span: Span, old: str, new: str) -> Edit:
    from rapidfuzz.distance import Postfix, Prefix

    # An edit must not start or end between the two characters of a CRLF.
    head = len(old[: Prefix.similarity(old, new)].removesuffix("\r"))
    tail = Postfix.similarity(old[head:], new[head:])
    tail -= tail > 0 and old[: len(old) - tail + 1].endswith("\r\n")
    return Edit(Span(span.start + head, span.end - tail), new[head : len(new) - tail])
