name: van-der-pol-period
title: Period and amplitude of van der Pol's limit cycle, starting at its maximum
source: textbook problem
variable: t
parameters: {mu: 2}
free: {T: 7}
domain: [0, T]
equation: y'' - mu*(1 - y^2)*y' + y = 0
conditions:
  - y'(0) = 0
  - y(T) = y(0)
  - y'(T) = 0
guess: 2*cos(0.9*t)
outputs:
  amplitude: y(0)
  mean_square: integral(y(s)^2, s, 0, T)/T
