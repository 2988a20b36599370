"""How paqad compares names."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import ceil

SIMILAR = 0.85

_SAME_END = 0.1
_ROUNDING = 0.005
_WORD = re.compile(r"[A-Z]+?(?=[A-Z][a-z])|[A-Z]++[a-z0-9]*+|[a-z0-9]++")
_LONGEST = 200


def nearest(name: str, names: Sequence[str]) -> str | None:
    """The name that the compile would suggest."""
    from rapidfuzz import process  # Imported late, because most plans have no wrong name.
    from rapidfuzz.distance import Levenshtein

    name = name[:_LONGEST]
    most = max(2, len(name) // 4)
    found = process.extractOne(name, names, scorer=Levenshtein.distance, score_cutoff=most)
    return found[0] if found else None


def words(name: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(name[:_LONGEST])]


class Lookalikes:
    """Finds the name most like another, without scoring every one in Python."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self._having: dict[int, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        """By a name's number of words, then by word."""
        for index, name in enumerate(names):
            distinct = set(words(name))
            for word in distinct:
                self._having[len(distinct)][word].append(index)

    def best(self, name: str) -> tuple[str, float] | None:
        """A name that scores `SIMILAR` or more, by its spelling or by its words."""
        from rapidfuzz import process
        from rapidfuzz.distance import Levenshtein

        least = SIMILAR - _ROUNDING
        scorer = Levenshtein.normalized_similarity
        spelt = process.extractOne(name[:_LONGEST], self._names, scorer=scorer, score_cutoff=least)
        scores = [*self._by_words(words(name), least), *([spelt[:2]] if spelt else [])]
        other, score = max(scores, key=lambda pair: pair[1], default=("", 0.0))
        return (other, round(min(score, 1), 2)) if score >= least else None

    def _by_words(self, ours: list[str], least: float) -> Iterable[tuple[str, float]]:
        distinct, candidates = set(ours), set[int]()
        for size, having in self._having.items():
            needed = ceil((least - 2 * _SAME_END) * (len(distinct) + size) / 2)
            # A match must share one of the rarest words, so common ones such as `get` are skipped.
            rarest = sorted((having.get(word, []) for word in distinct), key=len)
            if needed <= min(size, len(distinct)):
                candidates.update(*rarest[: len(distinct) - needed + 1])
        for name in (self._names[index] for index in sorted(candidates)):
            theirs = words(name)
            dice = 2 * len(distinct.intersection(theirs)) / (len(distinct) + len(set(theirs)))
            yield name, dice + _SAME_END * ((ours[0] == theirs[0]) + (ours[-1] == theirs[-1]))
