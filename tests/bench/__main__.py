"""`make bench`: a Markdown table of planls against its peers. See docs/performance.md."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bench.measures import MEASURES

names = sys.argv[1:] or list(MEASURES)
if unknown := set(names) - set(MEASURES):
    sys.exit(f"No such measure: {', '.join(sorted(unknown))}. Choose from {', '.join(MEASURES)}.")


def figure(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


print("| Measure | Case | planls | Against | Ratio | Goal | |\n|---|---|--:|---|--:|--:|---|")
with TemporaryDirectory() as scratch:
    for name in names:
        for measure, case, value, against, bar, goal in MEASURES[name](Path(scratch).resolve()):
            figures = f"{figure(value)} | {against}: {figure(bar)} | {figure(value / bar)} | {goal}"
            verdict = "met" if value / bar <= goal else "**missed**"
            print(f"| {measure} | {case} | {figures} | {verdict} |", flush=True)
