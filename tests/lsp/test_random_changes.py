"""After any changes, in the editor or on disk, a session's findings are those of a fresh check."""

import shutil
import tempfile
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from planls import dialects
from planls.config import Options
from planls.dialects.emoji.model.document import FLAVOUR
from planls.engine.checking import CheckReason, check_file
from planls.engine.discovery import candidates
from planls.syntax.blocks import BlockCache
from planls.text import Source, Span
from planls.workspace import Workspace
from tests.dialects.properties.test_rule_examples import examples
from tests.lsp.driver import Driver
from tests.support import Project

EXAMPLES = Path(__file__).parents[2] / "docs/examples"
TYPED = [*"\n\r\"'[]{}<>:,-# 12x", "\r\n", "\u2028", "🥖", "計", "☑", "```\n", "---\n", "</task>"]
BY_THE_USER = ["type"] * 6 + ["close", "save", "reload"]
BY_AN_AGENT = ["delete", "rename", "move folder", "rewrite", "rewrite"]


@cache
def projects(name):
    """The manual's example, and the rules' examples, which cover all that the dialect reads."""
    dialect, folder = dialects.load(name), EXAMPLES / name
    of_rules = [examples(rule.manual, dialect.example_path)[0] for rule in dialect.rules]
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    of_manual = {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in paths}
    assert of_manual, f"{folder} needs an example"
    return st.just(of_manual) | st.sampled_from(of_rules)


def random_edit(text, data):
    spans = st.builds(
        lambda start, length: Span(start, min(start + length, len(text))),
        st.integers(0, len(text)),
        st.sampled_from([0, 0, 1, 3, 40]),
    )
    new = st.sampled_from(TYPED) | spans.map(lambda span: span.of(text))
    return data.draw(spans), data.draw(new)


def write(path, text):
    """By a rename, because two writes within one tick of the clock can look alike."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.with_name("draft").write_bytes(text.encode())
    path.with_name("draft").replace(path)


def same_text(left, right):
    return left.replace("\r\n", "\n") == right.replace("\r\n", "\n")


class World:
    """A project, an editor and an agent. It tracks which buffers have unsaved edits."""

    def __init__(self, root, files, encoding):
        Project(root).write(files)
        self.root, self.paths = root, [root / name for name in files]
        self.driver, self.unsaved = Driver(root, encoding), set()

    def act(self, data):
        path = data.draw(st.sampled_from(self.paths))
        action = data.draw(st.sampled_from(BY_THE_USER + BY_AN_AGENT))
        if action in BY_AN_AGENT:
            self._change_disk(action, path, data)
        elif path in self.driver.documents.open:
            self._change_buffer(action, path, data)
        elif path.exists():
            self.driver.open(path)
        for path in list(self.unsaved):
            if self._matches_disk(path):
                self.driver.session.notice([path])
                self.unsaved.remove(path)

    def _change_disk(self, action, path, data):
        if action == "rewrite":
            text = path.read_bytes().decode() if path.exists() else ""
            span, new = random_edit(text, data)
            write(path, text[: span.start] + new + text[span.end :])
        elif action == "delete":
            path.unlink(missing_ok=True)
        elif action == "rename" and path.exists():
            name = path.name.replace("1", "8") if "1" in path.name else f"new-{path.name}"
            self.paths.append(path.replace(path.with_name(name)))
        elif action == "move folder" and path.exists() and path.parent != self.root:
            moved = path.parent.with_name(f"{path.parent.name}-2")
            shutil.rmtree(moved, ignore_errors=True)
            self.paths.append(path.parent.rename(moved) / path.name)

    def _change_buffer(self, action, path, data):
        if action == "type":
            self.driver.type(
                path, *random_edit(self.driver.session.buffers[path].source.text, data)
            )
            self.unsaved.add(path)
        elif action == "save":
            write(path, self.driver.text(path))
            self.driver.session.save(path)
        elif action == "reload" and path.exists():
            self.driver.reload(path)
        elif action == "close":
            self.driver.close(path)
            self.unsaved.discard(path)

    def _matches_disk(self, path):
        return path.exists() and same_text(path.read_bytes().decode(), self.driver.text(path))

    def assert_findings_are_fresh(self):
        self.driver.settle()
        told, buffers = self.driver.told, self.driver.session.buffers
        options = Options(roots=(self.root,))
        for path in {*told, *candidates(Workspace(), self.root, options)}:
            buffer = buffers.get(path)
            how = (buffer.check_reason, buffer.dialect) if buffer else (CheckReason.FOUND,)
            fresh = check_file(self._files(path), path, options, *how)
            expected = fresh.findings() if fresh else []
            if path in buffers and not path.exists():
                assert [found for found in told[path] if found not in expected] == []
                assert all(other.path == path for found in told[path] for other in found.related)
            else:
                assert told.get(path, []) == expected

    def _files(self, shown):
        """The disk once the unsaved edits are saved, with `shown` as the editor shows it."""
        files, used = Workspace(), self.driver.session.files._block_caches
        for path in self.driver.documents.open:
            if (
                path == shown
                or self._matches_disk(path)
                or (path in self.unsaved and path.exists())
            ):
                files.set_buffer(Source.of(path, self.driver.text(path)))
                # A half-typed buffer keeps its flavour, so the fresh check is given it too.
                for parser, blocks in used.get(path, {}).items():
                    files._block_caches[path][parser] = given = BlockCache()
                    given.set(FLAVOUR, blocks.get(FLAVOUR))
        return files


@pytest.mark.parametrize("dialect", dialects.NAMES)
@given(st.data(), st.sampled_from(["utf-8", "utf-16", "utf-32"]))
def test_after_any_changes_the_findings_are_those_of_a_fresh_check(dialect, data, encoding):
    with tempfile.TemporaryDirectory() as folder:
        world = World(Path(folder), data.draw(projects(dialect)), encoding)
        for path in data.draw(st.sets(st.sampled_from(world.paths), min_size=1).map(sorted)):
            world.driver.open(path)
        for _ in range(5):
            for _ in range(data.draw(st.integers(1, 3))):
                world.act(data)
            world.assert_findings_are_fresh()
