"""Verge checks signals against requirements in temporal logic, on recorded drives or live.

>>> import verge
>>> spec = verge.Specification("require keeps_distance: G gap > limit\\nconst limit = 2")
>>> report = spec.check({"time": [0.0, 0.1], "gap": [5.0, 2.5]}, set={"limit": 3})
>>> report.outcome, report["keeps_distance"].margin
('violated', -0.5)
"""

from verge._errors import VergeError
from verge._mining import Mined
from verge._monitor import Action, LiveRequirement, Monitor
from verge._options import CheckOptions, MonitorOptions, ReadOptions
from verge._read import read
from verge._report import Report, Result
from verge._specification import Specification, load

__all__ = [
    "Action",
    "CheckOptions",
    "LiveRequirement",
    "Mined",
    "Monitor",
    "MonitorOptions",
    "ReadOptions",
    "Report",
    "Result",
    "Specification",
    "VergeError",
    "load",
    "read",
]
