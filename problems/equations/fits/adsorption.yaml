name: adsorption
title: Monomolecular adsorption, with constants that differ by six orders of magnitude
source: Data set Misra1a of NIST's Statistical Reference Datasets (D. Misra, 1978), compared with its certified values
free: {b1: 500, b2: 0.0001}
domain: [0, 800]
equation: y' = b2*(b1 - y)
conditions:
  - y(0) = 0
data:
  - [x, y]
  - [77.6, 10.07]
  - [114.9, 14.73]
  - [141.1, 17.94]
  - [190.8, 23.93]
  - [239.9, 29.61]
  - [289, 35.18]
  - [332.8, 40.02]
  - [378.4, 44.82]
  - [434.8, 50.76]
  - [477.3, 55.05]
  - [536.8, 61.01]
  - [593.1, 66.4]
  - [689.1, 75.47]
  - [760, 81.78]
