name: polytrope-radius
title: Radius and mass of a polytrope
source: textbook problem
parameters: {n: 3}
free: {R: 5}
domain: [0, R]
equation: y'' + 2/x*y' + y^n = 0
conditions:
  - y(0) = 1
  - y'(0) = 0
  - y(R) = 0
outputs:
  mass: -R^2*y'(R)
  concentration: -R/(3*y'(R))
