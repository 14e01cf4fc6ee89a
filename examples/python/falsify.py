"""SciPy searches for a drive of the car ahead on which a cruise control comes too close.

The controller's flaw is integrator windup: while the car ahead pulls away, the error adds up, and
the controller then brakes late. The search needs nothing from Verge but the margin, as its cost.
"""

import contextlib
import statistics
import sys
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import dual_annealing

import verge

SPEC = verge.Specification("require keeps_distance: G gap > 2 m + 0.3 s * speed")

STEP = 0.1
#: The car ahead holds each of six accelerations, in m/s^2, for five seconds.
BOUNDS = [(-3.0, 2.0)] * 6
HOLD = 50
MOST_SIMULATIONS = 20_000


def simulate(accelerations: Sequence[float], windup: bool = True) -> dict[str, list[float]]:
    """A PI controller keeps 1.5 s behind a car that starts at 20 m/s."""
    ahead, speed, gap, integral, actual = 20.0, 20.0, 35.0, 0.0, 0.0
    log: dict[str, list[float]] = {"time": [], "gap": [], "speed": []}
    for step in range(HOLD * len(accelerations)):
        error = gap - (5 + 1.5 * speed)
        wanted = 0.2 * min(error, 10.0) + 0.6 * (ahead - speed) + 0.0035 * integral
        command = min(max(wanted, -4.0), 1.0)
        integral += error * STEP
        if not windup:
            integral = min(integral, 20.0)
        actual += (command - actual) * STEP / 0.4
        speed = max(speed + actual * STEP, 0.0)
        ahead = min(max(ahead + accelerations[step // HOLD] * STEP, 0.0), 40.0)
        gap += (ahead - speed) * STEP
        log["time"].append(step * STEP)
        log["gap"].append(gap)
        log["speed"].append(speed)
    return log


class Stop(Exception):
    """A violation is found, or the simulations are used up."""


class Search:
    """Counts simulations, and stops at the first violation."""

    def __init__(self, windup: bool = True, budget: int = MOST_SIMULATIONS) -> None:
        self.windup = windup
        self.budget = budget
        self.simulations = 0
        self.violation: verge.Report | None = None

    def cost(self, accelerations: NDArray[np.float64]) -> float:
        report = SPEC.check(simulate(accelerations.tolist(), self.windup))
        self.simulations += 1
        if report.outcome == "violated":
            self.violation = report
        if self.violation is not None or self.simulations == self.budget:
            raise Stop
        return report["keeps_distance"].margin

    def anneal(self, seed: int) -> "Search":
        with contextlib.suppress(Stop):
            dual_annealing(self.cost, BOUNDS, rng=seed)
        return self

    def guess(self, seed: int) -> "Search":
        random = np.random.default_rng(seed)
        with contextlib.suppress(Stop):
            while True:
                self.cost(random.uniform(*np.transpose(BOUNDS)))
        return self


if __name__ == "__main__":
    if sys.argv[1:] == ["compare"]:
        for name, method in (("SciPy", Search.anneal), ("random search", Search.guess)):
            counts = [method(Search(), seed).simulations for seed in range(20)]
            print(f"{name}: mean {statistics.mean(counts)}, median {statistics.median(counts)}")
    else:
        found = Search().anneal(seed=0)
        print(f"After {found.simulations} simulations:\n\n{found.violation}")
