name: hydrogen
title: The s states of hydrogen, which crowd towards the continuum at 0
source: textbook problem
variable: r
unknowns: [u]
eigenvalue: E
domain: [0, inf]
equation: -u''/2 - u/r = E*u
conditions:
  - u(0) = 0
  - u(inf) = 0
