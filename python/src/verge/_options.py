"""The keyword arguments, which are the command's options, and their spelling for Java."""

from __future__ import annotations

import datetime
import decimal
import difflib
import fractions
import math
import os
import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict

import numpy as np

from verge import _jvm
from verge._errors import VergeError

if TYPE_CHECKING:
    import pandas as pd

File: TypeAlias = str | os.PathLike[str]
Table: TypeAlias = "pd.DataFrame | Mapping[str, object]"
Log: TypeAlias = "Table | File"
Logs: TypeAlias = "Log | Sequence[Log]"

#: Seconds, a timedelta, or a text such as "100ms".
Duration: TypeAlias = float | str | datetime.timedelta | np.timedelta64

#: A number, a timedelta, or specification text such as "200ms" or "50 km/h".
Constant: TypeAlias = Duration | fractions.Fraction | decimal.Decimal | np.number[Any] | np.bool_

#: The lowest and the highest value.
Range: TypeAlias = tuple[Constant, Constant]


class ReadOptions(TypedDict, total=False):
    """How a log is read. Each is the option of `verge check` with that name."""

    time: str | None
    time_unit: Duration | None
    period: Duration | None
    reorder: Duration | None
    start: Duration | datetime.datetime | None
    end: Duration | datetime.datetime | None
    encoding: str | None
    date_order: Literal["dmy", "mdy"] | None
    sheet: str | None
    msg_path: File | Sequence[File] | None
    dbc: File | Sequence[File] | None


class MonitorOptions(TypedDict, total=False):
    """What a run is judged with, and what counts as a pass."""

    set: Mapping[str, Constant] | None
    context: Log | None
    allow_open: bool
    require_tested: bool
    min_duration: Duration | None
    seed: int
    confidence: float
    runs: int | None
    interval: Literal["clopper-pearson", "wilson"]
    exact: bool


class CheckOptions(ReadOptions, MonitorOptions, total=False):
    """The options of `Specification.check`. With `sparse`, a missing cell is no new value."""

    key: str | None
    merge: bool
    sparse: bool


def words(options: Mapping[str, Any], allowed: Any) -> list[str]:
    """Names and values in turn, for all options but `context` and `sparse`."""
    spelt: list[str] = []
    for name, value in options.items():
        if name not in allowed.__optional_keys__:
            raise TypeError(f"there is no option {name!r}{hint(name, allowed.__optional_keys__)}")
        if value is None or name in ("context", "sparse"):
            continue
        if name == "set":
            for constant, given in value.items():
                spelt += name, f"{constant}={_constant(constant, given)}"
        elif name in ("msg_path", "dbc"):
            for file in [value] if isinstance(value, str | os.PathLike) else value:
                bus = re.match(r"\w+=", file) if name == "dbc" and isinstance(file, str) else None
                spelt += (
                    name,
                    bus[0] + _jvm.path(bus.string[bus.end() :]) if bus else _jvm.path(file),
                )
        else:
            spelt += name, _text(value)
    return spelt


def search(find: Mapping[str, Range], precision: Constant | None, count: int) -> list[str | None]:
    """So many ranges as `--find` takes them, and then the precision."""
    if len(find) != count:
        raise VergeError("mine finds one const, and curve takes two; fix the others with set")
    ranges = [f"{name}={_text(low)}..{_text(high)}" for name, (low, high) in find.items()]
    return [*ranges, None if precision is None else _text(precision)]


def hint(name: str, names: Any) -> str:
    near = difflib.get_close_matches(name, list(names), 1)
    return f"; did you mean {near[0]!r}?" if near else f"; there are: {', '.join(sorted(names))}"


def _text(value: object) -> str:
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, datetime.datetime):
        return value.isoformat()
    if isinstance(value, datetime.timedelta | np.timedelta64):
        exact = getattr(value, "asm8", value)  # a pandas Timedelta has nanoseconds
        return f"{np.timedelta64(exact, 'ns').astype(np.int64)}ns"
    return str(value)


def _constant(name: str, value: object) -> str:
    if isinstance(value, float | np.floating) and math.isnan(value):
        raise VergeError(f"cannot set '{name}': the value is NaN")
    if value is None:
        raise VergeError(f"cannot set '{name}': the value is None")
    return _text(value)
