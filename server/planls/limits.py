"""How much input planls takes. Each limit is far above any real plan."""

from planls.text import Span

MAX_PLAN_BYTES = 2_000_000
MAX_SIDE_FILE_BYTES = 200_000_000
MAX_FRONTMATTER_CHARACTERS = 200_000
MAX_MARKDOWN_LINES = 50_000
MAX_DEPTH = 32
MAX_JSON_KEYS = 500
MAX_JSON_ITEMS = 20_000
MAX_JSON_VALUES = 250_000
MAX_TASKS = 5_000
MAX_DEPENDENCIES = 100_000
MAX_PLANS_IN_PHASE = 2_000
MAX_REUSE_ENTRIES = 1_000
MAX_LINKED_PLANS = 500
MAX_FINDINGS_PER_RULE = 200


class InputTooLargeError(Exception):
    """A limit was passed. The engine reports this alone, as `input-too-large`."""

    def __init__(self, message: str, span: Span | None = None) -> None:
        super().__init__(message)
        self.span = span or Span(0, 0)
