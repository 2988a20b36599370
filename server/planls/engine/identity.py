"""Telling whether a finding is one that an earlier version of the plan already had."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from planls.dialects.base.detection import PathMatch
from planls.dialects.base.symbols import Item, ItemKind
from planls.engine.checking import Checked
from planls.engine.discovery import best_match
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
# Under another name, one of these is another thing. A task or a section can be renamed.
_NAMED_BY_KEY = (ItemKind.FIELD, ItemKind.OPTION)


class Identity(NamedTuple):
    """What a finding is about, without anything that changes when other text moves."""

    rule: str
    severity: Severity
    subject: frozenset[str]
    """The underlined words, and those of the message's first sentence except for numbers."""
    others: frozenset[Path]
    """The other plans that take part."""
    section: tuple[str, ...]
    """The names of the outline items around it, such as its task."""
    surroundings: frozenset[str]
    """The words of its task or section, to recognise that after a change of name."""

    def is_covered_by(self, old: "Identity") -> bool:
        """A finding that lists fewer things than it did, or has a lower level, is not new."""
        return (
            self.rule == old.rule
            and old.severity.reaches(self.severity)
            and self.subject <= old.subject
            and self.others <= old.others
        )

    def has_similar_surroundings(self, old: "Identity") -> bool:
        shared = self.surroundings & old.surroundings
        return 2 * len(shared) >= max(len(self.surroundings), len(old.surroundings))


@dataclass
class _Section:
    names: tuple[str, ...]
    item: Item
    text: str

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(_WORD.findall(self.item.span.of(self.text)))


def identities(checked: Checked, renamed: Mapping[Path, Path]) -> list[Identity]:
    """One for each finding, or part of a folded one. `renamed` maps old paths to present ones."""
    return list(_identities(checked, _sections_of(checked), renamed))


def which_are_new(checked: Checked, old: Iterable[Identity]) -> list[Diagnostic]:
    """Each old finding accounts for at most one present finding."""
    sections = _sections_of(checked)
    present, names = (
        dict(enumerate(_identities(checked, sections, {}))),
        {s.names for s in sections},
    )

    def in_same_section(identity: Identity, candidate: Identity) -> bool:
        return identity.section == candidate.section

    def in_renamed_section(identity: Identity, candidate: Identity) -> bool:
        return candidate.section not in names and identity.has_similar_surroundings(candidate)

    unused = sorted(old, key=lambda identity: len(identity.subject))
    for fits in (in_same_section, in_renamed_section):
        for index, identity in list(present.items()):
            matches = (c for c in unused if identity.is_covered_by(c) and fits(identity, c))
            if match := next(matches, None):
                unused.remove(match)
                del present[index]
    diagnostics = _unfolded(checked)
    return [diagnostics[index] for index in present]


def _unfolded(checked: Checked) -> list[Diagnostic]:
    return [
        Diagnostic(rule, level, part)
        for rule, level, problem in checked.diagnostics
        for part in problem.parts or [problem]
    ]


def _identities(
    checked: Checked, sections: list[_Section], renamed: Mapping[Path, Path]
) -> Iterator[Identity]:
    home = checked.source.path
    for rule, level, problem in _unfolded(checked):
        at = problem.span.start
        around = [each for each in sections if each.item.span.start <= at < each.item.span.end]
        titled = [each for each in around if each.item.kind not in _NAMED_BY_KEY]
        related = {place.source.path for place in problem.related if place.source} - {home}
        # The names of files and tasks are compared separately, so that they can be renamed.
        names = [*(each.item.name for each in titled), *(path.name for path in (home, *related))]
        subject = _message_words(problem.message, names)
        if not any(each.item.name_span.touches(problem.span) for each in titled):
            underlined = checked.source.text[at : min(problem.span.end, at + _LONGEST_SUBJECT)]
            subject.update(_WORD.findall(LINE_END.split(underlined)[0]))
        plans = (path for path in related if best_match(path) >= PathMatch.POSSIBLE)
        yield Identity(
            rule,
            level,
            frozenset(subject),
            frozenset(renamed.get(path, path) for path in plans),
            around[-1].names if around else (),
            titled[-1].words if titled else frozenset(),
        )


def _message_words(message: str, names: Iterable[str]) -> set[str]:
    for name in filter(None, names):
        message = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", "", message)
    sentence = match[0] if (match := _FIRST_SENTENCE.match(message)) else message
    words = {word for quote in _QUOTED.findall(sentence) for word in _WORD.findall(quote)}
    prose = (word.lower() for word in _WORD.findall(_QUOTED.sub(" ", sentence)))
    words |= {w.removesuffix("s") for w in prose if not (w in _GRAMMAR or _NUMBER.fullmatch(w))}
    return words


def _sections_of(checked: Checked) -> list[_Section]:
    """Every outline item, each before those inside it."""
    if checked.plan is None or not checked.diagnostics:
        return []
    return list(_sections(list(checked.dialect.outline(checked.plan)), (), checked.source.text))


def _sections(items: Sequence[Item], above: tuple[str, ...], text: str) -> Iterator[_Section]:
    names = [_without_numbers(item.name) for item in items]
    uses = Counter(names)
    for name, item in zip(names, items, strict=True):
        # A number counts only where nothing else tells two siblings apart.
        section = _Section((*above, name if uses[name] == 1 else item.name), item, text)
        yield section
        yield from _sections(item.children, section.names, text)


def _without_numbers(name: str) -> str:
    return " ".join(w for w in _WORD.findall(name) if w[0].isalnum() and not _NUMBER.fullmatch(w))
