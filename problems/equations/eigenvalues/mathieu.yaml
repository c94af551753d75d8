name: mathieu
title: Mathieu's equation with periodic conditions, whose eigenvalues pair up
source: textbook problem
parameters: {q: 2}
eigenvalue: lambda
domain: [0, pi]
equation: -y'' + 2*q*cos(2*x)*y = lambda*y
conditions:
  - y(0) = y(pi)
  - y'(0) = y'(pi)
