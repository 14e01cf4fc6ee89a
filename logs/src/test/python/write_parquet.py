"""Writes the table that ParquetWritersTest expects, as common libraries write it.

Usage: write_parquet.py FOLDER [ROWS]
It needs pyarrow, polars, pandas, fastparquet and the duckdb command.
"""

import decimal
import os
import subprocess
import sys
import uuid
from collections.abc import Callable
from typing import Any

import polars
import pyarrow as pa
import pyarrow.parquet as pq

os.chdir(sys.argv[1])
ROWS = int(sys.argv[2]) if len(sys.argv) > 2 else 300


def column(kind: pa.DataType, value: Callable[[int], Any]) -> pa.Array:
    """Null in every seventh row, and in a stretch that fills a page."""
    return pa.array([None if i % 7 == 3 or 190 <= i < 260 else value(i) for i in range(ROWS)], kind)


table = pa.table(
    {
        "t": pa.array([1_700_000_000_000_000 + 1_250 * i for i in range(ROWS)], pa.timestamp("us")),
        "x": pa.array([i % 41 / 8 - 2 for i in range(ROWS)]),
        "f": column(pa.float32(), lambda i: i % 5 / 4),
        "n": column(pa.int64(), lambda i: (2**62 + i) * (-1) ** i if i % 50 < 2 else i),
        "i": column(pa.int32(), lambda i: (2**31 - 1 - i) * (-1) ** i if i < 9 else -(i // 20)),
        "u": column(pa.uint32(), lambda i: 2**32 - 1 - i % 3),
        "q": column(pa.decimal128(9, 2), lambda i: decimal.Decimal(i % 9 - 4) / 4),
        "p": column(pa.bool_(), lambda i: i % 3 == 0 or i > 270),
        "s": column(pa.string(), lambda i: "lane é" + "!" * (i % 4)),
        "pose": column(pa.struct([("z", pa.float64())]), lambda i: {"z": None if i % 2 else i % 3}),
    }
).add_column(1, "ranges", column(pa.list_(pa.int8()), lambda i: [1] * (i % 2)))
rare = table.append_column("half", column(pa.float32(), lambda i: i % 5 / 4).cast(pa.float16()))
rare = rare.append_column("id", column(pa.uuid(), lambda i: uuid.UUID(int=i % 2).bytes))
rare = rare.append_column("day", column(pa.date32(), lambda i: i % 2))
rare = rare.append_column("clock", column(pa.time32("ms"), lambda i: i % 2))


def arrow(name: str, data: pa.Table = table, **options: Any) -> None:
    small = {
        "data_page_size": 1,
        "write_batch_size": max(200, ROWS // 9),
        "write_statistics": False,
    }
    pq.write_table(data, f"pyarrow-{name}.parquet", store_schema=False, **small, **options)


def encoded(**encodings: str) -> dict[str, Any]:
    by_column = {name: encoding for encoding, names in encodings.items() for name in names.split()}
    return {"use_dictionary": False, "column_encoding": by_column}


arrow("snappy", rare, row_group_size=ROWS * 2 // 3)
arrow("gzip-int96", compression="gzip", use_dictionary=False, use_deprecated_int96_timestamps=True)
arrow(
    "v2-zstd-delta",
    compression="zstd",
    data_page_version="2.0",
    write_page_checksum=True,
    **encoded(DELTA_BINARY_PACKED="t n i u", DELTA_BYTE_ARRAY="q s", RLE="p"),
)
arrow(
    "brotli-split",
    compression="brotli",
    **encoded(BYTE_STREAM_SPLIT="t x f n i q", DELTA_LENGTH_BYTE_ARRAY="s"),
)
polars.DataFrame(table).write_parquet("polars-lz4.parquet", compression="lz4")
copy = (
    "copy (from 'polars-lz4.parquet') to 'duckdb-v2.parquet'"
    " (parquet_version v2, dictionary_size_limit 4)"
)
subprocess.run(["duckdb", "-c", copy], check=True)
frame = table.select(["t", "x", "s"]).to_pandas().astype({"s": object})
frame.to_parquet("fastparquet-lz4.parquet", engine="fastparquet", compression="LZ4")
