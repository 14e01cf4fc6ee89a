"""Specifications, and what their checks give."""

import base64
import gc
import html
import math
import pickle
import weakref
from datetime import timedelta
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pytest
from conftest import ROOT

import verge

SPEC = verge.Specification(
    """const limit = 2
    const patience = 1s
    require far "Keep your distance": G gap > limit
    require recovers: G (gap < 4 -> F[0, patience] gap > 4)
    output spare = gap - limit
    output close = gap < 4
    on violated(far): brake(gap, "hard")"""
)
LOG = {"time": [0.0, 1, 2, 3], "gap": [5.0, 3, 5, 6]}


def test_a_pass() -> None:
    report = SPEC.check(LOG)
    assert (report.passed, report.outcome, report.exit_code) == (True, "passed", 0)
    assert (report.margin, report.reasons, list(report)) == (1, [], ["far", "recovers"])
    assert report["far"].decided_at is None
    assert report["far"].episodes.columns[:3].tolist() == ["start", "end", "margin"]
    assert report.episodes.empty
    assert report.actions.empty


def test_a_violation() -> None:
    report = SPEC.check(LOG, set={"limit": 3.5})
    far = report["far"]
    assert not report
    assert not far
    assert (far.verdict, far.robustness, far.margin, far.decided_at) == ("violated", -0.5, -0.5, 1)
    assert far.episodes[["start", "end", "gap"]].to_numpy().tolist() == [[1, 1, 3]]
    assert report.actions.to_numpy().tolist() == [[1, "brake", (3, "hard")]]
    assert report.outputs.to_dict("list") == {
        "spare": [1.5, -0.5, 1.5, 2.5],
        "close": [False, True, False, False],
    }
    assert report.series["far"].to_dict() == {0: -0.5, 1: -0.5, 2: 1.5, 3: 2.5}
    assert "FAIL  far" in str(report)
    assert report.to_dict()["judged"]["constants"]["limit"] == "3.5"
    assert report.to_dict()["judged"]["verge"][0].isdigit()


def test_only_a_clean_pass_is_true() -> None:
    short = {"time": [0.0, 1], "gap": [5.0, 3]}
    assert SPEC.check(short).outcome == "open"
    assert SPEC.check(short)["recovers"].pending.to_numpy().tolist() == [[1, 2]]
    assert SPEC.check(short, allow_open=True)
    assert not SPEC.check(short, allow_open=True, min_duration="2s")
    calm = {"gap": [9.0], "time": [0.0]}
    assert SPEC.check(calm)["recovers"].outcome == "untested"
    assert SPEC.check(calm, require_tested=True).outcome == "inconclusive"
    assert math.isnan(SPEC.check({"time": [0.0], "gap": [math.nan]}).margin)


@pytest.mark.parametrize("limit", [2.5, np.float64(2.5), np.float32(2.5), Fraction(5, 2), "250 cm"])
def test_a_constant_of_any_type(limit: Any) -> None:
    assert SPEC.check(LOG, set={"limit": limit})["far"].margin == 0.5
    assert SPEC.check(LOG)["far"].margin == 1


def test_a_constant_that_bounds_a_window() -> None:
    report = SPEC.check(LOG, set={"patience": timedelta(seconds=0.5)}, time_unit="s")
    assert report["recovers"].verdict == "violated"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"set": {"limt": 3}}, "no such const.*'limit'"),
        ({"set": {"limit": math.nan}}, "NaN"),
        ({"set": {"limit": "3\nrequire more: true"}}, "the value set for limit"),
        ({"set": {"patience": -1}}, "cannot be negative"),
        ({"period": "soon"}, "not a duration"),
        ({"allow_open": "no"}, "allow_open cannot be 'no'"),
        ({"key": "car"}, "no column 'car'"),
    ],
)
def test_a_wrong_option(options: Any, message: str) -> None:
    with pytest.raises(verge.VergeError, match=message):
        SPEC.check(LOG, **options)


def test_wrong_names() -> None:
    with pytest.raises(TypeError, match="did you mean 'allow_open'"):
        SPEC.check(LOG, alow_open=True)  # type: ignore[call-arg]
    with pytest.raises(KeyError, match="did you mean 'far'"):
        SPEC.check(LOG)["fra"]
    with pytest.raises(verge.VergeError, match=r"specification:1:\d+: .*\n.*G \(x >\n +\^"):
        verge.Specification("require r: G (x >")
    with pytest.raises(TypeError, match=r"verge\.load"):
        verge.Specification("acc.verge")


def test_several_logs_and_their_matrix(tmp_path: Path) -> None:
    pd.DataFrame(LOG).to_csv(tmp_path / "good.csv")
    (tmp_path / "broken.csv").write_text("time,gap\n0,near\n")
    report = SPEC.check(tmp_path)
    assert (report.outcome, report.exit_code) == ("error", 2)
    assert math.isnan(report.margin)
    assert "broken.csv:2" in report.reasons[0]
    assert report.runs[str(tmp_path / "good.csv")]["far"].decided_at is None

    close = pd.DataFrame({"time": [0.0, 1, 2], "gap": [1.0, 1, 5]})
    matrix = SPEC.check({"dry": pd.DataFrame(LOG), "wet": close}).matrix
    margins = matrix.pivot(index="log", columns="requirement", values="margin")
    assert margins["far"].to_dict() == {"dry": 1, "wet": -1}
    cell = matrix.query("log == 'wet' and requirement == 'far'").iloc[0]
    assert cell[["description", "outcome", "episodes"]].tolist() == [
        "Keep your distance",
        "violated",
        1,
    ]


def test_logs_are_merged() -> None:
    spec = verge.Specification("require r: G a < b")
    logs = [{"time": [0.0, 2], "a": [1, 4]}, {"time": [0.0, 1], "b": [5, 3]}]
    assert spec.check(logs, merge=True)["r"].decided_at == 2


def test_mining() -> None:
    mined = SPEC.mine([LOG, {"time": [0.0], "gap": [4.5]}], find={"limit": (0, 10)}, precision=0.01)
    assert (mined.value, mined.outcome) == (2.99, "passed")
    assert mined.to_dict()["set_by"]["log"] == "table 0"
    assert SPEC.mine(LOG, find={"limit": (4, 10)}).value is None
    spec = verge.Specification("const a = 1\nconst b = 1\nrequire r: G gap >= a + b")
    curve = spec.curve(LOG, find={"a": (0, 2), "b": (0, 9)}, points=3)
    assert curve[["a", "b"]].to_numpy().tolist() == [[0, 3], [1, 2], [2, 1]]


def test_predictions_along_dynamics() -> None:
    spec = verge.Specification(
        """dynamics every 500ms { gap' = gap - closing * dt }
        require r: G gap >= 10
        output left = time_to_violation(r, 3s)
        output allowed = greatest(closing in 0 .. 20: time_to_violation(r, 2s) > 2s)"""
    )
    log = pd.DataFrame({"time": [0.0, 1], "gap": [40.0, 20], "closing": [5.0, 5]})
    outputs = spec.check(log).outputs
    assert outputs["left"].tolist() == [math.inf, 2.5]
    assert outputs["allowed"].tolist() == pytest.approx([15, 5], abs=0.05)
    monitor = spec.monitor()
    monitor.step(0, gap=20, closing=5)
    assert monitor.outputs == outputs.iloc[1].to_dict()


def test_a_probability_and_the_solver() -> None:
    noisy = verge.Specification("noise x + normal(0, 1)\nrequire r: P>=0.4 (x > 3)")
    assert noisy.check({"x": [3.0]}, seed=1)["r"].probability == pytest.approx(0.5, abs=0.05)
    never = verge.Specification("require r: F (x + y > 2 & x < 1 & y < 1)").check(
        {"x": [0], "y": [0]}
    )
    assert never["r"].verdict == "violated"
    assert "always false" in never["r"].notes[0]


def test_files_follow_the_working_directory(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(tmp_path)
    Path("grenser æ.verge").write_text("const limit = 4", "utf-8")
    pd.DataFrame(LOG).to_csv("kjøring.csv")
    spec = verge.Specification('import "grenser æ.verge"\nrequire r: G gap > limit')
    copy = pickle.dumps(spec)
    Path("grenser æ.verge").unlink()
    assert pickle.loads(copy).check("kjøring.csv")["r"].margin == -1


def test_a_notebook_shows_the_plots() -> None:
    spec = verge.Specification('require r: G label == "ok" & G gap > 4')
    report = spec.check({**LOG, "label": ['"></iframe><script>'] * 4})
    shown = report._repr_html_()
    assert shown.count("<") == 2
    assert 'sandbox="allow-scripts"' in shown
    assert html.escape(report.to_html()) in shown
    assert base64.b64encode(np.array(LOG["gap"]).tobytes()).decode() in shown


def test_a_report_outlives_its_arrays_or_says_so() -> None:
    spec = verge.Specification("require r: G x > 0")
    short, long = np.ones(10), np.ones(200_000)
    kept, changed = spec.check({"x": short}), spec.check({"x": long})
    short[:] = long[:] = -1
    assert kept["r"].series.min() == 1
    with pytest.raises(verge.VergeError, match="has changed"):
        changed.series  # noqa: B018
    assert "No plots" in changed._repr_html_()


def test_long_arrays_are_let_go() -> None:
    spec = verge.Specification("require r: G x > 0")
    held = []
    for _ in range(40):
        values = np.ones(1_000_000)
        held.append(weakref.ref(values))
        spec.check({"x": values})
    gc.collect()
    assert sum(it() is not None for it in held) < 20


def test_a_pickled_report_keeps_its_results() -> None:
    report = SPEC.check(LOG, set={"limit": 4})
    copy = pickle.loads(pickle.dumps(report))
    assert (str(copy), copy.to_dict()) == (str(report), report.to_dict())
    assert copy.matrix.equals(report.matrix)
    with pytest.raises(verge.VergeError, match="another process"):
        _ = copy.series


def test_reading_a_recording_of_several_topics(tmp_path: Path) -> None:
    (tmp_path / "car.dbc").write_text(
        'BO_ 1 A: 1 ECU\n SG_ speed : 0|8@1+ (1,0) [0|0] "km/h" ECU\n'
        'BO_ 2 B: 1 ECU\n SG_ gap : 0|8@1+ (0.5,0) [0|0] "" ECU\n'
    )
    log = tmp_path / "can.log"
    log.write_text("(0.0) can0 001#24\n(0.1) can0 002#1E\n(0.2) can0 001#48\n(0.3) can0 002#32\n")
    frame = verge.read(log, "speed", "gap", dbc=tmp_path / "car.dbc")
    assert frame.columns.tolist() == ["time", "A/speed [km/h]", "B/gap"]
    assert frame["B/gap"].tolist() == [pd.NA, 15, pd.NA, 25]
    spec = verge.Specification(
        """input speed from "A/speed" unit "m/s"
        require both: G `B/gap` > speed
        require own: G speed < 30
        output before = ago(speed, 100ms)"""
    )
    direct = spec.check(log, dbc=tmp_path / "car.dbc")
    assert direct["both"].margin == spec.check(frame)["both"].margin == -5
    assert direct["own"].series.dropna().to_dict() == {0: 10, 0.2: 10}
    assert direct.outputs["before"].tolist()[2:] == [10, 10]


def test_reading_parquet() -> None:
    frame = verge.read(ROOT / "launcher" / "drive.parquet")
    expected = pd.read_csv(ROOT / "examples" / "acc" / "drive.csv")
    assert np.allclose(frame.to_numpy(float), expected.to_numpy(float))
