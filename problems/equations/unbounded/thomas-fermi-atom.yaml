name: thomas-fermi-atom
title: Thomas-Fermi neutral atom, which decays as 144/x^3
source: textbook problem
domain: [0, inf]
equation: y'' = y^(3/2)/sqrt(x)
conditions:
  - y(0) = 1
  - y(inf) = 0
outputs:
  slope: y'(0)
  electrons: integral(y(t)^(3/2)*sqrt(t), t, 0, inf)
