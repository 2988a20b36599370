"""Keeping Python's collector out of the way: a full pass takes 40 ms or more, so it waits."""

import gc

_OBJECTS_BETWEEN_YOUNG_PASSES = 4_000
_YOUNG_PASSES_BETWEEN_MIDDLE_ONES = 2
# Counted in middle passes. The second is for a client that is never silent.
_FULL_PASS_IS_DUE = 2
_FULL_PASS_CANNOT_WAIT = 200


def put_off_full_passes() -> None:
    young, middle = _OBJECTS_BETWEEN_YOUNG_PASSES, _YOUNG_PASSES_BETWEEN_MIDDLE_ONES
    gc.set_threshold(young, middle, _FULL_PASS_CANNOT_WAIT)


def collect_if_due() -> None:
    """For a moment in which nobody is waiting."""
    if gc.get_count()[2] >= _FULL_PASS_IS_DUE:
        gc.collect()
