"""Cuts a spec or a delta into blocks, so that a keystroke re-reads only the block it touched."""

from typing import NamedTuple

from planls.dialects.openspec.model.blocks import BLOCK_START, BlockText
from planls.dialects.openspec.model.fences import find_fences
from planls.limits import MAX_MARKDOWN_LINES, InputTooLargeError
from planls.syntax.blocks import Block, BlockCache


class Cut(NamedTuple):
    blocks: list[Block[BlockText]]
    open_fence: int | None
    """Where a fence starts that is never closed, and so hides the rest of the file."""


def cut_blocks(text: str, cache: BlockCache) -> Cut:
    if len(text) > MAX_MARKDOWN_LINES and (
        text.count("\n") > MAX_MARKDOWN_LINES
        or ("\r" in text and text.count("\r") > MAX_MARKDOWN_LINES)
    ):
        limit = f"{MAX_MARKDOWN_LINES:,}"
        raise InputTooLargeError(f"This file has more than {limit} lines, the limit.")
    blocks: list[Block[BlockText]] = []
    start = read_to = 0
    open_fence = None
    for end in [*(found.start() for found in BLOCK_START.finditer(text)), len(text)]:
        if end < read_to or end == start:
            continue
        block = cache.block(BlockText, text[read_to:end], read_to)
        if (opens := block.value.open_fence) is not None:
            opens, closes = next(find_fences(text, read_to + opens))
            open_fence = opens if closes is None else None
            read_to = closes or len(text)
            if end < len(text):
                continue  # The heading at `end` is inside the fence, so the block goes on.
        if block.offset != start:
            block = cache.block(BlockText, text[start:end], start)
        blocks.append(block)
        start = read_to = end
    return Cut(blocks, open_fence)


def has_delta_section(text: str) -> bool:
    try:
        return any(block.value.operation for block in cut_blocks(text, BlockCache()).blocks)
    except InputTooLargeError:
        return False
