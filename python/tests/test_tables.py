"""A table means what the same table means in a file."""

import datetime
import math
import traceback
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pytest

import verge

ABOVE = verge.Specification("require r: G x > 2")
SOON = verge.Specification("require r: F[0, 150ms] x < 4")
X = [5.0, 3.0, 1.0]


def test_random_frames_give_the_report_of_their_file(tmp_path: Path) -> None:
    spec = verge.Specification(
        """input speed unit "m/s"
        input n: int
        require a: G (gear == "D" & paved -> F[0, 1s] speed < 8 + n)
        require b: G[0, 5s] mean[0, 1s](speed) > 1
        on violated(a): stop(speed, n, gear)"""
    )
    for seed, rows in enumerate([1, 30, 5000, 120_000]):
        random = np.random.default_rng(seed)
        frame = pd.DataFrame(
            {
                "Time (ms)": np.cumsum(random.integers(0, 200, rows)),
                "speed [km/h]": np.where(
                    random.random(rows) < 0.01, np.nan, random.normal(50, 12, rows)
                ),
                "n": random.integers(0, 3, rows),
                "gear": random.choice(["D", "P"], rows),
                "paved": random.random(rows) < 0.5,
            }
        )
        frame.to_csv(tmp_path / "log.csv", index=False, na_rep="NaN")
        own, filed = spec.check(frame).to_dict(), spec.check(tmp_path / "log.csv").to_dict()
        for part in ("samples", "requirements", "actions", "inputs", "reasons", "exit"):
            assert own[part] == filed[part]


@pytest.mark.parametrize(
    "x",
    [
        X,
        tuple(X),
        np.array(X, "f4"),
        np.array(X, "f2"),
        np.array(X, ">f8"),
        np.array(X, "u1"),
        np.array([5, 0, 3, 0, 1.0])[::2],
        np.array(X, object),
        np.ma.array(X),
        ["5", " 3.0", "1e0"],
        [Decimal(5), Fraction(3), 1],
        pd.array(X, "Float64"),
        pd.array([5, 3, 1], "Int8"),
        pd.Categorical(X),
        pd.arrays.SparseArray(X),
        pd.Series(X, [7, 8, 9]),
    ],
    ids=repr,
)
def test_any_kind_of_column(x: Any) -> None:
    for log in ({"x": x}, pd.DataFrame({"x": x})):
        assert ABOVE.check(log)["r"].series.tolist() == [-1, -1, -1]


def test_a_32_bit_float_equals_its_literal() -> None:
    assert verge.Specification("require r: G x <= 0.3").check({"x": np.array([0.3], "f4")})


def test_big_ints_stay_exact() -> None:
    spec = verge.Specification("input n: int\nrequire r: G n == 9007199254740993")
    assert spec.check({"n": [2**53 + 1]})
    assert not spec.check({"n": [2**53]})


@pytest.mark.parametrize(
    "x",
    [
        [3.0, math.nan, 3.0],
        [3.0, None, 3.0],
        pd.array([3, None, 3], "Float64"),
        pd.array([3, None, 3], "Int64"),
        np.ma.array([3, 3, 3], mask=[False, True, False]),
    ],
    ids=repr,
)
def test_a_missing_cell_is_not_known_unless_the_table_is_sparse(x: Any) -> None:
    assert ABOVE.check({"x": x}).outcome == "inconclusive"
    assert ABOVE.check(pd.DataFrame({"x": x}), sparse=True).outcome == "passed"


def test_a_missing_text_is_not_known() -> None:
    spec = verge.Specification('require r: G gear != "R"')
    for gear in (["D", None], ["D", math.nan], pd.Categorical(["D", None])):
        assert spec.check({"gear": gear})["r"].verdict == "unknown"
        assert spec.check(pd.DataFrame({"gear": gear}))["r"].verdict == "unknown"


DATES = pd.date_range("2026-03-01", periods=3, freq="100ms")


@pytest.mark.parametrize(
    "times",
    [
        DATES,
        DATES.as_unit("ms"),
        DATES.tz_localize("Europe/Oslo"),
        DATES - DATES[0],
        pd.Index([0, 0.1, 0.2]),
        pd.Index([0, 100, 200], name="time_ms"),
        pd.Index([1.7e9, 1.7e9 + 0.1, 1.7e9 + 0.2], name="t"),
    ],
    ids=repr,
)
def test_time_comes_from_an_index_or_a_column(times: Any) -> None:
    indexed = pd.DataFrame({"x": X}, times)
    plain = pd.DataFrame({times.name or "time": times, "x": X})
    for log in (indexed, plain, {"x": indexed["x"]}):
        report = SOON.check(log)
        assert report["r"].robustness == 1
        assert report["r"].decided_at == pytest.approx(report.to_dict()["start"] + 0.1, abs=1e-6)


def test_dates_of_python_and_as_text() -> None:
    for times in (DATES.to_pydatetime().tolist(), DATES.strftime("%Y-%m-%dT%H:%M:%S.%f")):
        assert SOON.check({"time": times, "x": X})["r"].robustness == 1


def test_row_numbers_are_no_time() -> None:
    frame = pd.DataFrame({"x": X})
    with pytest.raises(verge.VergeError, match="no time column") as caught:
        SOON.check(frame)
    assert "In Python, --period is the argument period=..." in caught.value.__notes__
    for period in (0.1, "100ms", datetime.timedelta(milliseconds=100), pd.Timedelta("100ms")):
        assert SOON.check(frame, period=period)["r"].robustness == 1


def test_keys_come_from_a_column_or_a_level() -> None:
    frame = pd.DataFrame({"car": [7, 8, 7, 8], "time": [0, 0, 1, 1], "x": [3, 3, 1, 4]})
    for log in (frame, frame.set_index(["car", "time"])):
        report = ABOVE.check(log, key="car")
        assert {key: run.outcome for key, run in report.runs.items()} == {
            "7": "violated",
            "8": "passed",
        }
        assert report.episodes[["key", "start"]].to_numpy().tolist() == [["7", 1.0]]
        assert report.series["r"].loc["8"].tolist() == [1, 2]
        with pytest.raises(verge.VergeError, match="several runs"):
            report["r"]


def test_context_has_the_unit_of_the_log() -> None:
    spec = verge.Specification('input limit from context "limit"\nrequire r: G x < limit')
    reports = {"location": ["", ""], "tag": ["limit"] * 2, "time": [0, 150], "value": [9, 0.5]}
    report = spec.check({"time_ms": [0, 100, 200], "x": X}, context=pd.DataFrame(reports))
    assert report["r"].decided_at == 0.2


def test_objects_come_in_rows_or_in_lists() -> None:
    rule = "{ gap }\nrequire r: G forall c in cars: c.gap > 2"
    rows = {"time": [0, 0, 1], "id": ["a", "b", "b"], "gap": [9, 5, 1]}
    lists = {"seen": [[{"id": "a", "gap": 9}, {"id": "b", "gap": 5}], [{"id": "b", "gap": 1}], []]}
    for source, log in (('by "id"', rows), ('from "seen" by "id"', pd.DataFrame(lists))):
        episodes = verge.Specification(f"objects cars {source} {rule}").check(log)["r"].episodes
        assert episodes[["start", "c", "margin"]].to_numpy().tolist() == [[1, "b", -1]]
    scan = verge.Specification('objects beams from "ranges"\nrequire r: G forall r in beams: r > 2')
    assert scan.check({"ranges": np.array([[3.0, 4.0], [2.5, 9.0]])})["r"].margin == 0.5


def test_a_column_that_is_not_in_use_cannot_do_harm() -> None:
    assert ABOVE.check(pd.DataFrame({"x": [3, 4], 0: [{}, object()], "z": [1j, 2j]}))


@pytest.mark.parametrize(
    ("log", "message"),
    [
        ({"xx": X}, "table: no column 'x'.*'xx'"),
        ({"time": [0, 2, 1], "x": X}, "table: row 2: the time goes back"),
        ({"time": [0, math.nan, 1], "x": X}, "table: row 1: the time is NaN"),
        (
            {"time": pd.to_datetime(["2026-01-01", "NaT"]), "x": [1, 2]},
            "row 1: the time is missing",
        ),
        ({"time": np.array(["3000-01-01"], "M8[s]"), "x": [1]}, "table: column 'time'"),
        ({"x": ["3", "fast"]}, "table: row 1: column 'x': 'fast'"),
        ({"x": [1j]}, "table: row 0: column 'x'"),
        ({"x": [[1, 2], [3]]}, "column 'x': it holds lists"),
        ({"x": [{}, {}]}, "column 'x' holds more than single values"),
        ({"time": [0, 1], "x": X}, "'x' has 3 rows, but 'time' has 2"),
        ({"x": 3}, "'x' is not an array"),
        ({"x": []}, "no samples"),
        (pd.DataFrame([[1, 2]], columns=["x", "x"]), "could be the column"),
        ("nowhere.csv", "nowhere.csv: no such file"),
        ([], "no log"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_a_mistake_is_named(log: Any, message: str) -> None:
    with pytest.raises(verge.VergeError, match=message) as caught:
        ABOVE.check(log)
    assert "dev.verge" not in "".join(traceback.format_exception(caught.value))
