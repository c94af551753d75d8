name: school-influenza
title: SIR rates from the boys in bed during influenza at a boarding school
source: textbook problem. The counts are the widely used reading of the figure in 'Influenza in a boarding school', British Medical Journal, 4 March 1978
variable: t
unknowns: [S, I, R]
parameters: {N: 763}
free: {beta: 1, gamma: 0.2}
domain: [0, 14]
equations:
  - S' = -beta*S*I/N
  - I' = beta*S*I/N - gamma*I
  - R' = gamma*I
conditions:
  - S(0) = N - 1
  - I(0) = 1
  - R(0) = 0
outputs:
  R0: beta/gamma
  ever_ill: N - S(14)
data:
  - [t, I]
  - [1, 3]
  - [2, 8]
  - [3, 26]
  - [4, 76]
  - [5, 225]
  - [6, 298]
  - [7, 258]
  - [8, 233]
  - [9, 189]
  - [10, 128]
  - [11, 68]
  - [12, 29]
  - [13, 14]
  - [14, 4]
