"""Plans of a real one's size and shape, each with a few mistakes, and no two alike."""

import json
import random
import re
from typing import NamedTuple

DIALECTS = ("gsd", "emoji", "paqad", "ghs", "speckit", "kiro")
PLANS_PER_PHASE = 5

_MARK = re.compile(r"‸(\w+)‸")
_VERBS = "read parse store retry sort merge render cache reject count export check"
_NOUNS = "order invoice cart coupon parcel refund ledger session receipt address basket account"
_CLAUSES = (
    "before the {} is saved",
    "unless the {} is empty",
    "once for each {}",
    "and keep the old {} on failure",
    "as `{}Store.load()` does",
    "so that a second {} changes nothing",
)


class Sample(NamedTuple):
    files: dict[str, str]
    """By path. The first is the plan that is opened."""
    places: dict[str, int]
    """Offsets in that plan: two to type at, and `ask`, on a finding, for requests."""

    @property
    def name(self):
        return next(iter(self.files))

    @property
    def text(self):
        return self.files[self.name]


class Writer(random.Random):
    def noun(self):
        return self.choice(_NOUNS.split())

    def title(self):
        return f"{self.choice(_VERBS.split()).capitalize()} the {self.noun()}"

    def sentence(self):
        return f"{self.title()} {self.choice(_CLAUSES).format(self.noun())}"

    def prose(self, sentences):
        return " ".join(f"{self.sentence()}." for _ in range(sentences))

    def bullets(self, count, lead="- "):
        return "\n".join(f"{lead}{self.sentence()}" for _ in range(count))


def sample(dialect, scale=1, number=1):
    """About 15 KB times `scale`, with the files that its checks read."""
    files = _MAKERS[dialect](Writer(number), scale, number)
    marked, places = next(iter(files.values())), {}
    for mark in _MARK.finditer(marked):
        places[mark[1]] = len(_MARK.sub("", marked[: mark.start()]))
    return Sample({name: _MARK.sub("", text) for name, text in files.items()}, places)


def many(dialect, count):
    """The files of so many plans. Each GSD project has twenty phases."""
    files = {}
    for number in range(1, count // (PLANS_PER_PHASE if dialect == "gsd" else 1) + 1):
        project, own = divmod(number - 1, 20) if dialect == "gsd" else (number, number - 1)
        made = _MAKERS[dialect](Writer(number), 1, own + 1)
        files |= {f"{dialect}-{project}/{name}": _MARK.sub("", text) for name, text in made.items()}
    return files


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(text.encode())
    return root


def _mark(name, index, count):
    """A place in the middle one of so many parts."""
    return f"‸{name}‸" if index == count // 2 else ""


def _gsd(writer, scale, phase):
    files = {
        f".planning/phases/{phase:02}-shop/{phase:02}-{plan:02}-PLAN.md": _gsd_plan(
            writer, scale if plan == 3 else 1, phase, plan
        )
        for plan in (3, 1, 2, 4, 5)
    }
    wanted = {n: [f"SHOP-{n}{plan}" for plan in range(1, 6)] for n in range(1, 21)}
    files[".planning/ROADMAP.md"] = "# Roadmap\n" + "".join(
        f"\n### Phase {n}: Shop\n**Goal**: {writer.title()}\n**Requirements**: {', '.join(ids)}\n"
        for n, ids in wanted.items()
    )
    files[".planning/REQUIREMENTS.md"] = "# Requirements\n\n" + "".join(
        f"- [ ] **{id}**: {writer.sentence()}\n" for ids in wanted.values() for id in ids
    )
    return files


def _gsd_plan(writer, scale, phase, plan):
    paths = [f"src/p{phase}/part{plan}/{writer.noun()}{n}.ts" for n in range(8 * scale)]
    pairs = list(zip(paths[::2], paths[1::2], strict=True))
    truths = (
        f'    - "{writer.sentence()}{_mark("must_haves", n, len(paths))}"'
        for n in range(len(paths))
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
    tasks = (_gsd_task(writer, n, pairs) for n in range(len(pairs)))
    end = "\n"
    return f"""\
---
phase: {phase:02}-shop
plan: {plan:02}
type: ‸ask‸exeucte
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


def _gsd_task(writer, number, pairs):
    noun = writer.noun()
    done = f"  <done>{writer.sentence()}</done>\n" if number != 1 else ""
    return f"""\
<task type="auto">
  <name>Task {number + 1}: {writer.title()}</name>
  <files>{", ".join(pairs[number])}</files>
  <read_first>{pairs[number][0]}</read_first>
  <action>
{writer.prose(8)}{_mark("task", number, len(pairs))}

```ts
export async function load(id: string): Promise<Result<{noun.capitalize()}>> {{
  const {noun} = await {noun}Store.load(id);
  return {noun} && {noun}.total < LIMIT ? ok({noun}) : fail("no such {noun}");
}}
```

{writer.bullets(24)}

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
            title, note = (_mark(name, phase, phases) * (task == 4) for name in ("task", "note"))
            lines += [
                f"- {'⚙️' if phase == task == 1 else '☐'} Task {phase}.{task} "
                f"{writer.sentence()}{title}{f' (depends on: {needs})' * (task > 1)}",
                writer.bullets(3, "  - ") + note,
            ]
    return {"PLAN.md": "\n".join(lines) + "\n"}


def _paqad(writer, scale, _):
    count, modules = 37 * scale, _NOUNS.split()
    steps = [
        {
            "id": f"S{n + 1}",
            "description": writer.prose(3) + _mark("step", n, count),
            "module": writer.noun(),
            "files": [f"src/{writer.noun()}/part{n}.ts", f"tests/part{n}.test.ts"],
        }
        for n in range(count)
    ]
    steps[1] |= {"id": "S1", "‸ask‸modul": steps[1].pop("module")}
    reusing = [
        {"symbol": f"{writer.noun()}Of{n}", "how": writer.sentence() + _mark("reuse", n, 8 * scale)}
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
            f"- Points: {writer.prose(9)}{_mark('card', n, count)}\n"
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


def _speckit(writer, scale, _):
    count, stories = 70 * scale, 5 * scale
    lines = [f"# Tasks: {writer.title()}"]
    for n in range(count):
        story = n * stories // count + 1
        if n % (count // stories) == 0:
            lines.append(f"\n## Phase {story}: User Story {story}\n\n{writer.prose(4)}")
            lines.append(f"{_mark('goal', story - 1, stories)}\n")
        needs = {0: "", 5: ", depends on ‸ask‸T9999"}.get(n, f", depends on T{n:03}" * (n % 4 == 3))
        lines.append(
            f"- [{' X'[n < 4]}] T{n + 1:03} {'[P] ' * (n % 4 < 3)}[US{story}] {writer.prose(3)}"
            f"{_mark('task', n, count)} In `src/{writer.noun()}{n}.ts` (FR-{n // 4 + 1:03}{needs})"
        )
    spec = [
        f"# Feature Specification: {writer.title()}",
        *(f"### User Story {n + 1} (Priority: P1)\n\n{writer.prose(30)}" for n in range(stories)),
        "## Requirements",
        "\n".join(f"- **FR-{n + 1:03}**: {writer.prose(3)}" for n in range(count // 4 + 1)),
    ]
    return {
        "specs/001-shop/tasks.md": "\n".join(lines) + "\n",
        "specs/001-shop/spec.md": "\n\n".join(spec) + "\n",
        "specs/001-shop/plan.md": f"# Implementation Plan\n\n{writer.bullets(80 * scale)}\n",
    }


def _kiro(writer, scale, _):
    count, lines = 12 * scale, ["# Implementation Plan", "", "## Tasks"]
    for n in range(1, count + 1):
        lines.append(f"\n- [ ] {n}. {writer.title()}{_mark('parent', n, count)}")
        for m in (1, 2, 3):
            cited = "‸ask‸1.9" if n == m == 1 else f"{n}.{m}"
            lines += (
                f"  - [ ]{'*' * (m == 3)} {n}.{m} Create `src/{writer.noun()}{n}{m}.ts`",
                writer.bullets(6, "    - ") + (_mark("detail", n, count) if m == 2 else ""),
                f"    - _Requirements: {cited}, {n}.{m + 1}_",
            )
    waves = (
        json.dumps({"id": n, "tasks": [f"{n}.{m}" for m in (1, 2, 3)]}) for n in range(1, count + 1)
    )
    lines += "\n## Task Dependency Graph\n\n```json", '{"waves": [', ",\n".join(waves), "]}\n```\n"
    requirements = (
        f"### Requirement {n}: {writer.title()}\n\n{writer.prose(3)}\n\n#### Criteria\n\n"
        + "".join(f"{m}. {writer.prose(2)}\n" for m in range(1, 6))
        for n in range(1, count + 1)
    )
    return {
        ".kiro/specs/shop/tasks.md": "\n".join(lines),
        ".kiro/specs/shop/requirements.md": "\n".join(requirements),
    }


_MAKERS = {
    "gsd": _gsd,
    "emoji": _emoji,
    "paqad": _paqad,
    "ghs": _ghs,
    "speckit": _speckit,
    "kiro": _kiro,
}
