"""A fork cannot use the JVM that it inherited, so a fresh process does that work for it."""

import functools
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import Any, TypeVar, cast

T = TypeVar("T")


@functools.cache
def _process(_owner: int) -> tuple[subprocess.Popen[bytes], threading.Lock]:
    """It ends with its standard input, and so with its owner."""
    program = "import sys; sys.path[:] = sys.argv[1:]; import verge._delegate as it; it.serve()"
    process = subprocess.Popen(
        [sys.executable, "-c", program, *sys.path], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    )
    return process, threading.Lock()


def call(function: Callable[..., T], *arguments: object, **keywords: object) -> T:
    process, lock = _process(os.getpid())
    request = pickle.dumps((os.getcwd(), pickle.dumps((function, arguments, keywords))))
    assert process.stdin
    assert process.stdout
    with lock:
        try:
            process.stdin.write(request)
            process.stdin.flush()
            failure, result = pickle.load(process.stdout)
        except BaseException as cause:
            process.kill()
            process.wait()
            _process.cache_clear()
            if isinstance(cause, EOFError | BrokenPipeError):
                raise RuntimeError("the process that runs Verge for this fork has ended") from None
            raise
    if failure:
        raise failure
    return cast("T", result)


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    while True:
        try:
            directory, request = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        reply: tuple[Exception | None, Any]
        try:
            os.chdir(directory)
            function, arguments, keywords = pickle.loads(request)
            reply = None, function(*arguments, **keywords)
        except Exception as failure:
            reply = failure, None
        replies.write(pickle.dumps(reply))
        replies.flush()
