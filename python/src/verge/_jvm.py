"""Starts the JVM when it is first needed, and calls it so that Ctrl-C and fork do no harm."""

import atexit
import contextlib
import faulthandler
import functools
import gc
import os
import queue
import threading
import weakref
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, TypeVar

import jpype

from verge import _runtime
from verge._errors import VergeError, from_java

T = TypeVar("T")

#: What a call of Java raises.
Throwable: type[Exception] = jpype.JException

#: With -Xrs, signals stay Python's: Java's handlers would keep a fork from being terminated.
#: A search runs the same code for each of many short checks, so that is compiled early.
_TUNING = [
    "-Xrs",
    "-XX:CompileThresholdScaling=1",
    "-XX:Tier0InvokeNotifyFreqLog=5",
    "-XX:Tier3InvocationThreshold=32",
    "-XX:Tier3MinInvocationThreshold=32",
    "-XX:Tier3LoadFeedback=1000",
]

_STACK_BYTES = 16 << 20
_SECONDS_TO_STOP = 2

_starting = threading.Lock()
_directory = ""
_thread = threading.local()

#: Whether this process is a fork of one that had a JVM, whose threads it lacks.
forked = False

#: The objects that hold Java objects. Releasing one calls Java, which a fork must not do.
holders: weakref.WeakSet[object] = weakref.WeakSet()
_inherited: list[object] = []


def refuse_fork() -> None:
    if forked:
        raise VergeError(
            "this process was forked after Verge had started, and Java does not survive a fork."
            ' Start the workers with multiprocessing.get_context("spawn")'
        )


def _start() -> None:
    global _directory
    with _starting:
        if _directory:
            return
        if jpype.isJVMStarted():
            raise VergeError("another library has started Java here; use Verge in another process")
        jpype.startJVM(
            *_runtime.options(_TUNING),
            jvmpath=_runtime.LIBRARY,
            classpath=_runtime.class_path(),
            convertStrings=True,
            interrupt=False,
        )
        _stop_echoing_collections()
        # Otherwise Python could not exit if this is not its main thread.
        jpype.JClass("java.lang.Thread").detach()
        _directory = os.getcwd()


def _stop_echoing_collections() -> None:
    """JPype has Python collect all its garbage whenever Java does, which takes 25 ms with pandas.

    That is for cycles through Java, of which there are none here.
    """
    with contextlib.suppress(TypeError, AttributeError, Throwable):  # another version of JPype
        references = jpype.JClass("org.jpype.ref.JPypeReferenceQueue")
        sentinel = references.class_.getDeclaredField("sentinel")
        sentinel.setAccessible(True)
        sentinel.get(references.getInstance()).clear()


@functools.cache
def java(name: str) -> Any:
    """A class, by its name under dev.verge."""
    refuse_fork()
    _start()
    return jpype.JClass("dev.verge." + name)


def path(given: str | os.PathLike[str]) -> str:
    """A path as Java needs it, which knows only the directory in which it started."""
    return os.fspath(given) if _directory in ("", os.getcwd()) else os.path.abspath(given)


class _Worker(threading.Thread):
    """Calls Java for the main thread, which stays in Python, where Ctrl-C reaches it."""

    def __init__(self) -> None:
        super().__init__(name="verge", daemon=True)
        self.jobs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self.in_java: Any = None
        usual = threading.stack_size(_STACK_BYTES)
        self.start()
        threading.stack_size(usual)

    def run(self) -> None:
        self.in_java = jpype.JClass("java.lang.Thread").currentThread()
        while job := self.jobs.get():
            job()
            del job

    def call(self, work: Callable[[], T]) -> T:
        future: Future[T] = Future()

        def job() -> None:
            try:
                future.set_result(work())
            except BaseException as failure:
                future.set_exception(failure)

        try:
            self.jobs.put(job)
            future.exception()
        except BaseException:
            # The thread may be slow to stop, so the next call gets another.
            _worker.cache_clear()
            self.jobs.put(None)
            if self.in_java is not None:
                self.in_java.interrupt()
            wait([future], _SECONDS_TO_STOP)
            raise
        return future.result()


_worker = functools.cache(_Worker)


def call(work: Callable[[], T], brief: bool = False) -> T:
    """Does work that calls Java. If it is known to be brief, Ctrl-C can wait for its end."""
    refuse_fork()
    # Java uses SIGSEGV in its normal work. Python's handler, which pytest enables, would end it.
    faulthandler.disable()
    if not _directory:
        _start()
    try:
        if brief or threading.current_thread() is not threading.main_thread():
            return _translated(work)
        return _worker().call(lambda: _translated(work))
    except VergeError as error:
        raise error.with_traceback(None) from None


def _translated(work: Callable[[], T]) -> T:
    if not hasattr(_thread, "attached"):
        # Some libraries find their resources through this, which a thread of Python's lacks.
        loader = java("Specification").class_.getClassLoader()
        jpype.JClass("java.lang.Thread").currentThread().setContextClassLoader(loader)
        _thread.attached = True
    try:
        return work()
    except Throwable as failure:
        error = from_java(failure)
    raise error


def _after_fork() -> None:
    global forked
    if _directory or _starting.locked():
        forked = True
        _inherited.extend(holders)
        # JPype calls Java after Python's collections, and at the exit.
        gc.callbacks[:] = [it for it in gc.callbacks if it.__module__ != "_jpype"]
        atexit.unregister(jpype._core._JTerminate)
        for holder in _inherited:
            if hasattr(holder, "_after_fork"):
                holder._after_fork()


os.register_at_fork(after_in_child=_after_fork)
