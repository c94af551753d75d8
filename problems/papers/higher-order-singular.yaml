# The tables are the paper's own figures, exactly as printed.
title: Higher-order singular models, by GA and an active-set method
citation: >-
  Z. Sabir, H. A. Wahab, S. Javeed and H. M. Baskonus, "An Efficient Stochastic Numerical Computing
  Framework for the Nonlinear Higher Order Singular Models", Fractal Fract. 2021, 5(4), 176,
  doi:10.3390/fractalfract5040176
problems: [ho-nsdm-1, ho-nsdm-2, ho-nsdm-3]
runs: 30
indices: [fitness, MAD, TIC, ENSE]

method:
  global:
    stage: {stated: ga, note: "Uniform selection, heuristic crossover, adaptive feasible mutation and elitism"}
    population: 240
    generations: 75
    stall: 100
    box: {assumed: range, note: MATLAB's GA starts in the box that it is confined to}
  local:
    stage:
      candidates: [asa, slsqp]
      stand_ins: [slsqp]
      note: The paper calls the active-set method of MATLAB's fmincon
    gradient:
      candidates: [differences, central, exact]
      stand_ins: [exact]
      note: Table 3 has about 100 evaluations an iteration, so the paper used finite differences
    iterations: {stated: [1200, 1505], note: "Table 1 gives 1,200, and Table 3 gives 1,505"}
    evaluations: 260000
    target: 1e-20
    ftol: 1e-19
    xtol: 1e-20
    resume: {assumed: true, note: "By Table 3, all runs but one go on to the limit on iterations"}

settings:
  activation: gudermannian
  neurons: {assumed: 10, note: As in the sibling paper on the pantograph model}
  points: {assumed: 10, note: The step of Table 2}
  bound:
    assumed: 1
    note: >-
      So both stages keep to the range, as MATLAB's GA hands its own box to fmincon. This was chosen
      after trial runs, in which a bound of 20 had the same score, and fewer cells agreeing
  range: {candidates: [1, 10, 14, 16, 18, 20]}

tables:
  - {name: 2, file: higher-order-table2.csv}
  - name: 3
    file: higher-order-table3.csv
    # The paper swaps these two pairs: see the errata.
    columns:
      iterations_mean: seconds_mean
      iterations_std: seconds_std
      time_mean: local.iterations_mean
      time_std: local.iterations_std

misprints:
  - table: 2
    problem: ho-nsdm-3
    statistic: mean
    from: 0.5
    why: The mean drops tenfold at x = 0.5, while its digits run on smoothly.
  - table: 2
    problem: ho-nsdm-3
    statistic: sir
    from: 0.4
    why: The SIR drops tenfold at x = 0.4, while its digits run on smoothly.

notes:
  - The loss is that of equations 16, 18 and 20, and the indices are taken on the points of Table 2.
  - The GA follows public descriptions of MATLAB's operators. It is similar to MATLAB's, not identical.

errata:
  - Equation 9 has the plain residual, but equations 16, 18 and 20 multiply it by a power of x.
  - >-
    Table 2, problem 3: the cells from the tenfold drops on are marked as misprinted. The wrong
    exponents may instead be those before the drops.
  - >-
    Table 3: the columns Iterations and Time are swapped, for the "time" is 1505 with an STD of 0.
    They are read the right way round here. 1,505 iterations exceed the 1,200 of Table 1.
  - >-
    The text gives a TIC of 1e-8 to 1e-10 beside a MAD of 1e-4 to 1e-6. By equations 11 and 12 both
    cannot hold.

inferred:  # written by 'emden reproduce --infer'
  settings:
    local.gradient: exact
    local.iterations: 1505
    local.stage: asa
    range: 18
  seed: 3552685803385503
  runs: 90
  combinations: 72
  basis: "57012087525eac8d"
  held_out:
    ho-nsdm-1: 1.00
    ho-nsdm-2: 1.00
    ho-nsdm-3: 0.68
