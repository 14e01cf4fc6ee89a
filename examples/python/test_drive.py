"""Requirements as a pytest test: a failure shows Verge's report."""

from pathlib import Path

import pandas as pd
import pytest

import verge

ACC = Path(__file__).parent.parent / "acc"


@pytest.fixture(scope="module")
def spec() -> verge.Specification:
    return verge.load(ACC / "acc.verge")


@pytest.fixture(scope="module")
def drive() -> pd.DataFrame:
    return pd.read_csv(ACC / "drive.csv")


def test_the_drive_is_safe_on_a_dry_road(spec: verge.Specification, drive: pd.DataFrame) -> None:
    report = spec.check(drive, context=ACC / "dry.csv")
    assert report.passed, report


def test_it_is_too_close_on_snow(spec: verge.Specification, drive: pd.DataFrame) -> None:
    report = spec.check(drive, context=ACC / "snow.csv")
    assert report["keeps_distance"].verdict == "violated"
    assert len(report["keeps_distance"].episodes) == 2
