"""A session does little work for each change, and holds little in memory."""

import gc
from itertools import count

import pytest

from planls.dialects.emoji.model import lines
from planls.syntax.blocks import Block
from planls.text import Source, Span
from tests.lsp.driver import Driver
from tests.lsp.plans import DECISION, EMOJI, gsd, gsd_name


def long_plans():
    numbers = range(3, 43)
    phases = "".join(f"\n## ☐ Phase {n} Rest\n\n- ☐ Task {n}.1 Wait a while\n" for n in numbers)
    tasks = "".join(DECISION.replace("the flour", f"flour {n}") for n in numbers)
    return [
        ("PLAN.md", EMOJI + phases, "Task 20.1 W"),
        (gsd_name(1), gsd(1, more=tasks), "flour 2"),
        (gsd_name(1), gsd(1, more=tasks), "The loaf"),
    ]


@pytest.mark.parametrize(("name", "text", "before"), long_plans(), ids=["phase", "task", "key"])
def test_a_keystroke_parses_only_its_block(project, monkeypatch, name, text, before):
    parsed, parse = [], Block.value.fget

    def value(block):
        if block._parser not in block._memo:
            parsed.append(block.text)
        return parse(block)

    monkeypatch.setattr(Block, "value", property(value))
    path, offset = project.write({name: text}).root / name, text.index(before) + len(before)
    driver = Driver(project.root)
    driver.open(path)
    driver.settle()
    assert len(parsed) > 40
    parsed.clear()
    driver.type(path, Span(offset, offset), "¤")
    driver.settle()
    assert parsed
    assert all("¤" in block and len(block) < len(text) / 10 for block in parsed)


@pytest.mark.parametrize("patience", [0, 3, 10, 25])
def test_a_closed_plans_check_is_interrupted_and_resumed(project, patience):
    project.write({gsd_name(n): gsd(n, file="src/oven.py") for n in (1, 2, 3)})
    driver = Driver(project.root)
    while driver.session.tracker.busy:
        driver.session.step()
    reads = count()
    driver.session.step(urgent=lambda: next(reads) >= patience)
    assert (driver.told, driver.session.backlog) == ({}, 3)
    driver.settle()
    assert [[found.rule for found in told] for told in driver.told.values()] == [
        ["wave-file-conflict"]
    ] * 3


def test_a_long_parse_is_interrupted_between_blocks(project, monkeypatch):
    phases = "".join(f"## ☐ Phase {n} Bake\n- ☐ Task {n}.1 Mix\n" for n in range(1, 50))
    driver = Driver(project.write({"PLAN.md": f"# ☐ Plan: Bread\n{phases}"}).root)
    while driver.session.tracker.busy:
        driver.session.step()
    parsed, parse = [], lines.read_markdown
    monkeypatch.setattr(lines, "read_markdown", lambda text: parsed.append(1) or parse(text))
    driver.session.step(urgent=lambda: len(parsed) >= 3)
    assert (len(parsed), driver.session.backlog) == (3, 1)


def test_typing_leaks_no_memory(project):
    project.write({gsd_name(1): gsd(1), gsd_name(2): gsd(2, file="src/oven1.py")})
    path, offset = project.root / gsd_name(1), gsd(1).index(".py")
    driver = Driver(project.root)
    driver.open(path)

    def objects_after(numbers):
        for number in numbers:
            driver.type(path, Span(offset, offset + 3), f"{number:03}")
            driver.session.flush()
        driver.settle()
        gc.collect()
        return len(gc.get_objects())

    before = objects_after(range(20))
    assert objects_after(range(20, 220)) - before < 100


def test_closed_plans_leave_no_text_in_memory(project):
    project.write({f"{n}/{gsd_name(1)}": gsd(1, wave=3) for n in range(20)})
    driver = Driver(project.root)
    driver.settle()
    assert len([found for found in driver.told.values() if found]) == 20
    driver.settle()
    gc.collect()
    sources = (each for each in gc.get_objects() if isinstance(each, Source))
    assert [source for source in sources if source.path.is_relative_to(project.root)] == []
