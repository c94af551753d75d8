name: cantilever-modes
title: Vibrations of a beam that is clamped at one end and free at the other
source: textbook problem
eigenvalue: lambda
domain: [0, 1]
equation: y'''' = lambda*y
conditions:
  - y(0) = 0
  - y'(0) = 0
  - y''(1) = 0
  - y'''(1) = 0
