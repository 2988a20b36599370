"""The GSD dialect."""

from planls.dialects.protocol import Dialect

DIALECT = Dialect(
    name="gsd",
    parse=lambda source, cache: source,
    rules=(),
    example_path=".planning/phases/01-cart/01-01-PLAN.md",
)
