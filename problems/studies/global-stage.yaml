name: global-stage
title: Does the global stage help at all?
# Each refiner runs alone from a random start, after a random search, and after a real global
# search. Random search is the control: it spends the same evaluations, and learns nothing.
problems: [ho-nsdm-1, ho-nsdm-2, ho-nsdm-3, pantograph-1, pantograph-2, pantograph-3]
solvers:
  - slsqp
  - random+slsqp
  - ga+slsqp
  - pso+slsqp
  - lm
  - random+lm
  - ga+lm
  - pso+lm
runs: 30
seed: 2021
budget: 20000
