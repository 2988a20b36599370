"""Telling whether a finding is one that an earlier version of the plan already had."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from planls.dialects.base.symbols import Item
from planls.engine.checking import Checked
from planls.findings import Diagnostic, Severity
from planls.text import LINE_END

# A message starts with the mistake. Later sentences give advice, which changes with the siblings.
_FIRST_SENTENCE = re.compile(r"(?:`[^`]*+`|[^.]|\.(?! ))*+")
_QUOTED = re.compile(r"`([^`]*+)`")
_WORD = re.compile(r"[\w/@*]++(?:[-.,][\w/@*]++)*+|[^\x00-\x7f\s]")
_NUMBER = re.compile(r"[\d.,-]+")
_GRAMMAR = {"a", "all", "an", "and", "are", "both", "do", "does", "has", "have", "is", "it"}
_GRAMMAR |= {"its", "more", "or", "that", "the", "their", "them", "these", "they", "this"}
_LONGEST_SUBJECT = 500


class Identity(NamedTuple):
    """What a finding is about, without anything that changes when other text moves."""

    rule: str
    severity: Severity
    subject: frozenset[str]
    """The underlined words, and those of the message's first sentence except for numbers."""
    others: frozenset[Path]
    """The other files that take part."""
    section: str
    """The names of the outline items around it, such as its task."""

    def is_covered_by(self, old: "Identity") -> bool:
        """A finding that lists fewer things than it did, or has a lower level, is not new."""
        return (
            self.rule == old.rule
            and old.severity.reaches(self.severity)
            and self.subject <= old.subject
            and self.others <= old.others
        )


def separate(checked: Checked) -> list[Diagnostic]:
    """The diagnostics, with each folded one taken apart."""
    return [
        Diagnostic(rule, level, part)
        for rule, level, problem in checked.diagnostics
        for part in problem.parts or [problem]
    ]


def identities(checked: Checked, renamed: Mapping[Path, Path]) -> list[Identity]:
    """One for each of `separate(checked)`. `renamed` gives the present path of a moved file."""
    home, outline = checked.source.path, _outline(checked)
    found = []
    for rule, level, problem in separate(checked):
        around = list(_around(outline, problem.span.start))
        others = {place.source.path for place in problem.related if place.source} - {home}
        # The names of files and tasks are compared separately, so that they can be renamed.
        names = [item.name for item in around]
        names += [path.name for path in (home, *others)]
        underlined = LINE_END.split(problem.span.of(checked.source.text)[:_LONGEST_SUBJECT])[0]
        if any(item.name_span.touches(problem.span) for item in around):
            underlined = ""
        subject = _message_words(problem.message, names) | set(_WORD.findall(underlined))
        moved = frozenset(renamed.get(path, path) for path in others)
        found.append(Identity(rule, level, frozenset(subject), moved, _section(around)))
    return found


def which_are_new(checked: Checked, old: Iterable[Identity]) -> list[Diagnostic]:
    """Each old finding accounts for at most one present finding."""
    present, sections = dict(enumerate(identities(checked, {}))), set(_sections(_outline(checked)))
    unused = sorted(old, key=lambda identity: len(identity.subject))
    for same_section in (True, False):
        for index, identity in list(present.items()):
            for candidate in unused:
                # A section that no longer exists may have been renamed.
                fits = (
                    candidate.section == identity.section
                    if same_section
                    else candidate.section not in sections
                )
                if fits and identity.is_covered_by(candidate):
                    unused.remove(candidate)
                    del present[index]
                    break
    diagnostics = separate(checked)
    return [diagnostics[index] for index in present]


def _message_words(message: str, names: Iterable[str]) -> set[str]:
    for name in filter(None, names):
        message = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", "", message)
    sentence = match[0] if (match := _FIRST_SENTENCE.match(message)) else message
    words = {word for quote in _QUOTED.findall(sentence) for word in _WORD.findall(quote)}
    prose = (word.lower() for word in _WORD.findall(_QUOTED.sub(" ", sentence)))
    words |= {w.removesuffix("s") for w in prose if not (w in _GRAMMAR or _NUMBER.fullmatch(w))}
    return words


def _outline(checked: Checked) -> Sequence[Item]:
    if checked.plan and checked.diagnostics:
        return list(checked.dialect.outline(checked.plan))
    return []


def _around(items: Sequence[Item], offset: int) -> Iterator[Item]:
    for item in items:
        if item.span.start <= offset < item.span.end:
            yield item
            yield from _around(item.children, offset)
            return


def _section(items: Iterable[Item]) -> str:
    words = (word for item in items for word in _WORD.findall(item.name))
    return " ".join(word for word in words if word[0].isalnum() and not _NUMBER.fullmatch(word))


def _sections(items: Sequence[Item], above: Sequence[Item] = ()) -> Iterator[str]:
    yield _section(above)
    for item in items:
        yield from _sections(item.children, [*above, item])
