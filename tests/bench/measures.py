"""Each measure takes a scratch folder and yields rows. What it compares takes turns."""

import json
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import ExitStack
from functools import cache
from itertools import product
from statistics import median, quantiles
from typing import NamedTuple

import psutil

from tests.bench import plans
from tests.bench.programs import GSD_TOOLS, PLANLS, Editor, run, timed

_SIZES = {1: "15 KB", 10: "150 KB"}
_REQUESTS = ("hover", "codeAction", "completion")
_YAML, _EMPTY = "yaml-language-server", "empty pygls"


class Row(NamedTuple):
    measure: str
    case: str
    value: float
    against: str
    bar: float
    goal: float
    """The highest ratio of `value` to `bar` that meets it."""


def _p95(times):
    return quantiles(times, n=20, method="inclusive")[-1]


@cache
def _project(scratch, dialect, scale):
    sample = plans.sample(dialect, scale)
    return plans.write(scratch / f"{dialect}-{scale}", sample.files), sample


@cache
def _workspace(scratch, count):
    """Live plans, in equal shares of each dialect. GSD has any that are left over."""
    share = count // len(plans.DIALECTS) // plans.PLANS_PER_PHASE * plans.PLANS_PER_PHASE
    for dialect in plans.DIALECTS:
        left_over = count - share * len(plans.DIALECTS) if dialect == "gsd" else 0
        plans.write(scratch / f"many-{count}", plans.many(dialect, share + left_over))
    return scratch / f"many-{count}"


def _in_workspace(scratch, dialect):
    """A plan among 5,000."""
    sample = plans.sample(dialect)
    name = f"{dialect}-{int(dialect != 'gsd')}/{sample.name}"
    return _workspace(scratch, 5000), name, sample.text


def _typing_places(sample):
    return {name: offset for name, offset in sample.places.items() if name != "ask"}


def _as_peers_read_it(dialect, sample):
    """By peer: a name, a text and a place to type at."""
    text, places = sample.text, _typing_places(sample)
    if dialect == "paqad":
        return {_YAML: ("plan.yaml", text, places["step"])}
    # marksman publishes only what has changed, so a broken link moves along with the cursor.
    found = {"marksman": ("plan.md", f"{text}\nSee [[nowhere]]\n", len(text) + len("\nSee"))}
    if dialect == "gsd":
        found[_YAML] = ("plan.yaml", text[: text.index("\n---")], places["must_haves"])
    return found


def _peer(scratch, peer, name, text):
    """In a project of its own, because marksman looks into no hidden folder."""
    root = plans.write(scratch / peer, {".marksman.toml": "", name: text})
    return Editor(peer, root, name, text)


def latency(scratch):
    """Keystroke to diagnostics, against the quicker of the peers that can read the plan."""
    for dialect, scale in product(plans.DIALECTS, _SIZES):
        root, sample = _project(scratch, dialect, scale)
        with ExitStack() as stack:
            ours = _typists(stack, "planls", root, sample)
            peers = {
                peer: (stack.enter_context(_peer(scratch, peer, name, text)), offset)
                for peer, (name, text, offset) in _as_peers_read_it(dialect, sample).items()
            }
            times = defaultdict(list)
            for _, (name, (editor, offset)) in product(range(20), (ours | peers).items()):
                for _ in range(1 if name in peers else 5):
                    time.sleep(0.01)
                    times[name].append(editor.keystroke(offset))
        peer = min(peers, key=lambda name: _p95(times[name]))
        for place in ours:
            case, value = f"{dialect} {_SIZES[scale]}, {place}", _p95(times[place])
            yield Row("keystroke p95, ms", case, value, peer, _p95(times[peer]), 1 / 20)


def _typists(stack, server, root, sample):
    """A server of its own for each place to type at, past its start and its first keystroke."""
    found = {}
    for place, offset in _typing_places(sample).items():
        editor = stack.enter_context(Editor(server, root, sample.name, sample.text))
        if server == "planls":
            editor.await_scan()
        editor.keystroke(offset)
        found[place] = editor, offset
    return found


def cpu(scratch):
    """The server's CPU for each keystroke, with all that it does between them."""
    for dialect in plans.DIALECTS:
        servers = ["planls", *["JSON server"] * (dialect == "paqad")]
        with ExitStack() as stack:
            typists = {
                (server, scale, place): typist
                for server, scale in product(servers, _SIZES)
                for place, typist in _typists(
                    stack, server, *_project(scratch, dialect, scale)
                ).items()
            }
            cost = {key: -editor.cpu() for key, (editor, _) in typists.items()}
            for _, (editor, offset) in product(range(300), typists.values()):
                editor.keystroke(offset)
            cost = {key: (cost[key] + editor.cpu()) / 300 for key, (editor, _) in typists.items()}
        for (server, scale, place), value in cost.items():
            case = f"{dialect} {_SIZES[scale]}, {place}"
            if server == "JSON server":
                yield Row(
                    "CPU a keystroke, ms", case, cost["planls", scale, place], server, value, 1
                )
            elif scale == 10:
                yield Row("CPU a keystroke, ms", case, value, "15 KB", cost[server, 1, place], 3)


def start(scratch):
    """From the spawn to the first diagnostics."""
    for dialect in plans.DIALECTS:
        cases = {"among 5,000": _in_workspace(scratch, dialect)}
        for scale, size in _SIZES.items():
            root, sample = _project(scratch, dialect, scale)
            cases[size] = root, sample.name, sample.text
        turns = [(_EMPTY, "15 KB"), *product(["planls"], cases)]
        times = defaultdict(list)
        for _, (server, case) in product(range(5), turns):
            with Editor(server, *cases[case]) as editor:
                times[server, case].append(editor.start_time)
        floor = median(times.pop(turns[0]))
        for (_, case), each in times.items():
            yield Row("start, ms", f"{dialect} {case}", median(each), _EMPTY, floor, 1.5)


def requests(scratch):
    """The slowest of hover, code action and completion, each asked on a finding after a pause."""
    for dialect in plans.DIALECTS:
        with ExitStack() as stack:
            editors = {}
            for scale, size in _SIZES.items():
                root, sample = _project(scratch, dialect, scale)
                editor = stack.enter_context(Editor("planls", root, sample.name, sample.text))
                editors[size] = editor, sample.places["ask"] + 1
                editor.await_scan()
            floor = stack.enter_context(Editor(_EMPTY, root, sample.name, sample.text))
            yield from _request_rows(dialect, editors, floor, pause=0.003)
            editor = stack.enter_context(Editor("planls", *_in_workspace(scratch, dialect)))
            editors = {"during the scan": (editor, editors["15 KB"][1])}
            # planls takes up its scan after 50 ms of silence.
            yield from _request_rows(dialect, editors, floor, pause=0.035)
            if not editor.scanning:
                raise RuntimeError("The scan was not running when the last request was timed.")


def _request_rows(dialect, editors, floor, pause):
    times, bar = defaultdict(list), []
    for _, kind, (case, (editor, offset)) in product(range(50), _REQUESTS, editors.items()):
        time.sleep(pause)
        times[case, kind].append(editor.request(kind, offset))
        time.sleep(pause)
        bar.append(floor.request("hover", 0))
    for case in editors:
        value, kind = max((_p95(times[case, kind]), kind) for kind in _REQUESTS)
        yield Row("request p95, ms", f"{dialect} {case}, {kind}", value, _EMPTY, _p95(bar), 5)


def check(scratch):
    """`planls check` of one plan. gsd-tools reads GSD's alone, so its time stands for all."""
    for scale, size in _SIZES.items():
        commands = {}
        for dialect in plans.DIALECTS:
            root, sample = _project(scratch, dialect, scale)
            commands[dialect] = [*PLANLS, "check", sample.name], root
        root, sample = _project(scratch, "gsd", scale)
        commands["gsd-tools"] = [*GSD_TOOLS, "verify", "plan-structure", sample.name], root
        times = defaultdict(list)
        for _, (name, command) in product(range(9), commands.items()):
            times[name].append(timed(run, *command))
        bar = median(times.pop("gsd-tools"))
        for dialect, each in times.items():
            yield Row("check one plan, ms", f"{dialect} {size}", median(each), "gsd-tools", bar, 1)


def hook(scratch):
    """`planls hook` after a tool call that touched no plan, in a project with 5,000 plans."""
    files = {"src/cart.py": "", "README.md": "# Cart\n" * 2000, "package.json": "{}"}
    root = plans.write(scratch / "hook", files)
    for dialect in plans.DIALECTS:
        plans.write(root, plans.many(dialect, 5000 // len(plans.DIALECTS)))
    calls = {f"write {name}": ("Write", {"file_path": name, "content": ""}) for name in files}
    for command in ("git status && npm test 2>&1", "cd src && sed -i 's/a/b/' *.py ../README.md"):
        calls[f"`{command}`"] = "Bash", {"command": command}
    commands = {"python -c pass": ([sys.executable, "-c", "pass"], "")}
    for case, (tool, given) in calls.items():
        event = {"hook_event_name": "PostToolUse", "tool_name": tool, "tool_input": given}
        commands[case] = [*PLANLS, "hook"], json.dumps(event | {"duration_ms": 600_000})

    def run_silently(command, stdin):
        done = subprocess.run(command, cwd=root, input=stdin, capture_output=True, text=True)
        if done.returncode or done.stdout or done.stderr:
            raise RuntimeError(f"{command} was not silent: {done.stderr}")

    times = defaultdict(list)
    for _, (case, command) in product(range(41), commands.items()):
        times[case].append(timed(run_silently, *command))
    bar = median(times.pop("python -c pass"))
    for case, each in times.items():
        yield Row("hook, ms", case, median(each), "python -c pass", bar, 3)


def batch(scratch):
    """`planls check --all`. Linear means within a tenth, and all cores means 80% of them."""
    command, small = [*PLANLS, "check", "--all"], _workspace(scratch, 500)
    large, us = _workspace(scratch, 5000), psutil.Process()
    before, spent = timed(run, command, small), -sum(us.cpu_times()[2:4])
    whole = timed(run, command, large)
    spent = (spent + sum(us.cpu_times()[2:4])) * 1000
    each = (before + timed(run, command, small)) / 2 / 500
    yield Row("check --all, ms a plan", "5,000 plans", whole / 5000, "500 plans", each, 1.1)
    share = spent / 5000 / psutil.cpu_count()
    yield Row("check --all, ms a plan", "5,000 plans", whole / 5000, "CPU / cores", share, 1.25)


def memory(scratch):
    """Resident memory. Flat means within a twentieth, and idle means 1% of a core."""
    for dialect in plans.DIALECTS:
        for scale, size in _SIZES.items():
            root, sample = _project(scratch, dialect, scale)
            with Editor("planls", root, sample.name, sample.text) as editor:
                editor.await_scan()
                case = f"{dialect} {size}"
                yield Row("memory, MB", case, editor.memory(), _YAML, _yaml_memory(scratch), 1)
    root, sample = _project(scratch, "gsd", 1)
    with (
        Editor("planls", *_in_workspace(scratch, "gsd")) as large,
        Editor("planls", root, sample.name, sample.text) as small,
    ):
        used = []
        for count in (500, 10_000):
            for _ in range(count):
                small.keystroke(sample.places["task"])
            used.append(small.memory())
        yield Row("memory, MB", "gsd, 10,000 edits later", used[1], "before", used[0], 1.05)
        large.await_scan()
        yield Row("memory, MB", "5,000 plans", large.memory(), _YAML, _yaml_memory(scratch), 1)
        editors = {"gsd 15 KB": small, "5,000 plans": large}
        time.sleep(5)  # The scan's garbage is collected once, after three seconds of silence.
        before = {case: editor.cpu() for case, editor in editors.items()}
        time.sleep(10)
        for case, editor in editors.items():
            yield Row(
                "idle CPU, ms/s", case, (editor.cpu() - before[case]) / 10, "a core", 1000, 0.01
            )


@cache
def _yaml_memory(scratch):
    """With one plan's frontmatter open, which is the least that it would hold."""
    name, text, _ = _as_peers_read_it("gsd", plans.sample("gsd"))[_YAML]
    with _peer(scratch, _YAML, name, text) as editor:
        return editor.memory()


MEASURES = {
    each.__name__: each for each in (latency, cpu, start, requests, check, hook, batch, memory)
}
