"""What a long session knows is what a fresh check would find, for less work."""

import gc
import tempfile
from functools import cache
from itertools import count
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lsprotocol import types
from markdown_it import MarkdownIt

from planls import dialects
from planls.config import Options
from planls.engine.checking import CheckReason, check_file
from planls.engine.discovery import candidates
from planls.engine.session import Session
from planls.lsp.documents import Documents
from planls.syntax.blocks import Block, BlockCache
from planls.text import Source, Span
from planls.workspace import Workspace
from tests.dialects.properties.test_rule_examples import examples
from tests.lsp.plans import DECISION, EMOJI, gsd, gsd_name
from tests.support import Project

TYPED = [*"\n\r\"'[]{}<>:,-# 12x", "\r\n", "\u2028", "🥖", "計", "☑", "```\n", "---\n", "</task>"]


class Sitting:
    """A session, driven as the server drives it."""

    def __init__(self, root, encoding="utf-16"):
        self.root, self.documents, self.told = root, Documents(encoding), {}
        self.session = Session(self)
        self.session.configure(Options(roots=(root,)))

    def checked(self, path, checked):
        self.told[path] = checked.findings() if checked else []

    def outdated(self):
        pass

    def complain(self, message):
        raise AssertionError(message)

    def open(self, path):
        item = types.TextDocumentItem(path.as_uri(), "", 0, path.read_bytes().decode())
        self.session.open(self.documents.add(item))

    def close(self, path):
        del self.documents.open[path]
        self.session.close(path)

    def type(self, path, span, text):
        where = self.documents.positions(self.session.buffers[path].source).range(span)
        change = types.TextDocumentContentChangePartial(where, text)
        self.session.edit(self.documents.change(path, 0, [change]))

    def settle(self):
        for _ in range(2):  # The first poll ends the sweep that was under way.
            self.session.poll(others=10_000)
        self.session.flush()
        while self.session.backlog:
            self.session.step()

    def fresh(self):
        files, options, buffers = Workspace(), Options(roots=(self.root,)), self.session.buffers
        on_disk = list(candidates(Workspace(), self.root, options))
        for path, document in self.documents.open.items():
            files.set_buffer(Source.of(path, document.lines.text))
            # A buffer keeps its flavour as it does its dialect, so the fresh check is told both.
            for parser, used in self.session.files._block_caches[path].items():
                files._block_caches[path][parser] = told = BlockCache()
                told.kept["flavour"] = used.kept.get("flavour")
        checks = dict.fromkeys(on_disk, (CheckReason.FOUND, None))
        checks |= {path: (buffer.check_reason, buffer.dialect) for path, buffer in buffers.items()}
        found = {path: check_file(files, path, options, *how) for path, how in checks.items()}
        return {path: each.findings() for path, each in found.items() if each and each.diagnostics}


@cache
def projects(name):
    """The examples of a dialect's rules, which between them reach all that it reads."""
    dialect = dialects.load(name)
    found = [examples(rule.manual, dialect.example_path)[0] for rule in dialect.rules]
    phase = {gsd_name(1): gsd(1, more=DECISION), gsd_name(2): gsd(2, wave=2, after="01-01")}
    return st.sampled_from(found) | st.sampled_from([*found[:1], phase | {"PLAN.md": EMOJI}])


def act(sitting, path, data):
    """One thing that a person, or an agent behind their back, does to a file."""
    buffer = sitting.session.buffers.get(path)
    deed = data.draw(st.sampled_from(["type"] * 8 + ["close", "save", "delete"]))
    if buffer is None and deed == "delete":
        path.unlink(missing_ok=True)
    elif buffer is None:
        path.touch()
        sitting.open(path)
    elif deed == "type":
        text = buffer.source.text
        spans = st.builds(
            lambda start, length: Span(start, min(start + length, len(text))),
            st.integers(0, len(text)),
            st.sampled_from([0, 0, 1, 3, 40]),
        )
        new = st.sampled_from(TYPED) | spans.map(lambda span: span.of(text))
        sitting.type(path, data.draw(spans), data.draw(new))
    else:
        if deed == "save":
            # Made anew, because two writes within one tick of the clock can look alike.
            draft = path.with_name("draft")
            draft.write_bytes(buffer.source.raw.encode())
            draft.replace(path)
        sitting.close(path)


@pytest.mark.parametrize("dialect", dialects.NAMES)
@given(st.data(), st.sampled_from(["utf-8", "utf-16", "utf-32"]))
def test_after_any_edits_the_findings_are_those_of_a_fresh_check(dialect, data, encoding):
    with tempfile.TemporaryDirectory() as folder:
        root, files = Path(folder), data.draw(projects(dialect))
        Project(root).write(files)
        sitting = Sitting(root, encoding)
        sitting.open(root / next(iter(files)))
        for _ in range(5):
            for _ in range(data.draw(st.integers(1, 3))):
                act(sitting, root / data.draw(st.sampled_from(list(files))), data)
            sitting.settle()
            assert {path: found for path, found in sitting.told.items() if found} == sitting.fresh()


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
    sitting = Sitting(project.root)
    sitting.open(path)
    sitting.settle()
    assert len(parsed) > 40
    parsed.clear()
    sitting.type(path, Span(offset, offset), "¤")
    sitting.settle()
    assert parsed
    assert all("¤" in block and len(block) < len(text) / 10 for block in parsed)


@pytest.mark.parametrize("patience", [0, 3, 10, 25])
def test_a_closed_plans_check_gives_way_and_is_taken_up_again(project, patience):
    project.write({gsd_name(n): gsd(n, file="src/oven.py") for n in (1, 2, 3)})
    sitting = Sitting(project.root)
    while sitting.session.tracker.busy:
        sitting.session.step()
    reads = count()
    sitting.session.step(urgent=lambda: next(reads) >= patience)
    assert (sitting.told, sitting.session.backlog) == ({}, 3)
    sitting.settle()
    assert sitting.told == sitting.fresh()


def test_a_long_parse_gives_way_between_blocks(project, monkeypatch):
    phases = "".join(f"## ☐ Phase {n} Bake\n- ☐ Task {n}.1 Mix\n" for n in range(1, 50))
    sitting = Sitting(project.write({"PLAN.md": f"# ☐ Plan: Bread\n{phases}"}).root)
    while sitting.session.tracker.busy:
        sitting.session.step()
    parsed, parse = [], MarkdownIt.parse
    monkeypatch.setattr(MarkdownIt, "parse", lambda *given: parsed.append(1) or parse(*given))
    sitting.session.step(urgent=lambda: len(parsed) >= 3)
    assert (len(parsed), sitting.session.backlog) == (3, 1)


def test_typing_holds_on_to_nothing(project):
    project.write({gsd_name(1): gsd(1), gsd_name(2): gsd(2, file="src/oven1.py")})
    path, offset = project.root / gsd_name(1), gsd(1).index(".py")
    sitting = Sitting(project.root)
    sitting.open(path)

    def objects_after(numbers):
        for number in numbers:
            sitting.type(path, Span(offset, offset + 3), f"{number:03}")
            sitting.session.flush()
        sitting.settle()
        gc.collect()
        return len(gc.get_objects())

    before = objects_after(range(20))
    assert objects_after(range(20, 220)) - before < 100


def test_closed_plans_leave_no_text_in_memory(project):
    project.write({f"{n}/{gsd_name(1)}": gsd(1, wave=3) for n in range(20)})
    sitting = Sitting(project.root)
    sitting.settle()
    assert len([found for found in sitting.told.values() if found]) == 20
    sitting.settle()
    gc.collect()
    sources = (each for each in gc.get_objects() if isinstance(each, Source))
    assert [source for source in sources if source.path.is_relative_to(project.root)] == []
