"""Incremental parsing: a file is split into blocks, and each block is cached by its text."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, Generic, TypeVar, cast

from planls.findings import Problem
from planls.text import Span

T = TypeVar("T")
R = TypeVar("R")

_Memo = dict[Hashable, Any]


class Block(Generic[T]):
    """A piece of a file, parsed on first use. Spans in `value` count from the piece's start."""

    __slots__ = ("_memo", "_parser", "offset", "text")

    def __init__(self, parser: Callable[[str], T], text: str, offset: int, memo: _Memo) -> None:
        self.text = text
        self.offset = offset
        self._parser = parser
        self._memo = memo

    @property
    def span(self) -> Span:
        return Span(self.offset, self.offset + len(self.text))

    @property
    def value(self) -> T:
        if self._parser not in self._memo:
            self._memo[self._parser] = self._parser(self.text)
        return cast("T", self._memo[self._parser])

    def derive(self, compute: Callable[..., R], *arguments: Hashable) -> R:
        """`compute(value, *arguments)`, kept for as long as the block's text stays the same.

        `compute` is part of the key, so pass a named function, not a lambda.
        """
        key = (compute, *arguments)
        if key not in self._memo:
            self._memo[key] = compute(self.value, *arguments)
        return cast("R", self._memo[key])

    def problems(
        self, check: Callable[..., Iterable[Problem]], *arguments: Hashable
    ) -> list[Problem]:
        """Like `derive`, for a check. Its problems are shifted to the block's offset."""
        key = (check, *arguments)
        found = self._memo.get(key)
        if found is None:
            found = self._memo[key] = tuple(check(self.value, *arguments))
        return [problem.shift(self.offset) for problem in found] if found else []


def in_each(
    blocks: Iterable[Block[T]], check: Callable[..., Iterable[Problem]], *arguments: Hashable
) -> Iterator[Problem]:
    """Run a check on each block. Results are cached, so only changed blocks are checked again."""
    for block in blocks:
        yield from block.problems(check, *arguments)


class Key(Generic[T]):
    """Names a value of type `T` in a `BlockCache`. Create each key once, at module level."""

    def __init__(self, name: str) -> None:
        self.name = name


class BlockCache:
    """One file's blocks. Only those of the last parse are kept, so it does not grow with typing."""

    def __init__(self, check_interrupt: Callable[[], None] = lambda: None) -> None:
        """`check_interrupt` is called before each block, and may raise to stop a long parse."""
        self._check_interrupt = check_interrupt
        self._values: dict[Key[Any], Any] = {}
        self._last: dict[Hashable, dict[str, _Memo]] = {}
        self._current: dict[Hashable, dict[str, _Memo]] = {}

    def get(self, key: Key[T]) -> T | None:
        return self._values.get(key)

    def set(self, key: Key[T], value: T) -> None:
        """Keep a value for later parses of the same file."""
        self._values[key] = value

    def begin(self) -> None:
        """Start the next parse. A parser that the last one never called keeps its blocks."""
        self._last |= self._current
        self._current = {}

    def block(self, parser: Callable[[str], T], text: str, offset: int) -> Block[T]:
        self._check_interrupt()
        current = self._current.setdefault(parser, {})
        memo = current.get(text)
        if memo is None:
            memo = current[text] = self._last.get(parser, {}).get(text, {})
        return Block(parser, text, offset, memo)
