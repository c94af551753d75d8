"""Measures what a loss costs from Python, beside C++ on the same weights, in alternating rounds.

Usage: cmake --build build --target python_call_cost
"""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable

import numpy as np

import emden

loss = emden.Loss("ho-nsdm-1")
rows = np.random.default_rng(1).uniform(-1, 1, (20_000, loss.size))
singles = list(rows)


def seconds_a_loss(work: Callable[[], object]) -> float:
    start = time.thread_time()
    work()
    return (time.thread_time() - start) / len(rows)


rounds = [
    (
        float(subprocess.check_output(sys.argv[1:], input=rows.tobytes())),
        seconds_a_loss(lambda: [loss(row) for row in singles]),
        seconds_a_loss(lambda: loss.batch(rows)),
    )
    for _ in range(31)
]
native, single, batch = (1e9 * statistics.median(column) for column in zip(*rounds))
print(f"C++     {native:5.0f} ns")
print(f"single  {single:5.0f} ns, {single - native:+.0f} ns")
print(f"batch   {batch:5.0f} ns, {batch / native - 1:+.0%}")
