"""Makes DataFrames of what Java gives."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    import pandas as pd


def real(value: float | str | None) -> float:
    """A number in Verge's JSON, where NaN is null and the infinities are texts."""
    return np.nan if value is None else float(value)


def exact(value: object) -> Any:
    """The same for a value that may also be a text, an int or a truth."""
    return real(value) if value is None or value in ("inf", "-inf") else value


def of_records(
    records: Iterable[Mapping[str, Any]], texts: Iterable[str], reals: Iterable[str]
) -> pd.DataFrame:
    """It has these columns even if it has no rows, and then whatever else the records have."""
    import pandas as pd

    frame = pd.DataFrame(list(records))
    reals = list(reals)
    frame = frame.reindex(columns=list(dict.fromkeys([*texts, *reals, *frame.columns])))
    return frame.astype(dict.fromkeys(reals, float))


def of_table(table: Any, masked: bool) -> pd.DataFrame:
    """A ColumnTable, indexed by seconds. A real with no value is pd.NA if masked, and else NaN."""
    import pandas as pd

    nanos = np.asarray(table.times())
    whole, part = np.divmod(nanos, 10**9)
    # The quotient is the nearest double only while the nanoseconds are one too.
    times = np.where(np.abs(nanos) < 2**53, nanos / 1e9, whole + part / 1e9)
    columns = {it.name(): _column(it, len(times), masked) for it in table.columns()}
    return pd.DataFrame(columns, pd.Index(times, name="time"), copy=False)


def _column(column: Any, size: int, masked: bool) -> Any:
    import pandas as pd

    rows = np.asarray(column.rows())
    words = np.zeros(size, np.int64)
    words[rows] = np.asarray(column.words())
    missing = np.ones(size, bool)
    missing[rows] = False
    complete = len(rows) == size
    match column.type():
        case "text":
            labels = pd.array(list(column.labels()), dtype="string")
            return labels.take(np.where(missing, -1, words), allow_fill=True)
        case "int":
            return words if complete else pd.arrays.IntegerArray(words, missing)
        case "bool":
            return words != 0 if complete else pd.arrays.BooleanArray(words != 0, missing)
        case _:
            reals = words.view(np.float64)
            if masked and not complete:
                return pd.arrays.FloatingArray(reals, missing)
            reals[missing] = np.nan
            return reals
