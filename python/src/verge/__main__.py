"""The `verge` command: the launcher of a release, on the runtime that the wheel holds."""

import os
import signal
import sys

from verge import _runtime


def main() -> None:
    if sys.argv[1:2] == ["fleet"] or sys.argv[1:3] == ["path", "agent"]:
        print("verge: the fleet and the agent are in the release archive only", file=sys.stderr)
        sys.exit(2)
    os.environ["JAVA_HOME"] = str(_runtime.HOME / "java")
    os.environ["PATH"] = os.pathsep.join([*os.get_exec_path(), os.defpath])
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execvp("bash", ["bash", str(_runtime.HOME / "bin" / "verge"), *sys.argv[1:]])


if __name__ == "__main__":
    main()
