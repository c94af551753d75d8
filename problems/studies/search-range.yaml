name: search-range
title: How much does the search range matter?
problems: [ho-nsdm-1, ho-nsdm-2, ho-nsdm-3, pantograph-1, pantograph-2, pantograph-3]
solvers: [ga+slsqp, pso+slsqp]
sweep:
  range: [0.5, 1, 5, 20]
runs: 30
seed: 2021
budget: 20000
