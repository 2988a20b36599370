"""A plan's frontmatter, read as GSD's scheduler reads it."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple, TypeVar, cast

from planls.dialects.gsd.model.field_types import whole_number
from planls.dialects.gsd.model.schema import PlanFrontmatter
from planls.findings import Problem
from planls.repo.paths import normalise
from planls.schema.fields import fields_of
from planls.syntax.tree import Array, Broken, Entry, Node, Object, Scalar
from planls.syntax.yaml.edits import append_items, set_scalar, spelt
from planls.syntax.yaml.frontmatter import Frontmatter
from planls.syntax.yaml.frontmatter_bounds import Placement
from planls.text import Edit, Span, insert, whole_lines

T = TypeVar("T")

_DEEPEST_FOLDER = 30

# The scheduler reads these spellings too, though the validator does not.
HYPHENATED = {"files_modified": "files-modified", "files_deleted": "files-deleted"}


class DeclaredFile(NamedTuple):
    path: str
    scalar: Scalar
    deleted: bool


def scalars_in(node: Node | None) -> list[Scalar]:
    """The scalars of a list that are not empty. GSD takes a lone scalar for a list of one."""
    items = node.items if isinstance(node, Array) else [node]
    return [item for item in items if isinstance(item, Scalar) and item.text.strip()]


def must_have_items(must_haves: Node | None, section: str) -> list[Node]:
    found = must_haves.get(section) if isinstance(must_haves, Object) else None
    return found.items if isinstance(found, Array) else []


class Header(Frontmatter):
    """A plan's frontmatter. It is reused, with its cached values, while only the body changes."""

    @cached_property
    def _memo(self) -> dict[Hashable, Any]:
        return {}

    def derive(self, compute: Callable[["Header"], T]) -> T:
        """Return `compute(self)`, and cache it."""
        if compute not in self._memo:
            self._memo[compute] = compute(self)
        return cast("T", self._memo[compute])

    def problems(self, check: Callable[["Header"], Iterable[Problem]]) -> list[Problem]:
        """Like `derive`, for a check."""
        if check not in self._memo:
            self._memo[check] = list(check(self))
        return cast("list[Problem]", self._memo[check])

    @property
    def present(self) -> bool:
        return self.bounds.placement is not Placement.ABSENT

    @property
    def trusted(self) -> bool:
        """Whether the frontmatter is opened and closed, so that all of its keys are known."""
        return self.bounds.placement not in (Placement.ABSENT, Placement.UNCLOSED)

    def hidden_by_error(self, name: str) -> bool:
        """Whether a key is written, but swallowed by a broken key above it."""
        return any(f"{name}:" in block.text and block.value.mistake for block in self.blocks)

    def field(self, name: str) -> Entry | None:
        return self.entry(name) or self.entry(HYPHENATED.get(name, name))

    def value(self, name: str) -> Node | None:
        entry = self.field(name)
        return entry.value if entry else None

    def scalar(self, name: str) -> Scalar | None:
        value = self.value(name)
        return value if isinstance(value, Scalar) else None

    def text_of(self, name: str) -> str:
        scalar = self.scalar(name)
        return scalar.text.strip() if scalar else ""

    def items(self, name: str) -> list[Scalar]:
        return scalars_in(self.value(name))

    def is_broken(self, name: str) -> bool:
        return isinstance(self.value(name), Broken)

    def must_have(self, name: str) -> list[Node]:
        return must_have_items(self.value("must_haves"), name)

    @cached_property
    def wave(self) -> int | None:
        return whole_number(self.text_of("wave"))

    @cached_property
    def superseded(self) -> bool:
        return self.text_of("status").lower() == "superseded"

    @cached_property
    def gap_closure(self) -> bool:
        return self.text_of("gap_closure").lower() == "true"

    @cached_property
    def dependencies(self) -> list[Scalar]:
        return self.items("depends_on")

    @cached_property
    def hides_dependencies(self) -> bool:
        """Whether a YAML error keeps `depends_on` from being read."""
        if self.field("depends_on"):
            return self.is_broken("depends_on")
        return self.hidden_by_error("depends_on")

    @cached_property
    def files(self) -> dict[str, DeclaredFile]:
        """What the plan writes or deletes, by normalised path."""
        found: dict[str, DeclaredFile] = {}
        for name in ("files_deleted", "files_modified"):
            for scalar in self.items(name):
                if path := normalise(scalar.text):
                    found.setdefault(path, DeclaredFile(path, scalar, name == "files_deleted"))
        return found

    @cached_property
    def folders(self) -> dict[str, list[str]]:
        """The declared paths, under each folder that contains them."""
        found: dict[str, list[str]] = {}
        for path in self.files:
            for folder in accumulate(path.split("/", _DEEPEST_FOLDER)[:-1], "{}/{}".format):
                found.setdefault(folder, []).append(path)
        return found

    def couplings(self) -> Iterator[tuple[Span, str, str]]:
        """Each `coupling_justified` entry: where its id is, the id and the reason."""
        value = self.value("coupling_justified")
        for item in value.items if isinstance(value, Array) else [value]:
            if isinstance(item, Scalar) and item.text.strip():
                name, _, reason = item.text.partition(":")
                end = min(item.inner.start + len(name), item.inner.end)
                yield Span(item.inner.start, end), name.strip(), reason.strip()
            elif isinstance(item, Object):  # Without quotes, YAML reads `id: reason` as a mapping.
                for entry in item.entries:
                    reason = entry.value.text if isinstance(entry.value, Scalar) else ""
                    yield entry.key.inner, entry.name, reason

    @property
    def editable(self) -> bool:
        """Whether a line can be added: there is frontmatter, and it is not one `{…}`."""
        return self.present and not any(b.text.lstrip().startswith("{") for b in self.blocks[:1])

    def add(self, name: str, value: str) -> Edit:
        """A new key, after the key that usually comes before it. `value` is YAML."""
        order = list(fields_of(PlanFrontmatter))
        earlier = (self.field(key) for key in reversed(order[: order.index(name)]))
        previous = next((entry for entry in earlier if entry), None)
        at = whole_lines(self.text, previous.span).end if previous else self.bounds.content.start
        lines = f"{name}:{'' if value.startswith(chr(10)) else ' '}{value}".split("\n")
        gap = "" if self.text.endswith("\n", 0, at) else "\n"
        return insert(at, gap + "".join(f"{self.indent}{line}\n" for line in lines))

    def set(self, name: str, value: str) -> list[Edit]:
        if scalar := self.scalar(name):
            return [set_scalar(scalar, value)]
        return [self.add(name, spelt(value))] if self.editable and not self.field(name) else []

    def append(self, name: str, values: list[str], quote: str = "") -> list[Edit]:
        if entry := self.field(name):
            edit = append_items(self.text, entry, values, quote)
            return [edit] if edit else []
        items = ", ".join(spelt(value, quote, flow=True) for value in values)
        return [self.add(name, f"[{items}]")] if self.editable else []
