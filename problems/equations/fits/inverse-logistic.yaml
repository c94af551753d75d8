name: inverse-logistic
title: Rate and capacity of logistic growth, from values without noise
source: The data are the closed form with r = 1.5 and K = 4, to twelve digits
free: {r: 1, K: 3}
domain: [0, 4]
equation: dy/dt = r*y*(1 - y/K)
conditions:
  - y(0) = 0.5
data:
  - [t, y]
  - [0.5, 0.928814308547]
  - [1, 1.56133441443]
  - [1.5, 2.30176803668]
  - [2, 2.96623795646]
  - [2.5, 3.43458424434]
  - [3, 3.71139117778]
  - [3.5, 3.85827540188]
  - [4, 3.93177866552]
