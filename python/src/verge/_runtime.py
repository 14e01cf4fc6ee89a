"""The Java runtime and the jars that the wheel holds."""

import os
import sys
from pathlib import Path

HOME = Path(__file__).resolve().parent / "runtime"
JARS = HOME / "lib" / "cli"
LIBRARY = HOME / "java/lib/server" / ("libjvm.dylib" if sys.platform == "darwin" else "libjvm.so")


def class_path() -> list[str]:
    return [str(JARS / jar) for jar in (JARS / "jars.list").read_text().split()]


def options(more: list[str]) -> list[str]:
    """The JVM's options for the command, then more, and then the user's."""
    lines = (JARS / "jvm.options").read_text().splitlines()
    own = [line for line in lines if line.startswith("-")]
    return own + more + os.environ.get("VERGE_OPTS", "").split()
