"""Specifications, and the checks and monitors that come from them."""

from __future__ import annotations

import functools
import json
import math
import time
import warnings
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack

from verge import _delegate, _jvm, _mining, _options
from verge._mining import Mined
from verge._monitor import Monitor
from verge._options import CheckOptions, Constant, File, Logs, MonitorOptions, Range
from verge._report import Report, _Findings
from verge._tables import Request

if TYPE_CHECKING:
    import pandas as pd

_BRIEF_SECONDS = 0.005


class _Recipe(NamedTuple):
    """All that another process needs to compile the same specification."""

    file: str
    texts: tuple[tuple[str, str], ...]
    only: tuple[str, ...]
    skip: tuple[str, ...]
    extensions: tuple[str, ...]


class _Compiled:
    def __init__(self, recipe: _Recipe) -> None:
        texts = [part for pair in recipe.texts for part in pair]
        self.java = _jvm.java("runner.embedded.EmbeddedSpecification")(
            recipe.file, texts, list(recipe.only), list(recipe.skip), list(recipe.extensions)
        )
        _jvm.holders.add(self)


#: A worker gets its specification again with each task.
_unpickled = functools.lru_cache(64)(_Compiled)


class Specification:
    """A compiled specification. It is immutable, threads may share it, and it can be pickled.

    `only` and `skip` choose requirements by name or pattern, and `extensions` are jars of your own
    functions. Imports are relative to the working directory.
    """

    __module__ = "verge"

    def __init__(
        self,
        text: str,
        *,
        only: str | Sequence[str] = (),
        skip: str | Sequence[str] = (),
        extensions: Sequence[File] = (),
    ) -> None:
        if not isinstance(text, str) or (text.endswith(".verge") and len(text.split()) == 1):
            raise TypeError("Specification takes the text itself; for a file, use verge.load")
        file = _jvm.path("specification")
        self._compile(_recipe(file, ((file, text),), only, skip, extensions))

    def _compile(self, recipe: _Recipe) -> None:
        self._compiled: _Compiled | None = None
        self._brief_rows: float = 0
        if _jvm.forked:
            names = _delegate.call(_describe, recipe)
        else:
            self._compiled = _jvm.call(lambda: _Compiled(recipe))
            names = _describe(recipe, self._compiled)
        self._recipe = recipe._replace(texts=tuple(sorted(names["texts"].items())))
        self._simulates: bool = names["simulates"]
        #: The names of its requirements and machines, in the order written.
        self.requirements: list[str] = names["requirements"]
        #: The type of each input that a log must have, by name.
        self.inputs: dict[str, str] = {it["name"]: it["type"] for it in names["inputs"]}
        #: The value of each `const` as text, in seconds and SI units.
        self.constants: dict[str, str] = names["constants"]
        self.outputs: list[str] = names["outputs"]
        self.actions: list[str] = names["actions"]
        for warning in names["warnings"]:
            warnings.warn(warning, stacklevel=3)

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_compiled": None}

    @property
    def _java(self) -> Any:
        return (self._compiled or _unpickled(self._recipe)).java

    def check(
        self,
        log: Logs,
        /,
        **options: Unpack[CheckOptions],
    ) -> Report:
        """Judges a DataFrame, a dict of arrays, or whatever `verge check` takes as a path.

        A list of logs, or a dict of DataFrames, gives a run for each. Options are the command's.
        """
        if _jvm.forked:
            return _delegate.call(Specification.check, self, log, **options)
        request = Request(_options.words(options, CheckOptions), options).add_logs(log)
        # Handing a short check to the thread that can be interrupted would slow it by a third.
        start, rows = time.perf_counter(), request.rows
        findings = _jvm.call(
            lambda: _Findings(self._java.check(request.to_java()), request),
            brief=rows <= self._brief_rows and not self._simulates,
        )
        was_brief = time.perf_counter() - start < _BRIEF_SECONDS and math.isfinite(rows)
        self._brief_rows = 2 * rows if was_brief else 0
        if findings.brief["skipped"]:
            warnings.warn(findings.brief["skipped"], stacklevel=2)
        return Report(findings)

    def mine(
        self,
        log: Logs,
        /,
        find: Mapping[str, Range],
        precision: Constant | None = None,
        **options: Unpack[CheckOptions],
    ) -> Mined:
        """The tightest value of one constant at which no log is violated."""
        if _jvm.forked:
            return _delegate.call(Specification.mine, self, log, find, precision, **options)
        request = Request(_options.words(options, CheckOptions), options).add_logs(log)
        search = _options.search(find, precision, 1)
        as_json, text = _jvm.call(lambda: list(self._java.mine(request.to_java(), *search)))
        return Mined(next(iter(find)), as_json, text)

    def curve(
        self,
        log: Logs,
        /,
        find: Mapping[str, Range],
        precision: Constant | None = None,
        points: int = 11,
        **options: Unpack[CheckOptions],
    ) -> pd.DataFrame:
        """The tightest value of the second constant, for evenly spaced values of the first."""
        if _jvm.forked:
            return _delegate.call(
                Specification.curve, self, log, find, precision, points, **options
            )
        request = Request(_options.words(options, CheckOptions), options).add_logs(log)
        search = _options.search(find, precision, 2)
        first, second = find
        found = _jvm.call(lambda: self._java.curve(request.to_java(), *search, points))
        return _mining.curve(first, second, found)

    def monitor(self, **options: Unpack[MonitorOptions]) -> Monitor:
        """A live monitor, at the start of a run."""
        request = Request(_options.words(options, MonitorOptions), options)
        return _jvm.call(lambda: Monitor(self._java, request))

    def __repr__(self) -> str:
        return f"<Specification of {', '.join(self.requirements)}>"


def load(
    path: File,
    *,
    only: str | Sequence[str] = (),
    skip: str | Sequence[str] = (),
    extensions: Sequence[File] = (),
) -> Specification:
    """Compiles a file, whose imports are relative to its folder."""
    specification = Specification.__new__(Specification)
    specification._compile(_recipe(_jvm.path(path), (), only, skip, extensions))
    return specification


def _recipe(
    file: str,
    texts: tuple[tuple[str, str], ...],
    only: str | Sequence[str],
    skip: str | Sequence[str],
    extensions: Sequence[File],
) -> _Recipe:
    chosen, left = ((it,) if isinstance(it, str) else tuple(it) for it in (only, skip))
    return _Recipe(file, texts, chosen, left, tuple(map(_jvm.path, extensions)))


def _describe(recipe: _Recipe, compiled: _Compiled | None = None) -> Any:
    def work() -> str:
        return str((compiled or _Compiled(recipe)).java.describe(Request([], {}).to_java()))

    return json.loads(_jvm.call(work))
