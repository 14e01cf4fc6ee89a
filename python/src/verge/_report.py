"""What a check or a monitor found."""

from __future__ import annotations

import html
import json
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypeVar

import numpy as np

from verge import _frames, _jvm
from verge._errors import VergeError
from verge._frames import exact, real
from verge._options import File, hint

if TYPE_CHECKING:
    import pandas as pd

T = TypeVar("T")

Verdict: TypeAlias = Literal[
    "satisfied", "violated", "currently_satisfied", "currently_violated", "unknown"
]
Outcome: TypeAlias = Literal["passed", "violated", "inconclusive", "open", "error"]

_EPISODE = ("start", "end", "margin", "robustness", "shortfall", "worst_at")


class _Findings:
    """Java's report, and each part of it that has been fetched. A pickle has only the parts."""

    def __init__(self, java: Any, request: object) -> None:
        self._java = java
        self._request = request  # it has the arrays that Java reads for series and plots
        self.brief: dict[str, Any] = json.loads(java.brief())
        _jvm.holders.add(self)

    def call(self, work: Callable[[Any], T]) -> T:
        if self._java is None:
            raise VergeError(
                "this report comes from another process, without its samples."
                " For series, outputs or plots, check the log in this process"
            )
        return _jvm.call(lambda: work(self._java))

    @cached_property
    def json(self) -> str:
        return self.call(lambda java: str(java.json()))

    @cached_property
    def text(self) -> str:
        return self.call(lambda java: str(java.text()))

    @cached_property
    def cells(self) -> list[dict[str, Any]]:
        return list(json.loads(self.call(lambda java: java.matrix()))["cells"])

    @cached_property
    def runs(self) -> list[dict[str, Any]]:
        """The JSON of each run, in the order of the brief."""
        whole = json.loads(self.json)
        logs = [it for it in whole.get("logs", {"": whole}).values() if "error" not in it]
        return [run for log in logs for run in log.get("keys", {"": log}).values()]

    @cached_property
    def series(self) -> list[pd.DataFrame]:
        return self.call(lambda java: [_frames.of_table(it, False) for it in java.series()])

    @cached_property
    def outputs(self) -> list[pd.DataFrame]:
        return self.call(lambda java: [_frames.of_table(it, False) for it in java.outputs()])

    @property
    def has_java(self) -> bool:
        return self._java is not None and not _jvm.forked

    def __getstate__(self) -> dict[str, Any]:
        parts = {"json": self.json, "text": self.text, "cells": self.cells}
        return {**self.__dict__, **parts, "_java": None, "_request": None}


class Result:
    """What one run showed of one requirement. It is true if the requirement passed."""

    __module__ = "verge"

    def __init__(self, findings: _Findings, run: int, name: str) -> None:
        brief = findings.brief["runs"][run]["requirements"][name]
        self._findings = findings
        self._run = run
        self.name = name
        self.verdict: Verdict = brief["verdict"]
        #: As for a run, or "untested" if its premise never held.
        self.outcome: Outcome | Literal["untested"] = brief["outcome"]
        #: Its robustness at the first sample; NaN where missing data leaves it open.
        self.robustness = real(brief["robustness"])
        #: The robustness in the unit of what is demanded, with premises counted by their truth.
        self.margin = real(brief["margin"])

    @property
    def passed(self) -> bool:
        return self.outcome == "passed"

    def __bool__(self) -> bool:
        return self.passed

    def to_dict(self) -> dict[str, Any]:
        """All that `verge check --json` says of it, such as `probability` and `hops`."""
        return dict(self._findings.runs[self._run]["requirements"][self.name])

    @property
    def decided_at(self) -> float | None:
        """When the verdict became permanent, if it did."""
        time = self.to_dict()["decided_at"]
        return None if time is None else float(time)

    @property
    def vacuous(self) -> bool:
        """Whether its premise never held."""
        return bool(self.to_dict()["vacuous"])

    @property
    def probability(self) -> float | None:
        """For a requirement with `P`, the probability of its formula."""
        fields = self.to_dict()
        return real(fields["probability"]) if "probability" in fields else None

    @property
    def notes(self) -> list[str]:
        """Remarks in plain words, such as that it can never be violated."""
        return list(self.to_dict()["notes"])

    @property
    def episodes(self) -> pd.DataFrame:
        """A row for each stretch in which it failed, with the inputs at the worst sample."""
        return _frames.of_records(self._episodes(), (), _EPISODE)

    def _episodes(self) -> Iterator[dict[str, Any]]:
        for episode in self.to_dict()["episodes"]:
            row = {name: it for name, it in episode.items() if name not in ("objects", "values")}
            values = [(name, exact(it)) for name, it in episode["values"].items()]
            for name, it in [*episode.get("objects", {}).items(), *values]:
                taken = name in row or name in (*_EPISODE, "log", "key", "requirement")
                row[f"value of {name}" if taken else name] = it
            yield row

    @property
    def pending(self) -> pd.DataFrame:
        """The obligations that were still open at the end."""
        return _frames.of_records(self.to_dict()["pending"], (), ("since", "deadline"))

    @property
    def series(self) -> pd.Series[float]:
        """Its formula's robustness at each sample, by time."""
        table = self._findings.series[self._run]
        if self.name not in table:
            raise VergeError(f"'{self.name}' has no robustness at each sample")
        return table[self.name].copy()

    def __repr__(self) -> str:
        return f"<{self.name}: {self.outcome}, verdict {self.verdict}, margin {self.margin:g}>"


class Report:
    """What a check found in one run or in several. It is true if the check passed."""

    __module__ = "verge"

    def __init__(self, findings: _Findings, run: int | None = None) -> None:
        self._findings = findings
        self._run = run
        brief = findings.brief if run is None else findings.brief["runs"][run]
        #: The worst of the runs, as the command decides it.
        self.outcome: Outcome = brief["outcome"]
        #: What `verge check` would exit with.
        self.exit_code: int = brief["exit"]

    @property
    def passed(self) -> bool:
        return self.outcome == "passed"

    def __bool__(self) -> bool:
        return self.passed

    @property
    def _briefs(self) -> dict[int, dict[str, Any]]:
        runs = self._findings.brief["runs"]
        return dict(enumerate(runs)) if self._run is None else {self._run: runs[self._run]}

    @property
    def _labels(self) -> list[str]:
        """What tells its runs apart."""
        whole = self._findings.brief if self._run is None else {}
        return ["log"] * whole.get("several", 0) + ["key"] * whole.get("keyed", 0)

    def _title(self, run: Mapping[str, Any]) -> Any:
        names = tuple(run[label] for label in self._labels or ["log"])
        return names if len(names) > 1 else names[0]

    @property
    def runs(self) -> dict[Any, Report]:
        """The report of each run: by its key, by its log, or by the pair if there are both."""
        return {self._title(it): Report(self._findings, at) for at, it in self._briefs.items()}

    @property
    def reasons(self) -> list[str]:
        """What kept it from passing, in words."""
        reasons = list(self._findings.brief["errors"]) if self._run is None else []
        for run in self._briefs.values():
            prefix = "".join(f"{run[label]}: " for label in self._labels)
            reasons += (prefix + reason for reason in run["reasons"])
        return reasons

    @property
    def margin(self) -> float:
        """The least margin of any requirement in any run; NaN if one is not known."""
        runs = self._briefs.values()
        margins = [real(it["margin"]) for run in runs for it in run["requirements"].values()]
        return np.nan if self.outcome == "error" else float(np.min(margins))

    def _only_run(self) -> int:
        runs: dict[int, Any] = self._briefs
        if len(runs) != 1 or self.outcome == "error":
            raise VergeError("the report has several runs; choose one from its `runs`")
        return min(runs)

    @property
    def requirements(self) -> dict[str, Result]:
        run = self._only_run()
        names = self._briefs[run]["requirements"]
        return {name: Result(self._findings, run, name) for name in names}

    def __getitem__(self, name: str) -> Result:
        run = self._only_run()
        names = self._findings.brief["runs"][run]["requirements"]
        if name not in names:
            raise KeyError(f"no requirement is called {name!r}{hint(str(name), names)}")
        return Result(self._findings, run, name)

    def __iter__(self) -> Iterator[str]:
        return iter(self.requirements)

    def _labelled(self, run: int) -> dict[str, str]:
        return {label: self._findings.brief["runs"][run][label] for label in self._labels}

    @property
    def episodes(self) -> pd.DataFrame:
        """The episodes of all requirements."""
        rows = (
            {**self._labelled(run), "requirement": name, **episode}
            for run, brief in self._briefs.items()
            for name in brief["requirements"]
            for episode in Result(self._findings, run, name)._episodes()
        )
        return _frames.of_records(rows, [*self._labels, "requirement"], _EPISODE)

    @property
    def actions(self) -> pd.DataFrame:
        """The actions that a monitor would have raised: time, name and arguments."""
        rows = (
            {**self._labelled(run), **action, "arguments": tuple(map(exact, action["arguments"]))}
            for run in self._briefs
            for action in self._findings.runs[run]["actions"]
        )
        return _frames.of_records(rows, [*self._labels, "time", "name", "arguments"], ["time"])

    @property
    def series(self) -> pd.DataFrame:
        """Each requirement's robustness at each sample, by time."""
        return self._joined(self._findings.series)

    @property
    def outputs(self) -> pd.DataFrame:
        """Each `output` of the specification at each sample, by time."""
        return self._joined(self._findings.outputs)

    def _joined(self, tables: list[pd.DataFrame]) -> pd.DataFrame:
        import pandas as pd

        if not self._labels:
            return tables[self._only_run()].copy()
        parts = {self._title(brief): tables[run] for run, brief in self._briefs.items()}
        return pd.concat(parts, names=[*self._labels, "time"]) if parts else pd.DataFrame()

    @property
    def matrix(self) -> pd.DataFrame:
        """A row for each run and requirement, with its outcome, margin and episodes."""
        cells = self._findings.cells
        if self._run is not None:
            run = self._briefs[self._run]
            cells = [it for it in cells if (it["log"], it["key"]) == (run["log"], run["key"])]
        texts = [
            "log",
            "key",
            "requirement",
            "description",
            "outcome",
            "margin",
            "unit",
            "episodes",
        ]
        return _frames.of_records(cells, texts, ["margin", "seconds_violated"])

    def to_dict(self) -> dict[str, Any]:
        """What `verge check --json` prints."""
        return dict(json.loads(self.to_json()))

    def to_json(self) -> str:
        """The same as text, which `verge check --baseline` can read."""
        if self._run is None:
            return self._findings.json
        return json.dumps(self._findings.runs[self._run])

    def _own(self, java: Any) -> Any:
        return java if self._run is None else java.only(self._run)

    def to_html(self, path: File | None = None) -> str:
        """The page of `verge check --html`, which is also written to the path, if one is given."""

        def work(java: Any) -> str:
            java.requireUnchanged()
            return str(_jvm.java("studio.view.EmbeddedPage").html(self._own(java)))

        page = self._findings.call(work)
        if path is not None:
            Path(path).write_text(page, encoding="utf-8")
        return page

    def _repr_html_(self) -> str:
        try:
            page = self.to_html()
        except VergeError as missing:
            return f"<pre>{html.escape(str(self))}\nNo plots: {html.escape(str(missing))}</pre>"
        # The page's scripts and styles get no access to the notebook.
        return (
            '<iframe title="Verge report" sandbox="allow-scripts" '
            'style="width: 100%; height: 720px; border: 0; resize: vertical" '
            f'srcdoc="{html.escape(page)}"></iframe>'
        )

    def __repr__(self) -> str:
        """The text that `verge check` prints."""
        if self._run is None:
            return self._findings.text
        if self._findings.has_java:
            return self._findings.call(lambda java: str(self._own(java).text()))
        return "\n".join([self.outcome, *self.reasons])
