"""The program's side of `--engine program:command=PATH`, as docs/solvers.md describes it."""

import json
from collections.abc import Callable
from typing import Any

Json = dict[str, Any]


def say(message: Json) -> None:
    print(json.dumps(message), flush=True)


def serve(solve: Callable[[Json], Json]) -> None:
    """Answers requests until there are none. `solve` says each solution and returns the verdict."""
    say({"protocol": 1})
    with open(0, encoding="utf-8") as requests:
        for line in requests:
            say(solve(json.loads(line)))


def values(variable: Json) -> list[int]:
    return list(variable.get("digits") or range(variable["low"], variable["high"] + 1))
