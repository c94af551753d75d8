name: hanging-chain
title: Horizontal tension in a chain of given length between supports at different heights
source: textbook problem
free: {a: 1}
domain: [0, 2]
equation: a*y'' = sqrt(1 + y'^2)
conditions:
  - y(0) = 0
  - y(2) = 1
  - integral(sqrt(1 + y'(t)^2), t, 0, 2) = 3
guess: x^2 - 1.5*x
outputs:
  top_tension: a*sqrt(1 + y'(2)^2)
