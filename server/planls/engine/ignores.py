"""Ignore comments: obeying them, and adding one."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from planls.dialects.protocol import Dialect, Plan
from planls.dialects.symbols import Item, ItemKind
from planls.engine import catalogue
from planls.findings import Diagnostic, Fix
from planls.limits import MAX_FINDINGS_PER_RULE
from planls.syntax.comments import markdown_regions, yaml_comments, yaml_scalars
from planls.syntax.frontmatter import find_frontmatter
from planls.text import Edit, Span, indent_at, insert

_DIRECTIVE = re.compile(r"(?:<!--|#)\s*planls:\s*(ignore(?:-file)?)(?![\w-])")
# After the first name, a word with no comma before it and no hyphen in it begins the reason.
_FIRST_NAME = re.compile(r"[\s:]*+(\w+(?:-\w+)*)")
_NEXT_NAME = re.compile(r"\s*+(?:,\s*+|(?=\w+-\w|numbering\b))(\w+(?:-\w+)*)")
_NOT_BLANK = re.compile(r"\S")
_JSON = re.compile(r"\s*+\{")


class Directive(NamedTuple):
    comment: Span
    verb: Span
    names: list[Span]


def without_ignored(
    found: list[Diagnostic], dialect: Dialect[Any], plan: Plan[Any]
) -> list[Diagnostic]:
    """Drop what the plan's comments silence, and add a finding for each wrong rule name in them."""
    if "planls:" not in plan.text or _is_json(plan):
        return found
    layout, text = _Layout(dialect, plan), plan.text
    own = {rule.name for rule in dialect.rules}
    reported = {diagnostic.rule for diagnostic in found}
    silenced: dict[str, set[Span]] = {}
    wrong: list[Span] = []
    for comment, verb, names in layout.directives():
        wrong += [] if names else [Span(verb.end, verb.end)]
        for span in names:
            name = span.of(text)
            if name in reported:
                whole_file = verb.of(text) == "ignore-file"
                covered = Span(0, len(text)) if whole_file else layout.covered_by(comment)
                silenced.setdefault(name, set()).add(covered)
            elif name not in own and name not in catalogue.catalogue():
                wrong.append(span)
    rule = catalogue.unknown_rule
    problems = rule.check([(span, span.of(text)) for span in wrong[:MAX_FINDINGS_PER_RULE]])
    kept = (
        diagnostic
        for diagnostic in found
        if not any(
            s.holds(diagnostic.problem.span.start) for s in silenced.get(diagnostic.rule, ())
        )
    )
    return [*kept, *(Diagnostic(rule.name, rule.severity, problem) for problem in problems)]


def ignore_fix(dialect: Dialect[Any], plan: Plan[Any], diagnostic: Diagnostic) -> Fix | None:
    """Add the comment that silences a finding. None where no comment can."""
    if _is_json(plan) or all(rule.name != diagnostic.rule for rule in dialect.rules):
        return None

    def recipe() -> Iterable[Edit]:
        edit = _Layout(dialect, plan).comment_for(diagnostic.rule, diagnostic.problem.span.start)
        return dialect.amend(plan, [edit])

    return Fix(f"Ignore {diagnostic.rule} here", recipe)


def _is_json(plan: Plan[Any]) -> bool:
    return plan.path.suffix.lower() == ".json" or _JSON.match(plan.text) is not None


class _Layout:
    """A plan's comments, and the blocks that they can stand above."""

    def __init__(self, dialect: Dialect[Any], plan: Plan[Any]) -> None:
        self.dialect, self.plan, self.text = dialect, plan, plan.text
        self.bounds = find_frontmatter(self.text)
        self.frontmatter = self.bounds.content
        self.regions = markdown_regions(self.text, self.frontmatter)
        self._block_ends: dict[int, int] = {}

    @cached_property
    def comments(self) -> list[Span]:
        matters = "planls:" in self.frontmatter.of(self.text)
        above = yaml_comments(self.text, self.frontmatter) if matters else ()
        return [*above, *self.regions.comments]

    def directives(self) -> Iterator[Directive]:
        for comment in self.comments:
            if verb := _DIRECTIVE.match(self.text, *comment):
                names, name = [], _FIRST_NAME.match(self.text, verb.end(), comment.end)
                while name:
                    names.append(Span(*name.span(1)))
                    name = _NEXT_NAME.match(self.text, name.end(), comment.end)
                yield Directive(comment, Span(*verb.span(1)), names)

    def covered_by(self, comment: Span) -> Span:
        """The block that starts on the next line, or on its own line when it follows text."""
        line = self._line(comment.start)
        if self._first_mark(line.start) == comment.start:
            line = self._line(self._next_content[comment.start])
        return Span(line.start, self._block_end(line))

    @cached_property
    def _next_content(self) -> dict[int, int]:
        """For each comment's start, where the first text after it and its neighbours lies."""
        found: dict[int, int] = {}
        for comment in reversed(self.comments):
            after = self._first_mark(comment.end)
            found[comment.start] = found.get(after, after)
        return found

    def _block_end(self, line: Span) -> int:
        if line.start not in self._block_ends:
            ends = [line.end, self._indented_end(line), self._outlined_ends.get(line.start, 0)]
            self._block_ends[line.start] = max(ends)
        return self._block_ends[line.start]

    @cached_property
    def _outlined_ends(self) -> dict[int, int]:
        """The end of the longest outline item or fence that starts on a line, by line start."""
        spans = [*(item.span for item in self._items), *self.regions.fences]
        by_end = sorted(spans, key=lambda span: span.end)
        # An item may end just after a line end, where the next block starts.
        return {self._line(span.start).start: span.end - 1 for span in by_end}

    def _indented_end(self, first: Span) -> int:
        """Where the lines that belong under `first` end: deeper ones, or the rest of its table."""
        text, end = self.text, first.end
        head = self._first_mark(first.start)
        in_yaml = first.start < self.frontmatter.end
        # YAML lets a key's list stand at the key's own depth.
        sibling = "- " if in_yaml and not text.startswith("-", head) else None
        sibling = "|" if text.startswith("|", head) else sibling
        while (mark := self._first_mark(end)) < len(text):
            line = self._line(mark)
            deeper = (mark - line.start) - (head - first.start)
            belongs = deeper > 0 or (deeper == 0 and sibling and text.startswith(sibling, mark))
            if not belongs and not (in_yaml and text[mark] == "#"):
                break
            end = line.end
        return end

    def comment_for(self, rule: str, offset: int) -> Edit:
        text, frontmatter = self.text, self.frontmatter
        if frontmatter.start <= offset < frontmatter.end:
            line = self._outside(yaml_scalars(text, frontmatter), offset)
            return insert(line.start, f"{indent_at(text, line.start)}# planls: ignore {rule}\n")
        if offset < self.bounds.end:
            return insert(
                self._line(self.bounds.opener.start).end, f"\n# planls: ignore-file {rule}"
            )
        line = self._outside(self._closed_blocks(offset), offset)
        if line.start <= self._first_mark(0) and text.startswith("#", self._first_mark(0)):
            # Tools look for the title on the first line.
            title = self._line(self._first_mark(0))
            return insert(title.end, f"\n<!-- planls: ignore-file {rule} -->")
        verb = "ignore" if line.trimmed(text).of(text)[:4] not in ("", "<!--") else "ignore-file"
        return insert(line.start, f"{indent_at(text, line.start)}<!-- planls: {verb} {rule} -->\n")

    def _closed_blocks(self, offset: int) -> list[Span]:
        """What a comment would change the meaning of, were it put inside."""
        around = [item for item in self._items if item.span.start <= offset < item.span.end]
        tagged = [
            item.span
            for item in around
            if item.kind in (ItemKind.TASK, ItemKind.CHECKPOINT)
            or self.text[item.span.start] == "<"
        ]
        row = self._line(offset)
        while row.start and row.trimmed(self.text).of(self.text).startswith("|"):
            above = self._line(row.start - 1)
            if not above.trimmed(self.text).of(self.text).startswith("|"):
                break
            row = above
        innermost = sorted(tagged)[-1:]
        return [*innermost, Span(row.start, offset + 1), *self.regions.fences, *self.comments]

    def _outside(self, blocks: list[Span], offset: int) -> Span:
        """The nearest line at or above `offset` that starts inside none of the blocks."""
        line = self._line(offset)
        for block in sorted(blocks, reverse=True):
            if block.start < line.start < block.end:
                line = self._line(block.start)
        return line

    @cached_property
    def _items(self) -> list[Item]:
        items = list(self.dialect.outline(self.plan))
        for item in items:
            items += item.children
        return items

    def _line(self, offset: int) -> Span:
        lines = self.plan.source.lines
        return lines.span(lines.line_at(offset))

    def _first_mark(self, offset: int) -> int:
        found = _NOT_BLANK.search(self.text, offset)
        return found.start() if found else len(self.text)
