"""The live monitor."""

import math
from datetime import timedelta
from fractions import Fraction
from typing import Any

import numpy as np
import pandas as pd
import pytest

import verge

SPEC = verge.Specification(
    """input gap from "radar/range"
    input n: int
    const limit = 2
    require far: G (gear == "D" -> gap > limit + n)
    require recovers: G (gap < 4 -> F[0, 1s] gap > 4)
    output spare = gap - limit
    on violated(far): brake(gap)
    on violated(recovers): warn()"""
)


def test_it_agrees_with_a_check() -> None:
    random = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "time": np.arange(400) / 10,
            "radar/range": random.normal(3.5, 0.6, 400),
            "n": random.integers(0, 2, 400),
            "gear": random.choice(["D", "P"], 400),
            "unused": 0,
        }
    )
    monitor, report = SPEC.monitor(set={"limit": 1.5}), SPEC.check(frame, set={"limit": 1.5})
    heard: list[verge.Action] = []
    monitor.on("brake", heard.append)
    monitor.on("warn", heard.append)
    raised: list[verge.Action] = []
    spare = []
    for row in frame.to_dict("records"):
        raised += monitor.step(row["time"], row)
        spare.append(monitor.outputs["spare"])
    assert len(raised) > 5
    assert heard == raised
    assert [list(it[:3]) for it in raised] == report.actions.to_numpy().tolist()
    assert spare == report.outputs["spare"].tolist()
    assert monitor.finish().outcome == report.outcome


def test_values_hold_and_come_in_any_order_and_type() -> None:
    monitor = SPEC.monitor()
    far = monitor["far"]
    steps: list[tuple[dict[str, Any], float]] = [
        ({"gap": 9, "n": 1, "gear": "D"}, 6),
        ({"n": 2, "gap": 8.0}, 4),
        ({"gap": np.float32(7), "n": np.int8(0)}, 5),
        ({"n": 3.0}, 2),
        ({"gap": Fraction(13, 2)}, 1.5),
        ({}, 1.5),
    ]
    times = [
        0,
        1.0,
        timedelta(seconds=2),
        np.timedelta64(3 * 10**9, "ns"),
        np.datetime64(4, "s"),
        5,
    ]
    for time, (values, margin) in enumerate(steps):
        monitor.step(times[time], **values)
        assert far.margin == margin
    assert monitor.report().outcome == "passed"
    for time, missing in enumerate([None, math.nan, pd.NA], 9):
        monitor.step(time, gap=missing)
        assert math.isnan(far.margin)
    assert monitor.report().outcome == "inconclusive"


def test_a_deadline_passes_in_silence_and_a_snapshot_keeps_it() -> None:
    first, second = SPEC.monitor(), SPEC.monitor()
    first.step(0, gap=3, n=0, gear="P")
    second.restore(first.snapshot())
    assert [it.name for it in second.advance(1.5)] == ["warn"]
    assert (first["recovers"].verdict, second["recovers"].verdict) == (
        "currently_violated",
        "violated",
    )
    second.reset()
    second.step(0, gap=9, n=0, gear="D")
    assert second.finish()


def test_a_late_sample_or_an_input_that_never_came_is_no_pass() -> None:
    late, lacking = SPEC.monitor(), SPEC.monitor()
    for time in (1, 0):
        late.step(time, gap=9, n=0, gear="D")
        lacking.step(1 - time, {"gpa": 9, "n": 0, "gear": "D"})
    assert late.finish().outcome == lacking.finish().outcome == "inconclusive"


def test_objects_and_context() -> None:
    spec = verge.Specification(
        """objects cars by "id" { kind: text, gap }
        input least from context "least"
        require r: G forall c in cars: (c.kind == "bus" -> c.gap > least)
        on violated(r): brake()"""
    )
    monitor = spec.monitor(context={"location": [""], "tag": ["least"], "time": [0], "value": [2]})
    cars = [{"id": 7, "kind": "bus", "gap": 5}, {"id": "x", "kind": "car", "gap": 1}]
    assert monitor.step(0, cars=cars) == ()
    monitor.add_context("", "least", 1, 6)
    assert monitor.step(1, cars=pd.DataFrame(cars))[0].objects == {"c": "7"}
    with pytest.raises(verge.VergeError, match="has no 'gap'"):
        monitor.step(2, cars=[{"id": 7, "kind": "bus"}])
    with pytest.raises(verge.VergeError, match="twice"):
        monitor.step(2, cars=cars + cars)


@pytest.mark.parametrize(
    ("time", "values", "message"),
    [
        (0, {"gpa": 1}, "no input is called 'gpa'; did you mean 'gap'"),
        (0, {"gap": "near"}, 'cannot be "near"'),
        (0, {"gap": [1, 2]}, "takes a number"),
        (0, {"n": 1.5}, "cannot be 1.5"),
        (math.nan, {"gap": 1}, "the time is NaN"),
        (1.7e18, {"gap": 1}, "out of range"),
    ],
)
def test_a_mistake_is_named(time: float, values: dict[str, Any], message: str) -> None:
    with pytest.raises(verge.VergeError, match=message):
        SPEC.monitor().step(time, **values)


def test_a_callback_that_fails_leaves_the_monitor_whole() -> None:
    monitor = SPEC.monitor()
    monitor.on("brake", lambda action: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        monitor.step(0, gap=1, n=0, gear="D")
    assert monitor.step(0.5, gap=9) == ()
    assert monitor["far"].verdict == "violated"
