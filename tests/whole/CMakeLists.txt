emden_tests(whole USES emden_solve)
