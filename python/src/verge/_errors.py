"""The one exception, and the making of it from Java's."""

import os
import re
from typing import Any

_KEYWORDS = re.compile(
    r"--(time-unit|time|period|reorder|key|start|end|encoding|date-order|sheet|msg-path|dbc"
    r"|context|merge|only|skip|runs)\b"
)


class VergeError(ValueError):
    """A fault in a specification, a log or an option. The message names the place and the cause."""

    __module__ = "verge"


def from_java(failure: Any) -> Exception:
    """The exception for a Java throwable, with the message that the command would print."""
    if os.environ.get("VERGE_DEBUG"):
        failure.printStackTrace()
    kind = failure.getClass().getName()
    if kind == "java.lang.OutOfMemoryError":
        return MemoryError("Verge is out of memory. VERGE_OPTS=-Xmx16g, for example, allows more")
    if kind not in ("dev.verge.VergeException", "java.nio.file.InvalidPathException"):
        return RuntimeError(
            f"a fault in Verge itself (VERGE_DEBUG=1 shows where): {failure.toString()}"
        )
    error = VergeError(failure.getMessage())
    for option in dict.fromkeys(_KEYWORDS.findall(str(error))):
        error.add_note(f"In Python, --{option} is the argument {option.replace('-', '_')}=...")
    return error
