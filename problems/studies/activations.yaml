name: activations
title: Which activation suits these equations?
problems: [ho-nsdm-1, ho-nsdm-2, ho-nsdm-3, pantograph-1, pantograph-2, pantograph-3]
solvers: [pso+slsqp]
sweep:
  activation: [gudermannian, log-sigmoid, tanh, gaussian, morlet, mexican-hat]
runs: 30
seed: 2021
budget: 20000
