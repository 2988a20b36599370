"""A plan's name and headings."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date
from itertools import takewhile

from planls.dialects.base.rules import rule
from planls.dialects.ghs.model.markdown import CONTRACT, Heading, Page, Section
from planls.dialects.ghs.project.bundle import Bundle, PageFile
from planls.findings import Fix, Problem, Severity
from planls.text import Edit, Span, insert
from planls.wording import all_of, near_miss, quoted

_ADVISED = {
    "Background and Goals": r"background|goal|objective|overview|背景|目标|概述",
    "Current State Analysis": r"current|existing|现状",
    "Plan Design": r"design|architecture|solution|approach|设计|方案",
    "Implementation Steps": r"implementation|steps|^phase|^M[0-9]|实施|步骤|^阶段",
    "Risks and Mitigations": r"risk|风险",
}
_CONTRACT = (
    "Intent",
    "Goals",
    "Non-Goals",
    "Anti-Goals",
    "Decisions",
    "Open Space",
    "Global Constraints",
)
_BODY = ("Current State", "Design")
_ASIDE = re.compile(r"[(（].*")
_REMARK = re.compile(r"[(:/\[*]| - |[^\x00-\x7f]")
_NAME = re.compile(r"([0-9]{4}-[0-9]{2}-[0-9]{2})-.+")


def is_g3(file: PageFile) -> bool:
    return file.doc.contract is not None or Bundle.of(file).is_g3


@rule("missing-section", Severity.HINT)
def missing_section(file: PageFile) -> Iterator[Problem]:
    """A plan before the third generation is advised to have five sections.

    They are background, current state, design, steps and risks. Headings are matched by English
    and Chinese keywords. The designer is told to adapt them, so `--strict` leaves this a hint.

    Wrong:

    ```markdown
    ## Goals
    ## Design
    ```

    Right:

    ```markdown
    ## Goals
    ## Current state
    ## Design
    ## Steps
    ## Risks
    ```
    """
    page = file.doc
    if is_g3(file) or page.never_closed or "strategy: open_ended" in page.text[:200]:
        return
    present = {
        name: block.offset for block in reversed(page.sections) for name in block.derive(_advised)
    }
    if missing := [name for name in _ADVISED if name not in present]:
        message = f"ghs advises a section on {all_of(missing)}. Add what this plan needs."
        yield Problem(
            page.top, message, [_add_headings(page, tuple(_ADVISED), present, len(page.text))]
        )


def _advised(section: Section) -> list[str]:
    titles = [_ASIDE.sub("", heading.title) for heading in section.headings if heading.level == 2]
    return [
        name for name, words in _ADVISED.items() if any(re.search(words, t, re.I) for t in titles)
    ]


@rule("incomplete-contract", Severity.WARNING)
def incomplete_contract(file: PageFile) -> Iterator[Problem]:
    """A third-generation plan should have its whole scope contract.

    The seven headings are in English whatever the language of the text.

    Wrong:

    ```markdown
    > SCOPE CONTRACT — frozen at kickoff.

    ## Intent
    ## Goals
    ```

    Right:

    ```markdown
    > SCOPE CONTRACT — frozen at kickoff.

    ## Intent
    ## Goals
    ## Non-Goals
    ## Anti-Goals
    ## Decisions
    ## Open Space
    ## Global Constraints
    ```
    """
    page = file.doc
    if not is_g3(file):
        return
    sections = page.headings_at(2)
    present = {_english(h): h.span.start for h in reversed(sections) if _english(h) in _CONTRACT}
    if len(present) < len(_CONTRACT):
        for heading, meant in _near_misses(page, set(present)):
            present[meant] = heading.span.start
            yield _misspelt(page, heading, meant)
    if page.contract is None:
        line = f"{CONTRACT} — frozen at kickoff."
        edit = (
            insert(page.title.span.end, f"\n\n{line}") if page.title else insert(0, f"{line}\n\n")
        )
        safe = bool(page.title and present) and "scope contract" not in page.text.lower()
        message = f"Nothing marks this plan's contract. Put `{line}` below the title."
        yield Problem(page.top, message, [Fix("Add the contract line", [edit], safe)])
    missing = [f"`## {name}`" for name in _CONTRACT if name not in present]
    if missing and (present or page.contract):
        last = max(present.values(), default=page.top.start)
        later = [heading.span.start for heading in sections] + [c.offset for c in page.cards[:1]]
        end = min((start for start in later if start > last), default=len(page.text))
        message = f"The contract lacks {all_of(missing)}, which the reviewer needs. Add "
        fix = _add_headings(page, _CONTRACT, present, end)
        yield Problem(
            page.contract or page.top, message + ("them." if missing[1:] else "it."), [fix]
        )


def _english(heading: Heading) -> str:
    """A title up to its translation or remark."""
    return _REMARK.split(heading.title, 1)[0].strip()


def _near_misses(page: Page, present: set[str]) -> Iterator[tuple[Heading, str]]:
    """The headings that are meant for the contract's, but are misspelt or on another level."""
    wanted = [name for name in _CONTRACT if name not in present]
    for heading in takewhile(lambda h: _english(h) not in _BODY, page.headings):
        words = _english(heading)
        if heading.level > 1 and words not in present and (meant := near_miss(words, wanted)):
            wanted.remove(meant)
            yield heading, meant


def _misspelt(page: Page, heading: Heading, meant: str) -> Problem:
    words = _english(heading)
    start = page.text.find(words, *heading.title_span)
    edits = [Edit(Span(start, start + len(words)), meant)] if words != meant else []
    if heading.level > 2:
        edits.append(Edit(Span(heading.span.start, heading.title_span.start), "## "))
    written = quoted(f"{'#' * heading.level} {words}")
    message = f"The contract's heading is `## {meant}`, not {written}. Correct it."
    return Problem(heading.title_span, message, [Fix(f"Change to ## {meant}", edits)])


def _add_headings(page: Page, order: tuple[str, ...], present: Mapping[str, int], end: int) -> Fix:
    """Each missing heading goes before the next one that is there, or else at `end`."""
    added: dict[int, str] = {}
    at = end
    for name in reversed(order):
        at = present.get(name, at)
        if name not in present:
            added[at] = f"## {name}\n\n{added.get(at, '')}"
    if len(page.text) in added:
        gap = "\n" if page.text.endswith("\n") else "\n\n" if page.text else ""
        added[len(page.text)] = gap + added[len(page.text)][:-1]
    return Fix("Add the missing headings", [insert(at, text) for at, text in added.items()])


@rule("undated-plan-name", Severity.HINT)
def undated_plan_name(file: PageFile) -> Iterator[Problem]:
    """A plan should be called `YYYY-MM-DD-slug.md`.

    Wrong:

    ```markdown docs/ghs/plans/2026-02-30-rooms.md
    # Rooms
    ```

    Right:

    ```markdown docs/ghs/plans/2026-02-28-rooms.md
    # Rooms
    ```
    """
    found = _NAME.fullmatch(file.path.stem)
    with suppress(ValueError):
        if found and date.fromisoformat(found[1]):
            return
    reason = f"There is no date {found[1]}" if found else f"{quoted(file.path.name)} has no date"
    yield Problem(file.doc.top, f"{reason}. ghs names a plan `YYYY-MM-DD-slug.md`.")
