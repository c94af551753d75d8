name: townes-soliton
title: Ground state of the focusing nonlinear Schrodinger equation in two dimensions
source: textbook problem
domain: [0, inf]
equation: y'' + y'/x - y + y^3 = 0
conditions:
  - y'(0) = 0
  - y(inf) = 0
guess: 2*exp(-x^2/2)
outputs:
  peak: y(0)
  power: 2*pi*integral(y(t)^2*t, t, 0, inf)
