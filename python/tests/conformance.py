"""Runs the conformance cases through Python: conformance.py FOLDER [TOPIC...].

It takes the place of the command in the cases' own runner. A plain table is checked as a DataFrame
and followed by a monitor; any other log is checked by its path.
"""

import collections
import contextlib
import csv
import io
import json
import math
import runpy
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import verge

FLAGS = ("allow_open", "require_tested", "merge", "json", "series", "all")
counts: collections.Counter[str] = collections.Counter()


class NotPlain(Exception):
    """A stream that only `verge watch` reads."""


def column(cells: tuple[str, ...]) -> Any:
    """Numbers if all cells are numbers that a double or a long holds; an empty cell is missing."""
    empty = np.array([not cell.strip() for cell in cells])
    filled = [cell.strip() or "0" for cell in cells]
    if set(cells) <= {"true", "false"}:
        return np.array(cells) == "true"
    with contextlib.suppress(ValueError, OverflowError):
        if all(str(int(cell)) == cell for cell in filled):
            return pd.arrays.IntegerArray(np.array(filled, np.int64), empty)
    with contextlib.suppress(ValueError):
        if max(map(len, filled)) < 16 and not any(cell[:2] in ("00", "01") for cell in filled):
            reals = np.array([float(cell) for cell in filled])
            return pd.arrays.FloatingArray(reals, empty) if empty.any() else reals
    return pd.array([cell.strip() or None for cell in cells], dtype="string")


def table(text: str) -> pd.DataFrame | None:
    """A header and rows of its length, with commas."""
    header, *rows = list(csv.reader(io.StringIO(text))) or [[]]
    odd = set(text) & set("|;\t\ufeff#") or any(len(row) != len(header) for row in rows)
    if odd or not rows or header in rows or any(cell.startswith("[") for cell in rows[0]):
        return None
    frame = pd.DataFrame(dict(enumerate(map(column, zip(*rows, strict=True)))))
    frame.attrs["verge.sparse"] = True
    return frame.set_axis(header, axis=1)


def as_log(path: str) -> Any:
    with contextlib.suppress(OSError, UnicodeError, csv.Error):
        frame = table(Path(path).read_text("utf-8")) if path.endswith(".csv") else None
        return path if frame is None else frame
    return path


def split(arguments: list[str]) -> tuple[list[str], dict[str, Any]]:
    files: list[str] = []
    options: dict[str, Any] = {}
    words = iter(arguments)
    for word in words:
        name = word[2:].replace("-", "_")
        if not word.startswith("--"):
            files.append(word)
        elif name in FLAGS:
            options[name] = True
        elif name == "set":
            options.setdefault(name, {}).update([next(words).split("=", 1)])
        elif name in ("dbc", "msg_path"):
            options.setdefault(name, []).append(next(words))
        else:
            options[name] = next(words)
    return files, options


def spelt(value: Any) -> Any:
    """As in Verge's JSON."""
    if isinstance(value, float) and not math.isfinite(value):
        return None if math.isnan(value) else str(value)
    return value


def check(files: list[str], options: dict[str, Any]) -> tuple[int, str]:
    spec, series = verge.load(files[0]), options.pop("series", False)
    logs = [as_log(file) for file in files[1:]]
    if len(logs) > 1 or "encoding" in options or isinstance(logs[0], str):
        counts["by path"] += 1
        report = spec.check(files[1:], **options)
    else:
        counts["as DataFrames"] += 1
        if "context" in options:
            options["context"] = as_log(options["context"])
        try:
            report = spec.check(logs[0], **options)
        except verge.VergeError as error:
            # The cases expect a file's name and line, which only its own message has.
            spec.check(files[1], **options)
            raise AssertionError("only the DataFrame is refused") from error
    found = report.to_dict()
    for name, fields in found.get("requirements", {}).items():
        result = report[name]
        fields.update(verdict=result.verdict, robustness=spelt(result.robustness))
        fields.update(margin=spelt(result.margin))
        for episode, (_, row) in zip(fields["episodes"], result.episodes.iterrows(), strict=True):
            episode.update({it: spelt(float(row[it])) for it in ("start", "end", "robustness")})
        if series and name in report.series:
            own = result.series if isinstance(logs[0], pd.DataFrame) else result.series.dropna()
            fields["series"] = [spelt(value) for value in own.tolist()]
    return report.exit_code, json.dumps(found)


def watch(files: list[str], options: dict[str, Any], text: str) -> tuple[int, str]:
    frame = table(text)
    if frame is None or frame.columns[0] != "time" or options.keys() & {"key", "time_unit"}:
        raise NotPlain
    spec = verge.load(files[0])
    if "objects" in spec.inputs.values():
        raise NotPlain
    counts["with monitors"] += 1
    monitor = spec.monitor(**options)
    lines = []
    for row in frame.astype(object).itertuples(index=False):
        cells = {name: it for name, it in zip(frame, row, strict=True) if it is not pd.NA}
        actions = [it for it in monitor.step(row[0], cells) if it.time >= row[0]]
        line = {
            "time": row[0],
            "verdicts": monitor.verdicts,
            "outputs": {name: spelt(value) for name, value in monitor.outputs.items()},
            "actions": [
                {**it._asdict(), "arguments": [*map(spelt, it.arguments)]} for it in actions
            ],
        }
        lines.append(json.dumps(line))
    return monitor.finish().exit_code, "\n".join(lines)


def command(
    arguments: list[str], folder: Path, stdin: str = ""
) -> subprocess.CompletedProcess[str]:
    files, options = split(arguments[1:])
    options.pop("json", None)
    options.pop("all", None)
    with contextlib.chdir(folder), warnings.catch_warnings(action="ignore"):
        try:
            code, out = (
                check(files, options) if arguments[0] == "check" else watch(files, options, stdin)
            )
        except verge.VergeError as error:
            return subprocess.CompletedProcess(["verge", *arguments], 2, "", str(error))
    return subprocess.CompletedProcess(
        ["verge", *arguments], code, out.replace(f"{folder}/", ""), ""
    )


def main(home: Path, topics: list[str]) -> int:
    faults = runpy.run_path(str(home / "run"))["faults"]
    faults.__globals__["verge"] = command
    verge.Specification("require started: true")
    for file in [home / f"{topic}.jsonl" for topic in topics] or sorted(home.glob("*.jsonl")):
        for case in map(json.loads, file.read_bytes().splitlines()):
            found = []
            with tempfile.TemporaryDirectory() as folder, contextlib.suppress(NotPlain):
                try:
                    found.extend(faults({**case, "home": home}, Path(folder)))
                except AssertionError as error:
                    found.append(f"{error}: {error.__cause__}")
            counts["failed" if found else "passed"] += 1
            if found:
                print("FAIL", case["id"], *found[:3], sep="\n    ")
    print(", ".join(f"{count} {name}" for name, count in sorted(counts.items())))
    return counts["failed"] or not counts["as DataFrames"]


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2:]))
