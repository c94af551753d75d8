name: inverse-oscillator
title: Damping and stiffness of an oscillator, from values without noise
source: The data are the closed form with c = 0.4 and k = 9, to twelve digits
variable: t
free: {c: 1, k: 5}
domain: [0, 3]
equation: y'' + c*y' + k*y = 0
conditions:
  - y(0) = 1
  - y'(0) = 0
data:
  - [t, y]
  - [0.25, 0.740329923934]
  - [0.5, 0.127308165166]
  - [0.75, -0.492389024369]
  - [1, -0.801667073295]
  - [1.25, -0.672127967768]
  - [1.5, -0.211682114462]
  - [1.75, 0.313045734851]
  - [2, 0.627976791043]
  - [2.25, 0.592250749826]
  - [2.5, 0.257481180215]
  - [2.75, -0.176918167267]
  - [3, -0.479632562905]
