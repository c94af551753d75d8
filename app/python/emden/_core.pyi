import os
from pathlib import Path
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

_Array = NDArray[np.float64]
_Location = str | os.PathLike[str]
_Stages = list[tuple[str, str, object, list[tuple[str, float, bool, list[str]]]]]

__version__: str


class InputError(ValueError):
    """Bad input, with its file, line and cause."""


class BudgetSpent(BaseException):
    """Raised by the evaluation that a stage cannot afford. Let it pass."""


class Cancelled(KeyboardInterrupt):
    """Raised in a stage after Ctrl-C."""


class Problem:
    """A built-in problem or a problem file, with any parameters replaced."""

    name: str
    title: str
    unknowns: list[str]
    equations: list[str]
    conditions: list[str]
    parameters: dict[str, float]
    free: dict[str, float]
    domain: tuple[float, float]
    time: tuple[float, float] | None
    def __init__(self, name_or_path: _Location, parameters: dict[str, Any] | None = ...): ...
    @staticmethod
    def parse(text: str, parameters: dict[str, Any] | None = ...) -> "Problem": ...


class Solution:
    """An answer, or one of its derivatives, anywhere on the domain."""

    unknowns: list[str]
    domain: tuple[float, float]
    activation: str
    weights: _Array

    @overload
    def __call__(  # type: ignore[misc]
        self, x: float, derivative: int = ..., unknown: str | None = ...
    ) -> float: ...

    @overload
    def __call__(
        self, x: ArrayLike, derivative: int = ..., unknown: str | None = ...
    ) -> _Array: ...

    @overload
    def __call__(self, x: ArrayLike, t: ArrayLike, unknown: str | None = ...) -> _Array: ...


class Result:
    """An answer and its verdict. `estimated_error` is relative, and `max_error` absolute."""

    solved: bool
    status: str
    reason: str
    advice: str
    estimated_error: float
    solution: Solution
    numbers: dict[str, float]
    number_errors: dict[str, float]
    standard_errors: dict[str, float]
    eigenvalues: _Array
    modes: list["Result"]
    others: list["Result"]
    varied: dict[str, float]
    max_error: float | None
    l2_error: float | None
    discrepancy: str
    loss: float
    evaluations: int
    seconds: float

    @overload
    def errors(
        self, x: ArrayLike, derivative: int = ..., unknown: str | None = ...
    ) -> _Array: ...

    @overload
    def errors(self, x: ArrayLike, t: ArrayLike, unknown: str | None = ...) -> _Array: ...


class Branch:
    """Solutions in the order met. `numbers` has an array along it for the parameter too."""

    solved: bool
    status: str
    reason: str
    advice: str
    estimated_error: float
    end: str
    folds: list[float]
    numbers: dict[str, _Array]
    number_errors: dict[str, _Array]
    solutions: list[Solution]


class Objective:
    """A loss that counts its evaluations. Calling it gives the loss."""

    size: int
    range: float
    bound: float
    bounds: list[tuple[float, float]]
    start: _Array
    evaluations: int
    remaining: int
    outer_weights: list[int]
    weight_matrices: list[tuple[int, int, int]]
    condition_count: int
    jacobian_price: int
    def __call__(self, weights: ArrayLike) -> float: ...
    def loss(self, weights: ArrayLike) -> float: ...
    def gradient(self, weights: ArrayLike) -> _Array: ...
    def loss_and_gradient(self, weights: ArrayLike) -> tuple[float, _Array]: ...
    def residuals(self, weights: ArrayLike) -> _Array: ...
    def jacobian(self, weights: ArrayLike) -> _Array: ...
    def batch(self, rows: ArrayLike) -> _Array: ...
    def draw_spread(self, seed: int, steepness: float = ...) -> _Array: ...
    def redraw(self, weights: ArrayLike) -> bool: ...
    def count_iteration(self) -> None: ...
    def fitness(self, weights: ArrayLike, /) -> tuple[float]: ...
    def batch_fitness(self, flat: ArrayLike, /) -> _Array: ...
    def get_bounds(self) -> tuple[list[float], list[float]]: ...


class Loss(Objective):
    """The papers' loss of a network on a problem, outside any study."""

    def __init__(
        self,
        problem: Problem | _Location,
        activation: str | None = ...,
        neurons: int | None = ...,
        points: int | None = ...,
        range: float = ...,
        bound: float = ...,
        seed: int = ...,
        scaling: bool | None = ...,
        sampling: str | None = ...,
        layers: str | None = ...,
        constraints: str | None = ...,
    ): ...

    def solution(self, weights: ArrayLike) -> Solution: ...
    def scaled(self, weights: ArrayLike) -> _Array: ...


class Study:
    ...


class RunSummary:
    found: int
    computed: int
    failed: int
    first_failure: str


class Report:
    page: Path
    summary: str
    warnings: list[str]
    passed: bool


class Verification:
    passed: bool
    repeated: int
    identical: int
    machines: list[str]
    faults: list[str]


def solve(
    problem: Problem | _Location,
    solver: str = ...,
    *,
    seed: int = ...,
    tolerance: float = ...,
    neurons: int | None = ...,
    activation: str | None = ...,
    points: int | None = ...,
    budget: int | None = ...,
    effort: float = ...,
    solutions: bool = ...,
    times: ArrayLike | None = ...,
    modes: int | None = ...,
) -> Result: ...


def tabulate(
    problem: Problem | _Location,
    values: dict[str, ArrayLike],
    solver: str = ...,
    *,
    seed: int = ...,
    tolerance: float = ...,
    effort: float = ...,
    modes: int | None = ...,
) -> list[Result]: ...


def follow(
    problem: Problem | _Location,
    parameter: str,
    start: float,
    end: float,
    *,
    folds: int | None = ...,
    tolerance: float = ...,
    effort: float = ...,
) -> Branch: ...


def problem_names() -> list[str]: ...
def suites() -> dict[str, list[str]]: ...


def load_study(
    name: _Location, stages: _Stages, add: list[str], runs: int | None, /
) -> Study: ...


def make_study(
    problems: list[str], solvers: list[str], runs: int, seed: int, budget: int | None,
    sweeps: list[tuple[str, list[str]]], stages: _Stages, /
) -> Study: ...


def run_study(
    study: Study, out: _Location, stages: _Stages, threads: int, shard: tuple[int, int], /
) -> RunSummary: ...


def write_report(
    directories: list[_Location], out: _Location, target: float | None, budget: int | None,
    paper_style: bool, rank_by: str, /
) -> Report: ...


def check_measure(name: str, /) -> None: ...


def reproduce(
    papers: list[str], out: _Location, runs: int | None, seed: int | None, papers_only: bool,
    infer: bool, stages: _Stages, threads: int, /
) -> Report: ...


def verify(
    directory: _Location, sample: int | None, stages: _Stages, threads: int, /
) -> Verification: ...
