name: wedge-flow
title: Falkner-Skan flow past a wedge
source: textbook problem
variable: eta
parameters: {beta: 0.5}
domain: [0, inf]
equation: f''' + f*f'' + beta*(1 - f'^2) = 0
conditions:
  - f(0) = 0
  - f'(0) = 0
  - f'(inf) = 1
outputs:
  skin_friction: f''(0)
  displacement: integral(1 - f'(t), t, 0, inf)
