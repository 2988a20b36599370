"""`make bench`: prints a Markdown table of planls against its peers. See docs/performance.md.

The arguments name the measures to take and the dialects to take them for. The default is all.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bench.measures import check, cpu, hook, latency, memory, repository, requests, start
from tests.bench.plans import DIALECTS
from tests.bench.workspaces import batch, finished, overview, throughput

# Each takes a scratch folder and the dialects, and yields table rows. The programs that it compares
# run in turns, so that a change in load affects them equally.
MEASURES = {
    each.__name__: each
    for each in (
        *(latency, cpu, start, requests, check, hook, memory, repository),
        *(batch, throughput, finished, overview),
    )
}

words = sys.argv[1:]
if unknown := set(words) - {*MEASURES, *DIALECTS}:
    choices = ", ".join([*MEASURES, *DIALECTS])
    sys.exit(f"No such measure or dialect: {', '.join(sorted(unknown))}. Choose from {choices}.")
names = [word for word in words if word in MEASURES] or list(MEASURES)
dialects = [word for word in words if word in DIALECTS] or DIALECTS


def figure(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


print("| Measure | Case | planls | Against | Ratio | Goal | |\n|---|---|--:|---|--:|--:|---|")
with TemporaryDirectory() as scratch:
    for name in names:
        rows = MEASURES[name](Path(scratch).resolve(), dialects)
        for measure, case, value, against, baseline, goal in rows:
            ratio = value / baseline
            figures = f"{figure(value)} | {against}: {figure(baseline)} | {figure(ratio)} | {goal}"
            verdict = "met" if ratio <= goal else "**missed**"
            print(f"| {measure} | {case} | {figures} | {verdict} |", flush=True)
