"""A live monitor, for a simulator's loop."""

from __future__ import annotations

import datetime
import decimal
import json
import math
import numbers
import struct
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, NoReturn, TypeVar, cast

import jpype
import numpy as np

from verge import _jvm
from verge._errors import VergeError, from_java
from verge._frames import exact
from verge._options import hint
from verge._report import Report, Verdict, _Findings
from verge._tables import Request, is_frame

T = TypeVar("T")

#: In the order of Java's constants.
_VERDICTS: tuple[Verdict, ...] = (
    "satisfied",
    "violated",
    "currently_satisfied",
    "currently_violated",
    "unknown",
)

#: How the types that can go through the shared buffer are packed.
_CODES = {"real": "d", "bool": "d", "event": "d", "int": "q"}

#: So many different lists of names are packed; further ones take the slower way.
_MOST_LAYOUTS = 1000


class Action(NamedTuple):
    """What an `on` rule raised. `objects` has the identity of each object that it is about."""

    time: float
    name: str
    arguments: tuple[Any, ...]
    objects: Mapping[str, str]


class _Layout(NamedTuple):
    """How the values of a step with certain names are taken."""

    number: int
    pack: Callable[..., None]
    #: The names whose values are packed; None if all are.
    packed: tuple[str, ...] | None
    #: The names of the rest, each with its input.
    others: tuple[tuple[str, Mapping[str, Any]], ...]


class _Forked:
    """Stands in for Java's monitor in a fork."""

    def __getattr__(self, name: str) -> Callable[..., NoReturn]:
        return self._refuse

    def _refuse(self, *_: object) -> NoReturn:
        _jvm.refuse_fork()
        raise AssertionError


class LiveRequirement:
    """One requirement of a monitor, as of its last step."""

    __module__ = "verge"

    def __init__(self, monitor: Monitor, name: str, position: int) -> None:
        self._monitor = monitor
        self._position = position
        self.name = name

    @property
    def verdict(self) -> Verdict:
        return _VERDICTS[int(self._monitor._java.verdict(self._position))]

    @property
    def margin(self) -> float:
        """For `G p`, where p does not look ahead, its margin at the last sample; else NaN."""
        return float(self._monitor._java.margin(self._position))

    def __bool__(self) -> NoReturn:
        raise TypeError("a live requirement is neither true nor false; ask for its verdict")

    def __repr__(self) -> str:
        return f"<{self.name}: {self.verdict}>"


class Monitor:
    """Judges one run, a sample at a time, in one thread at a time. See `Specification.monitor`."""

    __module__ = "verge"

    def __init__(self, compiled: Any, request: Request) -> None:
        options = request.to_java()
        names = json.loads(compiled.describe(options))
        self._inputs: dict[str, Mapping[str, Any]] = {it["name"]: it for it in names["inputs"]}
        self._requirements = {name: position for position, name in enumerate(names["requirements"])}
        self._callbacks: dict[str, list[Callable[[Action], object]]] = {
            name: [] for name in names["actions"]
        }
        self._by_keywords: dict[tuple[str, ...], _Layout] = {}
        self._by_row: dict[tuple[str, ...], _Layout] = {}
        self._buffer = bytearray(8 * (2 + len(self._inputs)))
        shared = jpype.nio.convertToDirectBuffer(self._buffer)
        self._java = compiled.monitor(options, shared)
        self._step = self._java.step
        self._none = self._layout((), strict=True)
        _jvm.holders.add(self)

    def _after_fork(self) -> None:
        self._inherited = self._java, self._step
        self._java = _Forked()
        self._step = self._java.step

    def step(
        self, time: Any, row: Mapping[Any, Any] | None = None, /, **values: Any
    ) -> tuple[Action, ...]:
        """Takes a sample at a time in seconds, and returns the actions that it raised.

        Each keyword is an input. A `row` is as in a log: it may have more than the inputs, and its
        names may be those after `from`. An input that is not given keeps its value.
        """
        if type(time) is not float:
            time = _seconds(time)
        try:
            if row is None:
                layout = self._by_keywords.get(tuple(values)) or self._layout(values, strict=True)
            elif values:
                self._layout(values, strict=True)
                return self.step(time, {**row, **values})
            else:
                values = row if type(row) is dict else dict(row)
                layout = self._by_row.get(tuple(values)) or self._layout(values, strict=False)
            number, pack, packed, others = layout
            try:
                if packed is None:
                    pack(self._buffer, 0, number, time, *values.values())
                else:
                    pack(self._buffer, 0, number, time, *[values[name] for name in packed])
            except (struct.error, OverflowError, TypeError):
                self._none.pack(self._buffer, 0, self._none.number, time)
                others = tuple(self._match(values))
            for name, signal in others:
                self._set(signal, values[name])
            raised = self._step()
        except _jvm.Throwable as failure:
            raise from_java(failure) from None
        return self._dispatch() if raised else ()

    def _match(self, names: Iterable[str]) -> Iterable[tuple[str, Mapping[str, Any]]]:
        """Each input that has one of the names, or else whose column has."""
        given = set(names)
        for name, signal in self._inputs.items():
            if name in given or signal["column"] in given:
                yield name if name in given else signal["column"], signal

    def _layout(self, names: Iterable[str], strict: bool) -> _Layout:
        names = tuple(names)
        known = self._by_keywords if strict else self._by_row
        if names in known:
            return known[names]
        for name in names if strict else ():
            if name not in self._inputs:
                raise VergeError(f"no input is called '{name}'{hint(name, self._inputs)}")
        matched = list(self._match(names))
        if len(known) == _MOST_LAYOUTS:
            return self._none._replace(packed=(), others=tuple(matched))
        order = {name: position for position, name in enumerate(names)}
        plain = sorted(
            (it for it in matched if it[1]["type"] in _CODES), key=lambda it: order[it[0]]
        )
        packed = tuple(name for name, _ in plain)
        known[names] = _Layout(
            self._java.layout([signal["name"] for _, signal in plain]),
            struct.Struct("=qd" + "".join(_CODES[signal["type"]] for _, signal in plain)).pack_into,
            None if packed == names else packed,
            tuple(it for it in matched if it[1]["type"] not in _CODES),
        )
        return known[names]

    def _set(self, signal: Mapping[str, Any], value: Any) -> None:
        name = signal["name"]
        if signal["type"] == "objects":
            self._set_objects(signal, value)
        elif _is_missing(value):
            self._java.setReal(name, math.nan)
        elif isinstance(value, str) or signal["type"] == "text":
            self._java.setText(name, str(value))
        elif isinstance(value, numbers.Rational):
            self._java.setFraction(name, str(int(value.numerator)), str(value.denominator))
        elif isinstance(value, decimal.Decimal) and value.is_finite():
            self._java.setFraction(name, *map(str, value.as_integer_ratio()))
        else:
            self._java.setReal(name, _real(name, value))

    def _set_objects(self, signal: Mapping[str, Any], objects: Any) -> None:
        name = signal["name"]
        if isinstance(objects, str | Mapping) or not isinstance(objects, Iterable):
            raise VergeError(f"'{name}' takes a list with a dict for each object, or a DataFrame")
        rows = cast("Any", objects).to_dict("records") if is_frame(objects) else list(objects)

        def cells(*names: str) -> list[Any]:
            if not names[0]:
                return rows
            try:
                return [row[names[0]] if names[0] in row else row[names[-1]] for row in rows]
            except (KeyError, TypeError, IndexError):
                raise VergeError(f"an object of '{name}' has no '{names[0]}'") from None

        fields = []
        for field in signal["fields"]:
            given = cells(field["name"], field["column"])
            if field["type"] == "text":
                texts = [None if _is_missing(it) else str(it) for it in given]
                fields.append(jpype.JArray(jpype.JString)(texts))
            else:
                label = f"{name}.{field['name']}"
                fields.append(jpype.JArray(jpype.JDouble)([_real(label, it) for it in given]))
        identity = signal["identity"]
        identities = None if identity is None else [_identity(name, it) for it in cells(identity)]
        self._java.setObjects(name, len(rows), identities, fields)

    def _call(self, work: Callable[[], T]) -> T:
        try:
            return work()
        except _jvm.Throwable as failure:
            raise from_java(failure) from None

    def _dispatch(self) -> tuple[Action, ...]:
        actions = tuple(
            Action(
                float(it["time"]),
                it["name"],
                tuple(map(exact, it["arguments"])),
                it.get("objects", {}),
            )
            for it in json.loads(self._java.actions())["actions"]
        )
        for action in actions:
            for callback in self._callbacks[action.name]:
                callback(action)
        return actions

    def on(self, action: str, callback: Callable[[Action], object]) -> None:
        """Calls the callback, at the end of a step, each time that a rule raises the action."""
        if action not in self._callbacks:
            raise VergeError(f"no action is called '{action}'{hint(action, self._callbacks)}")
        self._callbacks[action].append(callback)

    def advance(self, time: Any) -> tuple[Action, ...]:
        """Lets time pass without a sample: deadlines pass, timers fire and inputs expire."""
        return self._dispatch() if self._call(lambda: self._java.advance(_seconds(time))) else ()

    def add_context(self, location: str, tag: str, time: Any, value: object) -> None:
        """Adds a report about the surroundings, for the inputs that are `from context`."""
        self._call(lambda: self._java.addContext(str(location), tag, _seconds(time), str(value)))

    def __getitem__(self, name: str) -> LiveRequirement:
        if name not in self._requirements:
            raise KeyError(f"no requirement is called {name!r}{hint(name, self._requirements)}")
        return LiveRequirement(self, name, self._requirements[name])

    @property
    def verdicts(self) -> dict[str, Verdict]:
        return {name: _VERDICTS[self._java.verdict(at)] for name, at in self._requirements.items()}

    @property
    def outputs(self) -> dict[str, Any]:
        """The value of each `output` at the last sample; NaN where it is not known."""
        values = json.loads(self._call(self._java.outputs))
        return {name: exact(value) for name, value in values.items()}

    def report(self) -> Report:
        """The run so far. A monitor keeps no history, so this has no episodes and no series."""
        return Report(self._call(lambda: _Findings(self._java.report(), None)))

    def finish(self) -> Report:
        """Ends the run, and gives its report."""
        if self._call(self._java.finish):
            self._dispatch()
        return self.report()

    def reset(self) -> None:
        """Starts a new run, with the same callbacks and context."""
        self._call(self._java.reset)

    def snapshot(self) -> bytes:
        """The whole state of the run, which `restore` takes in any process."""
        return bytes(memoryview(self._call(self._java.snapshot)))

    def restore(self, snapshot: bytes) -> None:
        """Goes on from a snapshot, in place of this monitor's own run."""
        self._call(lambda: self._java.restore(snapshot))

    def __reduce__(self) -> NoReturn:
        raise TypeError("a monitor cannot be pickled; send its specification and its snapshot()")


def _is_missing(value: object) -> bool:
    """None, NaN, pd.NA or pd.NaT."""
    if isinstance(value, float | np.floating):
        return math.isnan(value)
    return value is None or type(value).__name__ in ("NAType", "NaTType")


def _real(name: str, value: Any) -> float:
    if _is_missing(value):
        return math.nan
    if isinstance(value, numbers.Real | decimal.Decimal | np.bool_):
        return float(value)
    raise VergeError(f"'{name}' takes a number, not {value!r}")


def _identity(name: str, value: object) -> str:
    if _is_missing(value):
        raise VergeError(f"an object of '{name}' has no identity")
    # A row of a DataFrame has turned 7 into 7.0.
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _seconds(time: object) -> float:
    if isinstance(time, int | float):
        return float(time)
    if isinstance(time, np.datetime64):
        time = time - np.datetime64(0, "s")
    if isinstance(time, np.timedelta64):
        return float(time / np.timedelta64(1, "s"))
    if isinstance(time, datetime.timedelta):
        return time.total_seconds()
    if isinstance(time, datetime.datetime):
        return (time if time.tzinfo else time.replace(tzinfo=datetime.UTC)).timestamp()
    return _real("time", time)
