"""The results of a search for the tightest value of a constant."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from verge import _frames
from verge._report import Outcome

if TYPE_CHECKING:
    import pandas as pd


class Mined:
    """What `verge mine` found for one constant."""

    __module__ = "verge"

    def __init__(self, name: str, as_json: str, text: str) -> None:
        self._json = as_json
        self._text = text
        fields = self.to_dict()
        self.name = name
        #: In seconds and SI units. None if all values are violated, or the data does not tell.
        self.value = None if fields["found"] is None else float(fields["found"][name])
        #: That of a check of all the logs at this value.
        self.outcome: Outcome = fields["outcome"]

    def __bool__(self) -> bool:
        return self.outcome == "passed"

    def to_dict(self) -> dict[str, Any]:
        """What `verge mine --json` prints, with the requirement and the log that set the value."""
        return dict(json.loads(self._json))

    def __repr__(self) -> str:
        return self._text


def curve(first: str, second: str, as_json: str) -> pd.DataFrame:
    points = [
        {**it["given"], **(it["found"] or {}), "outcome": it["outcome"]}
        for it in json.loads(as_json)["curve"]
    ]
    return _frames.of_records(points, (), (first, second))
