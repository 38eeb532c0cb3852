"""Two settings of the Python interpreter that make the tests quicker, and change nothing else."""

import gc

import pytest
from _pytest import runner

# CPython keeps frames in chunks of 16 KB, and asks the system for one each time a call crosses
# the end of another. Django's deep stacks do that in tight loops. A frame of this many slots
# gets a chunk of 1 MB, whose other half holds every frame above it.
STACK_SLOTS = 2**16
# A request's garbage is cheapest to collect while it is still in the processor's cache.
# The oldest generation holds the site's caches, and is seldom worth a search.
GC_THRESHOLDS = (4_000, 10, 200)


def _run_in_a_large_frame(item, nextitem):
    return runner.pytest_runtest_protocol(item, nextitem)


_run_in_a_large_frame.__code__ = _run_in_a_large_frame.__code__.replace(co_stacksize=STACK_SLOTS)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_protocol(item, nextitem):
    return _run_in_a_large_frame(item, nextitem)


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What pytest imports and collects lives to the end, and need not be searched for cycles."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.set_threshold(*GC_THRESHOLDS)
        gc.enable()
