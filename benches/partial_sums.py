#!/usr/bin/env python3
"""An encoding written with PySAT: --engine program:command=benches/partial_sums.py

Every integer is one-hot. An equation is a chain of partial sums, with a literal for each value.
"""

import itertools
import time

from pysat.card import CardEnc
from pysat.formula import IDPool
from pysat.solvers import Solver

from protocol import Json, say, serve, values

# Each value of an integer, and the literal that says that it has it.
OneHot = dict[int, int]

MOST_CLAUSES = 2_000_000


class UnsuitedError(Exception):
    """The model is not one for this encoding."""


class Formula:
    def __init__(self) -> None:
        self.pool = IDPool()
        self.clauses: list[list[int]] = []

    def fresh(self) -> int:
        return int(self.pool.id())

    def between(self, literals: list[int], least: int, most: int) -> None:
        if least > len(literals):
            self.clauses.append([])
        elif least > 0:
            self.clauses += CardEnc.atleast(literals, least, vpool=self.pool).clauses
        if most < len(literals):
            self.clauses += CardEnc.atmost(literals, most, vpool=self.pool).clauses

    def integer(self, domain: list[int]) -> OneHot:
        literals = {value: self.fresh() for value in domain}
        self.between(list(literals.values()), 1, 1)
        return literals

    def equation(self, terms: list[OneHot], constant: int) -> None:
        start = self.fresh()
        self.clauses.append([start])

        sums = {constant: start}
        for term in terms:
            if len(self.clauses) + len(sums) * len(term) > MOST_CLAUSES:
                raise UnsuitedError("its sums have too many values")
            pairs = list(itertools.product(sums.items(), term.items()))
            sums = {total: self.fresh() for total in {a + b for (a, _), (b, _) in pairs}}
            self.clauses += [[-so_far, -adds, sums[a + b]] for (a, so_far), (b, adds) in pairs]

        self.clauses += [[-literal] for total, literal in sums.items() if total != 0]


def encode(model: Json) -> tuple[Formula, list[OneHot]]:
    if any(fact.get("relation") != "=" for fact in model["constraints"]):
        raise UnsuitedError("it is not a system of linear equations")

    formula = Formula()
    variables = [formula.integer(values(variable)) for variable in model["variables"]]

    sharing = model["sharing"]
    sharers = [variables[at] for at in sharing["variables"]]
    for digit in sharing["digits"] if sharers else []:
        takers = [letter[digit] for letter in sharers if digit in letter]
        formula.between(takers, sharing["least"], sharing["most"])

    for fact in model["constraints"]:
        terms = [
            {factor * value: literal for value, literal in variables[at].items()}
            for factor, at in fact["terms"]
        ]
        formula.equation(terms, fact["constant"])
    return formula, variables[: model["letters"]]


def solve(request: Json) -> Json:
    try:
        formula, letters = encode(request["model"])
    except UnsuitedError as why:
        return {"verdict": "refused", "message": str(why)}

    started = time.perf_counter()
    found = 0
    with Solver(name="minisat22") as solver:
        for clause in formula.clauses:
            solver.add_clause(clause)

        while found != request["wanted"] and solver.solve():
            holds = set(solver.get_model())
            chosen = [pair for letter in letters for pair in letter.items() if pair[1] in holds]
            say({"solution": [digit for digit, _ in chosen]})
            found += 1
            solver.add_clause([-literal for _, literal in chosen])

        return {
            "verdict": "stopped" if found == request["wanted"] else "exhausted",
            "seconds": time.perf_counter() - started,
            "variables": formula.pool.top,
            "clauses": len(formula.clauses),
            **solver.accum_stats(),
        }


if __name__ == "__main__":
    serve(solve)
