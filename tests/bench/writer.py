"""Seeded random text for the benchmark's plans."""

import random

_VERBS = "read parse store retry sort merge render cache reject count export check"
NOUNS = "order invoice cart coupon parcel refund ledger session receipt address basket account"
_CLAUSES = (
    "before the {} is saved",
    "unless the {} is empty",
    "once for each {}",
    "and keep the old {} on failure",
    "as `{}Store.load()` does",
    "so that a second {} changes nothing",
)


class Writer(random.Random):
    def noun(self):
        return self.choice(NOUNS.split())

    def title(self):
        return f"{self.choice(_VERBS.split()).capitalize()} the {self.noun()}"

    def sentence(self):
        return f"{self.title()} {self.choice(_CLAUSES).format(self.noun())}"

    def prose(self, sentences):
        return " ".join(f"{self.sentence()}." for _ in range(sentences))

    def bullets(self, count, lead="- "):
        return "\n".join(f"{lead}{self.sentence()}" for _ in range(count))


def mark(name, index, count):
    """A named cursor position if this is the middle one of `count` parts, and otherwise nothing."""
    return f"‸{name}‸" if index == count // 2 else ""
