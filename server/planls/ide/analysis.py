"""One version of a plan, with cached results that several editor features use."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from planls.assist import Completion, Hover
from planls.config import Options
from planls.dialects.base.protocol import Dialect, Plan
from planls.dialects.base.symbols import Hint, Item, Lens, Mention
from planls.engine.checking import plan_at
from planls.findings import Diagnostic
from planls.ide.safe_calls import attempt, collect


@dataclass(frozen=True, eq=False)
class Analysis:
    dialect: Dialect[Any]
    plan: Plan[Any]
    options: Options
    diagnostics: tuple[Diagnostic, ...] = ()

    @cached_property
    def mentions(self) -> list[Mention]:
        return collect(self.dialect.mentions, self.plan)

    @cached_property
    def outline(self) -> list[Item]:
        return collect(self.dialect.outline, self.plan)

    @cached_property
    def lenses(self) -> list[Lens]:
        return collect(self.dialect.lenses, self.plan)

    @cached_property
    def hints(self) -> list[Hint]:
        return collect(self.dialect.hints, self.plan)

    def mentions_at(self, offset: int) -> list[Mention]:
        """Shortest first, but a mention that ends at the cursor comes after all others."""
        found = (mention for mention in self.mentions if mention.span.holds(offset))
        return sorted(found, key=lambda m: (m.span.end == offset, m.span.end - m.span.start))

    def hover(self, offset: int) -> Hover | None:
        own = (attempt(mention.hover) for mention in self.mentions_at(offset))
        return next(filter(None, own), None) or attempt(self.dialect.describe, self.plan, offset)

    def completions(self, offset: int) -> list[Completion]:
        return collect(self.dialect.complete, self.plan, offset)

    def with_neighbours(self) -> Iterator["Analysis"]:
        """This plan, then the others that can mention what it mentions."""
        yield self
        for path in dict.fromkeys(collect(self.dialect.neighbours, self.plan)):
            if path != self.plan.path and (
                plan := attempt(plan_at, self.plan.files, path, self.dialect, self.options)
            ):
                yield Analysis(self.dialect, plan, self.options)
