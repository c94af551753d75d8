"""Enters SciPy's differential evolution in a study, against pso+slsqp.

Usage: python scipy_in_a_study.py RESULTS_DIRECTORY
"""

import sys

from scipy.optimize import differential_evolution

import emden


def scipy_de(objective: emden.Objective, seed: int) -> None:
    # emden keeps the best point, and ends the search when the budget is spent.
    differential_evolution(objective, objective.bounds, popsize=2, tol=0, polish=False, seed=seed)


outcome = emden.compare(
    problems=["ho-nsdm-1", "pantograph-1"],
    solvers=["scipy-de", "scipy-de+slsqp", "pso+slsqp"],
    stages={"scipy-de": scipy_de},
    runs=8,
    budget=1000,
    out=sys.argv[1],
)
print(f"{outcome.summary}Report: {outcome.page}")
sys.exit(outcome.failed > 0)
