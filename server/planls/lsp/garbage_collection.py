"""Postponing full garbage collections, which take 40 ms or more, until the client is idle."""

import gc

_OBJECTS_BETWEEN_YOUNG_PASSES = 4_000
_YOUNG_PASSES_BETWEEN_MIDDLE_ONES = 2
# Both count collections of the middle generation. The second is for a client that is never idle.
_FULL_PASS_IS_DUE = 2
_FULL_PASS_CANNOT_WAIT = 200


def postpone_full_collections() -> None:
    young, middle = _OBJECTS_BETWEEN_YOUNG_PASSES, _YOUNG_PASSES_BETWEEN_MIDDLE_ONES
    gc.set_threshold(young, middle, _FULL_PASS_CANNOT_WAIT)


def collect_if_due() -> None:
    """Call this while the client is idle."""
    if gc.get_count()[2] >= _FULL_PASS_IS_DUE:
        gc.collect()
