"""The measures of whole projects: `check --all`, `--fix`, `status`, overviews and symbol search."""

import shutil
from collections import defaultdict
from itertools import product
from statistics import median

import psutil

from tests.bench import plans
from tests.bench.programs import BASELINE, PLANLS, Editor, run, timed, wall_and_cpu
from tests.bench.projects import Row, in_workspace, workspace

_BASELINE_DIALECTS = ("gsd", "emoji", "paqad", "ghs")
_LONG_WAIT = 600


def batch(scratch, _):
    """`check --all` should scale linearly within 10%. It and `--fix` keep the cores 80% busy."""
    command, cores = [*PLANLS, "check", "--all"], psutil.cpu_count()
    small, large = (workspace(scratch, count, plans.DIALECTS) for count in (500, 5000))
    before = timed(run, command, small)
    whole, used = (time / 5000 for time in wall_and_cpu(command, large))
    each = (before + timed(run, command, small)) / 2 / 500
    yield Row("check --all, ms a plan", "5,000 plans", whole, "500 plans", each, 1.1)
    yield Row("check --all, ms a plan", "5,000 plans", whole, "CPU / cores", used / cores, 1.25)
    copy = shutil.copytree(large, scratch / "to-fix")
    whole, used = (time / 5000 for time in wall_and_cpu([*command, "--fix"], copy))
    yield Row("--fix, ms a plan", "5,000 plans", whole, "CPU / cores", used / cores, 1.25)


def throughput(scratch, dialects):
    """The CPU time of `check --all` for each of 1,000 plans, against the baseline commit."""
    for dialect in (name for name in dialects if name in _BASELINE_DIALECTS):
        root, used = workspace(scratch, 1000, (dialect,)), defaultdict(list)
        for _, (name, program) in product(range(3), {"now": PLANLS, "before": BASELINE}.items()):
            used[name].append(wall_and_cpu([*program, "check", "--all"], root)[1] / 1000)
        now, before = median(used["now"]), median(used["before"])
        yield Row("check --all, CPU ms a plan", dialect, now, "baseline", before, 0.5)


def finished(scratch, _):
    """A GSD project of 400 plans, of which 380 have run, against a check of one of its plans."""
    root = plans.write(scratch / "finished", plans.mostly_finished(phases=80, live=4))
    sample = plans.sample("gsd", 1, 80)
    actions = {
        "check one plan": lambda: timed(run, [*PLANLS, "check", sample.name], root),
        "status": lambda: timed(run, [*PLANLS, "status"], root),
        "first overview": lambda: _first("planls", "overview", root, sample.name, sample.text),
    }
    times = defaultdict(list)
    for _, (name, action) in product(range(9), actions.items()):
        times[name].append(action())
    baseline = median(times.pop("check one plan"))
    for name, each in times.items():
        yield Row(f"{name}, ms", "400 plans", median(each), "check one plan", baseline, 2)


def overview(scratch, _):
    """The first overview, and the first symbol search, of 5,000 live plans in a new server."""
    project = in_workspace(scratch, "gsd", _BASELINE_DIALECTS)
    for kind in ("overview", "symbol search"):
        now, before = (_first(server, kind, *project) for server in ("planls", "baseline"))
        yield Row(f"first {kind}, ms", "5,000 plans", now, "baseline", before, 1 / 5)


def _first(server, kind, root, name, text):
    """The time of a request that is sent as soon as the open plan has its diagnostics."""
    method, params = {
        "overview": ("planls/overview", {"brief": True}),
        # No name has these letters, so every plan is read.
        "symbol search": ("workspace/symbol", {"query": "zzqzzq"}),
    }[kind]
    with Editor(server, root, name, text) as editor:
        editor.patience = _LONG_WAIT
        return timed(editor.result, method, params)
