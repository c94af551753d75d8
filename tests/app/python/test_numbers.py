import math
import pickle

import numpy as np
import pytest
from scipy.integrate import solve_ivp
from scipy.optimize import least_squares

import emden


def test_a_free_end_gives_numbers_and_a_domain():
    problem = pickle.loads(pickle.dumps(emden.Problem("polytrope-radius", {"n": 1, "R": 2})))
    result = emden.solve(problem)
    assert problem.free == {"R": 2}
    assert result.numbers["R"] == pytest.approx(math.pi, abs=2 * result.number_errors["R"] + 1e-14)
    assert result.solution.domain == pytest.approx((0, math.pi))
    assert result.standard_errors == {}


def test_modes_are_results_on_an_infinite_domain():
    result = emden.solve("hydrogen", modes=3)
    assert result.eigenvalues == pytest.approx([-1 / 2, -1 / 8, -1 / 18], rel=1e-9)
    assert result.modes[0].solution([1, 1e6]) == pytest.approx([2 / math.e, 0], abs=1e-9)
    assert result.modes[2].numbers["E"] == result.eigenvalues[2]


def test_a_fit_agrees_with_scipy():
    counts = [3, 8, 26, 76, 225, 298, 258, 233, 189, 128, 68, 29, 14, 4]

    def misfit(rates):
        def slopes(_, y):
            return [-rates[0] * y[0] * y[1] / 763, (rates[0] * y[0] / 763 - rates[1]) * y[1]]

        days = range(1, 15)
        solved = solve_ivp(slopes, (0, 14), [762, 1], "DOP853", days, rtol=1e-12, atol=1e-12)
        return solved.y[1] - counts

    fit = least_squares(misfit, [1.5, 0.5], "3-point", xtol=1e-14, ftol=1e-14)
    errors = np.sqrt(np.diag(np.linalg.inv(fit.jac.T @ fit.jac)) * 2 * fit.cost / 12)
    result = emden.solve("school-influenza")
    for name, value, error in zip(["beta", "gamma"], fit.x, errors):
        assert result.numbers[name] == pytest.approx(value, rel=1e-5)
        assert result.standard_errors[name] == pytest.approx(error, rel=1e-3)


def test_tables_and_branches_meet_a_closed_form():
    for row in emden.tabulate("shrinking-sheet", {"s": np.linspace(2, 3, 4)}):
        s = row.varied["s"]
        assert row.numbers["skin_friction"] == pytest.approx(s / 2 + math.sqrt(s * s / 4 - 0.5))
    branch = emden.follow("shrinking-sheet", "s", 2, 1)
    stress = branch.numbers["skin_friction"]
    assert branch.solved and branch.folds == pytest.approx([math.sqrt(2)])
    assert stress + 0.5 / stress == pytest.approx(branch.numbers["s"])
    assert branch.solutions[-1](0, 2) == pytest.approx(stress[-1])
    with pytest.raises(emden.InputError, match="no parameter"):
        emden.follow("shrinking-sheet", "t", 2, 1)
