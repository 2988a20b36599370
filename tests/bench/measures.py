"""The measures of one plan: typing, starting, requests, `planls check`, the hook and memory."""

import json
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import ExitStack
from functools import cache
from itertools import product
from statistics import median, quantiles

from tests.bench import plans
from tests.bench.programs import GSD_TOOLS, PLANLS, Editor, run, timed, wall_and_cpu
from tests.bench.projects import TENFOLD, USUAL, Row, in_workspace, sample_projects
from tests.bench.repository import FILES, files_of, write_source

_REQUESTS = ("hover", "codeAction", "completion")
_YAML, _JSON, _EMPTY = "yaml-language-server", "JSON server", "empty pygls"
_KEYSTROKES = 300


def _p95(times):
    return quantiles(times, n=20, method="inclusive")[-1]


def _typing_places(sample):
    return {name: offset for name, offset in sample.places.items() if name != "ask"}


def _as_peers_read_it(dialect, sample):
    """For each peer that can read the plan: a file name, a text and an offset to type at."""
    text, places = sample.text, _typing_places(sample)
    if dialect == "paqad":
        return {_YAML: ("plan.yaml", text, places["step"])}
    # marksman publishes only when diagnostics change, so the typing has to move a broken link.
    found = {"marksman": ("plan.md", f"{text}\nSee [[nowhere]]\n", len(text) + len("\nSee"))}
    if dialect == "gsd":
        found[_YAML] = ("plan.yaml", text[: text.index("\n---")], places["must_haves"])
    return found


def _peer(scratch, peer, name, text):
    """Start a peer in a project of its own, because marksman skips hidden folders."""
    root = plans.write(scratch / peer, {".marksman.toml": "", name: text})
    return Editor(peer, root, name, text)


def _editors_for_typing(stack, server, root, sample):
    """One server for each place to type at. Each has started and handled a first keystroke."""
    found = {}
    for place, offset in _typing_places(sample).items():
        editor = stack.enter_context(Editor(server, root, sample.name, sample.text))
        if server == "planls":
            editor.await_scan()
        editor.keystroke(offset)
        found[place] = editor, offset
    return found


def latency(scratch, dialects):
    """The time from a keystroke to diagnostics, against the fastest peer that reads the plan."""
    for dialect in dialects:
        for size, (root, sample) in sample_projects(scratch, dialect).items():
            yield from _latency_rows(scratch, f"{dialect} {size}", dialect, root, sample)


def _latency_rows(scratch, case, dialect, root, sample):
    with ExitStack() as stack:
        ours = _editors_for_typing(stack, "planls", root, sample)
        peers = {
            peer: (stack.enter_context(_peer(scratch, peer, name, text)), offset)
            for peer, (name, text, offset) in _as_peers_read_it(dialect, sample).items()
        }
        times = defaultdict(list)
        for _, (name, (editor, offset)) in product(range(20), (ours | peers).items()):
            for _ in range(1 if name in peers else 5):
                time.sleep(0.01)
                times[name].append(editor.keystroke(offset))
    best, peer = min((_p95(times[name]), name) for name in peers)
    for place in ours:
        yield Row("keystroke p95, ms", f"{case}, {place}", _p95(times[place]), peer, best, 1 / 20)


def cpu(scratch, dialects):
    """The server's CPU time for a keystroke, including the work that it does between them."""
    for dialect in dialects:
        servers = ["planls", _JSON] if dialect == "paqad" else ["planls"]
        yield from _cpu_rows(dialect, _cpu_costs(servers, sample_projects(scratch, dialect)))


def _cpu_costs(servers, projects):
    """The CPU time of one keystroke, by server, project and place."""
    with ExitStack() as stack:
        editors = {
            (server, size, place): editor
            for server, (size, project) in product(servers, projects.items())
            for place, editor in _editors_for_typing(stack, server, *project).items()
        }
        before = {key: editor.cpu() for key, (editor, _) in editors.items()}
        for _, (editor, offset) in product(range(_KEYSTROKES), editors.values()):
            editor.keystroke(offset)
        return {key: (each.cpu() - before[key]) / _KEYSTROKES for key, (each, _) in editors.items()}


def _cpu_rows(name, cost):
    for (server, size, place), value in cost.items():
        case = f"{name} {size}, {place}"
        if server == _JSON:
            yield Row("CPU a keystroke, ms", case, cost["planls", size, place], server, value, 1)
        elif size != USUAL:
            yield Row("CPU a keystroke, ms", case, value, USUAL, cost[server, USUAL, place], 3)


def start(scratch, dialects):
    """The time from starting the server to the first diagnostics."""
    for dialect in dialects:
        cases = {"among 5,000": in_workspace(scratch, dialect)}
        for size, (root, sample) in sample_projects(scratch, dialect).items():
            cases[size] = root, sample.name, sample.text
        turns = [(_EMPTY, USUAL), *product(["planls"], cases)]
        times = defaultdict(list)
        for _, (server, case) in product(range(5), turns):
            with Editor(server, *cases[case]) as editor:
                times[server, case].append(editor.start_time)
        baseline = median(times.pop(turns[0]))
        for (_, case), each in times.items():
            yield Row("start, ms", f"{dialect} {case}", median(each), _EMPTY, baseline, 1.3)


def requests(scratch, dialects):
    """The slowest of hover, code action and completion, each requested after a short pause."""
    for dialect in dialects:
        with ExitStack() as stack:
            editors = {}
            for size, (root, sample) in sample_projects(scratch, dialect).items():
                editor = stack.enter_context(Editor("planls", root, sample.name, sample.text))
                editors[size] = editor, sample.places["ask"] + 1
                editor.await_scan()
            empty = stack.enter_context(Editor(_EMPTY, root, sample.name, sample.text))
            yield from _request_rows(dialect, editors, empty, pause=0.003)
            editor = stack.enter_context(Editor("planls", *in_workspace(scratch, dialect)))
            editors = {"during the scan": (editor, editors[USUAL][1])}
            # planls resumes its scan after 50 ms without a message.
            yield from _request_rows(dialect, editors, empty, pause=0.035)
            if not editor.scanning:
                raise RuntimeError("The scan was not running when the last request was timed.")


def _request_rows(name, editors, empty, pause):
    times, baseline = defaultdict(list), []
    for _, kind, (case, (editor, offset)) in product(range(50), _REQUESTS, editors.items()):
        time.sleep(pause)
        times[case, kind].append(editor.request(kind, offset))
        time.sleep(pause)
        baseline.append(empty.request("hover", 0))
    for case in editors:
        value, kind = max((_p95(times[case, kind]), kind) for kind in _REQUESTS)
        yield Row("request p95, ms", f"{name} {case}, {kind}", value, _EMPTY, _p95(baseline), 5)


def check(scratch, dialects):
    """`planls check` of one plan. Every dialect is compared with gsd-tools on a GSD plan."""
    commands, gsd = {}, sample_projects(scratch, "gsd")
    for dialect in dialects:
        for size, (root, sample) in sample_projects(scratch, dialect).items():
            commands[dialect, size] = [*PLANLS, "check", sample.name], root
    for size, (root, sample) in gsd.items():
        commands["gsd-tools", size] = [*GSD_TOOLS, "verify", "plan-structure", sample.name], root
    times = defaultdict(list)
    for _, (key, command) in product(range(9), commands.items()):
        times[key].append(timed(run, *command))
    baselines = {size: median(times.pop(("gsd-tools", size))) for size in gsd}
    for (dialect, size), each in times.items():
        baseline = baselines.get(size, baselines[TENFOLD])
        yield Row(
            "check one plan, ms", f"{dialect} {size}", median(each), "gsd-tools", baseline, 0.75
        )


def hook(scratch, _):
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
    baseline = median(times.pop("python -c pass"))
    for case, each in times.items():
        yield Row("hook, ms", case, median(each), "python -c pass", baseline, 3)


def memory(scratch, dialects):
    """Resident memory, which editing should raise by at most 5%, and CPU use while idle."""
    for dialect in dialects:
        for size, (root, sample) in sample_projects(scratch, dialect).items():
            with Editor("planls", root, sample.name, sample.text) as editor:
                editor.await_scan()
                case = f"{dialect} {size}"
                yield Row("memory, MB", case, editor.memory(), _YAML, _yaml_memory(scratch), 1)
    root, sample = sample_projects(scratch, "gsd")[USUAL]
    with (
        Editor("planls", *in_workspace(scratch, "gsd")) as large,
        Editor("planls", root, sample.name, sample.text) as small,
    ):
        used = []
        for count in (500, 10_000):
            for _ in range(count):
                small.keystroke(sample.places["task"])
            used.append(small.memory())
        yield Row("memory, MB", "gsd, 10,000 edits later", used[1], "before", used[0], 1.05)
        large.await_scan()
        yield Row("memory, MB", "5,000 plans", large.memory(), "the limit", 110, 1)
        yield from _idle_rows({"gsd 15 KB": small, "5,000 plans": large})


def _idle_rows(editors):
    time.sleep(5)  # The server collects the scan's garbage once, after three idle seconds.
    before = {case: editor.cpu() for case, editor in editors.items()}
    time.sleep(10)
    for case, editor in editors.items():
        yield Row("idle CPU, ms/s", case, (editor.cpu() - before[case]) / 10, "a core", 1000, 0.01)


@cache
def _yaml_memory(scratch):
    """The memory of yaml-language-server with only one plan's frontmatter open."""
    name, text, _ = _as_peers_read_it("gsd", plans.sample("gsd"))[_YAML]
    with _peer(scratch, _YAML, name, text) as editor:
        return editor.memory()


def repository(scratch, _):
    """Checking and typing in a GSD plan that has 100,000 source files around it."""
    root, case = write_source(scratch / "repository"), f"gsd among {FILES:,} files"
    # A task that reads its own new file makes planls search for a similar path.
    sound = {"its files exist": plans.sound_gsd(1), "it reads its new files": plans.sound_gsd(2)}
    bare = scratch / "no-source"
    plans.write(root, files_of(sound["its files exist"]))
    for folder, sample in product((root, bare), sound.values()):
        plans.write(folder, sample.files)
    yield from _sound_plan_rows(case, sound, root, bare)

    projects = {
        USUAL: (root, plans.sample("gsd", 1, 3)),
        TENFOLD: (root, plans.sample("gsd", 10, 4)),
    }
    for folder, (_, sample) in product((root, bare), projects.values()):
        plans.write(folder, sample.files)
    for size, (_, sample) in projects.items():
        yield from _latency_rows(scratch, f"{case}, {size}", "gsd", root, sample)
    without_source = {(size, "bare"): (bare, sample) for size, (_, sample) in projects.items()}
    costs = _cpu_costs(["planls"], projects | without_source)
    cost = {key: value for key, value in costs.items() if key[1] in projects}
    yield from _cpu_rows(f"{case},", cost)
    for (server, size, place), value in cost.items():
        baseline = costs[server, (size, "bare"), place]
        yield Row(
            "CPU a keystroke, ms", f"{case}, {size}, {place}", value, "no source", baseline, 1.3
        )

    with ExitStack() as stack:
        editors, on_path = {}, "<read_first>src/"
        for name, sample in sound.items():
            editor = stack.enter_context(Editor("planls", root, sample.name, sample.text))
            editor.await_scan()
            editors[name] = editor, sample.text.index(on_path) + len(on_path)
        empty = stack.enter_context(Editor(_EMPTY, root, sample.name, sample.text))
        yield from _request_rows(f"{case},", editors, empty, pause=0.003)
        yield from _idle_rows({f"{case}, {name}": each for name, (each, _) in editors.items()})


def _sound_plan_rows(case, samples, root, bare):
    """`planls check` of a plan in the repository, against the same plan with no source."""
    wall, used = defaultdict(list), defaultdict(list)
    for _, name, folder in product(range(15), samples, (root, bare)):
        wall_time, cpu_time = wall_and_cpu([*PLANLS, "check", samples[name].name], folder)
        wall[name, folder].append(wall_time)
        used[name, folder].append(cpu_time)
    for name, (unit, times) in product(samples, {"ms": wall, "CPU ms": used}.items()):
        value, baseline = median(times[name, root]), median(times[name, bare])
        yield Row(
            f"check a sound plan, {unit}", f"{case}, {name}", value, "no source", baseline, 1.3
        )
