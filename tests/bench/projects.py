"""What the measures share: the folders that they run in, and the row that they report."""

from functools import cache
from typing import NamedTuple

from tests.bench import plans

USUAL, TENFOLD = "15 KB", "150 KB"


class Row(NamedTuple):
    measure: str
    case: str
    value: float
    against: str
    baseline: float
    goal: float
    """The highest acceptable ratio of `value` to `baseline`."""


@cache
def sample_projects(scratch, dialect):
    """A folder and a sample for each size of plan, by the size's name."""
    samples = {USUAL: plans.sample(dialect), TENFOLD: plans.sample(dialect, 10)}
    if dialect == "openspec":
        samples["15 KB against 350 KB"] = plans.large_main_spec(open_main=False)
        samples["main spec of 350 KB"] = plans.large_main_spec(open_main=True)
    return {
        size: (plans.write(scratch / f"{dialect}-{number}", sample.files), sample)
        for number, (size, sample) in enumerate(samples.items())
    }


@cache
def workspace(scratch, count, dialects):
    """A folder with `count` unfinished plans, divided almost equally among the dialects."""
    root = scratch / "-".join([str(count), *dialects])
    phases, more = divmod(count // plans.PLANS_PER_PHASE, len(dialects))
    for dialect in dialects:
        share = (phases + more * (dialect == "gsd")) * plans.PLANS_PER_PHASE
        plans.write(root, plans.many(dialect, share))
    return root


def in_workspace(scratch, dialect, dialects=plans.DIALECTS):
    """The root, name and text of one plan among 5,000."""
    sample = plans.sample(dialect)
    name = f"{dialect}-{int(dialect != 'gsd')}/{sample.name}"
    return workspace(scratch, 5000, dialects), name, sample.text
