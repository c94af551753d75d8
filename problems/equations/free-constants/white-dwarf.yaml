name: white-dwarf
title: Chandrasekhar's white dwarf
source: S. Chandrasekhar, An Introduction to the Study of Stellar Structure (1939), chapter 11, with CODATA 2018 constants
parameters:
  xc: 1   # the Fermi momentum at the centre, over the electron's mass times c
  mu: 2   # nucleons for each electron
  y0: sqrt(1 + xc^2)
  # In SI units
  h: 6.62607015e-34
  c: 299792458
  G: 6.6743e-11
  m_e: 9.1093837015e-31
  m_u: 1.6605390666e-27
  length: sqrt(3*h^3/(2*c*G))/(4*pi*m_e*mu*m_u)
  density: 8*pi*(m_e*c/h)^3*mu*m_u/3
free: {R: 4}
domain: [0, R]
# The bracket is never negative in the star, but is for a network that has yet to be trained.
equation: y'' + 2/x*y' + abs(y^2 - 1/y0^2)^1.5 = 0
conditions:
  - y(0) = 1
  - y'(0) = 0
  - y(R) = 1/y0
outputs:
  solar_masses: -4*pi*density*length^3*R^2*y'(R)/1.98841e30
  radius_km: length*R/y0/1000
