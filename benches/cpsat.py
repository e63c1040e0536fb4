#!/usr/bin/env python3
"""OR-Tools CP-SAT on one worker: --engine program:command=benches/cpsat.py

With `args=--lean` it skips presolve, probing, symmetries and the linear relaxation.
"""

import operator
import sys
import time

from ortools.sat.python import cp_model

from protocol import Json, say, serve

RELATIONS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Lister(cp_model.CpSolverSolutionCallback):
    """Passes each solution on, and stops the search at the last one that is wanted."""

    def __init__(self, letters: list[cp_model.IntVar], wanted: int | None) -> None:
        super().__init__()
        self.letters = letters
        self.wanted = wanted
        self.found = 0

    def on_solution_callback(self) -> None:
        say({"solution": [self.value(letter) for letter in self.letters]})
        self.found += 1
        if self.found == self.wanted:
            self.stop_search()


def new_variable(model: cp_model.CpModel, given: Json) -> cp_model.IntVar:
    if "digits" not in given:
        return model.new_int_var(given["low"], given["high"], given["name"])
    domain = cp_model.Domain.from_values(given["digits"])
    return model.new_int_var_from_domain(domain, given["name"])


def share_digits(model: cp_model.CpModel, letters: list[cp_model.IntVar], sharing: Json) -> None:
    if sharing["most"] == 1:
        model.add_all_different(letters)
        return

    for digit in sharing["digits"] if letters else []:
        takers = [model.new_bool_var("") for _ in letters]
        for takes, letter in zip(takers, letters, strict=True):
            model.add(letter == digit).only_enforce_if(takes)
            model.add(letter != digit).only_enforce_if(~takes)
        model.add_linear_constraint(sum(takers), sharing["least"], sharing["most"])


def build(given: Json) -> tuple[cp_model.CpModel, list[cp_model.IntVar]]:
    model = cp_model.CpModel()
    variables = [new_variable(model, variable) for variable in given["variables"]]
    share_digits(model, [variables[at] for at in given["sharing"]["variables"]], given["sharing"])

    for fact in given["constraints"]:
        if fact["kind"] == "linear":
            total = sum(factor * variables[at] for factor, at in fact["terms"]) + fact["constant"]
            model.add(RELATIONS[fact["relation"]](total, 0))
            continue
        operands = [variables[at] for at in fact["operands"]]
        if fact["kind"] == "product":
            model.add_multiplication_equality(variables[fact["result"]], operands)
        else:
            model.add_min_equality(variables[fact["result"]], operands)

    return model, variables[: given["letters"]]


def solve(request: Json) -> Json:
    model, letters = build(request["model"])
    lister = Lister(letters, request["wanted"])

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.enumerate_all_solutions = request["wanted"] != 1
    if request["seconds"] is not None:
        solver.parameters.max_time_in_seconds = request["seconds"]
    if request["seed"] is not None:
        solver.parameters.random_seed = request["seed"] % 2**31
    if "--lean" in sys.argv:
        solver.parameters.cp_model_presolve = False
        solver.parameters.cp_model_probing_level = 0
        solver.parameters.linearization_level = 0
        solver.parameters.symmetry_level = 0

    started = time.perf_counter()
    status = solver.solve(model, lister)
    seconds = time.perf_counter() - started

    if status == cp_model.MODEL_INVALID:
        return {"verdict": "refused", "message": model.validate()}
    if lister.found == request["wanted"]:
        verdict = "stopped"
    else:
        verdict = "exhausted" if status in (cp_model.OPTIMAL, cp_model.INFEASIBLE) else "unknown"
    counters = {"conflicts": solver.num_conflicts, "decisions": solver.num_branches}
    return {"verdict": verdict, "seconds": seconds, **counters}


if __name__ == "__main__":
    serve(solve)
