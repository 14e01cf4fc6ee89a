"""Compares Verge's automata with Spot's. Spot's commands must be on the PATH.

1. ltlcross checks three stages of the translation of 500 seeded formulas and their negations.
2. On the Dwyer patterns, each monitor must give the verdicts of the minimal one that follows from
   Spot's monitors for the formula and its negation, and have no more states.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

VERGE = Path(__file__).resolve().parent.parent / "verge"
STAGES = ["alternating", "generalised", "buchi"]


def run(*command: str, text: str = "") -> str:
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def automata(stream: str) -> list[str]:
    return re.findall(r"HOA:.*?--END--\n", stream, re.S)


def explain(formulas: list[str], stages: list[str], folder: Path) -> list[str]:
    """One run of Verge: the HOA of each stage of each formula, in that order."""
    spelled = run("ltlfilt", "--unabbreviate=M^", "--full-parentheses", text="\n".join(formulas))
    spelled = re.sub(r"\b1\b", "true", re.sub(r"\b0\b", "false", spelled))
    spec = folder / "spec.verge"
    spec.write_text(
        "".join(f"require r{i}: {line}\n" for i, line in enumerate(spelled.splitlines()))
    )
    found = automata(
        run(str(VERGE), "explain", str(spec), "--format=hoa", "--stage=" + ",".join(stages))
    )
    assert len(found) == len(formulas) * len(stages)
    return found


def cross(folder: Path) -> None:
    formulas = run(
        "randltl", "-n500", "--seed=1", "--tree-size=10..25", "--simplify=0", "4"
    ).splitlines()
    both = [side for formula in formulas for side in (formula, f"!({formula})")]
    for index, automaton in enumerate(explain(both, STAGES, folder)):
        (folder / f"{index}.hoa").write_text(automaton)
    # ltlcross asks each tool in turn for a formula and then for its negation, so a counter finds
    # the answer. Were the order to change, it would report disagreements.
    (folder / "count").write_text("0\n")
    answer = f"read n <{folder}/count; echo $((n + 1)) >{folder}/count; cp {folder}/$n.hoa %O; : %f"
    tools = [f"{{{stage}}}{answer}" for stage in STAGES]
    run(
        "ltlcross",
        "--allow-dups",
        "--quiet",
        "--stop-on-error",
        "ltl2tgba",
        *tools,
        text="\n".join(formulas),
    )
    assert int((folder / "count").read_text()) == len(both) * len(STAGES)
    print(f"ltlcross: no disagreement on {len(formulas)} formulas and their negations")


class Monitor:
    """A deterministic automaton in HOA, over the atoms p0, p1, ...; a letter is a bit mask."""

    def __init__(self, hoa: str) -> None:
        head, body = hoa.split("--BODY--")
        self.atoms = [
            int(atom) for atom in re.findall(r'"p(\d+)"', head.split("\nAP:")[1].split("\n")[0])
        ]
        self.start = int(head.split("Start:")[1].split()[0])
        states = body.split("State:")[1:]
        self.names = ["".join(re.findall(r'"(.*)"', state)) for state in states]
        self.edges = [re.findall(r"\[(.*)\] (\d+)", state) for state in states]

    def holds(self, literal: str, letter: int) -> bool:
        atom = literal.strip("! ")
        value = atom == "t" or (atom != "f" and letter >> self.atoms[int(atom)] & 1 == 1)
        return value != ("!" in literal)

    def step(self, state: int | None, letter: int) -> int | None:
        for guard, target in [] if state is None else self.edges[state]:
            if any(
                all(self.holds(part, letter) for part in case.split("&"))
                for case in guard.split("|")
            ):
                return int(target)
        return None


def minimal_size(ours: Monitor, holds: Monitor, fails: Monitor) -> int:
    """The size of the minimal monitor from Spot's two, once ours is found to give its verdicts."""
    letters = range(2 << max(ours.atoms + holds.atoms + fails.atoms))
    states: list[tuple[int | None, int | None, int | None]]
    states = [(ours.start, holds.start, fails.start)]
    successors, blocks = {}, {}
    for mine, alive, refutable in states:
        verdict = (
            "violated" if alive is None else "satisfied" if refutable is None else "inconclusive"
        )
        assert mine is not None, "ours has no such step"
        assert ours.names[mine] == verdict, "the verdicts differ"
        after = [
            (ours.step(mine, a), holds.step(alive, a), fails.step(refutable, a)) for a in letters
        ]
        successors[alive, refutable] = [state[1:] for state in after]
        blocks[alive, refutable] = verdict
        states.extend(set(after) - set(states))
    while True:
        signatures = {
            state: (blocks[state], *map(blocks.get, after)) for state, after in successors.items()
        }
        numbers = {
            signature: str(number) for number, signature in enumerate(set(signatures.values()))
        }
        if len(numbers) == len(set(blocks.values())):
            return len(numbers)
        blocks = {state: numbers[signature] for state, signature in signatures.items()}


def patterns(folder: Path) -> None:
    formulas = run("genltl", "--dac-patterns").splitlines()
    ours = [Monitor(hoa) for hoa in explain(formulas, ["monitor"], folder)]
    holds, fails = (
        [
            Monitor(hoa)
            for hoa in automata(run("ltl2tgba", "-M", "-D", *flags, text="\n".join(formulas)))
        ]
        for flags in ([], ["--negate"])
    )
    least = sum(minimal_size(*each) for each in zip(ours, holds, fails, strict=True))
    total = sum(len(monitor.names) for monitor in ours)
    print(f"{len(formulas)} Dwyer patterns: {total} states in our monitors, {least} in Spot's")
    if total > least:
        sys.exit(1)


with tempfile.TemporaryDirectory() as scratch:
    cross(Path(scratch))
    patterns(Path(scratch))
