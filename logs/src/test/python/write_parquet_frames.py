"""Writes the data frames and lists that ParquetFramesTest expects.

Usage: write_parquet_frames.py FOLDER. It needs pyarrow and pandas.
"""

import datetime
import os
import sys
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

os.chdir(sys.argv[1])
SMALL: dict[str, Any] = {"write_statistics": False}

steps = pd.to_timedelta([0, 1500, 3000], unit="ms")
frame = pd.DataFrame({"v": [0.3, None, 9], "wait": steps.as_unit("ns")}).astype({"v": "float32"})
frame.set_index(steps.as_unit("ms")).to_parquet("pandas-duration-index.parquet", **SMALL)
frame.set_index(pd.RangeIndex(100, 400, 100, name="time_ms")).to_parquet(
    "pandas-range-index.parquet", **SMALL
)

days = [datetime.date(1970, 1, 2), datetime.date(1970, 1, 4)]
clocks = [datetime.time(0, 0, 1), datetime.time(0, 0, 2)]
pq.write_table(
    pa.table({"Time": clocks, "Date": days, "v": [1, 2]}), "date-and-time.parquet", **SMALL
)


def track(row: int, index: int) -> dict[str, Any]:
    gap = None if index == 1 else float(row + index)
    return {
        "id": f"car{index}",
        "gap": gap,
        "at": [row, index],
        "age": datetime.timedelta(seconds=index),
    }


ROWS = 600
kind = pa.struct(
    [
        ("id", pa.string()),
        ("gap", pa.float64()),
        ("at", pa.list_(pa.int32())),
        ("age", pa.duration("s")),
    ]
)
tracks = [
    None if row % 7 == 6 else [track(row, index) for index in range(row % 6)] for row in range(ROWS)
]
lists = pa.table(
    {
        "t": range(ROWS),
        "tracks": pa.array(tracks, pa.list_(kind)),
        "grid": [[[row] * (row % 3), [], [1, 2]] for row in range(ROWS)],
        "tags": pa.array(
            [[("lane", row)] for row in range(ROWS)], pa.map_(pa.string(), pa.int16())
        ),
    }
)
PAGES: dict[str, Any] = dict(
    SMALL, compression="zstd", data_page_size=1, write_batch_size=500, row_group_size=500
)
pq.write_table(lists, "lists.parquet", **PAGES)
pq.write_table(
    lists,
    "lists-v2.parquet",
    data_page_version="2.0",
    use_compliant_nested_type=False,
    use_dictionary=False,
    **PAGES,
)
# For fuzzing: small, and with its levels in the open.
pq.write_table(lists[:8], "lists-plain.parquet", compression="none", **SMALL)
