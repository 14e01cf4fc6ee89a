"""The manual's Python, and the falsification example."""

import contextlib
import re
import runpy
import statistics
from pathlib import Path

import pytest
from conftest import ROOT

BLOCK = re.compile(r"^```python\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?", re.M | re.S)
PAGES = [it for it in [ROOT / "README.md", *ROOT.glob("docs/*.md")] if BLOCK.search(it.read_text())]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_block_prints_what_follows_it(
    page: Path, tmp_path: Path, capsys: pytest.CaptureFixture[str]
) -> None:
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    names: dict[str, object] = {}
    with contextlib.chdir(tmp_path):
        for code, shown in BLOCK.findall(page.read_text()):
            exec(code, names)
            assert capsys.readouterr().out.split() == shown.split()


def test_the_page_has_examples() -> None:
    assert ROOT / "docs" / "python.md" in PAGES


def test_scipy_needs_a_third_of_the_simulations_of_random_search() -> None:
    search = runpy.run_path(str(ROOT / "examples" / "python" / "falsify.py"))["Search"]
    guided = [search().anneal(seed) for seed in range(20)]
    blind = [search().guess(seed) for seed in range(20)]
    assert all(it.violation is not None for it in guided + blind)
    mean, blind_mean = (statistics.mean(it.simulations for it in runs) for runs in (guided, blind))
    assert 3 * mean <= blind_mean
    assert search(windup=False, budget=2000).anneal(0).violation is None
