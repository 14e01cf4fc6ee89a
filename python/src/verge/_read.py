"""Logs of any format as DataFrames."""

from __future__ import annotations

import warnings
from typing import TYPE_CHECKING, Unpack

from verge import _delegate, _frames, _jvm, _options
from verge._options import File, ReadOptions
from verge._tables import SPARSE, Request

if TYPE_CHECKING:
    import pandas as pd


def read(path: File, *signals: str, **options: Unpack[ReadOptions]) -> pd.DataFrame:
    """A log, with a column `time` in seconds and one for each signal that `verge signals` lists.

    With `signals`, it has only those whose names hold one of these patterns. Where a row has no new
    value of a signal, as one from another topic has not, the cell is `pd.NA`.
    """
    import pandas as pd

    if _jvm.forked:
        return _delegate.call(read, path, *signals, **options)
    request = Request(["log", _jvm.path(path), *_options.words(options, ReadOptions)], {})

    def work() -> tuple[pd.DataFrame, list[str]]:
        table = _jvm.java("runner.embedded.LogTables").read(request.to_java(), list(signals))
        return _frames.of_table(table, masked=True), list(table.notes())

    frame, notes = _jvm.call(work)
    for note in notes:
        warnings.warn(note, stacklevel=2)
    frame = pd.concat([frame.index.to_frame(), frame], axis=1).reset_index(drop=True)
    frame.attrs[SPARSE] = True
    return frame
