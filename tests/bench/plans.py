"""Generated plans of realistic size and shape. Each is different and has a few mistakes."""

import json
import re
from typing import NamedTuple

from tests.bench import checklists
from tests.bench.writer import NOUNS, Writer, mark

DIALECTS = ("gsd", "emoji", "paqad", "ghs", "speckit", "kiro", "openspec")
PLANS_PER_PHASE = 5

_MARK = re.compile(r"‸(\w+)‸")


class Sample(NamedTuple):
    files: dict[str, str]
    """Each file's text, by path. The first file is the plan that the benchmark opens."""
    places: dict[str, int]
    """Offsets in that plan: two for typing, and `ask`, which is on a finding, for requests."""

    @property
    def name(self):
        return next(iter(self.files))

    @property
    def text(self):
        return self.files[self.name]


def sample(dialect, scale=1, number=1):
    """A plan of about 15 KB times `scale`, with the files that its checks read."""
    return _sample_of(_MAKERS[dialect](Writer(number), scale, number))


def large_main_spec(*, open_main):
    """An OpenSpec main spec of 350 KB and a delta of 15 KB. Either can be the open file."""
    return _sample_of(checklists.large_main_spec(Writer(1), open_main=open_main))


def sound_gsd(phase):
    """A GSD plan of about 15 KB without errors or warnings."""
    return _sample_of(_gsd(Writer(phase), 1, phase, sound=True))


def _sample_of(files):
    marked, places = next(iter(files.values())), {}
    for found in _MARK.finditer(marked):
        places[found[1]] = len(_MARK.sub("", marked[: found.start()]))
    return Sample({name: _MARK.sub("", text) for name, text in files.items()}, places)


def many(dialect, count):
    """The files of `count` plans. Each GSD project has twenty phases."""
    files = {}
    for number in range(1, count // (PLANS_PER_PHASE if dialect == "gsd" else 1) + 1):
        project, own = divmod(number - 1, 20) if dialect == "gsd" else (number, number - 1)
        made = _MAKERS[dialect](Writer(number), 1, own + 1)
        files |= {f"{dialect}-{project}/{name}": _MARK.sub("", text) for name, text in made.items()}
    return files


def mostly_finished(phases, live):
    """One GSD project, in which all but the last `live` phases have run."""
    files = {}
    for phase in range(1, phases + 1):
        writer = Writer(phase)
        made = {name: _MARK.sub("", text) for name, text in _gsd(writer, 1, phase).items()}
        ran = [name for name in made if name.endswith("PLAN.md") and phase <= phases - live]
        summary = f"---\nphase: {phase:02}-shop\nstatus: complete\n---\n\n{writer.bullets(80)}\n"
        files |= made | {name.replace("PLAN", "SUMMARY"): summary for name in ran}
    return files


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(text.encode())
    return root


def _gsd(writer, scale, phase, sound=False):
    files = {
        f".planning/phases/{phase:02}-shop/{phase:02}-{plan:02}-PLAN.md": _gsd_plan(
            writer, scale if plan == 3 else 1, phase, plan, sound
        )
        for plan in (3, 1, 2, 4, 5)
    }
    phases = range(1, max(phase, 20) + 1)
    wanted = {n: [f"SHOP-{n}{plan}" for plan in range(1, 6)] for n in phases}
    files[".planning/ROADMAP.md"] = "# Roadmap\n" + "".join(
        f"\n### Phase {n}: Shop\n**Goal**: {writer.title()}\n**Requirements**: {', '.join(ids)}\n"
        for n, ids in wanted.items()
    )
    files[".planning/REQUIREMENTS.md"] = "# Requirements\n\n" + "".join(
        f"- [ ] **{id}**: {writer.sentence()}\n" for ids in wanted.values() for id in ids
    )
    return files


def _gsd_plan(writer, scale, phase, plan, sound):
    count = 6 if sound else 8 * scale  # Four tasks are more than GSD advises.
    paths = [f"src/p{phase}/part{plan}/{writer.noun()}{n}.ts" for n in range(count)]
    pairs = list(zip(paths[::2], paths[1::2], strict=True))
    truths = (
        f'    - "{writer.sentence()}{mark("must_haves", n, len(paths))}"' for n in range(len(paths))
    )
    artifacts = (
        f'    - path: "{path}"\n      provides: "{writer.sentence()}"\n'
        '      exports: ["load", "save"]'
        for path in paths[: 5 * scale]
    )
    links = (
        f'    - from: "{a}"\n      to: "{b}"\n      via: "{writer.sentence()}"\n'
        f'      pattern: "{writer.noun()}Store\\\\.load"'
        for a, b in pairs
    )
    tasks = (_gsd_task(writer, n, pairs, sound) for n in range(len(pairs)))
    end = "\n"
    return f"""\
---
phase: {phase:02}-shop
plan: {plan:02}
type: ‸ask‸{"execute" if sound else "exeucte"}
wave: {1 + (plan > 2)}
depends_on: [{f'"{phase:02}-{(plan - 1) % 2 + 1:02}"' if plan > 2 else ""}]
files_modified:
{end.join(f"  - {path}" for path in paths)}
autonomous: true
requirements: [SHOP-{phase}{plan}]
must_haves:
  truths:
{end.join(truths)}
  artifacts:
{end.join(artifacts)}
  key_links:
{end.join(links)}
---

<objective>
{writer.prose(2)}

Purpose: {writer.prose(3)}
</objective>

<context>
@.planning/ROADMAP.md
@.planning/REQUIREMENTS.md

{writer.bullets(12 * scale)}
</context>

<tasks>

{end.join(tasks)}
</tasks>

<verification>
{writer.bullets(5 * scale)}
</verification>

<success_criteria>
{writer.bullets(5 * scale)}
</success_criteria>
"""


def _gsd_task(writer, number, pairs, sound):
    noun = writer.noun()
    done = f"  <done>{writer.sentence()}</done>\n" if sound or number != 1 else ""
    return f"""\
<task type="auto">
  <name>Task {number + 1}: {writer.title()}</name>
  <files>{", ".join(pairs[number])}</files>
  <read_first>{pairs[number][0]}</read_first>
  <action>
{writer.prose(8)}{mark("task", number, len(pairs))}

```ts
export async function load(id: string): Promise<Result<{noun.capitalize()}>> {{
  const {noun} = await {noun}Store.load(id);
  return {noun} && {noun}.total < LIMIT ? ok({noun}) : fail("no such {noun}");
}}
```

{writer.bullets(46 if sound else 24)}

{writer.prose(8)}
  </action>
  <verify><automated>npm test -- {noun}{number}</automated></verify>
  <acceptance_criteria>
{writer.bullets(5, "    - ")}
  </acceptance_criteria>
{done}</task>
"""


def _emoji(writer, scale, _):
    lines = [
        f"# ⚙️ Plan: {writer.title()}\n",
        "**Depends On:** NONE",
        "**Created:** 2020-02-02T10:00:00Z\n**Updated:** 2020-02-03T10:00:00Z",
        "**Current Phase:** ⚙️ Phase 1\n**Current Task:** ⚙️ Task 1.1",
    ]
    phases = 8 * scale
    for phase in range(1, phases + 1):
        lines.append(f"\n## {'⚙️' if phase == 1 else '☐'} Phase {phase} {writer.title()}\n")
        for task in range(1, 9):
            needs = f"Task {phase}.{task - 1}" if (phase, task) != (2, 2) else "Task ‸ask‸2.19"
            title, note = (mark(name, phase, phases) * (task == 4) for name in ("task", "note"))
            lines += [
                f"- {'⚙️' if phase == task == 1 else '☐'} Task {phase}.{task} "
                f"{writer.sentence()}{title}{f' (depends on: {needs})' * (task > 1)}",
                writer.bullets(3, "  - ") + note,
            ]
    return {"PLAN.md": "\n".join(lines) + "\n"}


def _paqad(writer, scale, _):
    count, modules = 37 * scale, NOUNS.split()
    steps = [
        {
            "id": f"S{n + 1}",
            "description": writer.prose(3) + mark("step", n, count),
            "module": writer.noun(),
            "files": [f"src/{writer.noun()}/part{n}.ts", f"tests/part{n}.test.ts"],
        }
        for n in range(count)
    ]
    steps[1] |= {"id": "S1", "‸ask‸modul": steps[1].pop("module")}
    reusing = [
        {"symbol": f"{writer.noun()}Of{n}", "how": writer.sentence() + mark("reuse", n, 8 * scale)}
        for n in range(8 * scale)
    ]
    plan = {
        "title": writer.title(),
        "summary": writer.prose(5),
        "steps": steps,
        "modules_touched": modules,
        "risks": [
            {"description": writer.sentence(), "mitigation": writer.prose(2)}
            for _ in range(8 * scale)
        ],
        "reuse": {
            "consulted": [{"source": "grep", "query": name, "hits": 3} for name in modules[:5]],
            "reusing": reusing,
            "new_constructs": [{"name": "ParcelPicker", "justification": writer.sentence()}],
        },
    }
    text = json.dumps(plan, indent=2, ensure_ascii=False) + "\n"
    return {"plan.json": text, ".paqad/indexes/code-knowledge.json": _code_index(reusing)}


def _code_index(reusing):
    usual = {
        "kind": "function",
        "file": "src/shop.ts",
        "line": 8,
        "exported": True,
        "orphan": False,
    }
    usual |= {"module_slug": None, "extraction_tier": "ast", "caller_count": 2}
    names = [claim["symbol"] for claim in reusing]
    header = {"generated_at": "2020-02-02", "branch": None, "head_commit": None}
    index = {name: [] for name in ("files", "import_edges", "reference_edges", "dependencies")}
    index["header"] = header | {"entry_point_globs": [], "schema_version": 1}
    index["symbols"] = [{"name": name, "signature": f"{name}(id)"} | usual for name in names]
    return json.dumps(index | {"schema_version": 1})


def _ghs(writer, scale, _):
    name, count = ".ghs/plans/2020-02-02-shop", 19 * scale
    sections = ("Goals", "Non-Goals", "Anti-Goals", "Decisions", "Open Space", "Global Constraints")
    parts = [
        f"# {writer.title()}",
        "> SCOPE CONTRACT — frozen at kickoff. Only the user may change it.",
        f"## Intent\n\n{writer.prose(4)}‸intent‸",
        *(f"## {section}\n\n{writer.bullets(6 * scale)}" for section in sections),
        *(
            f"### Task {n + 1}: {writer.title()}\n"
            f"- {'‸ask‸files' if n == 1 else 'Files'}: src/{writer.noun()}{n}.ts, src/shop.ts\n"
            f"- Points: {writer.prose(9)}{mark('card', n, count)}\n"
            f"- Anchors:\n{writer.bullets(3, f'  - test_{writer.noun()}: ')}"
            for n in range(count)
        ),
    ]
    status = {
        "plan_file": "2020-02-02-shop.md",
        "context_file": "2020-02-02-shop-context.md",
        "status": "designing",
        "lane": "full",
        "reject_count": 0,
        "retry_counts": {"plan": 0, "review": 0, "context_snapshot": 0},
        "created_at": "2020-02-02T08:15:00",
        "updated_at": "2020-02-02T09:40:00",
    } | dict.fromkeys(("final_fix_pending", "accepted_with_fail", "keep_raw_on_success"), False)
    return {
        f"{name}.md": "\n\n".join(parts) + "\n",
        f"{name}-context.md": f"# Snapshot\n\n{writer.bullets(20)}\n",
        f"{name}-status.json": json.dumps(status, indent=2),
    }


_MAKERS = {
    "gsd": _gsd,
    "emoji": _emoji,
    "paqad": _paqad,
    "ghs": _ghs,
    "speckit": checklists.speckit,
    "kiro": checklists.kiro,
    "openspec": checklists.openspec,
}
