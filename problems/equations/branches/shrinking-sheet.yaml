name: shrinking-sheet
title: Dual flows over a shrinking sheet with suction, in a magnetic field
source: textbook problem
# f = s - (1 - exp(-b*eta))/b, for each positive root of b^2 - s*b + 1 - M = 0.
variable: eta
parameters: {s: 2, M: 0.5}
domain: [0, inf]
equation: f''' + f*f'' - f'^2 - M*f' = 0
conditions:
  - f(0) = s
  - f'(0) = -1
  - f'(inf) = 0
outputs:
  skin_friction: f''(0)
