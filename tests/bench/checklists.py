"""Generated Spec Kit, Kiro and OpenSpec files. In each result, the first file has the mistakes."""

import json

from tests.bench.writer import mark

_REQUIREMENTS_IN_DELTA = 18
_REQUIREMENTS_IN_LARGE_SPEC = 423
_MAIN_SPEC = "openspec/specs/shop/spec.md"
_CHANGE = "openspec/changes/extend-shop"


def speckit(writer, scale, _):
    count, stories = 70 * scale, 5 * scale
    lines = [f"# Tasks: {writer.title()}"]
    for n in range(count):
        story = n * stories // count + 1
        if n % (count // stories) == 0:
            lines.append(f"\n## Phase {story}: User Story {story}\n\n{writer.prose(4)}")
            lines.append(f"{mark('goal', story - 1, stories)}\n")
        needs = {0: "", 5: ", depends on ‸ask‸T9999"}.get(n, f", depends on T{n:03}" * (n % 4 == 3))
        lines.append(
            f"- [{' X'[n < 4]}] T{n + 1:03} {'[P] ' * (n % 4 < 3)}[US{story}] {writer.prose(3)}"
            f"{mark('task', n, count)} In `src/{writer.noun()}{n}.ts` (FR-{n // 4 + 1:03}{needs})"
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


def kiro(writer, scale, _):
    count, lines = 12 * scale, ["# Implementation Plan", "", "## Tasks"]
    for n in range(1, count + 1):
        lines.append(f"\n- [ ] {n}. {writer.title()}{mark('parent', n, count)}")
        for m in (1, 2, 3):
            cited = "‸ask‸1.9" if n == m == 1 else f"{n}.{m}"
            lines += (
                f"  - [ ]{'*' * (m == 3)} {n}.{m} Create `src/{writer.noun()}{n}{m}.ts`",
                writer.bullets(6, "    - ") + (mark("detail", n, count) if m == 2 else ""),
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


def openspec(writer, scale, _):
    count = _REQUIREMENTS_IN_DELTA * scale
    return _change(writer, count, count)


def large_main_spec(writer, *, open_main):
    files = _change(writer, _REQUIREMENTS_IN_DELTA, _REQUIREMENTS_IN_LARGE_SPEC)
    return {_MAIN_SPEC: files[_MAIN_SPEC]} | files if open_main else files


def _change(writer, in_delta, in_main):
    """A delta that modifies half of its requirements and adds the others, and its main spec."""
    half = in_delta // 2
    modified = [_requirement(writer, n, in_delta) for n in range(half)]
    modified[1] = modified[1].replace("Requirement: Rule", "Requirement: ‸ask‸Lost rule")
    added = [_requirement(writer, n, in_delta, "New rule") for n in range(half, in_delta)]
    main = [_requirement(writer, n, in_main) for n in range(in_main)]
    main[0] = main[0].replace("Requirement: ", "Requirement: ‸ask‸")
    delta = ["## MODIFIED Requirements", *modified, "## ADDED Requirements", *added]
    heading = f"# shop Specification\n\n## Purpose\n{writer.prose(3)}\n\n## Requirements"
    tasks = (f"- [ ] 1.{n + 1} {writer.sentence()}" for n in range(in_delta))
    return {
        f"{_CHANGE}/specs/shop/spec.md": "\n\n".join(delta) + "\n",
        f"{_CHANGE}/proposal.md": f"## Why\n{writer.prose(5)}\n\n## What Changes\n- The shop\n",
        f"{_CHANGE}/tasks.md": "## 1. Build\n\n" + "\n".join(tasks) + "\n",
        _MAIN_SPEC: "\n\n".join([heading, *main]) + "\n",
    }


def _requirement(writer, number, count, name="Rule"):
    text = f"The shop SHALL {writer.prose(4)}{mark('requirement', number, count)}"
    scenarios = (
        f"#### Scenario: Case {n + 1}\n- **WHEN** {writer.sentence()}\n"
        f"- **THEN** {writer.sentence()}{mark('scenario', number, count) * (n == 1)}\n"
        f"- **AND** {writer.sentence()}"
        for n in range(3)
    )
    return "\n\n".join([f"### Requirement: {name} {number}\n{text}", *scenarios])
