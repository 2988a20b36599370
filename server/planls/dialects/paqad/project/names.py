"""How paqad compares names."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

SIMILAR = 0.85

_SAME_END = 0.1
_ROUNDING = 0.005
_WORD = re.compile(r"[A-Z]+?(?=[A-Z][a-z])|[A-Z]++[a-z0-9]*+|[a-z0-9]++")
_LONGEST = 200


def nearest(name: str, names: Sequence[str]) -> int | None:
    """The index of the name that the compile would suggest."""
    from rapidfuzz import process  # Only a plan with a wrong name pays for the import.
    from rapidfuzz.distance import Levenshtein

    name = name[:_LONGEST]
    most = max(2, len(name) // 4)
    found = process.extractOne(name, names, scorer=Levenshtein.distance, score_cutoff=most)
    return found[2] if found else None


def words(name: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(name[:_LONGEST])]


class Lookalikes:
    """Finds the name most like another, without scoring every one in Python."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self._sizes: list[int] = []
        self._having: dict[str, list[int]] = defaultdict(list)
        for index, name in enumerate(names):
            distinct = set(words(name))
            self._sizes.append(len(distinct))
            for word in distinct:
                self._having[word].append(index)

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
        distinct = dict.fromkeys(ours)
        sharing: Counter[int] = Counter()
        for word in distinct:
            sharing.update(self._having.get(word, ()))
        for index, shared in sharing.items():
            dice = 2 * shared / (len(distinct) + self._sizes[index])
            if dice + 2 * _SAME_END >= least:
                theirs = words(self._names[index])
                ends = (ours[0] == theirs[0]) + (ours[-1] == theirs[-1])
                yield self._names[index], dice + ends * _SAME_END
