name: bratu-sphere
title: Ignition of a sphere, whose branch turns endlessly
source: textbook problem
parameters: {lambda: 0.5}
domain: [0, 1]
equation: y'' + 2/x*y' + lambda*exp(y) = 0
conditions:
  - y'(0) = 0
  - y(1) = 0
outputs:
  peak: y(0)
