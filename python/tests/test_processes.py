"""Signals, threads, forks and the command."""

import json
import os
import re
import subprocess
import sys
import sysconfig
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from conftest import ROOT, Program

import verge


def test_threads_share_a_specification() -> None:
    spec = verge.Specification("const a = 0\nrequire r: G[0, 2] x > a")
    with ThreadPoolExecutor(4) as pool:
        margins = pool.map(lambda a: spec.check({"x": [9, 8, 7]}, set={"a": a}).margin, range(300))
    assert list(margins) == [7 - a for a in range(300)]


def test_pools_work_however_they_start(program: Program) -> None:
    printed = program(
        """
        import gc, multiprocessing, verge

        def start():
            global spec
            spec = verge.Specification("const a = 0\\nrequire r: G x > a")

        def judge(given, a):
            gc.collect()
            return (given or spec).check({"x": [3.0]}, set={"a": a})

        def inherited():
            global report
            del report
            for attempt in (lambda: monitor.step(0), spec.monitor, lambda: spec.check({"y": [1]})):
                try:
                    attempt()
                except verge.VergeError as error:
                    yield "spawn" in str(error) or str(error)[:20]

        def refusals():
            return list(inherited())

        if __name__ == "__main__":
            start()
            report, monitor = judge(None, 1), spec.monitor()
            for method in ("fork", "spawn"):
                with multiprocessing.get_context(method).Pool(1, start) as pool:
                    print([it.margin for it in pool.starmap(judge, [(spec, 1), (None, 4)])])
                    if method == "fork":
                        print(pool.apply(refusals))
            print(judge(None, 2).margin)
        """
    )
    assert printed.splitlines() == [
        "[2.0, -1.0]",
        "[True, True, \"table: no column 'x'\"]",
        "[2.0, -1.0]",
        "1.0",
    ]


def test_ctrl_c_stops_a_check_and_the_next_one_works(program: Program) -> None:
    printed = program(
        """
        import os, signal, threading, time, numpy, verge

        signal.signal(signal.SIGINT, signal.default_int_handler)
        endless = verge.Specification("noise x + drift(1, 5)\\nrequire r: P>=0.5 (G F[0, 9] x > 1)")
        threading.Timer(1, os.kill, (os.getpid(), signal.SIGINT)).start()
        try:
            endless.check({"x": numpy.ones(100_000)}, runs=10**9)
        except KeyboardInterrupt:
            busy = time.process_time()
            time.sleep(1)
            print("stopped" if time.process_time() - busy < 0.6 else "still running")
        print(verge.Specification("require r: G x > 1").check({"x": [3]}).margin)
        """
    )
    assert printed.split() == ["stopped", "2.0"]


def test_the_command_needs_no_java_and_agrees(tmp_path: Path) -> None:
    acc = ROOT / "examples" / "acc"
    scripts = sysconfig.get_path("scripts")
    report = verge.load(acc / "acc.verge").check(acc / "drive.csv", context=acc / "snow.csv")
    (tmp_path / "baseline.json").write_text(report.to_json())
    arguments = [acc / "acc.verge", acc / "drive.csv", "--context", acc / "snow.csv", "--json"]
    done = subprocess.run(
        ["verge", "check", *map(str, arguments), "--baseline", str(tmp_path / "baseline.json")],
        env={"PATH": scripts, "XDG_CACHE_HOME": os.environ["XDG_CACHE_HOME"]},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (report.exit_code, "")
    assert json.loads(done.stdout)["requirements"] == report.to_dict()["requirements"]


def test_the_studio_starts_on_the_trimmed_runtime() -> None:
    command = [sys.executable, "-m", "verge", "serve", "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as studio:
        try:
            assert studio.stdout
            address = re.search(r"http://127\S+", studio.stdout.readline())
            assert address
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
                address[0]
            ) as page:
                assert b"Verge" in page.read()
        finally:
            studio.terminate()


def test_the_fault_handler_does_not_take_javas_signals(program: Program) -> None:
    printed = program(
        """
        import faulthandler, verge

        spec = verge.Specification("require r: G x > 0")
        faulthandler.enable()
        print(spec.check({"x": [1]}).passed, faulthandler.is_enabled())
        """
    )
    assert printed.split() == ["True", "False"]
