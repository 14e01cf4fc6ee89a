"""Hands DataFrames and dicts of arrays to Java, which reads the arrays in place."""

from __future__ import annotations

import functools
import itertools
import math
import os
import sys
import weakref
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import jpype
import numpy as np

from verge import _jvm
from verge._errors import VergeError

if TYPE_CHECKING:
    import pandas as pd
    from numpy.typing import NDArray

#: In a DataFrame's `attrs`: its `pd.NA`s stand for no new value.
SPARSE = "verge.sparse"

#: A buffer holds under 2 GiB.
_MOST_ROWS = 250_000_000

#: Shorter columns are copied, so that a report outlives a simulator's next use of its arrays.
_COPIED_ROWS = 100_000

_UNKNOWN, _EMPTY = 1, 2

#: By NumPy's kind of a column: how Java calls it, and how it takes the values.
_KINDS: dict[str, tuple[str, str]] = {
    "f": ("DOUBLE", "f8"),
    "i": ("LONG", "i8"),
    "u": ("UNSIGNED", "u8"),
    "b": ("BOOLEAN", "?"),
    "M": ("DATE", "M8[ns]"),
    "m": ("DURATION", "m8[ns]"),
}

#: Java asks for a column by its table's number. Whoever can make it ask keeps the table alive.
_tables: weakref.WeakValueDictionary[int, SharedTable] = weakref.WeakValueDictionary()
_numbers = itertools.count()


def is_frame(data: object) -> bool:
    """Without importing pandas, which a dict of arrays does not need."""
    return "pandas" in sys.modules and isinstance(data, sys.modules["pandas"].DataFrame)


class SharedTable:
    """A table whose columns are converted when Java asks for them, and then kept."""

    def __init__(self, name: str, data: Any, sparse: bool) -> None:
        self._name = name
        self._sparse = sparse
        self._empty_masks = sparse
        self._converted: dict[int, Any] = {}
        self._inner: list[SharedTable] = []
        self._index = -1
        self._names: list[str]
        self._get: Callable[[int], Any]
        if is_frame(data):
            self._take_frame(data)
        elif isinstance(data, Mapping) and any(map(_is_timed_series, data.values())):
            self._take_frame(self._aligned(data))
        elif isinstance(data, Mapping):
            self._take_arrays(data)
        elif isinstance(data, np.ndarray) and data.dtype.names:
            self._take_arrays({field: data[field] for field in data.dtype.names})
        else:
            raise TypeError(
                f"a log is a DataFrame, a dict of arrays or a path, not a {type(data).__name__}"
            )
        if self.rows > _MOST_ROWS:
            raise VergeError(f"{name}: more rows than the limit of {_MOST_ROWS:,}")
        _jvm.holders.add(self)

    def _aligned(self, data: Mapping[Any, Any]) -> pd.DataFrame:
        import pandas as pd

        try:
            return pd.DataFrame(dict(data))
        except (TypeError, ValueError) as cause:
            raise VergeError(f"{self._name}: {cause}") from None

    def _take_arrays(self, data: Mapping[Any, Any]) -> None:
        columns = list(data.values())
        self._names = [str(name) for name in data]
        self._get = columns.__getitem__
        self.rows = 0
        for position, (name, column) in enumerate(zip(self._names, columns, strict=True)):
            if isinstance(column, str | Mapping) or not hasattr(column, "__len__"):
                raise VergeError(
                    f"{self._name}: '{name}' is not an array with a value for each row"
                )
            if position and len(column) != self.rows:
                raise VergeError(
                    f"{self._name}: '{name}' has {len(column)} rows,"
                    f" but '{self._names[0]}' has {self.rows}"
                )
            self.rows = len(column)

    def _take_frame(self, frame: pd.DataFrame) -> None:
        self.rows = len(frame)
        self._empty_masks |= bool(frame.attrs.get(SPARSE))
        labels = frame.columns.tolist()
        self._names = [_heading(label) for label in labels]
        levels: list[int] = []
        index = frame.index
        for level, label in enumerate(index.names):
            kind = (index.levels[level] if hasattr(index, "levels") else index).dtype.kind
            timed = kind in "Mm" or (kind == "f" and label is None)
            if (timed or label is not None) and str(label) not in self._names:
                if timed and self._index < 0:
                    self._index = len(self._names)
                self._names.append("index" if label is None else str(label))
                levels.append(level)
        unique = frame.columns.is_unique and frame.columns.nlevels == 1

        def get(position: int) -> Any:
            if position >= len(labels):
                return index.get_level_values(levels[position - len(labels)])
            return frame[labels[position]] if unique else frame.iloc[:, position]

        self._get = get

    def to_java(self) -> Any:
        number = next(_numbers)
        _tables[number] = self
        return _jvm.java("runner.embedded.NamedOptions").table(
            self._names, self.rows, self._index, _supplier(), number << 32
        )

    def _column(self, position: int) -> Any:
        if position not in self._converted:
            self._converted[position] = self._convert(position)
        return self._converted[position]

    def _convert(self, position: int) -> Any:
        column = self._get(position)
        dtype = getattr(column, "dtype", None)
        if dtype is None:
            column = _as_array(column)
            dtype = column.dtype
        if getattr(column, "ndim", 1) != 1:
            column, dtype = _objects(np.asarray(column)), np.dtype(object)
        factory = _jvm.java("logs.memory.MemoryColumn")
        if isinstance(column, np.ma.MaskedArray) and dtype.kind in _KINDS:
            gaps = self._gaps(np.ma.getmaskarray(column), self._empty_masks)
            values = column.data
        elif dtype.kind not in _KINDS:
            return self._convert_objects(position, column)
        elif isinstance(dtype, np.dtype):
            values = column if isinstance(column, np.ndarray) else column.to_numpy()
            missing = np.isnat(values) if dtype.kind in "Mm" else None
            if self._sparse and dtype.kind == "f":
                missing = np.isnan(values)
            gaps = self._gaps(missing, self._sparse)
        else:
            values, gaps = self._unmask(column)
        kind, stored = _KINDS[values.dtype.kind]
        if values.dtype.kind == "f" and values.dtype.itemsize < 8:
            kind, stored = "FLOAT", "f4"
        elif values.dtype.kind in "Mm":
            values = self._nanoseconds(position, values, stored)
            stored = "i8"
        values = np.asarray(values, stored)
        return factory.of(_kind(kind), _buffer(values), _buffer(gaps))

    def _nanoseconds(self, position: int, times: NDArray[Any], stored: str) -> NDArray[np.int64]:
        import pandas as pd

        try:
            index = pd.DatetimeIndex(times) if stored[0] == "M" else pd.TimedeltaIndex(times)
            return index.as_unit("ns").to_numpy().view(np.int64)
        except (ValueError, OverflowError) as cause:
            raise VergeError(f"{self._name}: column '{self._names[position]}': {cause}") from None

    def _unmask(self, column: Any) -> tuple[NDArray[Any], NDArray[np.uint8] | None]:
        """The values and the gaps of a column of one of pandas' own types."""
        dtype = column.dtype
        gaps = self._gaps(np.asarray(column.isna()), self._empty_masks)
        if dtype.kind in "Mm":
            unit = getattr(dtype, "unit", "ns")
            return column.to_numpy(f"{dtype.kind}8[{unit}]"), gaps
        plain = np.dtype(getattr(dtype, "numpy_dtype", None) or dtype.subtype)
        return column.to_numpy(plain, na_value=plain.type(0)), gaps

    @staticmethod
    def _gaps(missing: NDArray[np.bool_] | None, empty: bool) -> NDArray[np.uint8] | None:
        if missing is None or not missing.any():
            return None
        return missing.view(np.uint8) * np.uint8(_EMPTY if empty else _UNKNOWN)

    def _convert_objects(self, position: int, column: Any) -> Any:
        import pandas as pd

        factory = _jvm.java("logs.memory.MemoryColumn")
        cells = pd.Series(column, copy=False)
        missing = cells.isna().to_numpy()
        first = None if missing.all() else cells.iloc[missing.argmin()]
        if _is_list(first):
            return self._convert_lists(position, cells, missing)
        try:
            codes, distinct = cells.factorize()
        except TypeError:
            raise VergeError(
                f"{self._name}: column '{self._names[position]}' holds more than single values"
            ) from None
        labels = [_label(value) for value in distinct.tolist()]
        masked = getattr(cells.dtype, "na_value", None) is pd.NA
        gaps = self._gaps(missing, self._sparse or (masked and self._empty_masks))
        codes = codes.astype(np.int64, copy=False)
        return factory.ofTexts(_buffer(codes), _buffer(gaps), labels)

    def _convert_lists(
        self, position: int, cells: pd.Series[Any], missing: NDArray[np.bool_]
    ) -> Any:
        """Each cell is a frame of objects: a list of dicts, or of plain values."""
        import pandas as pd

        name = f"{self._name}: column '{self._names[position]}'"
        lists = [() if gap else cell for cell, gap in zip(cells, missing, strict=True)]
        if not all(map(_is_list, lists)):
            raise VergeError(f"{name} holds both lists and single values")
        elements = list(itertools.chain.from_iterable(lists))
        if elements and all(isinstance(element, Mapping) for element in elements):
            fields = pd.json_normalize(elements, sep="/")
        else:
            fields = pd.DataFrame({"": elements})
        inner = SharedTable(name, fields, self._sparse)
        self._inner.append(inner)
        ends = np.cumsum([len(each) for each in lists], dtype=np.int64)
        return _jvm.java("logs.memory.MemoryColumn").ofArrays(
            _buffer(ends), _buffer(self._gaps(missing, True)), inner.to_java()
        )


def _is_timed_series(column: object) -> bool:
    """Whether it has an index that may hold the times, which its bare values would lack."""
    series = getattr(sys.modules.get("pandas"), "Series", ())
    index: Any = column.index if isinstance(column, series) else None
    return index is not None and (index.dtype.kind in "Mmf" or index.name is not None)


def _heading(label: object) -> str:
    """The levels of a column's name are joined as those of a ROS field are."""
    return "/".join(filter(None, map(str, label))) if isinstance(label, tuple) else str(label)


def _is_list(cell: object) -> bool:
    return isinstance(cell, list | tuple | np.ndarray)


def _label(value: object) -> str:
    if isinstance(value, bytes):
        return value.decode()
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    return str(value)


def _objects(cells: Any) -> NDArray[np.object_]:
    return np.fromiter(cells, object, len(cells))


def _as_array(cells: Sequence[Any]) -> NDArray[Any]:
    """NumPy would turn the NaN in a list of texts into a text."""
    if len(cells) and (cells[0] is None or _is_list(cells[0])):
        return _objects(cells)
    try:
        values = np.asarray(cells)
    except ValueError:
        return _objects(cells)
    return values if values.dtype.kind in _KINDS else _objects(cells)


def _buffer(values: NDArray[Any] | None) -> Any:
    if values is None:
        return None
    if len(values) <= _COPIED_ROWS:
        return _wrap()(values.tobytes())
    return jpype.nio.convertToDirectBuffer(np.ascontiguousarray(values).view(np.uint8))


@functools.cache
def _wrap() -> Any:
    return jpype.JClass("java.nio.ByteBuffer").wrap


@functools.cache
def _supplier() -> Any:
    def apply(number: int) -> Any:
        return _tables[number >> 32]._column(number & 0xFFFFFFFF)

    return jpype.JObject(
        jpype.JProxy("java.util.function.LongFunction", {"apply": apply}),
        "java.util.function.LongFunction",
    )


@functools.cache
def _kind(name: str) -> Any:
    return _jvm.java("logs.memory.MemoryColumn$Kind").valueOf(name)


class Request:
    """The logs and options of one call, with the tables among them."""

    def __init__(self, words: list[str], options: Mapping[str, Any]) -> None:
        self._words = words
        self._sparse = bool(options.get("sparse"))
        self._has_files = False
        self._tables: dict[str, SharedTable] = {}
        if options.get("context") is not None:
            self._add("context", "context table", options["context"])

    def add_logs(self, data: Any) -> Request:
        if isinstance(data, list | tuple):
            if any(isinstance(log, Mapping) and not _has_arrays(log) for log in data):
                raise TypeError("a list of rows is no log; make a DataFrame of it")
            for position, log in enumerate(data):
                self._add("log", f"table {position}", log)
        elif isinstance(data, Mapping) and data and all(map(is_frame, data.values())):
            for name, log in data.items():
                self._add("log", str(name), log)
        else:
            self._add("log", "table", data)
        return self

    def _add(self, role: str, name: str, log: Any) -> None:
        if isinstance(log, str | os.PathLike):
            self._words += role, _jvm.path(log)
            self._has_files = True
        else:
            if os.path.normpath(name) in map(os.path.normpath, self._tables):
                raise VergeError(f"two tables are called '{name}'")
            self._words += role, name
            self._tables[name] = SharedTable(name, log, self._sparse)

    @property
    def rows(self) -> float:
        """How many there are in all; for a file that is not known."""
        return math.inf if self._has_files else sum(it.rows for it in self._tables.values())

    def to_java(self) -> Any:
        options = _jvm.java("runner.embedded.NamedOptions")(self._words)
        for name, table in self._tables.items():
            options.addTable(name, table.to_java())
        return options


def _has_arrays(log: Mapping[Any, Any]) -> bool:
    return all(hasattr(it, "__len__") and not isinstance(it, str) for it in log.values())
