name: width-and-grid
title: Do more neurons or more points help?
problems: [ho-nsdm-1, ho-nsdm-2, ho-nsdm-3, pantograph-1, pantograph-2, pantograph-3]
solvers: [lm]
sweep:
  neurons: [3, 10, 20]
  points: [10, 20, 40]
runs: 30
seed: 2021
budget: 5000
