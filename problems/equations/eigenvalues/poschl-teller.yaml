name: poschl-teller
title: Poschl-Teller well with exactly five bound states below the continuum at 0
source: textbook problem
unknowns: [psi]
parameters: {nu: 4.5}
eigenvalue: E
domain: [-inf, inf]
equation: -psi'' - nu*(nu + 1)*sech(x)^2*psi = E*psi
conditions:
  - psi(-inf) = 0
  - psi(inf) = 0
