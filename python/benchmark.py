"""Times the installed package, and prints NAME FIGURE for each workload that is named, or for all.

Each runs in a fresh process, so that it includes the warming up that a user's program would.
"""

import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

import verge

LIMIT = "require r: G gap > limit\nconst limit = 2"
SEVERAL = """
const limit = 1.5
require recovers: G (speed > 1 -> F[0, 2s] gap > limit * speed)
require on_average: G mean[0, 1s](gap) > limit
require not_too_fast: G speed < 100
"""


def drive(samples: int) -> pd.DataFrame:
    rows = np.arange(samples)
    noise = np.random.default_rng(0).normal(0, 0.1, samples)
    gap = 5 + np.sin(rows / 10) + noise
    return pd.DataFrame({"time": rows / 100, "gap": gap, "speed": 1 + np.cos(rows / 20)})


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def first() -> float:
    """Seconds from `import verge` to the first margin, in a program that has a DataFrame."""
    program = f"""if True:
        import time, pandas
        frame = pandas.DataFrame({{"time": [0, 0.1], "gap": [3.0, 4.0]}})
        start = time.perf_counter()
        import verge
        verge.Specification({LIMIT!r}).check(frame)["r"].margin
        print(time.perf_counter() - start)"""
    return float(subprocess.check_output([sys.executable, "-c", program]))


def constants(text: str) -> float:
    """Seconds for the thousand checks that follow the first, each with another constant."""
    spec, frame = verge.Specification(text), drive(500)
    spec.check(frame)
    limits = np.linspace(0.5, 4.5, 1000)
    return seconds(lambda: [spec.check(frame, set={"limit": it}).margin for it in limits])


def million(text: str, in_java: bool) -> float:
    """Nanoseconds a sample for a DataFrame, or for Java's API on arrays that Java already has."""
    import jpype

    spec, frame = verge.Specification(text), drive(1_000_000)
    log = jpype.JClass("dev.verge.Log").of(jpype.JArray(jpype.JLong)(np.arange(len(frame)) * 10**7))
    for name in spec.inputs:
        log = log.with_(name, jpype.JArray(jpype.JDouble)(frame[name].to_numpy()))
    java = jpype.JClass("dev.verge.Specification").parse(text)
    work = (lambda: java.check(log)) if in_java else (lambda: spec.check(frame).margin)
    return min(seconds(work) for _ in range(100)) * 1e3


def step() -> float:
    """Nanoseconds for a live step with two inputs, and three requirements."""
    monitor = verge.Specification(SEVERAL).monitor()
    rows = drive(600_000).to_numpy().tolist()

    def run(part: list[list[float]]) -> None:
        for now, gap, speed in part:
            monitor.step(now, gap=gap, speed=speed)

    parts = [rows[start : start + 20_000] for start in range(0, len(rows), 20_000)]
    return min(seconds(partial(run, part)) for part in parts) / 20_000 * 1e9


WORKLOADS: dict[str, Callable[[], float]] = {
    "first": first,
    "constants": lambda: constants(LIMIT),
    "constants-several": lambda: constants(SEVERAL),
    "million": lambda: million(LIMIT, in_java=False),
    "million-java": lambda: million(LIMIT, in_java=True),
    "million-several": lambda: million(SEVERAL, in_java=False),
    "million-several-java": lambda: million(SEVERAL, in_java=True),
    "step": step,
}

if __name__ == "__main__":
    if len(sys.argv) == 2:
        print(sys.argv[1], f"{WORKLOADS[sys.argv[1]]():.4g}", flush=True)
    else:
        for name in sys.argv[1:] or WORKLOADS:
            subprocess.run([sys.executable, __file__, name], check=True)
