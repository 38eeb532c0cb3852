from statistics import median, quantiles
from time import perf_counter
from typing import NamedTuple


class Timing(NamedTuple):
    """In milliseconds."""

    median: float
    p95: float

    @classmethod
    def of(cls, seconds):
        return cls(1000 * median(seconds), 1000 * quantiles(seconds, n=20, method="inclusive")[-1])


class Figure(NamedTuple):
    name: str
    target: str
    measured: str
    is_met: bool
    details: str = ""

    @classmethod
    def at_most(cls, name, target, measured, unit, details=""):
        return cls(name, f"{target} {unit}", f"{measured:.2f}", measured <= target, details)


def timed(call):
    start = perf_counter()
    call()
    return perf_counter() - start


def measure(call, runs=20):
    call()
    return Timing.of([timed(call) for _ in range(runs)])


def table(heads, rows):
    print(f"\n| {' | '.join(heads)} |\n|{'---|' * len(heads)}")
    for row in rows:
        cells = (f"{cell:,.1f}" if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)
