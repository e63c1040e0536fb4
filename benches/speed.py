#!/usr/bin/env python3
"""Prints the tables of docs/speed.md. It needs a release build, and benches/requirements.txt."""

import argparse
import json
import math
import random
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
BINARY = HERE.parent / "target" / "release" / "alphametic"
CP_SAT = [f'program:command="{HERE / "cpsat.py"}"{args}' for args in ("", ",args=--lean")]
OUR_OTHERS = [f"dfs:prune={it}" for it in ("weights", "lattice", "columns", "domains")] + ["sat"]
BASELINE = "dfs:prune=range"
REPEATS = 3

# The family, its knobs, and how many puzzles. CP-SAT and `sat` take the first few.
ROWS = {
    "2 addends of 6 digits": ("planted --addends 2 --width 6", 1000),
    "4 addends of 8, one solution": ("unique --addends 4 --width 8", 500),
    "8 addends of 6": ("planted --addends 8 --width 6", 200),
    "4 addends of 8, base 13": ("planted --addends 4 --width 8 --base 13", 60),
    "2 addends of 16, base 16": ("planted --addends 2 --width 16 --base 16", 30),
    "3 addends of 16, base 16": ("planted --addends 3 --width 16 --base 16", 30),
    "2 addends of 30, base 24": ("planted --addends 2 --width 30 --base 24", 4),
    "3 addends of 20, base 48": ("planted --addends 3 --width 20 --base 48", 4),
    "Products of 4 by 3 digits": ("product --width 4 --multiplier 3", 30),
}
FEW = 10
# Seconds for each of the sums that show where exhaustive search ends.
HARD_LIMIT = 2


@dataclass(frozen=True, order=True)
class Total:
    """The time for some puzzles, which is a lower bound if one ran out of time."""

    seconds: float
    is_bound: bool = False

    def over(self, other: "Total") -> str:
        mark = ["", ">", "<", "~"][self.is_bound + 2 * other.is_bound]
        return f"{mark}{float(f'{self.seconds / other.seconds:.2g}'):,g}"


def output(arguments: list[str], given: str = "") -> str:
    ran = subprocess.run([BINARY, *arguments], input=given, capture_output=True, encoding="utf-8")
    if ran.returncode not in (0, 1, 3):
        raise SystemExit(ran.stderr)
    return ran.stdout


def instances(knobs: str, count: int, seed: int, form: str = "json") -> list[str]:
    options = f"instances {knobs} --count {count} --seed {seed} --format {form}"
    return output(options.split()).splitlines(keepends=True)


def race(puzzles: list[str], engines: list[str], limit: float) -> list[Total]:
    """Each engine's total of its best time on each puzzle. `compare` checks that they agree."""
    options = f"compare --file - --format json --repeat {REPEATS} --timeout {limit}".split()
    for at, engine in enumerate(engines):
        options += ["--engine", f"{engine}{',' if ':' in engine else ':'}name={at}"]

    times: list[dict[str, list[Total]]] = [{} for _ in engines]
    for run in map(json.loads, output(options, "".join(puzzles)).splitlines()):
        is_open = run["timed_out"] or run["error"] is not None
        seconds = limit if is_open else run.get("own_seconds") or run["seconds"]
        times[int(run["label"])].setdefault(run["puzzle"], []).append(Total(seconds, is_open))

    bests = [list(map(min, by_puzzle.values())) for by_puzzle in times]
    return [
        Total(sum(it.seconds for it in best), any(it.is_bound for it in best)) for best in bests
    ]


def table(heading: list[str], rows: Iterable[list[str]]) -> None:
    print(f"| {' | '.join(heading)} |\n|---{'|--:' * (len(heading) - 1)}|")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
    print()


def against_others(name: str, seed: int) -> list[str]:
    puzzles = instances(*ROWS[name], seed)
    is_sum = not ROWS[name][0].startswith("product")

    over_baseline = ""
    if is_sum:
        default, baseline = race(puzzles, ["dfs", BASELINE], limit=0.5)
        over_baseline = baseline.over(default)

    default, sat, *theirs = race(puzzles[:FEW], ["dfs", "sat", *CP_SAT], limit=2)
    return [name, over_baseline, min(theirs).over(default), min(theirs).over(sat)]


def against_ours(base: int, seed: int) -> list[str]:
    def lag(addends: int, width: int) -> str:
        puzzles = instances(f"planted --base {base} --addends {addends} --width {width}", 4, seed)
        default, *others = race(puzzles, ["dfs", *OUR_OTHERS], limit=0.05)
        return default.over(min(others))

    return [str(base), lag(2, base // 2), lag(2, 2 * base), lag(5, 2 * base)]


def hardest(base: int, seed: int) -> list[str]:
    """Sums with about as many assignments as totals, and so with barely one solution."""
    width = round(math.log(math.factorial(base), base))
    puzzles = instances(f"planted --base {base} --addends 4 --width {width}", 9, seed)
    options = f"solve --file - --format json --jobs 1 --timeout {HARD_LIMIT}".split()
    answers = list(map(json.loads, output(options, "".join(puzzles)).splitlines()))

    settled = sum(answer["status"] in ("unique", "several") for answer in answers)
    median = statistics.median(answer["stats"]["nanoseconds"] for answer in answers) / 1e6
    shown = f"{float(f'{median:.2g}'):,g} ms" if 2 * settled > len(answers) else "Unsolved"
    return [str(base), str(width), f"{settled} of {len(answers)}", shown]


def wall_time(command: str, given: str) -> Total:
    with tempfile.TemporaryFile() as file:
        file.write(given.encode())
        times = []
        for _ in range(REPEATS):
            file.seek(0)
            started = time.perf_counter()
            silent = subprocess.DEVNULL
            ran = subprocess.run(
                [BINARY, *command.split()], stdin=file, stdout=silent, stderr=silent
            )
            times.append(time.perf_counter() - started)
            if ran.returncode not in (0, 1):
                raise SystemExit(f"`{command}` ended with status {ran.returncode}")
    return Total(min(times))


def threads(seed: int) -> Iterable[list[str]]:
    rng = random.Random(seed)
    words = ["".join(rng.choices("abcdefghijkl", k=rng.randint(4, 6))) + "\n" for _ in range(60)]
    batch = instances("planted", 100_000, seed, "text")
    hard = instances("planted --base 18 --addends 3 --width 6", 1, seed)

    for name, command, lines in [
        ("A batch of 100,000 sums", "solve --file - --format json", batch),
        (
            "`generate` with 3 addends, on 60 words",
            "generate --words - --addends 3",
            words,
        ),
        ("`--count` on one sum in base 18", "solve --file - --count", hard),
    ]:
        one, two = (wall_time(f"{command} --jobs {jobs}", "".join(lines)) for jobs in (1, 2))
        yield [name, one.over(two)]


def growth(seed: int) -> Iterable[list[str]]:
    for name, size, command, knobs in [
        ("`solve`, puzzles", 20_000, "solve --format json --jobs 1", None),
        ("`solve --count`, digits in a word", 9_000, "solve --count", "--width"),
        ("`encode`, digits in a word", 80, "encode", "--width"),
        ("`encode --to smtlib`, digits in a word", 9_000, "encode --to smtlib", "--width"),
    ]:
        draws = ((f"{knobs} {n}", 1) if knobs else ("", n) for n in (size, 10 * size))
        inputs = (instances(f"planted {shape}", count, seed, "text") for shape, count in draws)
        small, large = (wall_time(f"{command} --file -", "".join(lines)) for lines in inputs)
        yield [name, f"{size:,}", f"{1000 * small.seconds:.0f} ms", large.over(small)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="another seed gives other puzzles")
    seed = parser.parse_args().seed

    heading = ["Puzzles", "`dfs` over the baseline", "`dfs` over CP-SAT", "`sat` over CP-SAT"]
    table(heading, (against_others(name, seed) for name in ROWS))

    heading = ["Base", "2 short addends", "2 long addends", "5 long addends"]
    table(heading, (against_ours(base, seed) for base in (8, 10, 12, 16, 24, 36)))

    heading = ["Base", "Digits", f"Settled in {HARD_LIMIT} s", "Median"]
    table(heading, (hardest(base, seed) for base in (16, 20, 24, 26, 28, 30)))

    table(["Work", "Ratio"], threads(seed))
    table(["Command, and what grows", "Size", "Time", "Ratio at ten times the size"], growth(seed))


if __name__ == "__main__":
    main()
