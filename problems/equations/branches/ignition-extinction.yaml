name: ignition-extinction
title: Slab with the full Arrhenius law, whose S-shaped branch has two folds
source: textbook problem
parameters: {lambda: 1, eps: 0.2}
domain: [0, 1]
equation: y'' + lambda*exp(y/(1 + eps*y)) = 0
conditions:
  - y(0) = 0
  - y(1) = 0
outputs:
  peak: y(0.5)
