emden_tests(solvers USES emden_chain emden_global NLopt::nlopt Pagmo::pagmo)
