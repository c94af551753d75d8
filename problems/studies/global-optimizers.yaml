name: global-optimizers
title: Every global optimizer, followed by SLSQP
problems: [ho-nsdm-1, ho-nsdm-2, ho-nsdm-3, pantograph-1, pantograph-2, pantograph-3]
solvers:
  - ga+slsqp
  - sga+slsqp
  - pso+slsqp
  - pso_gen+slsqp
  - de+slsqp
  - sade+slsqp
  - de1220+slsqp
  - cmaes+slsqp
  - xnes+slsqp
  - bee_colony+slsqp
  - gwo+slsqp
  - gaco+slsqp
  - ihs+slsqp
  - sea+slsqp
  - simulated_annealing+slsqp
  - random+slsqp
runs: 30
seed: 2021
budget: 20000
